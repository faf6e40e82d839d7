#pragma once

#include "../../geometry/numbers.hpp"

namespace MIRRORCAM_NAMESPACE::detail {

/// Some of last frame's passes: bit 0 for the main pass, and bit n + 1 for node n.
using PassSet = std::uint64_t;
inline constexpr PassSet main_pass_alone = 1;

/// Pass::weight moves by one of these in a frame.
inline constexpr std::uint8_t fade_steps = 4;

/// What became of some glass in the last frame. As constructed, it has only now come into view.
struct Past {
    PassSet passes = 0;          ///< That showed it: more than one where glass has come to share a pass.
    std::uint8_t first_node = 0; ///< Of those.
    std::uint8_t fade = 0;       ///< Its weight, in steps. 0 if it had no pass.
    bool seen = false;
    bool lacked_room = false; ///< It lost the race for want of pixels, and not of passes.
    bool leaving = false;     ///< It had lost the race, and was fading out.

    /// It cannot be dropped yet without a pop.
    [[nodiscard]] bool holds_a_place() const { return fade > (leaving ? 1 : 0); }
    [[nodiscard]] bool is_incumbent() const { return fade > 0 && !leaving; }
    [[nodiscard]] bool is_waiting() const { return seen && !is_incumbent(); }
};

/// A pass has one weight, so glass with another would pop if it joined.
inline bool fade_alike(const Past& a, const Past& b) {
    return !a.seen || !b.seen || (a.fade == b.fade && a.leaving == b.leaving);
}

inline Past united(const Past& a, const Past& b) {
    Past past = a.seen ? a : b;
    past.passes = a.passes | b.passes;
    return past;
}

/// What a pass keeps from frame to frame for as long as it can.
struct Habits {
    glm::ivec2 squeeze{0, 0}; ///< In quarter octaves, along each axis.
    glm::ivec2 size{0, 0};    ///< Of its viewport.
    int layer = -1;
    std::uint64_t id = 0; ///< Of the pass. Where a shared one parts, this says which part keeps the layer.
};

} // namespace MIRRORCAM_NAMESPACE::detail
