#pragma once

#include "../../../mirror/detail/convex_fit.hpp"
#include "../../../mirror/visibility_origin.hpp"
#include "broad_phase.hpp"
#include "occlusion.hpp"

// Which glass a pass sees: inside its beams, past the walls, and with room for a late pose.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T, std::size_t Eyes>
struct VisibilityMemory {
    RunFronts<T> fronts; ///< Lets the broad phase skip a whole run of mirrors that face away.
    std::array<Occlusion<T>, Eyes> occlusion;
};

/// A pass in which mirrors are being looked for. Nested viewers share one list of walls, so only the newest may be
/// used.
template <class T, std::size_t Eyes>
struct Viewer {
    PassIndex index;
    const Candidate<T, Eyes>* pass = nullptr; ///< Null for the main pass.
    VisibilityMemory<T, Eyes>* memory = nullptr;
    Beams<T, Eyes> beams;
};

/// How far a late pose may move the camera's picture, in its NDC.
template <class T>
Vec2<T> latch_slack(const PassCamera<T>& camera, const Budget& budget) {
    return texels_in_ndc(camera, static_cast<T>(budget.latch_margin) * camera.screen.texels_per_pixel);
}

/// A late pose may bring glass in from the sides.
template <class T>
Beam<T> beam_with_slack(const PassCamera<T>& camera, const Budget& budget) {
    Beam<T> beam = beam_of(camera);
    const Vec2<T> slack = latch_slack(camera, budget);
    beam.drawn = {beam.drawn.low - slack, beam.drawn.high + slack};
    return beam;
}

/// The viewer of a selected pass, whose cameras these are, or of the main pass.
template <class T, std::size_t Eyes>
MIRRORCAM_FLATTEN Viewer<T, Eyes> viewer_of(const Scene<T>& scene, const Candidates<T, Eyes>& passes, PassIndex index,
                                            const EyeCameras<T, Eyes>& cameras, VisibilityMemory<T, Eyes>& memory) {
    Viewer<T, Eyes> viewer{index, index ? &passes[*index] : nullptr, &memory, {}};
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        refill(viewer.beams[eye], [&](Beam<T>& beam) {
            if (!cameras[eye]) return cameras[eye].outcome();
            if (index && !can_look_through(*cameras[eye])) return Outcome::invalid_camera;
            beam = beam_with_slack(*cameras[eye], scene.budget);
            if (index) memory.occlusion[eye].look_through(*index);
            return Outcome::ok;
        });
    }
    return viewer;
}

/// Works out what stays the same all through a frame. `main` is the main pass's viewer.
template <class T, std::size_t Eyes>
void start_visibility(const Scene<T>& scene, const Viewer<T, Eyes>& main) {
    bound_fronts(scene, main.memory->fronts);
    for (Occlusion<T>& occlusion : main.memory->occlusion) occlusion.start_frame();
}

template <class T>
bool is_wide_enough(const PassCamera<T>& camera, const Footprint<T>& footprint) {
    return mean_width(area_of(footprint.outline), footprint.bounds, texels_per_ndc(camera)) >= min_width<T>;
}

/// Takes the walls' shadows from a footprint, and leaves all that a late pose can show. The glass may slide out from
/// behind a wall, and then the wall's edge may slide too, so an outline that a wall cuts is grown twice.
template <class T>
MIRRORCAM_NOINLINE Outcome hide_with_slack(const Scene<T>& scene, const Beam<T>& beam, Occlusion<T>& occlusion,
                                           Footprint<T>& footprint) {
    const LateEye<T> late{latch_slack(*beam.camera, scene.budget), {footprint.outline, footprint.bounds}};
    const auto grow_in_view = [&] {
        footprint.outline = grown(footprint.outline, late.slack, footprint.bounds);
        clip_to_sides(beam, footprint);
    };
    const T true_area = area_of(footprint.outline);
    grow_in_view();
    if (footprint.outline.empty()) return Outcome::out_of_view;
    const T grown_area = area_of(footprint.outline);
    if (scene.occluders.count > 0 && occlusion.hide(scene.occluders, beam, footprint, &late) != Outcome::ok)
        return Outcome::occluded;
    const T open_area = area_of(footprint.outline) - footprint.hidden_area;
    if (open_area < grown_area) grow_in_view();
    footprint.hidden_area = greater(T(0), area_of(footprint.outline) - lesser(true_area, open_area));
    return footprint.outline.empty() ? Outcome::out_of_view : Outcome::ok;
}

