#pragma once

#include "input.hpp"
#include "meshes.hpp"
#include "support/conventions.hpp"

#include <vector>

// The plausible scene: an eye near the origin that looks along -Z, with mirrors round it that mostly face it.
namespace fuzz {

template <class T>
mc::Vec2<T> any_vec2(Input& input, double half = 1) {
    return input(mc::Vec2<T>(input.random().in_square(half)));
}

template <class T>
mc::Vec3<T> any_point(Input& input) {
    return input(mc::Vec3<T>(input.random().in_cube(5)));
}

template <class T>
mc::Plane<T> any_plane(Input& input) {
    return {input(mc::Vec3<T>(input.random().direction())), input.number<T>(-5, 5)};
}

template <class T>
mc::Ray<T> any_ray(Input& input) {
    return {input(mc::Vec3<T>(input.random().in_ball(1))), input(mc::Vec3<T>(input.random().direction()))};
}

template <class T>
mc::Sphere<T> any_sphere(Input& input) {
    return {any_point<T>(input), input.number<T>(0, 5)};
}

/// Half of them lie exactly along the axes, where terms cancel and edges meet.
template <class T>
mc::Mat4<T> any_pose(Input& input, const glm::dvec3& position = {0, 0, 0}, const glm::dvec3& back = {0, 0, 1}) {
    support::Random& random = input.random();
    const glm::dvec3 right(back.z, back.x, back.y);
    glm::dmat4 pose(glm::dvec4(right, 0), glm::dvec4(glm::cross(back, right), 0), glm::dvec4(back, 0),
                    glm::dvec4(position, 1));
    if (random.coin()) {
        const glm::dvec3 moved = position + random.in_ball(0.5);
        pose = random.pose(moved, back + random.in_ball(0.5));
    }
    return input(input.placement<T>() * mc::Mat4<T>(pose));
}

template <class T>
mc::Frame<T> any_frame(Input& input) {
    const mc::Mat4<T> world = any_pose<T>(input);
    return {mc::Vec3<T>(world[0]), mc::Vec3<T>(world[1]), mc::Vec3<T>(world[2]), mc::Vec3<T>(world[3])};
}

inline mc::ClipSpace any_clip_space(Input& input) {
    return {input.enumerator<mc::DepthRange>(2), input.random().coin(), input.enumerator<mc::FirstRow>(2),
            input.enumerator<mc::NdcY>(2)};
}

template <class T>
mc::Mat4<T> any_projection(Input& input, mc::ClipSpace clip) {
    const support::Kind kind = support::any_kind(input.random());
    return input(mc::Mat4<T>(support::projection_of(kind, clip, input.random())));
}

inline glm::uvec2 any_size(Input& input) {
    return input(glm::uvec2(input.random().in_square(1000) + 1001.0));
}

template <class T>
mc::Camera<T> any_camera(Input& input) {
    const mc::ClipSpace clip = any_clip_space(input);
    return {any_pose<T>(input),   any_projection<T>(input, clip),
            any_size(input),      clip,
            input(glm::ivec2(0)), any_vec2<T>(input, input.random().coin() ? 0.5 : 0)};
}

/// The largest pane of a whole mesh, or a quad with some smaller triangles of any kind.
template <class T>
mc::Mirror<T> any_mesh_mirror(Input& input, const mc::Mat4<T>& world, const mc::Vec2<T>& size) {
    if (input.random().coin()) {
        const Mesh<T> mesh = any_mesh<T>(input, 1);
        const auto panes = mc::panes_of(world, mesh.positions, mesh.indices, mesh.winding);
        return panes ? panes->front().mirror : mc::Mirror<T>();
    }
    std::vector<mc::Vec3<T>> positions{{-size, 0}, {size.x, -size.y, 0}, {size, 0}, {-size.x, size.y, 0}};
    std::vector<int> indices{0, 1, 2, 0, 2, 3};
    for (std::size_t corners = 3 * input.random().index(24); corners > 0; --corners) {
        positions.push_back(any_point<T>(input) / T(10));
        indices.push_back(input(static_cast<int>(input.random().index(positions.size()))));
    }
    return mc::Mirror<T>::from_mesh(world, positions, indices,
                                    input.random().coin() ? any_point<T>(input) : mc::Vec3<T>(0));
}

template <class T>
mc::Mirror<T> any_one_sided_mirror(Input& input, const mc::Mat4<T>& world) {
    using Mirror = mc::Mirror<T>;
    const mc::Vec2<T> size = input(mc::Vec2<T>(input.random().in_square(3) + 3.1));
    switch (input.random().index(8)) {
    case 0:
        return Mirror::rectangle(world, size, input(mc::Vec3<T>(input.random().in_square(2), 0)));
    case 1:
        return Mirror::ellipse(world, size, input(mc::Vec3<T>(0)));
    case 2:
        return Mirror::from_corners(mc::Vec3<T>(world[3]), mc::Vec3<T>(world[3] + world[0] * size.x),
                                    mc::Vec3<T>(world[3] + world[1] * size.y),
                                    input.enumerator<mc::Winding>(input.random().index(4) == 0 ? 2 : 1));
    case 3:
        return Mirror::unbounded(world);
    case 4:
        return Mirror::unbounded(mc::Vec3<T>(world[3]), mc::Vec3<T>(world[2]));
    case 5:
        return any_mesh_mirror(input, world, size);
    case 6: {
        std::vector<mc::Vec2<T>> points(input.random().index(40));
        for (mc::Vec2<T>& point : points) point = any_vec2<T>(input) * size;
        return Mirror::enclosing(world, points);
    }
    default:
        std::vector<mc::Vec2<T>> outline(input.random().index(Mirror::max_vertices) + 2);
        const double step = (input.random().coin() ? 6.28 : -6.28) / static_cast<double>(outline.size());
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const double angle = step * static_cast<double>(i);
            outline[i] = input(mc::Vec2<T>(std::cos(angle), std::sin(angle)) * size);
        }
        return Mirror::polygon(world, outline);
    }
}

