#pragma once

#include "../mirror/glass.hpp"

namespace mirrorcam::detail {

/// The order in which mirrors get passes. The id settles exact ties, so that the input's order does not.
template <class T>
struct Rank {
    T weight = 0;
    std::uint64_t id = 0;
};

template <class T>
bool outranks(const Rank<T>& a, const Rank<T>& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.id < b.id;
}

/// A mirror in view. Once others have joined it, its numbers are those of the whole group.
template <class T, std::size_t Eyes>
struct Contender {
    Rank<T> rank;
    std::uint32_t mirror = 0;
    std::uint32_t leader = 0; ///< The mirror whose pass it shares, or its own.
    std::uint32_t members = 1;
    const Glass<T>* glass = nullptr;
    T plane_distance = 0;             ///< From the world's origin.
    T plane_error = 0;                ///< More than lies_in() lets pass.
    bool large_enough = false;        ///< For a pass of its own.
    T screen_area = 0;                ///< In the eye that sees most of it.
    std::uint32_t eye_mask = 0;       ///< The eyes that see it.
    std::array<Rect<T>, Eyes> bounds; ///< In the source pixels of each of those.
};

template <class T, std::size_t Eyes>
bool is_seen_by(const Contender<T, Eyes>& contender, std::size_t eye) {
    return (contender.eye_mask >> eye & 1U) != 0;
}

} // namespace mirrorcam::detail
