#pragma once

#include "config.hpp"

#include <new>
#include <optional>
#include <type_traits>
#include <utility>

namespace MIRRORCAM_NAMESPACE {

/// Why a call gave no value. `describe` puts each into words.
enum class Outcome : unsigned char {
    ok,
    not_computed,

    // Why there is no reflection to draw.
    behind_mirror,
    out_of_view,
    beyond_max_distance,
    occluded,
    too_small,
    over_pass_budget,
    over_bounce_budget,
    over_pixel_budget,
    field_too_wide,

    // Why a query has no answer.
    past_latch_margin,
    corner_behind_eye,
    at_infinity,
    no_hit,

    // check_camera's guesses at a mistake in a valid camera.
    suspect_transposed_projection,
    suspect_view_projection,
    suspect_y_flip,
    suspect_depth_range,
    suspect_view_matrix,

    // Faults in a camera.
    invalid_camera,
    invalid_camera_layout,
    invalid_projection,
    invalid_depth_direction,
    invalid_jitter,

    // Faults in a mirror or an occluder.
    invalid_mirror,
    invalid_mirror_layout,
    invalid_vertex_count,
    invalid_concave_outline,
    invalid_degenerate_outline,
    invalid_mesh_indices,
    invalid_curved_mesh,
    invalid_ambiguous_mesh,
    invalid_mesh_size,
    invalid_exit,
    invalid_radius,
    invalid_occluder,

    // Faults in other arguments.
    invalid_options,
    invalid_target,
    invalid_fit,
    invalid_budget,
    invalid_clip_plane,
    invalid_look_distance,
    invalid_up_hint,
    invalid_argument,

