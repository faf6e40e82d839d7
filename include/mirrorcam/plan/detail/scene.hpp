#pragma once

#include "../frame_plan.hpp"
#include "../occluder.hpp"
#include "../scene_mirror.hpp"
#include "../visibility_query.hpp"

// The arguments of one plan, with the caller's types erased, so that the planner is compiled once for all of them.
namespace MIRRORCAM_NAMESPACE::detail {

/// A reference to a callable of the caller's. As constructed, there is none.
template <class Argument>
struct PredicateRef {
    const void* object = nullptr;
    bool (*call)(const void* object, const Argument& argument) = nullptr;

    template <class Predicate>
    static PredicateRef to(const Predicate& predicate) {
        return {&predicate, [](const void* own, const Argument& argument) {
                    return (*static_cast<const Predicate*>(own))(argument);
                }};
    }

    bool operator()(const Argument& argument) const { return call(object, argument); }
};

using FilterRef = PredicateRef<VisibilityQuery>;

template <class T>
struct Scene {
    StridedSpan<Mirror<T>> mirrors;
    StridedSpan<SceneMirror<T>> settings; ///< For a range of plain Mirrors, the defaults at a stride of 0.
    std::size_t mirror_count = 0;
    OccluderSpan<T> occluders;
    FilterRef filter;
    Budget budget;
    /// A light's passes are shadow maps. Each has one mirror's outline, and all are sampled together, from one layer.
    bool is_light = false;

    [[nodiscard]] const Result<Glass<T>>& glass(std::uint32_t mirror) const { return glass_of(mirrors[mirror]); }
};

/// A bad mirror does not spoil the frame, so each is checked when it is looked at.
template <class T>
Outcome check_mirror(const Scene<T>& scene, std::uint32_t mirror) {
    if (scene.settings.stride == 0) return scene.glass(mirror).outcome();
    const SceneMirror<T>& settings = scene.settings[mirror];
    if (const Outcome fault = check_request(scene.glass(mirror), settings.options); fault != Outcome::ok) return fault;
    if (!has_valid_controls(settings)) return Outcome::invalid_options;
    const unsigned shorter_side = lesser(scene.budget.atlas_size.x, scene.budget.atlas_size.y);
    return static_cast<unsigned>(2 * settings.options.margin) < shorter_side ? Outcome::ok : Outcome::invalid_target;
}

/// Whether a pass that is made for one mirror's settings would also meet the other's.
template <class T>
bool need_the_same_pass(const SceneMirror<T>& a, const SceneMirror<T>& b) {
    const ViewOptions& x = a.options;
    const ViewOptions& y = b.options;
    return &a == &b ||
           (x.fit == y.fit && x.oblique_clip == y.oblique_clip && x.clip_offset == y.clip_offset &&
            x.max_distance == y.max_distance && x.resolution_scale == y.resolution_scale && x.margin == y.margin &&
            x.alignment == y.alignment && size_of(room_of(x)) == size_of(room_of(y)) &&
            a.min_resolution_scale == b.min_resolution_scale && a.max_bounces == b.max_bounces && a.shows == b.shows &&
            a.redraw_interval == b.redraw_interval);
}

} // namespace MIRRORCAM_NAMESPACE::detail
