#pragma once

#include "convex_fit.hpp"
#include "portal.hpp"

#include <initializer_list>

// The Mirror class, without the code that reads meshes, which mirror/mirror.hpp adds and a frame does not need.
namespace MIRRORCAM_NAMESPACE {

template <class T>
class Mirror;

/// Which way the corners of a triangle run, as they are seen from its front in a right-handed space. Corners that run
/// anticlockwise in a left-handed world are `clockwise` here.
enum class Winding : unsigned char { anticlockwise, clockwise };

namespace detail {

template <class T>
struct MeshReader;

template <class T>
const Result<Glass<T>>& glass_of(const Mirror<T>& mirror);
template <class T>
const Rim<T>& rim_of(const Mirror<T>& mirror);
template <class T>
Mirror<T> mirror_at(const Mat4<T>& world, const Result<LocalGlass<T>>& local);

} // namespace detail

/// Flat glass, placed by a world matrix that may be scaled, sheared or mirrored. A shape lies in the local XY plane,
/// facing local +Z. Bad input makes a mirror whose outcome() says why, and every function that is given it says the
/// same.
template <class T>
class Mirror {
public:
    static constexpr std::size_t max_vertices = detail::max_glass_vertices;

    /// An invalid mirror, to fill arrays with.
    Mirror() = default;

    /// `size` is the full width and height. `center` is in local space, for glass that is away from the pivot.
    static Mirror rectangle(const Mat4<T>& world, const Vec2<T>& size, const Vec3<T>& center = {0, 0, 0}) {
        if (!is_size(size)) return {};
        detail::LocalGlass<T> local = detail::centered_at(center);
        for (const Vec2<T>& corner : detail::corners_of(detail::Rect<T>{})) local.shape.push_back(corner * size / T(2));
        return {world, local};
    }