    // Why a search is incomplete.
    too_many_beams,
};

/// Whether the input is at fault. Any other failure of a view means only that there is nothing to draw.
constexpr bool is_invalid(Outcome outcome) {
    return outcome >= Outcome::invalid_camera && outcome <= Outcome::invalid_argument;
}

/// The cause and the cure, in a sentence.
constexpr const char* describe(Outcome outcome) {
    switch (outcome) {
    case Outcome::ok:
        return "The call succeeded; read its value.";
    case Outcome::not_computed:
        return "There is no plan, or this Result was never assigned; make a plan that succeeds, or store a call's "
               "result.";
    case Outcome::behind_mirror:
        return "The eye is behind the glass or on it; skip the mirror or, if it should show, mind the winding: give "
               "Winding::clockwise to from_mesh, panes_of or from_corners for clockwise fronts or a left-handed world. "
               "A shape faces its local +Z, and Camera::world is not the view matrix.";
    case Outcome::out_of_view:
        return "No part of it is inside the view; skip it for this frame.";
    case Outcome::beyond_max_distance:
        return "All of the visible glass is farther than max_distance; draw it with a probe, or raise the limit.";
    case Outcome::occluded:
        return "Occluders hide all of the glass that is in view, the filter refused it, or it is convex and the plan "
               "is a light's; skip it for this frame.";
    case Outcome::too_small:
        return "The mirror covers no texel, or less of the screen than min_screen_area; draw it with a probe, or lower "
               "the limit.";
    case Outcome::over_pass_budget:
        return "Larger mirrors took every pass; draw this one with a probe, or raise max_passes or its priority.";
    case Outcome::over_bounce_budget:
        return "The mirror is nested deeper than max_bounces; draw it with a probe, or raise the limit.";
    case Outcome::over_pixel_budget:
        return "The pass does not fit even at min_resolution_scale; draw the mirror with a probe, or raise max_pixels "
               "or atlas_size.";
    case Outcome::field_too_wide:
        return "The rays off the convex glass miss its sphere, or spread wider than one pass can hold; draw it with a "
               "probe. If that is so head-on, check that the radius is in world units, and that a dome is round.";
    case Outcome::past_latch_margin:
        return "The new pose moves the picture by more than latch_margin or shows glass that has no pass, so the plan "
               "is unchanged; draw it with the "
               "pose that it has, plan again, or raise the margin.";
    case Outcome::corner_behind_eye:
        return "A corner is level with the eye or behind it; use mirror_view, which clips the outline first.";
    case Outcome::at_infinity:
        return "The answer lies at or past infinity; give a greatest distance, or skip this point.";
    case Outcome::no_hit:
        return "The ray meets nothing ahead, or nothing crosses the portal; treat it as a miss.";
    case Outcome::suspect_transposed_projection:
        return "The projection looks transposed; in a perspective, projection[2][3] must be 1 or -1.";
    case Outcome::suspect_view_projection:
        return "The projection looks like a view-projection; give the projection alone.";
    case Outcome::suspect_y_flip:
        return "The projection and the ClipSpace disagree about which way Y runs; with projection[1][1] negative, use "
               "ClipSpace::vulkan_positive_viewport(), and otherwise another preset.";
    case Outcome::suspect_depth_range:
        return "The projection looks built for the other depth range; ClipSpace::depth is where your API clips, "
               "whatever the matrix is, so change it only to match the API. If it does match, the reflection is right, "
               "but the main pass's near plane is not where you put it.";
    case Outcome::suspect_view_matrix:
        return "The camera's horizon is level only if its matrix is inverted; give Camera::world the inverse of the "
               "view matrix, or use camera_from_view.";
    case Outcome::invalid_camera:
        return "The camera has a singular matrix, a number that is NaN, infinite or huge, or a size outside 1 to "
               "32768; fill in its world matrix, projection and size, or give a view that the library made.";
    case Outcome::invalid_camera_layout:
        return "The camera's matrix is not affine, as happens when it is transposed; put the translation in column 3.";
    case Outcome::invalid_projection:
        return "The projection is singular, or has a number that is NaN, infinite or huge; give it a width, a height, "
               "angles in radians (a field of view is below pi) and distinct near and far distances (0 < near < far "
               "for a perspective).";
    case Outcome::invalid_depth_direction:
        return "The perspective's depth runs against its ClipSpace; set reversed_z to match the matrix.";
    case Outcome::invalid_jitter:
        return "The camera's jitter is more than half a pixel; give it in pixels, or put it in the projection.";
    case Outcome::invalid_mirror:
        return "The mirror has a size of zero or less, collapsed X and Y axes, a zero normal, or a number that is NaN, "
               "infinite or huge; give it a positive size and a finite transform.";
    case Outcome::invalid_mirror_layout:
        return "The mirror's matrix is not affine, as happens when it is transposed; put the translation in column 3.";
    case Outcome::invalid_vertex_count:
        return "The outline has fewer than 3 or more than 12 vertices; give Mirror::enclosing 3 points or more.";
    case Outcome::invalid_concave_outline:
        return "The outline is not convex, or crosses itself; give its triangles to Mirror::from_mesh, which keeps "
               "notches, or its points in any order to Mirror::enclosing, which fills them.";
    case Outcome::invalid_degenerate_outline:
        return "The glass has no area, or its polygon repeats a vertex; give each corner once, points that are not all "
               "on one line, and a matrix that does not flatten a mesh.";
    case Outcome::invalid_mesh_indices:
        return "An index is negative or past the last position, or the indices are not whole triangles; give three for "
               "each triangle and, for glass, at least one triangle.";
    case Outcome::invalid_curved_mesh:
        return "No flat face has a sixteenth of the mesh's area, as in a ball, or none is `facing` that way; use "
               "panes_of, which gives every face, or give only the indices of the glass, and check their winding.";
    case Outcome::invalid_ambiguous_mesh:
        return "More than one face of the mesh could be glass, as in a box, a mirror with wings or glass on a door; "
               "use panes_of, which gives them all, or give only the indices of the glass, or the local direction that "
               "a box is `facing`.";
    case Outcome::invalid_mesh_size:
        return "The mesh is too large for the memory that is left, or has more than 67 million triangles (4 million in "
               "a 32-bit program); give only the indices of the glass, or make several occluder meshes of it.";
    case Outcome::invalid_exit:
        return "The glass has no exit, its exit is an invalid mirror, or the matrix of either end is singular, not "
               "affine or not finite; give portal_to a valid mirror, or a matrix whose scale is within a million times "
               "the entry's on all three axes.";
    case Outcome::invalid_radius:
        return "The radius of convex glass is not a finite number of at least a millionth; give the radius of its "
               "sphere in world units, or leave flat glass as it is.";
    case Outcome::invalid_occluder:
        return "The occluder was never set, or has a corner, a mesh position or a matrix that is NaN, infinite or "
               "huge, "
               "and so hides nothing; give it finite points, and an affine matrix with its translation in column 3.";
    case Outcome::invalid_options:
        return "An option is NaN, infinite or out of range; keep max_distance (unlimited<float> for none) and priority "
               "above 0, resolution_scale from 1/1024 to 4, margin from 0 to 1024, alignment and redraw_interval from "
               "1 to 1024, min_resolution_scale from 0 to 1 and max_bounces from 0 to 32.";
    case Outcome::invalid_target:
        return "The target is empty, over 32768 texels long or filled by its margins, or target_rect leaves it; give "
               "both sides of target_size, and a rectangle inside it.";
    case Outcome::invalid_fit:
        return "An unbounded plane has no rectangle to serve as a window, and neither a window, nor glass seen in one, "
               "nor a kept picture can be drawn in place; use Fit::visible or Fit::screen, and a redraw_interval of 1.";
    case Outcome::invalid_budget:
        return "A limit is NaN, infinite or out of range; keep passes and bounces from 0 to 32, the atlas's sides from "
               "1 to 32768, min_resolution_scale from 1/1024 to 1, latch_margin from 0 to 1024, and min_screen_area "
               "and pass_overhead at 0 or more.";
    case Outcome::invalid_clip_plane:
        return "The eye is on the plane or on its kept side; point the normal away from the eye, in view space.";
    case Outcome::invalid_look_distance:
        return "The eye is too near the target to give a direction; move them apart, or lower min_distance.";
    case Outcome::invalid_up_hint:
        return "The up hint is zero or parallel to the line of sight; choose another, or use look_at_from.";
    case Outcome::invalid_argument:
        return "An argument is NaN, infinite, huge or outside its range; a range for outcomes or blocks is too short; "
               "a "
               "late eye has another viewport or clip space; or a plan is not of that kind or of those mirrors. Check "
               "it against the function's comment.";
    case Outcome::too_many_beams:
        return "The search for paths ran out of steps, and found only some; lower max_bounces, or give occluders.";
    }
    return "This is no Outcome; pass one that the library returned.";
}

template <class V>
class Result;

namespace detail {

/// Asks a type that has such a constructor to leave its members unset, since all are about to be written.
struct Unset {};

/// The part of std::optional that a Result needs for a plain value. It compiles several times as fast.
template <class V>
union Slot {
    Slot() {} // NOLINT(modernize-use-equals-default): a defaulted constructor would be deleted.
    constexpr Slot(std::in_place_t /*tag*/, const V& from) : value(from) {}
    V& emplace() {
        if constexpr (std::is_constructible_v<V, Unset>)
            return *new (&value) V(Unset{});
        else
            return *new (&value) V;
    }
    constexpr const V& operator*() const { return value; }
    constexpr V& operator*() { return value; }

