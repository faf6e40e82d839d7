#include "arguments.hpp"
#include "promises.hpp"

#include <algorithm>

namespace fuzz {
namespace {

/// A mesh in world space, with the bounds on rounding that its promises allow for.
struct PlacedMesh {
    std::vector<std::array<glm::dvec3, 3>> triangles;
    double size = 0;  ///< The farthest that a corner lies from the first.
    double error = 0; ///< How far rounding and welding may move a corner.
    /// False for a scale so uneven or so extreme that these tests would measure only their own rounding.
    bool is_measurable = false;

    template <class T>
    PlacedMesh(const mc::Mat4<T>& given, const Mesh<T>& mesh) : triangles(mesh.indices.size() / 3) {
        const glm::dmat4 world(given);
        const glm::dmat3 axes(world);
        const double stretch = glm::length(axes[0]) + glm::length(axes[1]) + glm::length(axes[2]);
        double reach = 0;
        for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            const glm::dvec3 local(mesh.positions[mesh.indices[corner]]);
            const glm::dvec3 placed(world * glm::dvec4(local, 1));
            triangles[corner / 3][corner % 3] = placed;
            size = std::max(size, glm::distance(placed, triangles[0][0]));
            reach = std::max(reach, stretch * glm::length(local) + glm::length(world[3] - glm::dvec4(0, 0, 0, 1)));
        }
        error = 64 * static_cast<double>(std::numeric_limits<T>::epsilon()) * reach + size / 1e4;
        is_measurable = std::abs(glm::determinant(axes / stretch)) > 1e-3 && size > 1e-6 && size < 1e9 &&
                        stretch > 1e-3 && stretch < 1e3;
    }

