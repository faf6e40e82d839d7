#include "glass.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace demo::gltf {
namespace {

struct Surface {
    float area = 0;
    glm::vec3 area_normal{0}; ///< It is zero for a closed surface.
};

Surface surface_of(const mc::Pane<float>& pane, const Part& part) {
    const glm::mat3 linear(part.world);
    Surface surface;
    for (const std::size_t triangle : pane.triangles) {
        const auto at = [&](std::size_t corner) { return part.positions[part.indices[3 * triangle + corner]]; };
        const glm::vec3 area_normal = glm::cross(linear * (at(1) - at(0)), linear * (at(2) - at(0))) / 2.0F;
        surface = {surface.area + glm::length(area_normal), surface.area_normal + area_normal};
    }
    return surface;
}

float length_of(const mc::Mirror<float>& mirror) {
    const auto corners = *mirror.corners();
    float length = 0;
    for (const glm::vec3& from : corners)
        for (const glm::vec3& to : corners) length = std::max(length, glm::distance(from, to));
    return length;
}

/// For each pane, one pane that stands for all that are joined to it by their corners. The method is union-find.
std::vector<std::size_t> pieces_of(const std::vector<mc::Pane<float>>& panes, const Part& part) {
    std::vector<std::size_t> piece(panes.size());
    std::iota(piece.begin(), piece.end(), 0);
    const auto root_of = [&](std::size_t pane) {
        while (piece[pane] != pane) pane = piece[pane] = piece[piece[pane]];
        return pane;
    };
    std::map<std::array<float, 3>, std::size_t> first_pane_at;
    for (std::size_t pane = 0; pane < panes.size(); ++pane) {
        for (const std::size_t triangle : panes[pane].triangles) {
            for (std::size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
                const glm::vec3& at = part.positions[part.indices[corner]];
                const std::size_t other = root_of(first_pane_at.try_emplace({at.x, at.y, at.z}, pane).first->second);
                piece[root_of(pane)] = other;
            }
        }
    }
    for (std::size_t pane = 0; pane < panes.size(); ++pane) piece[pane] = root_of(pane);
    return piece;
}

} // namespace

std::vector<GlassPane> glass_among(const std::vector<mc::Pane<float>>& panes, const Part& part, float least_width) {
    const std::vector<std::size_t> piece_of = pieces_of(panes, part);
    std::vector<Surface> pieces(panes.size());
    std::vector<float> areas(panes.size());
    for (std::size_t pane = 0; pane < panes.size(); ++pane) {
        const Surface own = surface_of(panes[pane], part);
        areas[pane] = own.area;
        pieces[piece_of[pane]].area += own.area;
        pieces[piece_of[pane]].area_normal += own.area_normal;
    }
    std::vector<GlassPane> glass;
    for (std::size_t pane = 0; pane < panes.size(); ++pane) {
        const Surface& piece = pieces[piece_of[pane]];
        if (32 * areas[pane] >= piece.area && areas[pane] >= least_width * length_of(panes[pane].mirror))
            glass.push_back({panes[pane], 1000 * glm::length(piece.area_normal) < piece.area});
    }
    return glass;
}

} // namespace demo::gltf
