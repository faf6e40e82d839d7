#pragma once

#include "detail/mesh_glass.hpp"

#include <initializer_list>

namespace MIRRORCAM_NAMESPACE {

template <class T>
class Mirror;

namespace detail {
template <class T>
const Result<Glass<T>>& glass_of(const Mirror<T>& mirror);
} // namespace detail

/// Flat glass in the local XY plane of its world matrix, facing local +Z. The matrix may be scaled, sheared or
/// mirrored. Bad input makes a mirror whose outcome() says why, and every function that is given it says the same.
template <class T>
class Mirror {
public:
    static constexpr std::size_t max_vertices = detail::max_glass_vertices;

    /// An invalid mirror, to fill arrays with.
    Mirror() = default;

    /// `size` is the full width and height. `center` is in local space, for glass that is away from the pivot.
    static Mirror rectangle(const Mat4<T>& world, const Vec2<T>& size, const Vec3<T>& center = {0, 0, 0}) {
        if (!is_size(size)) return {};
        detail::Shape<T> shape;
        for (const Vec2<T>& corner : detail::corners_of(detail::Rect<T>{})) shape.push_back(corner * size / T(2));
        return Mirror(detail::shaped_glass(world, center, shape), world);
    }

    /// From three world corners, named as they are seen from the front. Its local space is unscaled, at its middle.
    static Mirror from_corners(const Vec3<T>& bottom_left, const Vec3<T>& bottom_right, const Vec3<T>& top_left) {
        if (!detail::usable(bottom_left, bottom_right, top_left)) return {};
        const Mat4<T> world(Vec4<T>(bottom_right - bottom_left, 0), Vec4<T>(top_left - bottom_left, 0), Vec4<T>(0),
                            Vec4<T>(bottom_left, 1));
        Mirror mirror = rectangle(world, {1, 1}, {T(0.5), T(0.5), 0});
        if (const auto& glass = mirror.glass_) {
            const Vec3<T> up = glm::normalize(glass->y_axis);
            mirror.world_ = {glm::cross(up, glass->normal), up, glass->normal, glass->origin};
        }
        return mirror;
    }

    /// A convex polygon, from a range of 3 to max_vertices local points, in order either way round.
    template <class Vertices = std::initializer_list<Vec2<T>>>
    static Mirror polygon(const Mat4<T>& world, const Vertices& vertices) {
        detail::Shape<T> given;
        for (const Vec2<T>& vertex : vertices) {
            if (given.size() == max_vertices) return Mirror(Outcome::invalid_vertex_count);
            given.push_back(vertex);
        }
        if (given.size() < 3) return Mirror(Outcome::invalid_vertex_count);
        const auto shape = detail::convex_shape(given);
        if (!shape) return Mirror(shape.outcome());
        return Mirror(detail::shaped_glass(world, {0, 0, 0}, *shape), world);
    }

    /// A convex outline round a range of any number of local XY points, in any order.
    template <class Points = std::initializer_list<Vec2<T>>>
    static Mirror enclosing(const Mat4<T>& world, const Points& points) {
        std::size_t count = 0;
        for (const auto& point : points) {
            static_assert(!std::is_constructible_v<Vec3<T>, decltype(point)>, "for points in space, use from_mesh");
            if (!detail::usable(point) || !detail::usable(Vec2<T>(point))) return {};
            ++count;
        }
        if (count < 3) return Mirror(Outcome::invalid_vertex_count);
        const auto enclosure = detail::enclose<T>([&points](auto visit) {
            for (const auto& point : points) visit(Vec2<double>(point));
        });
        if (!enclosure) return Mirror(enclosure.outcome());
        return Mirror(detail::shaped_glass(world, Vec3<T>(enclosure->center, 0), enclosure->shape), world);
    }

    /// The largest flat face of a mesh, whichever way it faces: from a range of local positions, and one of three
    /// indices for each triangle, anticlockwise from the front. With `facing`, a local direction, it is the face that
    /// looks largest from there.
    template <class Positions = std::initializer_list<Vec3<T>>, class Indices = std::initializer_list<int>>
    static Mirror from_mesh(const Mat4<T>& world, const Positions& positions, const Indices& indices,
                            const Vec3<T>& facing = {0, 0, 0}) {
        return Mirror(detail::mesh_glass(world, positions, indices, facing), world);
    }

