#pragma once

#include "../../mirror/detail/footprint.hpp"
#include "../frame_plan.hpp"

// The records that the steps of a frame hand to one another.
namespace MIRRORCAM_NAMESPACE::detail {

/// A pass, by its index in the order of selection. None stands for the main pass.
using PassIndex = std::optional<std::size_t>;

/// Some of last frame's passes: bit 0 for the main pass, and bit n + 1 for pass n.
using PassSet = std::uint64_t;

/// Pass::weight goes from 0 to 1 in this many steps, one in each frame.
inline constexpr std::uint8_t fade_steps = 4;

/// The least mean width, in texels, of glass that gets a pass. Anything thinner is a crack between walls that meet, or
/// glass that a plane cuts along its edge.
template <class T>
constexpr T min_width = T(1) / 20;

/// The area of a polygon over its length, in texels. `texels` is the size of one unit of NDC.
template <class T>
T mean_width(T area, const Rect<T>& bounds, const Vec2<T>& texels) {
    const Vec2<T> extent = (bounds.high - bounds.low) * texels;
    return area * texels.x * texels.y / (greater(extent.x, extent.y) + tiny<T>);
}

/// The layout that a pass had in the last frame, which it keeps for as long as it can.
struct PreviousLayout {
    glm::ivec2 squeeze{0, 0}; ///< As in PassCrop.
    glm::ivec2 size{0, 0};    ///< Of the viewport.
    int layer = -1;
    int finer_steps = 0;  ///< As in Footprint.
    std::uint64_t id = 0; ///< The Pass::id. When a shared pass splits, the part with this id keeps the layer.
};

/// What became of some glass in the last frame. As constructed, the glass has only now come into view.
struct PreviousState {
    PassSet passes = 0;          ///< The passes that showed the glass: more than one where they have since merged.
    std::uint8_t first_pass = 0; ///< The index of the one that `layout` describes.
    std::uint8_t fade = 0;       ///< Pass::weight in steps, or 0 if the glass had no pass.
    bool seen = false;
    bool lacked_room = false; ///< The glass was refused for want of pixels, and not for want of passes.
    bool fading_out = false;
    PreviousLayout layout = {};

    /// Whether the pass must be kept in this frame, so that it can fade out and not vanish at once.
    [[nodiscard]] bool must_fade() const { return fade > (fading_out ? 1 : 0); }
    /// Whether the glass had a pass that was not fading out.
    [[nodiscard]] bool is_incumbent() const { return fade > 0 && !fading_out; }
};

enum class TileLifetime : unsigned char {
    frame,   ///< A pass of another bounce may draw over the tile once its parent has sampled it.
    lasting, ///< The tile is drawn now, and may be sampled in later frames.
    pinned,  ///< The tile was drawn in an earlier frame, and has its place already.
};

/// What a pass takes of the atlas and of the pixel budget.
struct Tile {
    PixelRect rect;  ///< Empty for a pass that is not drawn.
    int eyes = 0;    ///< How many eyes draw into the tile in this frame.
    int bounces = 1; ///< Tiles of one bounce share a layer, and never overlap. A light's all count as the first.
    int alignment = 1;
    TileLifetime lifetime = TileLifetime::frame;
    glm::ivec2 size_with_headroom{0, 0}; ///< If the glass were a twentieth longer each way.

    [[nodiscard]] std::uint64_t pixels() const { return pixels_of(rect) * static_cast<std::uint64_t>(eyes); }
};

enum class Tier : unsigned char {
    must_fade, ///< Last frame's passes come first, since they must fade out if they lose.
    eligible,
    too_small,
    over_pixel_budget, ///< Tried already, and did not fit.
};

/// The order in which candidates are tried. The id settles exact ties, so that the input's order does not.
template <class T>
struct SortKey {
    Tier tier = Tier::eligible;
    /// Pixels of the main screen, times the priority. Selection adds `uncovered` and any incumbent's bonus.
    T score = 0;
    std::uint64_t mirror_id = 0; ///< The least id of the candidate's mirrors.