    /// Twice its area, along its normal.
    [[nodiscard]] glm::dvec3 area_normal(std::size_t triangle) const {
        const auto& [a, b, c] = triangles[triangle];
        return glm::cross(b - a, c - a);
    }
};

/// How far the point lies outside a convex outline that runs either way round, as seen along `normal`.
template <class Corners>
double distance_outside(const Corners& corners, const glm::dvec3& normal, const glm::dvec3& point, double shortest) {
    double left = 0;
    double right = 0;
    for (std::size_t to = 0, from = corners.size() - 1; to < corners.size(); from = to++) {
        const glm::dvec3 start(corners[from]);
        const glm::dvec3 edge = glm::dvec3(corners[to]) - start;
        // Rounding turns a short edge, which tells the more the farther off the point is.
        const double aside = glm::dot(glm::cross(edge, point - start), normal) /
                             (glm::length(edge) + glm::distance(point, start) + shortest);
        left = std::max(left, aside);
        right = std::max(right, -aside);
    }
    return std::min(left, right);
}

/// The outline holds each corner that lies in the pane's plane.
template <class T>
void verify_outline(const mc::Pane<T>& pane, const PlacedMesh& mesh) {
    const auto corners = *pane.mirror.corners();
    const glm::dvec3 normal(pane.mirror.plane()->normal);
    for (const std::uint32_t triangle : pane.triangles) {
        for (const glm::dvec3& point : mesh.triangles[triangle]) {
            const double height = std::abs(glm::dot(normal, point - glm::dvec3(corners[0])));
            assert(height <= mesh.size / 4 + mesh.error);
            if (height <= mesh.error) assert(distance_outside(corners, normal, point, mesh.error) <= 16 * mesh.error);
        }
    }
}

template <class T>
void verify_panes(const std::vector<mc::Pane<T>>& panes, const PlacedMesh& mesh) {
    assert(!panes.empty());
    std::vector<bool> is_in_a_pane(mesh.triangles.size());
    for (const mc::Pane<T>& pane : panes) {
        assert(pane.mirror.outcome() == mc::Outcome::ok && pane.mirror.corners()->size() >= 3);
        verify(pane.mirror);
        assert(!pane.triangles.empty() && std::is_sorted(pane.triangles.begin(), pane.triangles.end()));
        for (const std::uint32_t triangle : pane.triangles) {
            assert(triangle < is_in_a_pane.size() && !is_in_a_pane[triangle]);
            is_in_a_pane[triangle] = true;
        }
        if (mesh.is_measurable) verify_outline(pane, mesh);
    }
    for (std::size_t triangle = 0; triangle < is_in_a_pane.size() && mesh.is_measurable; ++triangle)
        assert(is_in_a_pane[triangle] || glm::length(mesh.area_normal(triangle)) <= 16 * mesh.error * mesh.size);
}

template <class T>
void one_mesh(Input& input) {
    mc::Mat4<T> world = any_pose<T>(input, {0, 0, -2});
    if (input.random().coin()) world[0] *= input.number<T>(-3, 3);
    const Mesh<T> mesh = any_mesh<T>(input, 3);
    const mc::Vec3<T> facing = input.random().coin() ? any_point<T>(input) : mc::Vec3<T>(0);
    verify(mc::Mirror<T>::from_mesh(world, mesh.positions, mesh.indices, facing, mesh.winding));

    const auto panes = mc::panes_of(world, mesh.positions, mesh.indices, mesh.winding);
    assert(!panes == mc::is_invalid(panes.outcome()));
    if (!panes) return;
    verify_panes(*panes, PlacedMesh(world, mesh));
    const mc::Mirror<T>& pane = (*panes)[input.random().index(panes->size())].mirror;
    const mc::Camera<T> camera = any_camera<T>(input);
    verify_all(mc::mirror_view(camera, pane), mc::intersect(any_ray<T>(input), pane));
}

/// Moving a mirror is the same as making it in the new place.
template <class T>
void one_move(Input& input) {
    const mc::Mat4<T> first = any_pose<T>(input, {0, 0, -2});
    const mc::Mat4<T> second = any_pose<T>(input, {0, 0, -1});
    const Mesh<T> mesh = any_mesh<T>(input, 1);
    const mc::Vec3<T> center = any_point<T>(input);
    const mc::Vec2<T> size = any_vec2<T>(input, 0.5) + T(1);
    const auto same_corners = [](const mc::Mirror<T>& a, const mc::Mirror<T>& b) {
        const auto ours = a.corners();
        const auto theirs = b.corners();
        return ours.outcome() == theirs.outcome() &&
               (!ours || std::equal(ours->begin(), ours->end(), theirs->begin(), theirs->end()));
    };
    const auto ellipse = mc::Mirror<T>::ellipse(first, size, center);
    if (ellipse.outcome() == mc::Outcome::ok)
        assert(same_corners(ellipse.moved_to(second), mc::Mirror<T>::ellipse(second, size, center)));

    const auto pane = mc::Mirror<T>::from_mesh(first, mesh.positions, mesh.indices, {0, 0, 0}, mesh.winding);
    const mc::Mirror<T> away = pane.moved_to(second);
    verify(away);
    if (away.outcome() != mc::Outcome::ok) return;
    assert(same_corners(away.moved_to(first), pane));
    const mc::Ray<T> ray{mc::Vec3<T>(first * mc::Vec4<T>(any_vec2<T>(input), 1, 1)), -mc::Vec3<T>(first[2])};
    assert(mc::intersect(ray, away.moved_to(first)).outcome() == mc::intersect(ray, pane).outcome());
}

/// A portal and an object that approach each other for a few frames.
template <class T>
void one_passage(Input& input) {
    mc::Mirror<T> before = any_portal(input, any_one_sided_mirror(input, any_pose<T>(input, {0, 0, -2})), {0, 0, 1});
    if (input.random().coin()) before = before.two_sided();
    const bool moves = input.random().coin();
    mc::Vec3<T> from(any_pose<T>(input)[3]);
    mc::Result<mc::Crossing<T>> object;
    for (int frame = 1; frame <= 4; ++frame) {
        const mc::Mirror<T> now = moves ? before.moved_to(any_pose<T>(input, {0, 0, frame / 4.0 - 2})) : before;
        const mc::Vec3<T> to(any_pose<T>(input, {0, 0, -0.75 * frame})[3]);
        const auto step = mc::crossing(before, now, from, to);
        verify_all(now, step, mc::mirror_view(any_camera<T>(input), now));
        assert(!step || (before.outcome() == mc::Outcome::ok && now.outcome() == mc::Outcome::ok));
        assert(moves || mc::crossing(now, from, to).outcome() == step.outcome());

        // An answer of no_hit in the last frame is as good as none.
        const mc::Sphere<T> bounds{to, input.number<T>(0, 2)};
        if (object) object->entry_plane.normal = input(object->entry_plane.normal);
        const bool had_begun = static_cast<bool>(object);
        object = mc::crossing(now, bounds, object);
        verify(object);
        assert(had_begun || mc::crossing(now, bounds).outcome() == object.outcome());
        before = now;
        from = to;
    }
}

} // namespace

template <class T>
void meshes_and_portals(Input& input) {
    constexpr std::array parts{one_mesh<T>, one_mesh<T>, one_move<T>, one_passage<T>};
    parts[static_cast<std::size_t>(input.choice(parts.size()))](input);
}

template void meshes_and_portals<float>(Input&);
template void meshes_and_portals<double>(Input&);

} // namespace fuzz
