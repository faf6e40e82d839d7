#pragma once

#include "../visibility/visibility.hpp"

#include <utility>

// Which of the mirrors in one pass's view can share a pass, and whether that is cheaper.
namespace MIRRORCAM_NAMESPACE::detail {

inline constexpr std::size_t batch_size = 128;

/// Candidates of one viewer.
template <class T, std::size_t Eyes>
using Batch = ScratchList<Candidate<T, Eyes>*, batch_size>;

/// The most texels by which a camera's picture of some glass moves as the plane of the glass moves.
template <class T>
struct Sensitivity {
    T per_tilt = 0; ///< For each radian.
    T per_step = 0; ///< For each unit of length.

    [[nodiscard]] T texels(T tilt, T step) const { return per_tilt * tilt + per_step * step; }
};

/// `bounds` are those of the glass on the camera's screen, in NDC.
template <class T>
Sensitivity<T> sensitivity_of(const PassCamera<T>& camera, const Glass<T>& glass, const Rect<T>& bounds) {
    const InverseProjection<T>& inverse = camera.inverse;
    const Vec2<T> texels = texels_per_ndc(camera);
    const Mat4<T>& p = camera.clip_from_view;
    const T focal_length =
        greater(texels.x * (std::abs(p[0].x) + std::abs(p[1].x)), texels.y * (std::abs(p[0].y) + std::abs(p[1].y)));
    if (!is_perspective(inverse)) {
        // Parallel rays that are tilted drift apart for as far as they go.
        const T per_length = lesser(huge<T>, 2 * focal_length / (std::abs(p[3].w) + 1 / huge<T>));
        return {per_length * far_distance(camera), per_length};
    }
    // Away from the axis, an angle covers more texels: by 1 + tan².
    T stretch = 1;
    for (const Vec2<T>& ndc : corners_of(bounds)) {
        const Vec3<T> ray = ray_behind(inverse, ndc).direction;
        if (usable(ray)) stretch = greater(stretch, glm::dot(ray, ray) / (ray.z * ray.z + tiny<T>));
    }
    const T per_angle = lesser(huge<T>, 2 * focal_length / (std::abs(p[2].w) + 1 / huge<T>)*lesser(huge<T>, stretch));
    // A step counts for most where the glass is nearest.
    const T past_rim = glm::length(glass.bounds.center - camera.position()) - glass.bounds.radius;
    const T distance = greater(std::abs(eye_height(camera, glass)) / inverse.eye.w, past_rim);
    const T per_step = lesser(huge<T>, per_angle / (distance + 1 / huge<T>));
    if (!glass.is_unbounded()) return {per_angle, per_step};
    // A tilt adds to the step all the way from the plane's origin to the horizon.
    return {2 * per_angle + per_step * glm::length(glass.origin - camera.position()), per_step};
}

/// How many texels a shared pass may move a mirror's picture by: a quarter. Far from the origin, the rounding of small
/// glass's corners alone moves the picture by more, and then up to one texel is allowed.
template <class T>
T texels_allowed(const Glass<T>& glass, const Sensitivity<T>& sensitivity) {
    const T step = rounding<T> / 8 * dot_size(glass.normal, glass.origin);
    const T tilt = lesser(T(1), 4 * step / (glass.bounds.radius + tiny<T>));
    return glm::clamp(sensitivity.texels(tilt, 2 * step), T(0.25), T(1));
}

template <class T, std::size_t Eyes>
bool shared_a_pass(const Candidate<T, Eyes>& a, const Candidate<T, Eyes>& b) {
    return (a.previous.passes & b.previous.passes) != 0;
}

/// Whether the mirrors of `other` can be drawn with the plane and the settings of `leader`. If the two shared a pass in
/// the last frame, the picture may move half as far again, so that a small camera movement does not split them.
template <class T, std::size_t Eyes>
MIRRORCAM_FLATTEN bool can_share(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, const Candidate<T, Eyes>& leader,
                                 const Candidate<T, Eyes>& other) {
    const SceneMirror<T>& settings = scene.settings[leader.leader];
    if (settings.options.fit == Fit::window || !need_the_same_pass(settings, scene.settings[other.leader]))
        return false;
    const Glass<T>& plane = *scene.glass(leader.leader);
    const T supersampling = static_cast<T>(greater(1.0F, settings.options.resolution_scale));
    const T slack = shared_a_pass(leader, other) ? T(1.5) : T(1);
    for (const std::uint32_t mirror : other.mirrors) {
        const Glass<T>& glass = *scene.glass(mirror);
        const T tilt = glm::length(glm::cross(glass.normal, plane.normal));
        const T step = step_between(glass, plane);
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            const Rect<T>& bounds = other.bounds[eye];
            if (bounds.low.x > bounds.high.x) continue;
            const PassCamera<T>& camera = *viewer.beams[eye]->camera;
            // Most panes in one plane differ by no more than the rounding of the view itself.
            const T height = std::abs(glm::dot(glass.normal, camera.position() - glass.origin));
            if (step < (2 * rounding<T> - tilt) * height) continue;
            const Vec2<T> texels = texels_per_ndc(camera);
            const Sensitivity<T> sensitivity =
                sensitivity_of(camera, glass, {bounds.low / texels, bounds.high / texels});
            if (sensitivity.texels(tilt, step) * supersampling > texels_allowed(glass, sensitivity) * slack)
                return false;
        }
    }
    return true;
}