    /// The 12-gon that encloses an ellipse of this full width and height. It has 2.3% more area.
    static Mirror ellipse(const Mat4<T>& world, const Vec2<T>& size, const Vec3<T>& center = {0, 0, 0}) {
        if (!is_size(size)) return {};
        // The sides touch the ellipse at the ends of its axes, so both have the same bounding rectangle.
        constexpr T step = 2 * detail::pi<T> / max_vertices;
        detail::Shape<T> shape;
        for (std::size_t i = 0; i < max_vertices; ++i) {
            const T angle = (static_cast<T>(i) + T(0.5)) * step;
            shape.push_back(Vec2<T>(std::cos(angle), std::sin(angle)) * size / (2 * std::cos(step / 2)));
        }
        return Mirror(detail::shaped_glass(world, center, shape), world);
    }

    /// The whole plane, for water.
    static Mirror unbounded(const Mat4<T>& world) { return Mirror(detail::place_glass(world, {0, 0, 0}), world); }

    /// The whole plane through a world point. The normal may have any length but zero.
    static Mirror unbounded(const Vec3<T>& point, const Vec3<T>& normal) {
        const auto plane = plane_through(point, normal);
        if (!plane) return {};
        const auto axes = detail::axes_facing(Vec3<double>(plane->normal), glm::mat<3, 3, double>(1));
        return unbounded(detail::world_from<T>(axes, Vec3<double>(point)));
    }

    /// A copy that reflects from behind as well.
    [[nodiscard]] Mirror two_sided() const {
        Mirror copy = *this;
        if (!copy.glass_) return copy;
        copy.glass_->two_sided = true;
        copy.glass_->front = Vec4<T>(0);
        return copy;
    }

    /// A copy that is a portal: what goes in at local (x, y, z) comes out at the exit's local (-x, y, -z).
    [[nodiscard]] Mirror portal_to(const Mat4<T>& exit_world) const {
        const Mat4<T> world(world_);
        return Mirror(detail::portal_glass(glass_, world, exit_world), world);
    }

    /// A copy that shows what lies behind the glass, and only that, from either side: for refraction.
    [[nodiscard]] Mirror see_through() const {
        return Mirror(detail::with_optics(glass_, detail::Optics::see_through, false), Mat4<T>(world_)).two_sided();
    }

    /// A copy that bulges toward the viewer about its middle, as a sphere of this world radius does, to first order.
    [[nodiscard]] Mirror convex(T radius) const {
        return Mirror(detail::convex_glass(glass_, radius), Mat4<T>(world_));
    }

    [[nodiscard]] Outcome outcome() const { return glass_.outcome(); }

    /// The glass's plane in world space, facing the front.
    Result<Plane<T>> plane() const {
        if (!glass_) return outcome();
        return detail::plane_of(*glass_);
    }

    /// In world space, anticlockwise in local XY. A rectangle's first is its bottom left. An unbounded plane has none.
    Result<FixedList<Vec3<T>, max_vertices>> corners() const {
        if (!glass_) return outcome();
        FixedList<Vec3<T>, max_vertices> points;
        for (const Vec2<T>& vertex : glass_->shape) points.push_back(detail::point_on_glass(*glass_, vertex));
        return points;
    }

private:
    friend const Result<detail::Glass<T>>& detail::glass_of<T>(const Mirror& mirror);

    explicit Mirror(Outcome fault) : glass_(fault) {}
    Mirror(const Result<detail::Glass<T>>& glass, const Mat4<T>& world) : glass_(glass), world_(world) {}

    static bool is_size(const Vec2<T>& size) {
        return detail::usable(size) && size.x > detail::tiny<T> && size.y > detail::tiny<T>;
    }

    Result<detail::Glass<T>> glass_ = Outcome::invalid_mirror;
    glm::mat<4, 3, T> world_{1}; ///< The mirror's local space, by which a portal is matched to its exit.
};

template <class T>
const Result<detail::Glass<T>>& detail::glass_of(const Mirror<T>& mirror) {
    return mirror.glass_;
}

} // namespace MIRRORCAM_NAMESPACE