    V value;
};

// Large values are built where they will stay. `fill` writes to the value that it is given, and returns an Outcome.

/// Hands `fill` the value that `result` held last, whatever its outcome is now. It must have held one.
template <class V, class Fill>
void refill_in_place(Result<V>& result, Fill fill) {
    result.outcome_ = Outcome::not_computed; // In case a callback of the user's throws.
    result.outcome_ = fill(*result.value_);
}

/// Hands `fill` a newly constructed value.
template <class V, class Fill>
void refill(Result<V>& result, Fill fill) {
    result.outcome_ = fill(result.value_.emplace());
}

template <class V, class Fill>
Result<V> filled(Fill fill) {
    Result<V> result;
    refill(result, fill);
    return result;
}

} // namespace detail

/// A value, or the Outcome that says why there is none.
template <class V>
class [[nodiscard]] Result {
public:
    // Not defaulted, so that `Result{}` does not clear the storage of a value that it lacks.
    Result() : outcome_(Outcome::not_computed) {}
    // A value and an Outcome both convert implicitly, so that a function can return either.
    constexpr Result(const V& value) : value_(std::in_place, value) {}
    Result(Outcome failure) : outcome_(failure) { MIRRORCAM_ASSERT(failure != Outcome::ok); }

    constexpr explicit operator bool() const { return outcome_ == Outcome::ok; }
    [[nodiscard]] constexpr Outcome outcome() const { return outcome_; }

    constexpr const V* operator->() const {
        MIRRORCAM_ASSERT(outcome_ == Outcome::ok);
        return &*value_;
    }
    constexpr V* operator->() {
        MIRRORCAM_ASSERT(outcome_ == Outcome::ok);
        return &*value_;
    }

    constexpr const V& operator*() const& { return *operator->(); }
    constexpr V& operator*() & { return *operator->(); }
    /// A copy, so that a range-for over `*temporary` does not dangle.
    constexpr V operator*() const&& { return *operator->(); }

private:
    template <class Value, class Fill>
    friend void detail::refill(Result<Value>& result, Fill fill);
    template <class Value, class Fill>
    friend void detail::refill_in_place(Result<Value>& result, Fill fill);

    Outcome outcome_ = Outcome::ok;
    std::conditional_t<std::is_trivially_copyable_v<V>, detail::Slot<V>, std::optional<V>> value_;
};

} // namespace MIRRORCAM_NAMESPACE