/// The size of the one viewport that holds every eye's bounds and, as z, the number of eyes that draw into it.
template <class T, std::size_t Eyes>
Vec3<T> extent_of(const std::array<Rect<T>, Eyes>& bounds, const ViewOptions& options) {
    Vec3<T> extent(0);
    for (const Rect<T>& own : bounds) {
        if (own.low.x <= own.high.x) extent = {greater(Vec2<T>(extent), own.high - own.low), extent.z + 1};
    }
    return {Vec2<T>(extent) * static_cast<T>(options.resolution_scale) + static_cast<T>(2 * options.margin), extent.z};
}

/// Leaves `other` with no mirrors, unless the set of both would overflow.
template <class T, std::size_t Eyes>
void merge_into(Candidate<T, Eyes>& leader, Candidate<T, Eyes>& other) {
    if (!leader.mirrors.take(other.mirrors)) return;
    for (std::size_t eye = 0; eye < Eyes; ++eye) leader.bounds[eye] = united(leader.bounds[eye], other.bounds[eye]);
    // A pass goes by its least id, and continues the pass that had that id.
    const PassSet previous_passes = leader.previous.passes | other.previous.passes;
    const bool other_has_least_id = other.key.mirror_id < leader.key.mirror_id;
    if (other_has_least_id ? other.previous.seen : !leader.previous.seen) leader.previous = other.previous;
    leader.previous.passes = previous_passes;
    if (other_has_least_id) leader.id_owner = other.id_owner;
    leader.key.mirror_id = lesser(leader.key.mirror_id, other.key.mirror_id);
    leader.key.score += other.key.score;
    leader.screen_pixels += other.screen_pixels;
    leader.width += other.width;
    Candidate<T, Eyes>* last_part = &other;
    while (last_part->next_part != nullptr) last_part = last_part->next_part;
    last_part->next_part = std::exchange(leader.next_part, &other);
    leader.uncovered = 1;
}

/// Merges coplanar candidates into better ones for as long as that saves pixels. Those that go are left with no
/// mirrors.
template <class T, std::size_t Eyes>
class Merger {
public:
    /// `was_full` says that last frame had no pass to spare.
    Merger(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, const Batch<T, Eyes>& batch, bool was_full)
        : scene_(scene), viewer_(viewer), batch_(batch), was_full_(was_full) {
        Vec3<T> eye(0);
        for (const auto& beam : viewer.beams) eye = beam ? beam->camera->position() : eye;
        for (const Candidate<T, Eyes>* candidate : batch) {
            const Glass<T>& glass = *scene.glass(candidate->leader);
            const Vec3<T> offset = glass.origin - eye;
            planes_.push_back({std::abs(glm::dot(glass.normal, offset)), sum_of_magnitudes(offset) / 256, &glass});
        }
    }

    void run() {
        // A candidate that has grown may reach a mirror that it passed over.
        for (bool grew = true; std::exchange(grew, false);) {
            for (std::size_t leader = 0; leader < batch_.size(); ++leader)
                grew |= !batch_[leader]->mirrors.empty() && grow(leader);
        }
    }

private:
    /// A plane's distance from an eye, for a cheap test that most pairs fail. The tolerance is loose: it is several
    /// texels even at a low resolution.
    struct RoughPlane {
        T distance; ///< From an eye.
        T tolerance;
        const Glass<T>* glass;
    };

