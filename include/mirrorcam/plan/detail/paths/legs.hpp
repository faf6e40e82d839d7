#pragma once

#include "../../picking.hpp"
#include "beam_walls.hpp"

// The legs of the path that an image source gives, and whether anything stands in their way.
namespace MIRRORCAM_NAMESPACE::detail {

/// The caller's mirrors and occluders, with their types erased.
template <class T>
struct PathScene {
    StridedSpan<Mirror<T>> mirrors;
    std::size_t mirror_count = 0;
    OccluderSpan<T> walls;
};

/// Sets the legs of the path to `to`. A leg in a corner may have no length.
template <class T>
void set_legs(const ImageSource<T>& last, const Vec3<double>& to, RayPath<T>& path) {
    path.clear();
    Vec3<double> end = to;
    std::optional<std::size_t> mirror;
    for (const ImageSource<T>* image = &last; image != nullptr; image = image->parent) {
        const Vec3<double>& position = image->position.exact;
        const Vec3<double> start = image->parent != nullptr ? exit_point(*image, position, end) : position;
        const auto direction = unit(end - position);
        path.push_back({{Vec3<T>(start), direction ? Vec3<T>(*direction) : Ray<T>().direction},
                        static_cast<T>(glm::distance(start, end)),
                        mirror});
        if (image->parent == nullptr) break;
        end = Vec3<double>(image->glass().origin) + entry_offset(*image, start);
        mirror = image->index;
    }
    std::reverse(path.begin(), path.end());
}

/// Whether a wall, or the front of any other glass, lies between two points. `met` and `left` are as in first_wall.
template <class T>
bool is_blocked(const PathScene<T>& scene, const Vec3<double>& start, const Vec3<double>& end, const Glass<T>* met,
                const Glass<T>* left) {
    const auto direction = unit(end - start);
    if (!direction) return false;
    const Ray<T> ray{Vec3<T>(start), Vec3<T>(*direction)};
    const auto length = static_cast<T>(glm::distance(start, end));
    const Vec3<T> middle((start + end) / 2.0);
    const Vec3<T> reach = Vec3<T>(glm::abs(end - start) / 2.0) + 4 * rounding<T> * (sum_of_magnitudes(middle) + length);
    const auto is_near = [&](const Vec3<T>& center, const Vec3<T>& half) {
        return std::abs(center.x - middle.x) - reach.x <= half.x && std::abs(center.z - middle.z) - reach.z <= half.z &&
               std::abs(center.y - middle.y) - reach.y <= half.y;
    };

    WallFinder<T> finder(ray, met, left, length);
    for (std::size_t index = 0; index < scene.walls.count; ++index) {
        const Result<Wall<T>>& wall = scene.walls[index];
        if (!wall || !is_near(wall->bounds.center, wall->bounds.half)) continue;
        finder.add(*wall, index);
        if (finder.hit().index) return true;
    }
    for (std::size_t index = 0; index < scene.mirror_count; ++index) {
        const Result<Glass<T>>& glass = glass_of(scene.mirrors[index]);
        if (!glass || !is_near(glass->bounds.center, Vec3<T>(glass->bounds.radius))) continue;
        const auto lies_in = [&](const Glass<T>* own) {
            return own != nullptr && (own == &*glass || is_flush_with(*glass, own->origin, own->normal));
        };
        const Result<T> distance = intersect(ray, scene.mirrors[index]);
        if (distance && *distance < length && !lies_in(met) && !lies_in(left)) return true;
    }
    return false;
}

/// Whether an earlier mirror of the range lies in the plane of the image's, and takes the light at this offset from its
/// middle. Glass that is seen through shares the light with glass that reflects, as water does.
template <class T>
bool is_covered(const PathScene<T>& scene, const ImageSource<T>& image, const Vec3<double>& offset) {
    const Glass<T>& own = image.glass();
    for (std::size_t index = 0; index < image.index; ++index) {
        const Result<Glass<T>>& other = glass_of(scene.mirrors[index]);
        if (!other || !is_flush_with(*other, own.origin, own.normal)) continue;
        const bool is_alike = (other->optics == Optics::see_through) == (own.optics == Optics::see_through);
        const Vec3<T> from_middle(offset + (Vec3<double>(own.origin) - Vec3<double>(other->origin)));
        if (is_alike && source_height(*image.parent, *other) != 0 && is_over_glass(scene.mirrors[index], from_middle))
            return true;
    }
    return false;
}

/// Whether the leg starts on a surface, and goes into its solid side. A wall that blocks both ways has no such side.
template <class T>
bool goes_into_its_surface(const PathScene<T>& scene, const RayLeg<T>& first) {
    const Vec3<double> origin(first.ray.origin);
    const auto length = static_cast<double>(first.length);
    const Vec3<double> step = Vec3<double>(first.ray.direction) * lesser(length / 2, end_clearance<T>(origin, length));
    return is_blocked<T>(scene, origin - step, origin + step, nullptr, nullptr) &&
           !is_blocked<T>(scene, origin + step, origin - step, nullptr, nullptr);
}

/// Whether nothing blocks the path. Each leg's test stops just short of its glass, and the next goes on from there. So
/// no path slips under a wall that stands on the glass, and none is stopped by the walls of a corner that it leaves.
template <class T>
bool is_clear(const PathScene<T>& scene, const RayPath<T>& path) {
    using Wide = Vec3<double>;
    std::optional<Wide> start;
    Result<Glass<T>> left;
    for (const RayLeg<T>& leg : path) {
        const Wide origin(leg.ray.origin);
        const Wide direction(leg.ray.direction);
        const auto length = static_cast<double>(leg.length);
        const double clearance = end_clearance<T>(origin, length);
        const Glass<T>* met = leg.mirror ? &*glass_of(scene.mirrors[*leg.mirror]) : nullptr;
        const double short_by = met != nullptr ? clearance / 8 : clearance;
        if (!start) start = origin + direction * (left ? clearance / 8 : clearance);
        if (length > short_by + glm::distance(origin, *start)) {
            const Wide end = origin + direction * (length - short_by);
            if (is_blocked(scene, *start, end, met, left ? &*left : nullptr)) return false;
            start = end;
        }
        if (met == nullptr) break;
        left = glass_left_by(*met);
        if (met->optics != Optics::mirror) start.reset();
    }
    return !goes_into_its_surface(scene, path[0]);
}

} // namespace MIRRORCAM_NAMESPACE::detail
