#pragma once

#include "pass_footprint.hpp"

// The resolution of a pass, and the one viewport that serves all of its eyes.
namespace MIRRORCAM_NAMESPACE::detail {

inline float quarter_octaves_down(int steps) {
    return steps == 0 ? 1 : std::exp2(static_cast<float>(-steps) / 4);
}

/// Whether a texture that a pass has to itself keeps last frame's size while that will do.
enum class Sizes : unsigned char { held, tight };

/// The shares of their resolutions that the budget leaves to the passes.
struct Scale {
    float all = 1;
    float leaving = 1; ///< On top of that, for those that are fading out and no longer fit.
    Sizes sizes = Sizes::held;

    bool operator==(const Scale& other) const {
        return all == other.all && leaving == other.leaving && sizes == other.sizes;
    }
};

template <class T, std::size_t Eyes, class Entry>
float share_left(const Scene<T, Eyes, Entry>& scene, const Node<T>& node, const Scale& scale) {
    return greater(scale.all, scene.settings(node.mirrors[0]).min_resolution_scale) *
           (node.leaving ? scale.leaving : 1);
}

/// A node's texels for each pixel of the main screen, before any squeeze. A pass gets no finer than the parent that
/// shows it, except to supersample.
template <class T, std::size_t Eyes, class Entry>
float density_of(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, const Node<T>& last, const Scale& scale) {
    float density = unlimited<float>;
    float supersampling = 1;
    for (const Node<T>* node = &last; node != nullptr; node = node->parent ? &tree[*node->parent] : nullptr) {
        const float asked = scene.settings(node->mirrors[0]).options.resolution_scale;
        const float own = greater(least_resolution_scale, asked * share_left(scene, *node, scale));
        density = lesser(density, own * supersampling);
        supersampling *= greater(1.0F, own);
    }
    return density;
}

/// The largest viewport that a pass may have, at `share` of its own resolution.
inline glm::ivec2 room_in_atlas(const ViewOptions& options, const glm::uvec2& atlas_size, float share) {
    if (!has_fixed_target(options)) return glm::ivec2(atlas_size);
    const glm::ivec2 scaled(Vec2<float>(size_of(room_of(options))) * share);
    return lesser(glm::ivec2(atlas_size), greater(scaled, glm::ivec2(2 * options.margin + 1)));
}

/// By how many quarter octaves the resolution must fall along one axis for the glass to fit its room. Squeezing it by
/// just enough would slide the texels over the screen with every change of its length. It stays at `held` if that is
/// enough, unless less would do with a tenth to spare.
template <class T>
int squeeze_steps(const Run& pixels, int origin, const Allowance<T>& allowance, int held) {
    const auto steps_within = [&](int room) {
        // Rounding out to whole texels adds up to two.
        if (room <= 2 || texels_holding(pixels, origin, allowance.scale).length() <= room) return 0;
        return greater(
            0, round_up(4 * std::log2(static_cast<T>(pixels.length()) * allowance.scale / static_cast<T>(room - 2))));
    };
    const int needed = steps_within(allowance.room);
    return held <= needed ? needed : greater(needed, lesser(held, steps_within(allowance.room - allowance.room / 10)));
}

template <class T, std::size_t Eyes>
struct PassCrop {
    std::array<Crop<T>, Eyes> eyes;
    glm::ivec2 size{0, 0};       ///< That they all have.
    glm::ivec2 roomy_size{0, 0}; ///< That they would have, were the glass a twentieth longer each way.
    glm::ivec2 squeeze{0, 0};    ///< In quarter octaves. The most of any eye.
    Vec2<T> scale{0, 0};         ///< Texels for each of the parent's. The least of any eye.
};

/// The span of one eye along one axis, squeezed in steps if it is too long.
template <class T>
Span<T> steady_span(const Observer<T>& observer, const Footprint<T>& footprint, const ViewOptions& options,
                    glm::length_t axis, const Allowance<T>& allowance, int held, int& steps) {
    const int size = size_of(observer.viewport)[axis];
    const bool cropped = options.fit == Fit::visible;
    const Allowance<T> inner{allowance.scale, allowance.room - (cropped ? 2 * options.margin : 0)};
    const bool may_overflow = static_cast<T>(size) * inner.scale + 2 > static_cast<T>(inner.room);
    // A window, and a screen fit of the main screen, have grids that no squeeze can slide.
    if (!may_overflow || options.fit == Fit::window || (!cropped && !observer.aperture))
        return span_of(observer, footprint, options, axis, allowance);

    const Run pixels = cropped ? covering_pixels(observer, footprint.bounds, axis) : Run{0, size};
    const int own_steps = squeeze_steps(pixels, observer.sampling.grid_origin[axis], inner, held);
    if (own_steps == 0) return span_of(observer, footprint, options, axis, allowance);
    steps = greater(steps, own_steps);
    // No pass need go lower than where the whole screen fits.
    const T enough = observer.aperture ? 0 : static_cast<T>(inner.room) / static_cast<T>(size) * (1 - rounding<T>);
    const T scale = greater(lesser(enough, inner.scale), inner.scale * static_cast<T>(quarter_octaves_down(own_steps)));
    Span<T> span = span_of(observer, footprint, options, axis, {scale, allowance.room});
    span.extent = allowance.room;
    return span;
}

/// The size of a texture that a pass has to itself. Few sizes and few changes spare the engine's pool.
inline glm::ivec2 texture_size(const glm::ivec2& needed, const glm::ivec2& held, const glm::ivec2& room) {
    constexpr int block = 64;
    glm::ivec2 size = (needed + (block - 1)) / block * block;
    for (const glm::length_t axis : {0, 1}) {
        if (held[axis] > size[axis] && held[axis] <= size[axis] + block) size[axis] += block;
    }
    return lesser(room, size);
}

/// The crop of a node at `scale`. Its parent's `look` and its `footprints` there were made at `parent_scale`.
template <class T, std::size_t Eyes, class Entry>
PassCrop<T, Eyes> crop_pass(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, const Node<T>& node,
                            const Look<T, Eyes>& look, const Footprints<T, Eyes>& footprints, const Scale& scale,
                            const Scale& parent_scale) {
    const ViewOptions& options = scene.settings(node.mirrors[0]).options;
    const glm::ivec2 room = room_in_atlas(options, scene.budget.atlas_size, share_left(scene, node, scale));
    const float parent_density = node.parent ? density_of(scene, tree, tree[*node.parent], parent_scale) : 1;
    const T wanted = static_cast<T>(density_of(scene, tree, node, scale) / parent_density);
    const Habits habits = scene.habits_of(node.past);
    const bool whole = scene.budget.latch_margin > 0 || scene.is_lasting(node);

    PassCrop<T, Eyes> crop{{}, {0, 0}, {0, 0}, {0, 0}, Vec2<T>(wanted)};
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (!footprints[eye]) continue;
        const auto span_along = [&](glm::length_t axis) {
            return steady_span(*look.observers[eye], *footprints[eye], options, axis, {wanted, room[axis]},
                               habits.squeeze[axis], crop.squeeze[axis]);
        };
        const Crop<T> own{span_along(0), span_along(1), whole ? Coverage::whole : Coverage::visible};
        crop.eyes[eye] = own;
        crop.size = greater(crop.size, own.size());
        if (options.fit != Fit::window) crop.scale = lesser(crop.scale, Vec2<T>(own.x.scale, own.y.scale));
    }
    crop.roomy_size = lesser(room, crop.size + (crop.size + 19) / 20);
    // A whole screen keeps its size anyway, and a pass that must shrink to finish its fade has no texel to spare.
    const bool exact = (!node.parent && options.fit == Fit::screen) || (node.leaving && scale.leaving < 1);
    if (scene.budget.targets == Targets::textures && crop.size.x > 0 && !exact) {
        crop.size = texture_size(crop.size, scale.sizes == Sizes::held ? habits.size : glm::ivec2(0), room);
        crop.roomy_size = texture_size(crop.roomy_size, {0, 0}, room);
    }
    for (Crop<T>& own : crop.eyes) {
        own.x.extent = crop.size.x;
        own.y.extent = crop.size.y;
    }
    return crop;
}

} // namespace MIRRORCAM_NAMESPACE::detail