    static bool may_be_coplanar(const RoughPlane& a, const RoughPlane& b) {
        return std::abs(a.distance - b.distance) <= a.tolerance + b.tolerance && a.glass->is_flat() &&
               a.glass->optics == b.glass->optics && std::abs(glm::dot(a.glass->normal, b.glass->normal)) > T(0.99999);
    }

    /// Whether `leader` and the candidates from `first` to before `last` waste few enough pixels in one pass.
    MIRRORCAM_FLATTEN bool is_cheaper_as_one(const Candidate<T, Eyes>& leader, Candidate<T, Eyes>* const* first,
                                             Candidate<T, Eyes>* const* last) const {
        std::array<Rect<T>, Eyes> bounds = leader.bounds;
        const PreviousState* shown = &leader.previous;
        for (auto other = first; other != last; ++other) {
            // A pass has one weight, so glass that had another would pop if it joined.
            const PreviousState& own = (*other)->previous;
            if (!shown->seen) shown = &own;
            if (own.seen && (own.fade != shown->fade || own.fading_out != shown->fading_out)) return false;
            for (std::size_t eye = 0; eye < Eyes; ++eye) bounds[eye] = united(bounds[eye], (*other)->bounds[eye]);
        }
        const ViewOptions& options = scene_.settings[leader.leader].options;
        // A screen fit takes a whole screen of the atlas, however little of it is drawn.
        if (options.fit == Fit::screen) return true;

        const auto texels = [](const Vec3<T>& extent) { return extent.x * extent.y * extent.z; };
        const Vec3<T> extent = extent_of(bounds, options);
        const T overhead = lesser(huge<T>, static_cast<T>(scene_.budget.pass_overhead));
        // Mirrors that shared a pass may waste an eighth more. If no pass was spare they may waste any number, since
        // splitting would drop one of them with no fade.
        const T if_shared = was_full_ ? huge<T> : overhead + (overhead / 8 + texels(extent) / 8);
        T waste = texels(extent) - texels(extent_of(leader.bounds, options));
        for (auto other = first; other != last; ++other)
            waste -=
                texels(extent_of((*other)->bounds, options)) + (shared_a_pass(leader, **other) ? if_shared : overhead);
        if (waste > 0) return false;
        // A fixed target must hold the pass at full resolution, and rounding out to whole pixels can add two.
        const Vec2<T> spare = Vec2<T>(size_of(room_of(options))) - Vec2<T>(extent) - 2 * T(options.resolution_scale);
        return lesser(spare.x, spare.y) >= 0;
    }

    /// Merges into one candidate the later ones with which it is cheaper: one by one, or all the rest together, since
    /// three can be cheaper as one though no two are. True if any merged.
    MIRRORCAM_FLATTEN bool grow(std::size_t index) {
        Candidate<T, Eyes>& leader = *batch_[index];
        const std::size_t size_before = leader.mirrors.size();
        const auto is_unfit = [&](Candidate<T, Eyes>* other) { return !can_share(scene_, viewer_, leader, *other); };
        Batch<T, Eyes> rest;
        const RoughPlane own = planes_[index];
        for (const RoughPlane *plane = planes_.data() + index + 1, *end = planes_.end(); plane != end; ++plane) {
            if (!may_be_coplanar(*plane, own)) continue;
            Candidate<T, Eyes>* const* other = batch_.data() + (plane - planes_.data());
            if ((*other)->mirrors.empty()) continue;
            if (!is_cheaper_as_one(leader, other, other + 1))
                rest.push_back(*other);
            else if (!is_unfit(*other))
                merge_into(leader, **other);
        }
        // The test of planes is the dearer one, so it comes second.
        if (leader.mirrors.size() == size_before && rest.size() >= 2 &&
            is_cheaper_as_one(leader, rest.begin(), rest.end())) {
            Candidate<T, Eyes>** end = std::remove_if(rest.begin(), rest.end(), is_unfit);
            if (is_cheaper_as_one(leader, rest.begin(), end))
                std::for_each(rest.begin(), end, [&](Candidate<T, Eyes>* other) { merge_into(leader, *other); });
        }
        return leader.mirrors.size() > size_before;
    }

    const Scene<T>& scene_;
    const Viewer<T, Eyes>& viewer_;
    const Batch<T, Eyes>& batch_;
    bool was_full_;
    ScratchList<RoughPlane, batch_size> planes_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
