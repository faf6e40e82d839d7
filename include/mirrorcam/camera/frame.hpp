#pragma once

#include "../geometry/numbers.hpp"

namespace MIRRORCAM_NAMESPACE {

/// A pose: three perpendicular unit axes with cross(right, up) = back, and a position. It looks along -back.
template <class T>
struct Frame {
    Vec3<T> right{1, 0, 0};
    Vec3<T> up{0, 1, 0};
    Vec3<T> back{0, 0, 1};
    Vec3<T> position{0, 0, 0};
};

template <class T>
Vec3<T> direction_to_view(const Frame<T>& frame, const detail::Given<Vec3<T>>& direction) {
    return {glm::dot(frame.right, direction), glm::dot(frame.up, direction), glm::dot(frame.back, direction)};
}

template <class T>
Vec3<T> direction_to_world(const Frame<T>& frame, const detail::Given<Vec3<T>>& direction) {
    return frame.right * direction.x + frame.up * direction.y + frame.back * direction.z;
}

template <class T>
Vec3<T> point_to_view(const Frame<T>& frame, const detail::Given<Vec3<T>>& point) {
    return direction_to_view(frame, point - frame.position);
}

template <class T>
Vec3<T> point_to_world(const Frame<T>& frame, const detail::Given<Vec3<T>>& point) {
    return frame.position + direction_to_world(frame, point);
}

template <class T>
Mat4<T> world_matrix(const Frame<T>& frame) {
    return {Vec4<T>(frame.right, 0), Vec4<T>(frame.up, 0), Vec4<T>(frame.back, 0), Vec4<T>(frame.position, 1)};
}

template <class T>
Mat4<T> view_matrix(const Frame<T>& frame) {
    return {Vec4<T>(frame.right.x, frame.up.x, frame.back.x, 0), Vec4<T>(frame.right.y, frame.up.y, frame.back.y, 0),
            Vec4<T>(frame.right.z, frame.up.z, frame.back.z, 0), Vec4<T>(direction_to_view(frame, -frame.position), 1)};
}

namespace detail {

/// The matrix's columns as a frame, whether or not they are rigid.
template <class T>
Frame<T> columns_of(const Mat4<T>& world) {
    return {Vec3<T>(world[0]), Vec3<T>(world[1]), Vec3<T>(world[2]), Vec3<T>(world[3])};
}

template <class T>
bool is_rigid(const Frame<T>& frame) {
    const Vec3<T> skew(glm::dot(frame.up, frame.up) - 1, glm::dot(frame.back, frame.back) - 1,
                       glm::dot(frame.up, frame.back));
    return sum_of_magnitudes(glm::cross(frame.up, frame.back) - frame.right) + sum_of_magnitudes(skew) <=
           2 * rounding<T>;
}

/// The frame with exactly this unit `back`, and its up as near to `hint` as can be.
template <class T>
Result<Frame<T>> frame_around(const Vec3<T>& back, const Vec3<T>& hint, const Vec3<T>& position) {
    const auto upward = unit(hint);
    const auto right = upward ? unit_cross(*upward, back) : upward;
    if (!right) return Outcome::invalid_up_hint;
    return Frame<T>{*right, glm::cross(back, *right), back, position};
}

/// `other`, in the view space of `frame`.
template <class T>
Frame<T> frame_to_view(const Frame<T>& frame, const Frame<T>& other) {
    return {direction_to_view(frame, other.right), direction_to_view(frame, other.up),
            direction_to_view(frame, other.back), point_to_view(frame, other.position)};
}

/// A plane's coefficients, from the frame's view space to the world.
template <class T>
Vec4<T> plane_to_world(const Frame<T>& frame, const Vec4<T>& plane) {
    const Vec3<T> normal = direction_to_world(frame, Vec3<T>(plane));
    return {normal, plane.w - glm::dot(normal, frame.position)};
}

template <class T>
Vec4<T> plane_to_view(const Frame<T>& frame, const Vec4<T>& plane) {
    const Vec3<T> normal(plane);
    return {direction_to_view(frame, normal), plane.w + glm::dot(normal, frame.position)};
}

template <class T>
Outcome check_camera_matrix(const Mat4<T>& matrix) {
    if (!usable(matrix)) return Outcome::invalid_camera;
    if (is_affine(matrix)) return Outcome::ok;
    // A matrix that was never filled in is not a transposed one.
    return matrix[3][3] == 0 ? Outcome::invalid_camera : Outcome::invalid_camera_layout;
}

} // namespace detail

/// Drops scale, shear and mirroring: the back axis keeps its direction, and the up axis its side.
template <class T>
Result<Frame<T>> frame_from_world(const Mat4<T>& world) {
    if (const Outcome fault = detail::check_camera_matrix(world); fault != Outcome::ok) return fault;
    const Frame<T> columns = detail::columns_of(world);
    const auto back = detail::unit(columns.back);
    const auto sideways = detail::unit(columns.right);
    const auto frame = back ? detail::frame_around(*back, columns.up, columns.position) : Outcome::invalid_camera;
    if (!frame || !sideways || std::abs(glm::dot(*sideways, frame->right)) <= detail::rounding<T>) {
        return Outcome::invalid_camera;
    }
    return frame;
}

namespace detail {

/// The inverse of a view matrix. It is taken in double, since each rounding of the translation moves the eye.
template <class T>
Result<Mat4<T>> world_from_view(const Mat4<T>& view) {
    if (const auto regular = frame_from_world(view); !regular) return regular.outcome();
    const Mat4<double> wide(view);
    const glm::dmat3 linear = glm::inverse(glm::dmat3(wide));
    Mat4<double> world(linear);
    world[3] = Vec4<double>(linear * -Vec3<double>(wide[3]), 1);
    if (!all_within(world, static_cast<double>(huge<T>))) return Outcome::invalid_camera;
    return Mat4<T>(world);
}

} // namespace detail

template <class T>
Result<Frame<T>> frame_from_view(const Mat4<T>& view) {
    const auto world = detail::world_from_view(view);
    if (!world) return world.outcome();
    return frame_from_world(*world);
}

} // namespace MIRRORCAM_NAMESPACE
