#pragma once

#include "support/conventions.hpp"

#include <mirrorcam/mirrorcam.hpp>

#include <vector>

namespace support {

/// Input built from a few round numbers, so that exact coincidences are common: an eye on the glass, a ray along it,
/// an edge through the eye, a zero size, a singular matrix.
template <class T>
class Degenerate {
public:
    T number() { return static_cast<T>(one_of(std::array{0.0, 0.0, 0.0, 1.0, 1.0, -1.0, 2.0, -2.0, 0.5, 1e-3, 1e3})); }
    T length() { return rarely() ? number() : static_cast<T>(one_of(std::array{1.0, 2.0, 4.0, 1e-3, 1e3})); }
    mc::Vec2<T> vec2() { return {number(), number()}; }
    mc::Vec3<T> vec3() { return {number(), number(), number()}; }
    mc::Ray<T> ray() { return {vec3(), vec3()}; }
    mc::Plane<T> plane() { return {rarely() ? vec3() : mc::Vec3<T>(world()[2]), number()}; }
    mc::ClipSpace clip() { return one_of(every_clip_space()); }

    mc::Mat4<T> world() {
        const mc::Vec3<T> position = vec3();
        const auto frame = mc::look_at(position, position + vec3());
        return damaged(mc::world_matrix(frame ? *frame : mc::Frame<T>{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, position}));
    }

    mc::Camera<T> camera() {
        const mc::ClipSpace space = clip();
        const glm::dmat4 projection = random_.coin() ? frustum_of({-1, 1, -1, 1}, space, 1, random_.coin() ? 2 : 0)
                                                     : projection_of(one_of(every_kind), space, random_);
        return {world(), damaged(mc::Mat4<T>(projection)),  {pixels(), pixels()}, space,
                {0, 0},  rarely() ? vec2() : mc::Vec2<T>(0)};
    }

    mc::Winding winding() { return random_.coin() ? mc::Winding::anticlockwise : mc::Winding::clockwise; }

    /// Half of the meshes are flat.
    std::vector<mc::Vec3<T>> positions() {
        std::vector<mc::Vec3<T>> points(mesh_vertices);
        const bool is_flat = random_.coin();
        for (mc::Vec3<T>& point : points) point = is_flat ? mc::Vec3<T>(vec2(), 0) : vec3();
        return points;
    }

    /// A fan, and then triangles that may repeat a vertex, an edge or each other.
    std::vector<std::size_t> indices() {
        std::vector<std::size_t> corners;
        for (std::size_t i = 1 + random_.index(mesh_vertices - 2); i > 0; --i)
            corners.insert(corners.end(), {0, i, i + 1});
        for (std::size_t i = 3 * random_.index(4); i > 0; --i) corners.push_back(random_.index(mesh_vertices));
        return corners;
    }

    mc::Mirror<T> mirror() {
        const mc::Mat4<T> pose = world();
        const mc::Vec2<T> size{length(), length()};
        mc::Mirror<T> shape = one_of(
            std::array{mc::Mirror<T>::rectangle(pose, size), mc::Mirror<T>::ellipse(pose, size, vec3()),
                       mc::Mirror<T>::unbounded(pose), mc::Mirror<T>::polygon(pose, {vec2(), vec2(), vec2()}),
                       mc::Mirror<T>::polygon(pose, {vec2(), vec2(), vec2(), vec2()}),
                       mc::Mirror<T>::from_corners(mc::Vec3<T>(pose[3]), mc::Vec3<T>(size, 0), vec3(), winding())});
        if (rarely()) {
            const auto points = positions();
            const auto panes = mc::panes_of(pose, points, indices());
            if (panes) shape = (*panes)[random_.index(panes->size())].mirror;
        }
        if (random_.index(3) == 0) shape = with_optics(shape);
        if (rarely()) shape = shape.moved_to(world());
        return random_.coin() ? shape.two_sided() : shape;
    }

    mc::Occluder<T> occluder() {
        const std::array corners{vec3(), vec3(), vec3()};
        return mc::Occluder<T>::from_corners(corners[0], corners[1], corners[2]);
    }

    mc::ViewOptions options() {
        mc::ViewOptions chosen;
        chosen.fit = one_of(std::array{mc::Fit::visible, mc::Fit::screen, mc::Fit::window});
        chosen.oblique_clip = !rarely();
        if (rarely()) chosen.clip_offset = static_cast<float>(number());
        if (rarely()) chosen.max_distance = static_cast<float>(length());
        if (rarely()) chosen.resolution_scale = static_cast<float>(length());
        if (rarely()) chosen.margin = static_cast<int>(length());
        if (rarely()) chosen.alignment = static_cast<int>(length());
        if (rarely()) chosen.target_size = {pixels(), pixels()};
        return chosen;
    }

    mc::Budget budget() {
        mc::Budget chosen;
        chosen.max_bounces = static_cast<int>(random_.index(4));
        if (rarely()) chosen.max_passes = static_cast<int>(length());
        if (rarely()) chosen.atlas_size = {pixels(), pixels()};
        if (rarely()) chosen.max_pixels = pixels();
        if (rarely()) chosen.min_screen_area = static_cast<float>(number());
        if (rarely()) chosen.pass_overhead = static_cast<float>(number());
        return chosen;
    }

    unsigned pixels() { return rarely() ? static_cast<unsigned>(random_.index(3)) : 1024; }

private:
    static constexpr std::size_t mesh_vertices = 7;

    mc::Mirror<T> with_optics(const mc::Mirror<T>& glass) {
        const mc::Mat4<T> exit = world();
        const mc::Vec3<T> up = random_.coin() ? vec3() : mc::Vec3<T>(0, 1, 0);
        const mc::Mirror<T> other = random_.coin() ? glass.moved_to(exit) : mc::Mirror<T>::unbounded(exit);
        return one_of(std::array{glass.portal_to(exit, up), glass.portal_to(other, up), glass.see_through(),
                                 glass.convex(length())});
    }

    bool rarely() { return random_.index(8) == 0; }

    template <class V, std::size_t Count>
    V one_of(const std::array<V, Count>& values) {
        return values[random_.index(Count)];
    }

    mc::Mat4<T> damaged(mc::Mat4<T> matrix) {
        const auto index = [this] { return static_cast<glm::length_t>(random_.index(4)); };
        const glm::length_t column = index();
        if (rarely()) matrix[column][index()] = number();
        const mc::Vec4<T> other = matrix[index()];
        if (rarely()) matrix[column] = other * number();
        return matrix;
    }

    Random random_{1};
};

} // namespace support