    /// From three world corners, named as they are seen from the front: give `clockwise` in a left-handed world. Its
    /// local space is unscaled, at its middle.
    static Mirror from_corners(const Vec3<T>& bottom_left, const Vec3<T>& bottom_right, const Vec3<T>& top_left,
                               Winding winding = Winding::anticlockwise) {
        if (!detail::usable(bottom_left, bottom_right, top_left)) return {};
        const Vec3<T> across = bottom_right - bottom_left;
        const Vec3<T> upward = top_left - bottom_left;
        const Vec3<T> front = winding == Winding::clockwise ? glm::cross(upward, across) : Vec3<T>(0);
        const auto side = detail::unit(Vec3<double>(front));
        const detail::Affine<T> axes(across, upward, side ? Vec3<T>(*side) : Vec3<T>(0), bottom_left);
        Mirror mirror = rectangle(Mat4<T>(axes), {1, 1}, {T(0.5), T(0.5), 0});
        if (const auto& glass = mirror.glass_) {
            const Vec3<T> up = glm::normalize(upward);
            mirror.world_ = {glm::cross(up, glass->normal), up, glass->normal, glass->origin};
            mirror.placement_ = {Vec3<T>(glm::dot(across, mirror.world_[0]), glm::dot(across, up), 0),
                                 Vec3<T>(0, glm::dot(upward, up), 0), Vec3<T>(0, 0, 1), Vec3<T>(0)};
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
        const detail::Rect<T> bounds = detail::bounds_of(*shape);
        const Vec2<T> middle = (bounds.low + bounds.high) / T(2);
        detail::LocalGlass<T> local = detail::centered_at(Vec3<T>(middle, 0));
        for (const Vec2<T>& vertex : *shape) local.shape.push_back(vertex - middle);
        return {world, local};
    }

    /// The convex hull of a range of any number of local XY points, in any order. It may allocate.
    template <class Points = std::initializer_list<Vec2<T>>>
    static Mirror enclosing(const Mat4<T>& world, const Points& points) {
        return detail::MeshReader<T>::enclosing(world, points); // This needs <mirrorcam/mirror/mirror.hpp>.
    }

    /// The one pane of a mesh, whichever way it faces: from a range of local positions, and one of three indices for
    /// each triangle. With `facing`, a local direction, it is the pane that looks largest from there. It may allocate.
    /// For a mesh with several panes, use panes_of.
    template <class Positions = std::initializer_list<Vec3<T>>, class Indices = std::initializer_list<int>>
    static Mirror from_mesh(const Mat4<T>& world, const Positions& positions, const Indices& indices,
                            const Vec3<T>& facing = {0, 0, 0}, Winding winding = Winding::anticlockwise) {
        using Reader = detail::MeshReader<T>;
        return Reader::from_mesh(world, positions, indices, facing,
                                 winding); // This needs <mirrorcam/mirror/mirror.hpp>.
    }

    /// An ellipse of this full width and height. Its passes cover the 12-gon round it, which has 2.3% more area.
    static Mirror ellipse(const Mat4<T>& world, const Vec2<T>& size, const Vec3<T>& center = {0, 0, 0}) {
        if (!is_size(size)) return {};
        // The sides touch the ellipse at the ends of its axes, so both have the same bounding rectangle.
        constexpr T step = 2 * detail::pi<T> / max_vertices;
        detail::LocalGlass<T> local = detail::centered_at(center);
        for (std::size_t i = 0; i < max_vertices; ++i) {
            const T angle = (static_cast<T>(i) + T(0.5)) * step;
            local.shape.push_back(Vec2<T>(std::cos(angle), std::sin(angle)) * size / (2 * std::cos(step / 2)));
        }
        local.rim.is_ellipse = true;
        return {world, local};
    }

    /// The whole plane, for water.
    static Mirror unbounded(const Mat4<T>& world) { return {world, detail::LocalGlass<T>()}; }

    /// The whole plane through a world point. The normal may have any length but zero.
    static Mirror unbounded(const Vec3<T>& point, const Vec3<T>& normal) {
        const auto plane = plane_through(point, normal);
        if (!plane) return {};
        Mat4<T> world(detail::Mat3<T>(detail::axes_facing(Vec3<double>(plane->normal))));
        world[3] = {point, 1};
        return unbounded(world);
    }

    /// A copy with another world matrix. It allocates nothing. A portal's exit stays where it is.
    [[nodiscard]] Mirror moved_to(const Mat4<T>& world) const {
        if (!glass_) return *this;
        Mirror copy(world, {placement_, glass_->shape, rim_, relief_});
        if (glass_->optics == detail::Optics::portal) {
            const detail::Affine<double> exit(exit_);
            copy = joined_up_ ? copy.joined_to(exit, *joined_up_) : copy.with_exit(exit);
        }
        if (glass_->optics == detail::Optics::see_through) copy = copy.see_through();
        if (glass_->optics == detail::Optics::convex)
            copy = copy.with_glass(detail::convex_glass(copy.glass_, 1 / glass_->curvature, glass_->convex));
        return glass_->two_sided ? copy.two_sided() : copy;
    }

    /// A copy that reflects from behind as well.
    [[nodiscard]] Mirror two_sided() const {
        Mirror copy = *this;
        if (!copy.glass_) return copy;
        copy.glass_->two_sided = true;
        copy.glass_->front = Vec4<T>(0);
        return copy;
    }

    /// A copy that is a portal to the same glass, placed by `exit_world`. What goes into its middle comes out of the
    /// middle of the exit, after a half turn about the local direction `up`, laid into the glass.
    [[nodiscard]] Mirror portal_to(const Mat4<T>& exit_world, const Vec3<T>& up = {0, 1, 0}) const {
        if (!glass_) return *this;
        if (!can_join(up) || !detail::is_regular(exit_world)) return Mirror(Outcome::invalid_exit);
        detail::Affine<double> exit(detail::axes_of(exit_world) * detail::half_turn(Mat4<T>(world_), placement_, up));
        exit[3] = Vec3<double>(detail::Affine<T>(exit_world) * Vec4<T>(placement_[3], 1));
        return with_exit(exit);
    }

    /// A copy that is a portal to other glass, middle to middle. Nothing is scaled. `up` is local to each.
    [[nodiscard]] Mirror portal_to(const Mirror& other, const Vec3<T>& up = {0, 1, 0}) const {
        if (!glass_) return *this;
        if (!can_join(up) || !other.can_join(up)) return Mirror(Outcome::invalid_exit);
        detail::Affine<double> exit(other.upright(up));
        exit[3] = Vec3<double>(other.glass_->origin);
        // Glass that faces along `up` does not say which end of its Z is its top, so it follows the other glass.
        if (faces_along(up) != other.faces_along(up) && glm::dot(upright(up)[1], exit[1]) < -0.5)
            exit = {-exit[0], -exit[1], exit[2], exit[3]};
        return joined_to(exit, up);
    }

    /// A copy that shows what lies behind the glass, and only that, from either side: for refraction.
    [[nodiscard]] Mirror see_through() const {
        return with_glass(detail::with_optics(glass_, detail::Optics::see_through, false)).two_sided();
    }

    /// A copy that reflects as a sphere of this world radius, which touches its middle from behind.
    [[nodiscard]] Mirror convex(T radius) const {
        return with_glass(detail::convex_glass(glass_, radius, &detail::convex_steps<T>));
    }

    [[nodiscard]] Outcome outcome() const { return glass_.outcome(); }

    /// The glass's plane in world space, facing the front.
    Result<Plane<T>> plane() const {
        if (!glass_) return outcome();
        return detail::plane_of(*glass_);
    }

    /// A convex outline that holds the glass, in world space. A rectangle's runs anticlockwise in local XY, from its
    /// bottom left. An unbounded plane has none.
    Result<FixedList<Vec3<T>, max_vertices>> corners() const {
        if (!glass_) return outcome();
        FixedList<Vec3<T>, max_vertices> points;
        for (const Vec2<T>& vertex : glass_->shape) points.push_back(detail::point_on_glass(*glass_, vertex));
        return points;
    }

private:
    friend const Result<detail::Glass<T>>& detail::glass_of<T>(const Mirror& mirror);
    friend const detail::Rim<T>& detail::rim_of<T>(const Mirror& mirror);
    friend Mirror detail::mirror_at<T>(const Mat4<T>& world, const Result<detail::LocalGlass<T>>& local);

    explicit Mirror(Outcome fault) : glass_(fault) {}
    Mirror(const Mat4<T>& world, const detail::LocalGlass<T>& local)
        : glass_(detail::glass_in_world(world, local)), world_(world), placement_(local.placement), rim_(local.rim),
          relief_(local.relief) {}

    static bool is_size(const Vec2<T>& size) {
        return detail::usable(size) && size.x > detail::tiny<T> && size.y > detail::tiny<T>;
    }

    [[nodiscard]] detail::Mat3<double> axes() const { return detail::axes_of(Mat4<T>(world_)); }

    [[nodiscard]] detail::Mat3<double> upright(const Vec3<T>& up) const {
        return detail::upright_axes(axes(), placement_, up);
    }

    [[nodiscard]] bool faces_along(const Vec3<T>& up) const {
        return detail::faces_along(detail::front_of(detail::axes_of(Mat4<T>(placement_))), Vec3<double>(up));
    }

    [[nodiscard]] bool can_join(const Vec3<T>& up) const {
        return glass_ && detail::usable(up) && detail::is_regular(Mat4<T>(world_));
    }

    [[nodiscard]] Mirror with_glass(const Result<detail::Glass<T>>& glass) const {
        Mirror copy = *this;
        copy.glass_ = glass;
        return copy;
    }

    [[nodiscard]] Mirror with_exit(const detail::Affine<double>& exit) const {
        Mirror copy = with_glass(detail::portal_glass(glass_, Mat4<T>(world_), exit));
        if (copy.glass_) copy.exit_ = detail::Affine<T>(exit);
        copy.joined_up_.reset();
        return copy;
    }

    /// `frame` is the right, up, front and middle of the glass at the exit.
    [[nodiscard]] Mirror joined_to(const detail::Affine<double>& frame, const Vec3<T>& up) const {
        if (!can_join(up)) return glass_ ? Mirror(Outcome::invalid_exit) : *this;
        detail::Affine<double> exit(detail::turn_between(upright(up), detail::Mat3<double>(frame)) * axes());
        exit[3] = frame[3];
        Mirror copy = with_exit(exit);
        copy.exit_ = detail::Affine<T>(frame);
        copy.joined_up_ = up;
        return copy;
    }

    Result<detail::Glass<T>> glass_ = Outcome::invalid_mirror;
    detail::Affine<T> world_{1};
    detail::Affine<T> placement_{1}; ///< As in LocalGlass.
    detail::Affine<T> exit_{1};      ///< As with_exit takes it or, if there is a `joined_up_`, as joined_to does.
    std::optional<Vec3<T>> joined_up_;
    detail::Rim<T> rim_;
    T relief_ = 0; ///< As in LocalGlass.
};

template <class T>
const Result<detail::Glass<T>>& detail::glass_of(const Mirror<T>& mirror) {
    return mirror.glass_;
}

template <class T>
const detail::Rim<T>& detail::rim_of(const Mirror<T>& mirror) {
    return mirror.rim_;
}

template <class T>
Mirror<T> detail::mirror_at(const Mat4<T>& world, const Result<LocalGlass<T>>& local) {
    return local ? Mirror<T>(world, *local) : Mirror<T>(local.outcome());
}

} // namespace MIRRORCAM_NAMESPACE
