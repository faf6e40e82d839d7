#pragma once

#include "pack.hpp"
#include "past.hpp"

namespace MIRRORCAM_NAMESPACE::detail {

/// The order in which mirrors get passes. The id settles exact ties, so that the input's order does not.
template <class T>
struct Rank {
    T weight = 0; ///< Pixels of the main screen, times the priority and any incumbent's bonus.
    std::uint64_t id = 0;
};

/// The order in which waiting nodes are tried.
enum class Turn : unsigned char {
    first, ///< Last frame's passes, since they must fade out if they lose.
    by_rank,
    refused, ///< It has been tried, and did not fit.
};

/// A pass, before it has a place or a view.
template <class T>
struct Node {
    Rank<T> rank;
    std::optional<std::size_t> parent; ///< The node in which its mirrors are seen. None for the main pass.
    int bounces = 1;
    /// Coplanar, with equal options, and best first.
    ScratchList<std::uint32_t, max_pass_mirrors> mirrors;
    std::uint64_t id = 0;              ///< Its Pass::id.
    int max_bounces = max_plan_passes; ///< Of it and of the passes inside it.
    Past past = {};
    bool is_worth_a_pass = true; ///< False for one that has become too small, and is only fading out.
    Turn turn = Turn::by_rank;
    std::optional<Tile> least = std::nullopt; ///< What it takes at the least resolution, once that is known.
    bool lacks_room = false;                  ///< In the race by rank alone.
    bool leaving = false;
    std::uint8_t fade = fade_steps; ///< Its weight, in steps.
};

/// A chain's id from its parent's and its last mirror's. Multiplying by an odd number and folding loses no bits.
inline std::uint64_t chained_id(std::uint64_t parent, std::uint64_t mirror) {
    std::uint64_t id = parent * 0xD1342543DE82EF95U + mirror + 1;
    id = (id ^ (id >> 32U)) * 0x9E3779B97F4A7C15U;
    return id ^ (id >> 29U);
}

/// In the order in which they were chosen, so a node comes after its parent. While choosing, the places that are left
/// hold those that wait.
template <class T>
using Tree = ScratchList<Node<T>, max_plan_passes + 8>;

} // namespace MIRRORCAM_NAMESPACE::detail
