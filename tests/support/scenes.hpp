#pragma once

#include "conventions.hpp"
#include "oracle_checks.hpp"

#include <glm/ext/matrix_transform.hpp>

// The cameras and mirrors that several tests share.
namespace support {

/// A Y-up camera's world matrix, by GLM.
inline glm::dmat4 aimed(const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& up = {0, 1, 0}) {
    glm::dmat4 world = glm::inverse(glm::lookAtRH(eye, target, up));
    world[3] = {eye, 1}; // Without the rounding of the inverse.
    return world;
}

/// Looking along -Z, or facing +Z.
inline glm::dmat4 moved(const glm::dvec3& position) {
    return glm::translate(glm::dmat4(1), position);
}

/// A mirror's world matrix, with its local Y as near to the world's as can be.
inline glm::dmat4 facing(const glm::dvec3& position, const glm::dvec3& normal) {
    return aimed(position, position - normal);
}

/// At the origin, facing +Y.
inline glm::dmat4 floor_pose() {
    return {glm::dvec4(1, 0, 0, 0), glm::dvec4(0, 0, -1, 0), glm::dvec4(0, 1, 0, 0), glm::dvec4(0, 0, 0, 1)};
}

/// 60° high and 16:9.
inline glm::dmat4 wide_projection(mc::ClipSpace clip = {}, double far_distance = 100) {
    return in_clip_space(glm::perspectiveRH_NO(glm::radians(60.0), 16.0 / 9, 0.1, far_distance), clip);
}

template <class T>
mc::Camera<T> camera_of(const glm::dmat4& world, const glm::dmat4& projection = wide_projection(),
                        mc::ClipSpace clip = {}, const glm::uvec2& size = {1920, 1080}) {
    return {mc::Mat4<T>(world), mc::Mat4<T>(projection), size, clip};
}

/// 90° and 1000 pixels square.
template <class T>
mc::Camera<T> square_camera(const glm::dmat4& world, const glm::dvec4& tangents = {-1, 1, -1, 1}) {
    return camera_of<T>(world, frustum_of(tangents), {}, {1000, 1000});
}

template <class T>
mc::Mirror<T> rectangle_at(const glm::dmat4& world, const glm::dvec2& size) {
    return mc::Mirror<T>::rectangle(mc::Mat4<T>(world), mc::Vec2<T>(size));
}

/// 2 x 2 at the origin, facing +Z.
template <class T>
mc::Mirror<T> wall_mirror() {
    return rectangle_at<T>(glm::dmat4(1), {2, 2});
}

/// 20 x 20 at the origin, facing +Y.
template <class T>
mc::Mirror<T> floor_mirror() {
    return rectangle_at<T>(floor_pose(), {20, 20});
}

/// The worked example of docs/mathematics.md.
template <class T>
mc::Camera<T> example_camera(mc::ClipSpace clip = {}) {
    return camera_of<T>(aimed({1.5, 0.4, 3}, {0, 0, 0}), wide_projection(clip), clip);
}
template <class T>
mc::Mirror<T> example_mirror() {
    return rectangle_at<T>(glm::dmat4(1), {1, 2});
}

inline mc::ViewOptions with_fit(mc::Fit fit) {
    mc::ViewOptions options;
    options.fit = fit;
    return options;
}

template <class T>
mc::MirrorView<T> view_of(const mc::Camera<T>& camera, const mc::Mirror<T>& mirror,
                          const mc::ViewOptions& options = {}) {
    const auto view = mc::mirror_view(camera, mirror, options);
    REQUIRE(view.outcome() == mc::Outcome::ok);
    return *view;
}

template <class T>
glm::dvec3 ndc_in(const mc::MirrorView<T>& view, const glm::dvec3& point) {
    const glm::dvec4 clip = glm::dmat4(view.projection) * glm::dmat4(view.view) * glm::dvec4(point, 1);
    return glm::dvec3(clip) / clip.w;
}

/// Whether the pass's depth range admits the point.
template <class T>
bool keeps(const mc::MirrorView<T>& view, const glm::dvec3& point) {
    const glm::dvec4 drawn = drawn_at(view, view.projection, point);
    return drawn.w > 0 && drawn.z >= 0 && drawn.z <= 1;
}

/// The distance between two points, or between the first three parts of two columns.
template <class V>
double apart(const V& actual, const glm::dvec3& expected) {
    return glm::distance(glm::dvec3(actual), expected);
}

/// The largest difference between the elements of two matrices.
template <class A, class B>
double difference(const A& a, const B& b) {
    const glm::dmat4 error = glm::dmat4(a) - glm::dmat4(b);
    double largest = 0;
    for (int i = 0; i < 16; ++i) largest = std::max<double>(largest, std::abs(error[i / 4][i % 4]));
    return largest;
}

inline mc::Fit any_fit(Random& random) {
    return std::array{mc::Fit::visible, mc::Fit::screen, mc::Fit::window}[random.index(3)];
}

/// Eyes 64 mm apart that look along -Z, each 49° outward and 37° inward.
template <class T>
std::array<mc::Camera<T>, 2> headset(const glm::dvec3& position) {
    const double outward = std::tan(glm::radians(49.0));
    const double inward = std::tan(glm::radians(37.0));
    return {square_camera<T>(moved(position - glm::dvec3(0.032, 0, 0)), {-outward, inward, -1, 1}),
            square_camera<T>(moved(position + glm::dvec3(0.032, 0, 0)), {-inward, outward, -1, 1})};
}

inline glm::ivec4 parts(const mc::PixelRect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

inline bool covers(const mc::PixelRect& outer, const mc::PixelRect& inner) {
    return inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

/// A convex polygon of 3 to 12 vertices round the local origin.
inline std::vector<glm::dvec2> random_outline(Random& random, const glm::dvec2& size) {
    const std::size_t count = 3 + random.index(10);
    std::vector<glm::dvec2> outline;
    for (std::size_t i = 0; i < count; ++i) {
        const double angle =
            (static_cast<double>(i) + random.uniform(0, 0.4)) * glm::radians(360.0) / static_cast<double>(count);
        outline.emplace_back(glm::vec2(glm::dvec2(std::cos(angle), std::sin(angle)) * size / 2.0));
    }
    return outline;
}

template <class T>
struct Pose {
    mc::Camera<T> camera;
    Pane pane;
};

/// A rectangle and an eye before it, of any orientation and within 25 m of the origin. The eye is aimed near the glass.
template <class T>
Pose<T> random_pose(Random& random, Kind kind = Kind::centred, mc::ClipSpace clip = {}) {
    const glm::dmat4 world = random.pose(19);
    const glm::dvec2 size(glm::vec2{random.uniform(0.3, 8), random.uniform(0.3, 8)});
    const glm::dvec3 eye(world * glm::dvec4{random.uniform(-3, 3), random.uniform(-3, 3), random.uniform(0.2, 4), 1});
    const glm::dvec3 target(world * glm::dvec4(random.in_square(0.7) * size, 0, 1));
    const glm::dmat4 pose = random.pose(eye, kind == Kind::left_handed ? target - eye : eye - target);
    return {camera_of<T>(pose, projection_of(kind, clip, random), clip), rectangle_pane(as_stored<T>(world), size)};
}

/// Runs the oracle over seeded poses of every kind and clip space. `vary` may change each pose first.
template <class T, class Vary>
Findings survey(std::uint64_t seed, int poses_each, const mc::ViewOptions& options, Vary vary) {
    Random random(seed);
    Findings findings;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind : every_kind) {
            for (int i = 0; i < poses_each; ++i) {
                Pose<T> pose = random_pose<T>(random, kind, clip);
                vary(pose, random);
                pose.pane.world = as_stored<T>(pose.pane.world);
                examine(pose.camera, pose.pane, mc::mirror_view(pose.camera, mirror_from<T>(pose.pane), options),
                        random, findings);
            }
        }
    }
    return findings;
}

template <class T>
Findings survey(std::uint64_t seed, int poses_each, const mc::ViewOptions& options = {}) {
    return survey<T>(seed, poses_each, options, [](Pose<T>&, Random&) {});
}

} // namespace support
