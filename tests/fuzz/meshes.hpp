#pragma once

#include "input.hpp"
#include "support/meshes.hpp"

#include <vector>

// Meshes with the structure and the flaws of real ones.
namespace fuzz {

inline glm::dvec3 any_half_size(support::Random& random) {
    return {random.in_square(0.5) + 0.6, 0};
}

/// Cells that share their vertices. Some are left out, which makes notches, holes and islands, and some are split in
/// two, which makes T-junctions.
inline void add_grid(support::Random& random, support::Model& model) {
    const std::size_t columns = 1 + random.index(5);
    const std::size_t rows = 1 + random.index(5);
    const glm::dvec3 half = any_half_size(random);
    const auto first = static_cast<std::uint32_t>(model.positions.size());
    const auto stride = static_cast<std::uint32_t>(columns + 1);
    for (std::size_t row = 0; row <= rows; ++row) {
        for (std::size_t column = 0; column <= columns; ++column)
            model.positions.push_back(half * (glm::dvec3(column, row, 0) * 2.0 / glm::dvec3(columns, rows, 1) - 1.0));
    }
    const std::size_t odds = 3 + random.index(20);
    for (std::size_t cell = 0; cell < columns * rows; ++cell) {
        const std::uint32_t a = first + static_cast<std::uint32_t>(cell + cell / columns);
        const std::size_t fate = random.index(odds);
        if (fate > 1)
            model.indices.insert(model.indices.end(), {a, a + 1, a + stride + 1, a, a + stride + 1, a + stride});
        if (fate != 1) continue;
        const glm::dvec3 low = model.positions[a];
        const glm::dvec3 high = model.positions[a + stride + 1];
        const double x = glm::mix(low.x, high.x, random.coin() ? 0.5 : 1e-4);
        model.quad(low, {x, low.y, 0}, {x, high.y, 0}, {low.x, high.y, 0});
        model.quad({x, low.y, 0}, {high.x, low.y, 0}, high, {x, high.y, 0});
    }
}

/// A disc or a star, with more corners than an outline can keep.
inline void add_fan(support::Random& random, support::Model& model) {
    const auto count = static_cast<std::uint32_t>(3 + random.index(40));
    const auto middle = static_cast<std::uint32_t>(model.positions.size());
    const glm::dvec3 half = any_half_size(random);
    const double dent = random.coin() ? 0.7 : 0;
    model.positions.emplace_back(0, 0, random.index(4) == 0 ? random.uniform(-0.1, 0.1) : 0);
    for (std::uint32_t i = 0; i < count; ++i) {
        const double angle = glm::radians(360.0) * i / count;
        model.positions.push_back(half * glm::dvec3(std::cos(angle), std::sin(angle), 0) *
                                  (1 - random.uniform(0, dent)));
        model.indices.insert(model.indices.end(), {middle, middle + 1 + i, middle + 1 + (i + 1) % count});
    }
}

inline void add_part(support::Random& random, support::Model& model) {
    const glm::dvec3 half = any_half_size(random);
    const glm::dvec3 depth(0, 0, random.coin() ? random.uniform(0, 0.05) : random.uniform(-0.5, 0.5));
    switch (random.index(8)) {
    case 0:
        model.slab(half, half - depth);
        break;
    case 1:
        model.pane(half).band(half, half * random.uniform(1, 1.3) - depth);
        break;
    case 2:
        model.ball(2 + static_cast<int>(random.index(3)));
        break;
    case 3:
        model.sheet(4, [&](double u, double v) { return half * glm::dvec3(u, v, 0) + depth * u * u; });
        break;
    case 4:
        add_fan(random, model);
        break;
    default:
        add_grid(random, model);
    }
}

/// A triangle again, its back, a fin on one of its edges, a sliver along that edge, or one with no area.
inline void add_flaw(support::Random& random, support::Model& model) {
    const std::size_t first = 3 * random.index(model.indices.size() / 3);
    const std::uint32_t a = model.indices[first];
    const std::uint32_t b = model.indices[first + 1];
    const std::uint32_t c = model.indices[first + 2];
    const auto added = static_cast<std::uint32_t>(model.positions.size());
    const glm::dvec3 on_edge = glm::mix(model.positions[a], model.positions[b], 0.5);
    model.positions.push_back(on_edge + random.in_ball(std::array{0.0, 1e-6, 1e-3, 0.5}[random.index(4)]));
    const std::array<std::array<std::uint32_t, 3>, 5> flaws{
        {{a, b, c}, {a, c, b}, {b, a, added}, {a, b, added}, {a, a, b}}};
    for (const std::uint32_t index : flaws[random.index(flaws.size())]) model.indices.push_back(index);
}

template <class T>
struct Mesh {
    std::vector<mc::Vec3<T>> positions;
    std::vector<std::uint32_t> indices;
    mc::Winding winding;
};

/// Its first part faces +Z, more often than not.
template <class T>
Mesh<T> any_mesh(Input& input, std::size_t most_parts) {
    support::Random& random = input.random();
    support::Model model;
    for (std::size_t parts = 1 + random.index(most_parts); parts > 0; --parts) {
        if (random.coin()) model.save(random.pose(1));
        const glm::dvec3 shift = random.in_cube(1) * glm::dvec3(2, 2, random.coin() ? 0.02 : 0);
        for (glm::dvec3& position : model.positions) position += shift;
        add_part(random, model);
    }
    for (std::size_t flaws = random.coin() ? random.index(6) : 0; flaws > 0 && !model.indices.empty(); --flaws)
        add_flaw(random, model);
    if (random.index(4) == 0) model.save(random.pose(random.coin() ? 1 : 1000));

    // Some exporters round to the millimetre.
    const bool is_rounded = random.index(4) == 0;
    const mc::Vec3<T> scale = input(mc::Vec3<T>(1));
    Mesh<T> mesh{{}, model.indices, input.enumerator<mc::Winding>(random.index(4) == 0 ? 2 : 1)};
    for (const glm::dvec3& position : model.positions)
        mesh.positions.push_back(input(mc::Vec3<T>(is_rounded ? glm::round(position * 1e3) / 1e3 : position) * scale));
    for (std::uint32_t& index : mesh.indices) index = input(index);
    if (input(0) != 0 && !mesh.indices.empty()) mesh.indices.pop_back();
    return mesh;
}

} // namespace fuzz
