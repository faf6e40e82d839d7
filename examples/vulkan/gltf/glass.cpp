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

/// A connected piece of a mesh.
struct Piece {
    Surface surface;
    std::vector<glm::vec3> corners; ///< Of its panes, in the world.
};

/// The sizes are in metres. A pane's width is its area over its greatest length.
bool is_fitting(const mc::Mirror<float>& mirror, float area, const Piece& piece) {
    constexpr float least_width = 0.05F;
    constexpr float least_area = 0.0075F;     // A round mirror 10 cm across has a little more.
    constexpr float least_thick_area = 0.04F; // 20 by 20 cm.
    const float width = area / length_of(mirror);
    if (width < least_width || area < least_area) return true;
    const glm::vec3 normal = mirror.plane()->normal;
    const glm::vec3 on_glass = (*mirror.corners())[0];
    const auto is_far_behind = [&](const glm::vec3& corner) { return 4 * glm::dot(normal, on_glass - corner) > width; };
    return area < least_thick_area && std::any_of(piece.corners.begin(), piece.corners.end(), is_far_behind);
}

} // namespace

std::vector<GlassPane> glass_among(const std::vector<mc::Pane<float>>& panes, const Part& part, Fittings fittings) {
    const std::vector<std::size_t> piece_of = pieces_of(panes, part);
    std::vector<Piece> pieces(panes.size());
    std::vector<float> areas(panes.size());
    for (std::size_t pane = 0; pane < panes.size(); ++pane) {
        const Surface own = surface_of(panes[pane], part);
        areas[pane] = own.area;
        Piece& piece = pieces[piece_of[pane]];
        piece.surface = {piece.surface.area + own.area, piece.surface.area_normal + own.area_normal};
        const auto corners = *panes[pane].mirror.corners();
        piece.corners.insert(piece.corners.end(), corners.begin(), corners.end());
    }
    std::vector<GlassPane> glass;
    for (std::size_t pane = 0; pane < panes.size(); ++pane) {
        const Piece& piece = pieces[piece_of[pane]];
        if (32 * areas[pane] < piece.surface.area) continue;
        if (fittings == Fittings::leave && is_fitting(panes[pane].mirror, areas[pane], piece)) continue;
        glass.push_back({panes[pane], 1000 * glm::length(piece.surface.area_normal) < piece.surface.area});
    }
    return glass;
}

} // namespace demo::gltf
