#pragma once

#include "gather.hpp"

// The mirrors in one pass's view, and their order in the race for passes.
namespace MIRRORCAM_NAMESPACE::detail {

/// A mirror's place in line. It is small, so that one sweep over a wall of tiles can rank enough for many passes.
template <class T>
struct Ticket {
    /// Its weight. If it is too small for a pass of its own, a negative number in the same order. If it holds a place,
    /// more than any weight, and the same as for those that shared its pass.
    T standing;
    std::uint32_t mirror;
};

/// A mirror in view, and any that have joined it. Its numbers are those of the whole group.
template <class T, std::size_t Eyes>
struct Group {
    Rank<T> rank;
    Ticket<T> ticket;    ///< Of its first mirror.
    T screen_pixels = 0; ///< Of the main screen, in the eye that sees most of it.
    T width = 0;         ///< The sum of its mirrors' mean widths in texels, each in the eye that sees it widest.
    std::array<Rect<T>, Eyes> bounds; ///< In the pixels of each observer, or nowhere for one that does not see it.
    Past past;
    bool is_shared = false;
};

/// Glass that was too small must grow a tenth past the limit, so that a sway does not bring it in and out.
template <class T, std::size_t Eyes>
bool is_worth_a_pass(const Group<T, Eyes>& group, const Budget& budget) {
    const T least_area = static_cast<T>(budget.min_screen_area) * (group.past.is_waiting() ? T(1.1) : T(1));
    return group.screen_pixels >= least_area && group.width >= least_width<T>;
}

template <class T, std::size_t Eyes>
Ticket<T> ticket_of(const Group<T, Eyes>& group, std::uint32_t mirror, const Budget& budget) {
    const T weight = group.rank.weight;
    if (group.past.holds_a_place()) return {unlimited<T> / static_cast<T>(2 + group.past.first_node), mirror};
    return {is_worth_a_pass(group, budget) ? weight : -1 / (weight + tiny<T>), mirror};
}

/// To take an incumbent's pass, glass must be a quarter larger and four texels wider. A sway makes neither difference.
template <class T, std::size_t Eyes>
Rank<T> rank_of(const Group<T, Eyes>& group) {
    if (!group.past.is_incumbent()) return group.rank;
    return {group.rank.weight * (T(1.25) + 4 / greater(least_width<T>, group.width)), group.rank.id};
}

/// A pass holds no more mirrors than this, so they are grouped this many at a time.
template <class T, std::size_t Eyes>
using Groups = ScratchList<Group<T, Eyes>, max_pass_mirrors>;

} // namespace MIRRORCAM_NAMESPACE::detail
