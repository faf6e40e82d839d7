#pragma once

#include "../../mirror/detail/fit.hpp"
#include "candidate.hpp"
#include "scene.hpp"

// The resolution of a pass, and the one viewport that serves all of its eyes.
namespace MIRRORCAM_NAMESPACE::detail {

/// The shares of their resolutions that the budget leaves to the passes.
struct BudgetScale {
    float all = 1;
    float fading_out = 1; ///< A further factor, for passes that are fading out and no longer fit.
    /// Whether a texture that a pass has to itself keeps last frame's size while that is large enough.
    bool keeps_sizes = true;

    bool operator==(const BudgetScale& other) const {
        return all == other.all && fading_out == other.fading_out && keeps_sizes == other.keeps_sizes;
    }
};

template <class T, std::size_t Eyes>
float share_of(const Scene<T>& scene, const Candidate<T, Eyes>& pass, const BudgetScale& scale) {
    return greater(scale.all, scene.settings[pass.leader].min_resolution_scale) *
           (pass.fading_out ? scale.fading_out : 1);
}

/// A pass's texels for each pixel of the main screen, before any squeeze. A pass gets no finer than the parent that
/// shows it, except to supersample.
template <class T, std::size_t Eyes>
float density_of(const Scene<T>& scene, const Candidates<T, Eyes>& passes, const Candidate<T, Eyes>& last,
                 const BudgetScale& scale) {
    float density = unlimited<float>;
    float supersampling = 1;
    for (const auto* pass = &last; pass != nullptr; pass = pass->parent ? &passes[*pass->parent] : nullptr) {
        const float asked = scene.settings[pass->leader].options.resolution_scale;
        const float own = greater(min_texel_scale, asked * share_of(scene, *pass, scale));
        density = lesser(density, own * supersampling);
        supersampling *= greater(1.0F, own);
    }
    return density;
}

/// Whether a pass that is squeezed into `room` texels stays aligned. If its blocks are too large for that, they give
/// way.
inline bool has_room_for_blocks(const ViewOptions& options, int room) {
    return options.fit == Fit::visible && room - room % block_of(options) >= 2 * options.margin + 4 * block_of(options);
}

/// The largest viewport that a pass may have, at `share` of its own resolution.
inline glm::ivec2 room_in_atlas(const ViewOptions& options, const glm::uvec2& atlas_size, float share) {
    glm::ivec2 room(atlas_size);
    if (has_fixed_target(options)) {
        const glm::ivec2 scaled(Vec2<float>(size_of(room_of(options))) * share);
        room = lesser(room, greater(scaled, glm::ivec2(2 * options.margin + 1)));
    }
    for (glm::length_t axis = 0; axis < 2 && options.alignment > 1; ++axis) {
        if (has_room_for_blocks(options, room[axis])) room[axis] -= room[axis] % block_of(options);
    }
    return room;
}

/// By how many quarter octaves the resolution must fall along one axis for the glass to fit its limits. Squeezing it by
/// just enough would slide the texels over the screen with every change of its length. The squeeze stays at `previous`
/// if that is enough, unless less would do with a tenth to spare.
template <class T>
int squeeze_steps(const Interval& pixels, int origin, const AxisLimits<T>& limits, int previous) {
    const auto steps_within = [&](int room) {
        // Rounding out to whole texels adds up to two.
        if (room <= 2 || texels_holding(pixels, origin, limits.scale).length() <= room) return 0;
        const T excess = static_cast<T>(pixels.length()) * limits.scale / static_cast<T>(room - 2);
        return greater(0, round_up(4 * std::log2(excess)));
    };
    const int needed = steps_within(limits.extent);
    if (previous <= needed) return needed;
    return greater(needed, lesser(previous, steps_within(limits.extent - limits.extent / 10)));
}

/// One eye's crop along one axis, squeezed in steps if it is too long. Raises `steps` to the squeeze that it takes.
template <class T>
AxisCrop<T> steady_crop(const PassCamera<T>& source, const Footprint<T>& footprint, const ViewOptions& options,
                        glm::length_t axis, const Interval& pixels, AxisLimits<T> limits, int previous_steps,
                        int& steps) {
    const int size = size_of(source.viewport)[axis];
    const bool cropped = options.fit == Fit::visible;
    const int to_blocks =
        options.alignment > 1 && has_room_for_blocks(options, limits.extent) ? block_of(options) - 1 : 0;
    const AxisLimits<T> inner{limits.scale, limits.extent - (cropped ? 2 * (options.margin + to_blocks) : 0)};
    const bool may_overflow = static_cast<T>(size) * inner.scale + 2 > static_cast<T>(inner.extent);
    int own_steps = 0;
    // A window, and a screen fit of the main screen, have grids that no squeeze can slide.
    if (may_overflow && options.fit != Fit::window && (cropped || source.is_behind_glass)) {
        own_steps =
            squeeze_steps(cropped ? pixels : Interval{0, size}, source.screen.grid_origin[axis], inner, previous_steps);
    }
    if (own_steps > 0) {
        steps = greater(steps, own_steps);
        // The resolution need not fall past the point at which the whole main screen would fit.
        const T enough =
            source.is_behind_glass ? 0 : static_cast<T>(inner.extent) / static_cast<T>(size) * (1 - rounding<T>);
        limits.scale = greater(lesser(enough, inner.scale), inner.scale * static_cast<T>(quarter_octaves(-own_steps)));
    }
    AxisCrop<T> crop = crop_axis(source, footprint, options, axis, pixels, limits);
    if (own_steps > 0) crop.extent = limits.extent;
    return crop;
}

/// The size of a texture that a pass has to itself. Few sizes and few changes spare the engine's pool.
inline glm::ivec2 texture_size(const glm::ivec2& needed, const glm::ivec2& previous, const glm::ivec2& room,
                               const ViewOptions& options) {
    const int block = aligned({0, 64}, block_of(options)).to;
    glm::ivec2 size = (needed + (block - 1)) / block * block;
    for (const glm::length_t axis : {0, 1}) {
        if (previous[axis] > size[axis] && previous[axis] <= size[axis] + block) size[axis] += block;
    }
    return lesser(room, size);
}

template <class T, std::size_t Eyes>
struct PassCrop {
    std::array<Crop<T>, Eyes> eyes;
    ViewOptions options;      ///< The options that the crop was made for.
    Tile tile;                ///< At (0, 0), with the size that every eye has.
    glm::ivec2 squeeze{0, 0}; ///< How far the resolution fell to fit the room, in quarter octaves. The most of any eye.
    Vec2<T> scale{0, 0};      ///< Texels for each of the parent's. The least of any eye.
    int finer_steps = 0;      ///< As in its footprints.
};

/// The crop of a pass at `scale`. Its parent's cameras, `sources`, and its footprints were made at `parent_scale`.
template <class T, std::size_t Eyes>
MIRRORCAM_FLATTEN PassCrop<T, Eyes> crop_pass(const Scene<T>& scene, const Candidates<T, Eyes>& passes,
                                              const Candidate<T, Eyes>& pass, const EyeCameras<T, Eyes>& sources,
                                              const BudgetScale& scale, const BudgetScale& parent_scale) {
    const SceneMirror<T>& settings = scene.settings[pass.leader];
    const ViewOptions& options = settings.options;
    const PreviousLayout& previous = pass.previous.layout;
    const glm::ivec2 room = room_in_atlas(options, scene.budget.atlas_size, share_of(scene, pass, scale));
    const float parent_density = pass.parent ? density_of(scene, passes, passes[*pass.parent], parent_scale) : 1;
    const T wanted = static_cast<T>(density_of(scene, passes, pass, scale) / parent_density);
    const bool lasts = settings.redraw_interval > 1;

    PassCrop<T, Eyes> crop{{}, options, {}, {0, 0}, Vec2<T>(wanted)};
    glm::ivec2 size(0);
    int eyes = 0;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (!pass.footprints[eye]) continue;
        const auto [columns, rows] = covering_pixels(*sources[eye], pass.footprints[eye]->bounds);
        crop.finer_steps = pass.footprints[eye]->finer_steps;
        const T finer = wanted * static_cast<T>(quarter_octaves(crop.finer_steps));
        const auto along = [&](glm::length_t axis, const Interval& pixels) {
            return steady_crop<T>(*sources[eye], *pass.footprints[eye], options, axis, pixels, {finer, room[axis]},
                                  previous.squeeze[axis], crop.squeeze[axis]);
        };
        const Crop<T>& own =
            crop.eyes[eye] = {along(0, columns), along(1, rows), lasts || scene.budget.latch_margin > 0};
        size = greater(size, own.size());
        ++eyes;
        if (options.fit != Fit::window) crop.scale = lesser(crop.scale, Vec2<T>(own.x.scale, own.y.scale));
    }
    glm::ivec2 with_headroom = lesser(room, size + (size + 19) / 20);
    // A whole screen keeps its size anyway, and a pass that must shrink to finish its fade has no texel to spare.
    const bool exact = (!pass.parent && options.fit == Fit::screen) || (pass.fading_out && scale.fading_out < 1);
    if (scene.budget.targets == Targets::textures && size.x > 0 && !exact) {
        size = texture_size(size, scale.keeps_sizes ? previous.size : glm::ivec2(0), room, options);
        with_headroom = texture_size(with_headroom, {0, 0}, room, options);
    }
    for (Crop<T>& own : crop.eyes) {
        own.x.extent = size.x;
        own.y.extent = size.y;
    }
    const TileLifetime lifetime = lasts ? TileLifetime::lasting : TileLifetime::frame;
    crop.tile = {{0, 0, size.x, size.y}, eyes,     scene.is_light ? 1 : pass.bounces,
                 block_of(options),      lifetime, with_headroom};
    return crop;
}

} // namespace MIRRORCAM_NAMESPACE::detail
