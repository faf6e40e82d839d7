#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <vector>

// Meshes as a modelling tool writes them. They use GLM alone.
namespace support {

/// As a text file keeps it.
inline glm::dvec3 to_six_decimals(const glm::dvec3& point) {
    return glm::round(point * 1e6) / 1e6;
}

struct Model {
    std::vector<glm::dvec3> positions;
    std::vector<std::uint32_t> indices;

    /// Anticlockwise, with vertices of its own.
    Model& quad(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, const glm::dvec3& d) {
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
            indices.push_back(static_cast<std::uint32_t>(positions.size()) + corner);
        positions.insert(positions.end(), {a, b, c, d});
        return *this;
    }

    /// Facing +Z, with its half-width and half-height in x and y, in `cells` by `cells` quads.
    Model& pane(const glm::dvec3& corner, int cells = 1) {
        const auto at = [&](int x, int y) { return corner * glm::dvec3(2.0 * x / cells - 1, 2.0 * y / cells - 1, 1); };
        for (int x = 0; x < cells; ++x) {
            for (int y = 0; y < cells; ++y) quad(at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1));
        }
        return *this;
    }

    /// Four quads from the rim of one such pane out to the rim of another.
    Model& band(const glm::dvec3& inner, const glm::dvec3& outer) {
        for (glm::dvec3 from(1, 1, 1), to(-1, 1, 1); true; from = to, to = {-to.y, to.x, 1}) {
            quad(inner * from, outer * from, outer * to, inner * to);
            if (to == glm::dvec3(1)) return *this;
        }
    }

    /// Closed, with its front at `front` and its back at `back`.
    Model& slab(const glm::dvec3& front, const glm::dvec3& back) {
        return pane(front).band(front, back).pane(back * glm::dvec3(-1, 1, 1));
    }

    /// `surface(u, v)` for both from -1 to 1.
    template <class Surface>
    Model& sheet(int cells, Surface surface) {
        const std::size_t first = positions.size();
        pane({1, 1, 0}, cells);
        for (std::size_t i = first; i < positions.size(); ++i) positions[i] = surface(positions[i].x, positions[i].y);
        return *this;
    }

    Model& ball(int cells) {
        return sheet(cells, [](double u, double v) {
            const double latitude = glm::radians(90 * v);
            const double longitude = glm::radians(180 * u);
            return glm::dvec3(std::sin(longitude) * std::cos(latitude), std::sin(latitude),
                              std::cos(longitude) * std::cos(latitude));
        });
    }

    /// Bakes a transform in, and saves.
    Model& save(const glm::dmat4& transform = glm::dmat4(1)) {
        for (glm::dvec3& position : positions)
            position = to_six_decimals(glm::dvec3(transform * glm::dvec4(position, 1)));
        return *this;
    }

    template <class T>
    [[nodiscard]] std::vector<glm::vec<3, T>> positions_in() const {
        return {positions.begin(), positions.end()};
    }
};

} // namespace support