    /// Whether this key comes before `other`.
    bool operator<(const SortKey& other) const {
        if (tier != other.tier) return tier < other.tier;
        return score != other.score ? score > other.score : mirror_id < other.mirror_id;
    }
};

/// The glass of a pass as each eye sees it. An eye that does not see it has the reason instead.
template <class T, std::size_t Eyes>
using Footprints = std::array<Result<Footprint<T>>, Eyes>;

/// A pass that could be drawn: one mirror in one view, and any coplanar mirrors that have merged with it.
template <class T, std::size_t Eyes>
struct Candidate {
    // Visibility sets these, and merging adds to them.
    PassIndex parent; ///< The pass in which the mirrors are seen.
    int bounces = 1;
    int max_bounces = 0; ///< The limit for this pass and for the passes inside it.
    T screen_pixels = 0; ///< Pixels of the main screen, in the eye that sees most of each mirror.
    T width = 0;         ///< The sum of the mirrors' mean widths in texels, each in the eye that sees it widest.
    std::array<Rect<T>, Eyes> bounds; ///< In the parent's texels. Empty for an eye that sees none of the mirrors.
    Footprints<T, Eyes> footprints;   ///< The leader's, until update_footprints makes them the hull of all.
    /// While the view is being ranked, a list of the candidates that have merged into this one.
    Candidate* next_part = nullptr;
    bool is_solid = true; ///< False if the footprints are the hulls of tiles with wide gaps.
    T uncovered = 1;      ///< The share of `screen_pixels` that other glass leaves, once that has been measured.

    // The shortlist sets `key` and `previous`, merging combines them, and selection sets the rest.
    SortKey<T> key;
    PreviousState previous;
    std::uint64_t id = 0;              ///< The Pass::id.
    std::optional<Tile> smallest_tile; ///< At the budget's least resolution.
    bool is_large_enough = true;       ///< False for a pass that has become too small, and is only fading out.
    bool lacks_room = false; ///< Refused for want of pixels. The next frame has this as `previous.lacked_room`.
    bool fading_out = false;
    std::uint8_t fade = fade_steps; ///< Pass::weight, in steps.

    std::uint32_t leader = 0;   ///< The mirror that gives the pass its plane and its settings.
    std::uint32_t id_owner = 0; ///< The mirror whose id is `key.mirror_id`.
    ScratchMirrorSet mirrors;
};

/// The selected passes, each after its parent. During selection, the best of the other candidates wait behind them.
template <class T, std::size_t Eyes>
using Candidates = ScratchList<Candidate<T, Eyes>, max_plan_passes + 8>;

/// A pass's id, from its parent pass's id and its own mirror's. Multiplying by an odd number and folding loses no bits.
inline std::uint64_t chained_id(std::uint64_t parent, std::uint64_t mirror) {
    std::uint64_t id = parent * 0xD1342543DE82EF95U + mirror + 1;
    id = (id ^ (id >> 32U)) * 0x9E3779B97F4A7C15U;
    return id ^ (id >> 29U);
}

/// What became of the mirrors, for the caller.
struct Report {
    Outcome* outcomes = nullptr; ///< The caller's, one for each mirror as the main pass sees it, or null.
    DroppedMirrors dropped = {};
    /// A bit for each selected pass that has other glass back to back with its own.
    std::uint32_t backed_passes = 0;

    [[nodiscard]] bool is_backed(std::size_t pass) const { return (backed_passes >> pass & 1U) != 0; }

    void count(Outcome outcome, std::size_t mirrors) {
        if (outcome == Outcome::too_small) dropped.too_small += mirrors;
        if (outcome == Outcome::over_pass_budget) dropped.over_pass_budget += mirrors;
        if (outcome == Outcome::over_bounce_budget) dropped.over_bounce_budget += mirrors;
        if (outcome == Outcome::over_pixel_budget) dropped.over_pixel_budget += mirrors;
    }

    /// Sets the outcome, and counts it if the mirror is in view or invalid.
    void record(PassIndex parent, std::uint32_t mirror, Outcome outcome) {
        count(outcome, 1);
        if (!parent && outcomes != nullptr) outcomes[mirror] = outcome;
        if (!parent && is_invalid(outcome)) ++dropped.invalid;
    }

    template <class T, std::size_t Eyes>
    void record(const Candidate<T, Eyes>& candidate, Outcome outcome) {
        count(outcome, candidate.mirrors.size());
        if (candidate.parent || outcomes == nullptr) return;
        for (const std::uint32_t mirror : candidate.mirrors) outcomes[mirror] = outcome;
    }
};

} // namespace MIRRORCAM_NAMESPACE::detail
