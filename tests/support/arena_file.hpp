#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

// The maps of OpenArena (GPL-2+, by the OpenArena Team), in Quake 3's IBSP format, version 46. Z is up, a unit is about
// 3 cm, and fronts are clockwise.
namespace support {

class ArenaFile {
public:
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices; ///< Of every opaque triangle, those of the glass too.
    std::vector<std::string> textures;  ///< Of each triangle.
    std::vector<std::size_t> faces;     ///< Of each triangle: the number of the map's face, among the opaque ones.
    std::string entities;

    explicit ArenaFile(const std::string& path) {
        std::ifstream file(path, std::ios::binary);
        bytes_.assign(std::istreambuf_iterator<char>(file), {});
        if (bytes_.compare(0, 5, "IBSP\x2E") != 0) throw std::runtime_error(path + " is not a map of OpenArena");
        const auto text = lump<char>(0);
        entities.assign(text.begin(), text.end());
        planes_ = lump<std::array<float, 4>>(2);
        nodes_ = lump<std::array<std::int32_t, 9>>(3);
        leaves_ = lump<std::array<std::int32_t, 12>>(4);
        for (const auto& vertex : lump<std::array<float, 11>>(10))
            positions.emplace_back(vertex[0], vertex[1], vertex[2]);

        constexpr std::uint32_t not_drawn = 0x80;
        constexpr std::uint32_t translucent = 0x20000000;
        const auto surfaces = lump<Surface>(1);
        const auto offsets = lump<std::uint32_t>(11);
        for (const Polygon& face : lump<Polygon>(13)) {
            const Surface& surface = surfaces.at(face.surface);
            if ((surface.flags & not_drawn) != 0 || (surface.contents & translucent) != 0) continue;
            for (std::uint32_t i = 0; i < face.index_count; ++i)
                indices.push_back(face.first_vertex + offsets.at(face.first_index + i));
            if (face.type == 2) add_patches(face);
            textures.resize(indices.size() / 3, surface.name.data());
            faces.resize(indices.size() / 3, faces.empty() ? 0 : faces.back() + 1);
        }
    }

    /// Whether the point is in the space where the game is played, and not in a wall or the void.
    [[nodiscard]] bool is_inside(const glm::dvec3& point) const {
        std::int32_t at = 0;
        while (at >= 0) {
            const auto& node = nodes_.at(static_cast<std::size_t>(at));
            const auto& [x, y, z, distance] = planes_.at(static_cast<std::size_t>(node[0]));
            at = glm::dot(glm::dvec3(x, y, z), point) >= double{distance} ? node[1] : node[2];
        }
        return leaves_.at(~static_cast<std::uint32_t>(at))[0] >= 0;
    }

private:
    struct Surface {
        std::array<char, 64> name;
        std::uint32_t flags, contents;
    };
    struct Polygon {
        std::uint32_t surface, fog, type, first_vertex, vertex_count, first_index, index_count;
        std::array<std::uint32_t, 17> lighting;
        std::uint32_t columns, rows;
    };

    template <class Item>
    [[nodiscard]] std::vector<Item> lump(std::size_t index) const {
        std::array<std::uint32_t, 2> place{};
        std::memcpy(place.data(), bytes_.substr(8 + 8 * index, 8).data(), 8);
        const std::string own = bytes_.substr(place[0], place[1]);
        std::vector<Item> items(own.size() / sizeof(Item));
        std::copy_n(own.data(), items.size() * sizeof(Item), reinterpret_cast<char*>(items.data()));
        return items;
    }

    /// A grid of quadratic Bezier patches, each as 4 x 4 quads.
    void add_patches(const Polygon& face) {
        constexpr std::uint32_t steps = 4;
        const auto curve = [](std::uint32_t step, std::uint32_t count, auto control) {
            const std::uint32_t first = std::min<std::uint32_t>(step / steps * 2, count - 3);
            const std::uint32_t along = step - first / 2 * steps;
            const float t = static_cast<float>(along) / steps;
            return control(first) * ((1 - t) * (1 - t)) + control(first + 1) * (2 * t * (1 - t)) +
                   control(first + 2) * (t * t);
        };
        const std::uint32_t columns = face.columns / 2 * steps + 1;
        for (std::uint32_t row = 0; row <= face.rows / 2 * steps; ++row) {
            for (std::uint32_t column = 0; column < columns; ++column) {
                const auto here = static_cast<std::uint32_t>(positions.size());
                positions.push_back(curve(row, face.rows, [&](std::uint32_t y) {
                    return curve(column, face.columns, [&](std::uint32_t x) {
                        return positions.at(face.first_vertex + y * face.columns + x);
                    });
                }));
                if (row == 0 || column == 0) continue;
                indices.insert(indices.end(),
                               {here - columns - 1, here - 1, here - columns, here - columns, here - 1, here});
            }
        }
    }

    std::string bytes_;
    std::vector<std::array<float, 4>> planes_;
    std::vector<std::array<std::int32_t, 9>> nodes_;
    std::vector<std::array<std::int32_t, 12>> leaves_;
};

} // namespace support