/// Sets `result` to the part of a valid mirror that one eye of the viewer sees.
template <class T, std::size_t Eyes>
void find_visible(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, std::size_t eye, std::uint32_t mirror,
                  Result<Footprint<T>>& result) {
    refill(result, [&](Footprint<T>& footprint) {
        if (!viewer.beams[eye]) return viewer.beams[eye].outcome();
        const Beam<T>& beam = *viewer.beams[eye];
        footprint.reaches_eye = scene.is_light;
        Outcome outcome = find_footprint(beam, *scene.glass(mirror), footprint);
        if (outcome != Outcome::ok) return outcome;

        const ViewOptions& options = scene.settings[mirror].options;
        Occlusion<T>& occlusion = viewer.memory->occlusion[eye];
        // A window is drawn whole instead of being grown, and a sliver must stay too small for a pass.
        if (scene.budget.latch_margin > 0 && options.fit != Fit::window && is_wide_enough(*beam.camera, footprint))
            outcome = hide_with_slack(scene, beam, occlusion, footprint);
        else if (scene.occluders.count > 0)
            outcome = occlusion.hide(scene.occluders, beam, footprint);
        if (outcome != Outcome::ok) return outcome;
        return is_within_distance(*beam.camera, footprint, options.max_distance) ? Outcome::ok
                                                                                 : Outcome::beyond_max_distance;
    });
}

/// Sets how fine the pass of convex glass is. It keeps last frame's steps until one and a half are spare, so that a
/// sway of the head does not change them. Glass that is too wide for one eye is refused for all, so that they show the
/// same.
template <class T, std::size_t Eyes>
MIRRORCAM_NOINLINE Outcome measure_convex(const Scene<T>& scene, const Viewer<T, Eyes>& viewer,
                                          Candidate<T, Eyes>& pass) {
    double needed = 0;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (!pass.footprints[eye]) continue;
        const Footprint<T>& footprint = *pass.footprints[eye];
        const Result<double> own = footprint.glass->convex->finer_by(*viewer.beams[eye]->camera, footprint,
                                                                     scene.settings[pass.leader].options.fit);
        if (!own) {
            pass.footprints.fill(own.outcome());
            return own.outcome();
        }
        needed = greater(needed, *own);
    }
    const int before = pass.previous.layout.finer_steps;
    const auto steps = static_cast<std::uint8_t>(before >= needed && before < needed + 1.5 ? before : round_up(needed));
    for (Result<Footprint<T>>& footprint : pass.footprints) {
        if (footprint) footprint->finer_steps = steps;
    }
    return Outcome::ok;
}

/// Makes `candidate`, which must be as it was constructed, that of one valid mirror. If no eye sees the mirror, the
/// reason comes from an eye that has it in its beam, where there is one.
template <class T, std::size_t Eyes>
Outcome measure_mirror(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, std::uint32_t mirror,
                       Candidate<T, Eyes>& candidate) {
    candidate.mirrors.start_with(mirror);
    candidate.leader = candidate.id_owner = mirror;
    candidate.parent = viewer.index;
    candidate.bounces = viewer.pass != nullptr ? viewer.pass->bounces + 1 : 1;
    candidate.max_bounces = lesser(viewer.pass != nullptr ? viewer.pass->max_bounces : scene.budget.max_bounces,
                                   scene.settings[mirror].max_bounces);
    const bool too_deep = candidate.bounces > candidate.max_bounces;
    const auto is_vague = [](Outcome cause) {
        return cause == Outcome::out_of_view || cause == Outcome::behind_mirror;
    };
    Outcome outcome = Outcome::out_of_view;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        Result<Footprint<T>>& footprint = candidate.footprints[eye];
        find_visible(scene, viewer, eye, mirror, footprint);
        candidate.bounds[eye] = empty_rect<T>();
        if (viewer.beams[eye] && outcome != Outcome::ok && (is_vague(outcome) || !is_vague(footprint.outcome())))
            outcome = footprint.outcome();
        if (!footprint) continue;

        const PassCamera<T>& camera = *viewer.beams[eye]->camera;
        const Vec2<T> texels = texels_per_ndc(camera);
        const T area = area_of(footprint->outline);
        const T width = mean_width(area, footprint->bounds, texels);
        if (too_deep && width >= min_width<T>) return Outcome::over_bounce_budget;
        candidate.width = greater(candidate.width, width);
        candidate.bounds[eye] = {footprint->bounds.low * texels, footprint->bounds.high * texels};
        candidate.screen_pixels =
            greater(candidate.screen_pixels, (area - footprint->hidden_area) * camera.screen.pixels_per_area);
        if (!(width >= min_width<T>)) footprint = Outcome::too_small;
    }
    if (outcome != Outcome::ok) return outcome;
    return too_deep ? Outcome::too_small : Outcome::ok;
}

/// Whether the caller's filter lets `mirror` be seen in the viewer. The first eye that sees the pass stands for all.
template <class T, std::size_t Eyes>
MIRRORCAM_NOINLINE bool passes_filter(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, std::uint32_t mirror) {
    const auto is_open = [](const Result<Beam<T>>& beam) { return static_cast<bool>(beam); };
    const PassCamera<T>& camera = *(*std::find_if(viewer.beams.begin(), viewer.beams.end(), is_open))->camera;
    const Vec3<T> origin = origin_of_sight(camera);
    VisibilityQuery query{mirror, std::nullopt, std::nullopt, 1, Vec3<double>(origin)};
    if (viewer.pass == nullptr) return scene.filter(query);
    query.pass_id = viewer.pass->id;
    query.bounces = viewer.pass->bounces + 1;
    for (const std::uint32_t seen_in : viewer.pass->mirrors) {
        query.seen_in = seen_in;
        if (viewer.pass->mirrors.size() > 1)
            query.origin = Vec3<double>(origin_of_sight(camera, *scene.glass(seen_in), origin));
        if (scene.filter(query)) return true;
    }
    return false;
}

