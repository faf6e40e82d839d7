#pragma once

#include "beam_space.hpp"

#include <utility>

namespace MIRRORCAM_NAMESPACE::detail {

/// A bucket queue, by size on the screen. It takes `Capacity` items in all, and then a new one only in place of a
/// smaller one. Within a rank, the newest comes first.
template <class Item, std::size_t Capacity>
class RankedList {
public:
    static constexpr std::uint16_t none = 0xFFFF;

    void clear() {
        heads_.fill(none);
        used_ = 0;
        has_overflowed_ = false;
    }

    void push(std::size_t rank, const Item& item) {
        std::uint16_t slot = used_;
        if (used_ < Capacity) {
            ++used_;
        } else {
            has_overflowed_ = true;
            std::size_t lowest = 0;
            while (lowest < rank && heads_[lowest] == none) ++lowest;
            if (lowest == rank) return;
            slot = pop(lowest);
        }
        items_[slot] = item;
        next_[slot] = std::exchange(heads_[rank], slot);
    }

    // These give slots. Past the last of a rank comes `none`.
    [[nodiscard]] std::uint16_t first(std::size_t rank) const { return heads_[rank]; }
    [[nodiscard]] std::uint16_t after(std::uint16_t slot) const { return next_[slot]; }
    std::uint16_t pop(std::size_t rank) { return std::exchange(heads_[rank], next_[heads_[rank]]); }

    const Item& operator[](std::uint16_t slot) const { return items_[slot]; }
    [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

private:
    std::array<Item, Capacity> items_;
    std::array<std::uint16_t, Capacity> next_;
    std::array<std::uint16_t, size_ranks> heads_;
    std::uint16_t used_ = 0;
    bool has_overflowed_ = false;
};

} // namespace MIRRORCAM_NAMESPACE::detail