/// For glass on the wall with this normal. It comes out of the opposite wall, so that it sees itself.
template <class T>
mc::Mirror<T> any_portal(Input& input, const mc::Mirror<T>& glass, const glm::dvec3& normal) {
    support::Random& random = input.random();
    mc::Mat4<T> exit = any_pose<T>(input, normal * 2.0, -normal);
    const bool is_scaled = random.coin();
    for (glm::length_t axis = 0; axis < 3 && is_scaled; ++axis) exit[axis] *= input.number<T>(-2, 2);
    const mc::Vec3<T> up = random.index(4) == 0 ? any_point<T>(input) : input(mc::Vec3<T>(0, 1, 0));
    return random.index(3) == 0 ? glass.portal_to(any_one_sided_mirror(input, exit), up) : glass.portal_to(exit, up);
}

/// The walls ahead and behind show each other without end, and a wall that comes twice can share a pass.
template <class T>
mc::Mirror<T> any_mirror(Input& input, std::size_t wall) {
    const std::array<glm::dvec3, 4> normals{{{0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {1, 0, 0}}};
    const glm::dvec3& normal = normals[wall % normals.size()];
    mc::Mirror<T> mirror = any_one_sided_mirror(input, any_pose<T>(input, normal * -2.0, normal));
    const std::size_t optics = input.random().index(8);
    if (optics < 2) mirror = any_portal(input, mirror, normal);
    if (optics == 2) mirror = mirror.see_through();
    if (optics == 3) mirror = mirror.convex(input.number<T>(0, 10));
    if (input.random().coin()) mirror = mirror.two_sided();
    return input.random().index(8) == 0 ? mirror.moved_to(any_pose<T>(input, normal * -2.0, normal)) : mirror;
}

inline mc::ViewOptions any_options(Input& input) {
    support::Random& random = input.random();
    const auto sometimes = [&](auto usual, double low, double high) {
        return input(random.index(3) == 0 ? static_cast<decltype(usual)>(random.uniform(low, high)) : usual);
    };
    mc::ViewOptions options;
    options.fit = input.enumerator<mc::Fit>(3);
    options.oblique_clip = random.index(4) != 0;
    options.clip_offset = sometimes(options.clip_offset, -1, 3);
    options.max_distance = sometimes(options.max_distance, 1, 50);
    options.resolution_scale = sometimes(options.resolution_scale, 0.01, 4);
    options.margin = sometimes(options.margin, 0, 40);
    options.alignment = sometimes(options.alignment, 1, 64);
    if (random.index(3) == 0) {
        options.target_size = any_size(input);
        if (random.coin()) options.target_rect = {input(8), input(16), input(200), input(100)};
    }
    return options;
}

} // namespace fuzz