/// Whether `mirror` lies back to back with any of the pass's own, as in a mesh whose triangles are doubled.
template <class T, std::size_t Eyes>
bool is_on_back_of(const Scene<T>& scene, std::uint32_t mirror, const Candidate<T, Eyes>& pass) {
    const Result<Glass<T>>& glass = scene.glass(mirror);
    const Glass<T>& leader = *scene.glass(pass.leader);
    if (!glass || glm::dot(glass->normal, leader.normal) > T(-0.99)) return false;
    // Only glass that is near the pass's plane is worth testing against each of its tiles.
    const T height = std::abs(glm::dot(leader.normal, glass->origin - leader.origin));
    if (height - glass->plane_error - leader.plane_error > glass->bounds.radius / 8) return false;
    const auto is_behind = [&](std::uint32_t own) { return is_in_place_of(*glass, *scene.glass(own)); };
    return !pass.mirrors.contains(mirror) && std::any_of(pass.mirrors.begin(), pass.mirrors.end(), is_behind);
}

/// Whether the mirrors' tags and the caller's filter let `mirror` be seen in the viewer.
template <class T, std::size_t Eyes>
bool is_allowed(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, std::uint32_t mirror) {
    if (const Candidate<T, Eyes>* pass = viewer.pass) {
        if ((scene.settings[pass->leader].shows & scene.settings[mirror].tags) == 0) return false;
        // The mirrors of a shared pass may stand a little proud of its plane, where it would see a two-sided one's
        // back.
        if (pass->mirrors.size() > 1 && scene.glass(mirror)->two_sided && pass->mirrors.contains(mirror)) return false;
    }
    return scene.filter.call == nullptr || passes_filter(scene, viewer, mirror);
}

/// Calls `visit(mirror, outcome)` in the order of the mirrors. With `ok`, the mirror is valid and may be in view, and
/// is worth measuring. In a nested pass, most of the others are left out.
template <class T, std::size_t Eyes, class Visit>
MIRRORCAM_FLATTEN void for_each_potentially_visible(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, Visit visit) {
    broad_phase(scene, viewer.beams, viewer.memory->fronts, [&](std::uint32_t mirror, bool may_be_in_view) {
        Outcome outcome = check_mirror(scene, mirror);
        if (outcome == Outcome::ok && !may_be_in_view) {
            // Only the main pass asks about such a mirror, and that pass has every eye.
            const bool is_behind = eye_height(*viewer.beams[Eyes - 1]->camera, *scene.glass(mirror)) == 0;
            outcome = is_behind ? Outcome::behind_mirror : Outcome::out_of_view;
        }
        visit(mirror, outcome == Outcome::ok && !is_allowed(scene, viewer, mirror) ? Outcome::occluded : outcome);
    });
}

/// Makes `joint`, which starts as one mirror's footprint, the hull of that and of the later mirrors of the pass.
template <class T, std::size_t Eyes>
void join_footprints(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, std::size_t eye,
                     const Candidate<T, Eyes>& pass, IndexIterator next, Footprint<T>& joint) {
    Hull<T> hull;
    hull.add(joint.outline);
    for (Result<Footprint<T>> other; next != pass.mirrors.end(); ++next) {
        find_visible(scene, viewer, eye, *next, other);
        if (other) hull.add(other->outline);
    }
    joint.outline = hull.outline();
    joint.bounds = bounds_of(joint.outline);

    // The leader gives the plane, seen or not, unless the eye is so near that it is on that plane's other side.
    const Glass<T>& first = *scene.glass(pass.leader);
    const T height = eye_height(*viewer.beams[eye]->camera, first);
    if (height * glm::dot(first.normal, joint.normal) > 0) {
        joint.glass = &first;
        joint.normal = first.normal * sign_of(height);
        joint.height = std::abs(height);
    }
    for (const std::uint32_t mirror : pass.mirrors) {
        const Glass<T>& glass = *scene.glass(mirror);
        joint.plane_deviation = greater(joint.plane_deviation, step_between(glass, *joint.glass) + glass.relief);
    }
}

/// Finds a pass's footprints again, after mirrors have merged with it or its parent's resolution has changed.
template <class T, std::size_t Eyes>
void update_footprints(const Scene<T>& scene, const Viewer<T, Eyes>& parent, Candidate<T, Eyes>& pass) {
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        Result<Footprint<T>>& footprint = pass.footprints[eye];
        IndexIterator next = pass.mirrors.begin();
        do find_visible(scene, parent, eye, *next++, footprint);
        while (!footprint && next != pass.mirrors.end());
        if (footprint && pass.mirrors.size() > 1) join_footprints(scene, parent, eye, pass, next, *footprint);
        if (footprint && !is_wide_enough(*parent.beams[eye]->camera, *footprint)) footprint = Outcome::too_small;
    }
    if (scene.glass(pass.leader)->optics == Optics::convex) measure_convex(scene, parent, pass);
}

} // namespace MIRRORCAM_NAMESPACE::detail
