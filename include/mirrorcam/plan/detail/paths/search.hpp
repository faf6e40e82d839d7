#pragma once

#include "../scene.hpp"
#include "legs.hpp"

// The recipe of for_each_path: a depth-first walk of the tree of beams.
namespace MIRRORCAM_NAMESPACE::detail {

/// A reference to the caller's visitor, which returns false to end the search.
template <class T>
using PathVisitor = PredicateRef<RayPath<T>>;

template <class T>
class PathSearch {
public:
    /// A step is about one look at a mirror or a wall. This many take about a second.
    static constexpr std::int64_t most_steps = std::int64_t{1} << 27;

    PathSearch(const PathScene<T>& scene, int max_bounces, const PathVisitor<T>& visitor)
        : scene_(scene), max_bounces_(max_bounces), visitor_(visitor), walls_(scene.walls) {}

    Outcome run(const Vec3<double>& from, const Vec3<double>& to) {
        const double nudge = path_precision<T> / 2 * (sum_of_magnitudes(from) + sum_of_magnitudes(to) + least_scale());
        const ImageSource<T> source{{from, Vec3<double>(0.2357, -0.5413, 0.8071) * nudge}};
        to_ = {to, Vec3<double>(0.8429, 0.4177, -0.3391) * nudge};
        offer(source);
        if (max_bounces_ > 0) follow(source, {});
        return steps_left_ < 0 && !is_ended_ ? Outcome::too_many_beams : Outcome::ok;
    }

private:
    [[nodiscard]] bool goes_on() const { return !is_ended_ && steps_left_ >= 0; }

    /// The size of the coordinates of the glass that is nearest to the origin, for two points that are nearer still.
    [[nodiscard]] double least_scale() const {
        T least = huge<T>;
        for (std::size_t index = 0; index < scene_.mirror_count; ++index) {
            const Result<Glass<T>>& glass = glass_of(scene_.mirrors[index]);
            if (glass && glass->plane_error > 0) least = lesser(least, glass->plane_error / rounding<T>);
        }
        return least < huge<T> ? static_cast<double>(least) : 0;
    }

    /// Offers the image of `source` in each mirror that its beam lights, and follows that image's own beam.
    void follow(const ImageSource<T>& source, const BeamSides& sides) {
        steps_left_ -= static_cast<std::int64_t>(scene_.mirror_count);
        const bool is_last = source.bounces + 1 == max_bounces_;
        if (!is_last) walls_.start(source);
        for (std::size_t index = 0; index < scene_.mirror_count && goes_on(); ++index) {
            const Result<Glass<T>>& glass = glass_of(scene_.mirrors[index]);
            const double height = glass ? source_height(source, *glass) : 0;
            if (height == 0 || !may_be_lit(source, sides, *glass)) continue;
            steps_left_ -= 8;
            BeamSides onward;
            if (!is_last && !find_beam(source, sides, *glass, height, onward)) continue;
            const auto image = image_in(source, scene_.mirrors[index], index, height);
            if (!image) continue;
            offer(*image);
            if (!is_last) follow(*image, onward);
        }
    }

    /// Sets the sides of the beam that leaves the glass. False if there is no such beam.
    MIRRORCAM_NOINLINE bool find_beam(const ImageSource<T>& source, const BeamSides& sides, const Glass<T>& glass,
                                      double height, BeamSides& onward) {
        const Vec3<double> apex = source.position.nudged();
        const GlassScreen screen =
            screen_of(glass, apex, height + glm::dot(Vec3<double>(glass.normal), source.position.nudge));
        const auto add = [&](const Line<double>& line) { add_side(glass, screen, line, onward); };
        steps_left_ -= 32;
        if (glass.is_unbounded()) {
            for_each_bound(source, sides, screen, add);
            return true;
        }
        Rect<double> bounds;
        Polygon<double> outline = lit_outline(source, sides, glass, screen, bounds);
        if (!outline.empty() && scene_.walls.count > 0)
            steps_left_ -= walls_.hide(source, sides, glass, screen, outline, bounds);
        if (outline.empty()) return false;
        for (const Line<double>& edge : edges_of(outline, Vec2<double>(0))) add(edge);
        return true;
    }

    /// Visits the image's path, if it has one.
    MIRRORCAM_NOINLINE void offer(const ImageSource<T>& image) {
        if (!meets_all_glass(image, to_, [](const auto&... /*hit*/) { return true; })) return;
        set_legs(image, to_.exact, path_);
        steps_left_ -= static_cast<std::int64_t>(path_.size() * (32 + (scene_.mirror_count + scene_.walls.count) / 4));
        const auto is_on_top = [&](const ImageSource<T>& own, const Vec3<double>& offset) {
            return !is_covered(scene_, own, offset);
        };
        if (is_clear(scene_, path_) && meets_all_glass(image, to_, is_on_top)) is_ended_ = !visitor_(path_);
    }

    PathScene<T> scene_;
    int max_bounces_;
    PathVisitor<T> visitor_;
    NudgedPoint to_{Vec3<double>(0), Vec3<double>(0)};
    BeamWalls<T> walls_;
    RayPath<T> path_;
    std::int64_t steps_left_ = most_steps;
    bool is_ended_ = false;
};

} // namespace MIRRORCAM_NAMESPACE::detail
