#pragma once

#include "../../../geometry/fixed_list.hpp"
#include "../../../geometry/numbers.hpp"

#include <algorithm>

namespace MIRRORCAM_NAMESPACE::detail {

/// A box of a wall's tree, or a face whose shadow has been put off.
struct QueuedWall {
    float nearness;
    std::uint32_t wall;
    std::uint32_t item : 31; ///< The index of the node or the face.
    std::uint32_t is_face : 1;
};

/// A priority queue that forgets its farthest item when it is full.
class NearestFirst {
public:
    void clear() {
        items_.clear();
        forgotten_ = -1;
    }

    void push(const QueuedWall& item) {
        const auto is_farther = [&](const QueuedWall& other) { return other.nearness <= item.nearness; };
        QueuedWall* place = std::partition_point(items_.begin(), items_.end(), is_farther);
        if (items_.size() < capacity) {
            items_.resize(items_.size() + 1);
            std::copy_backward(place, items_.end() - 1, items_.end());
            *place = item;
            return;
        }
        forgotten_ = greater(forgotten_, lesser(item.nearness, items_[0].nearness));
        if (place != items_.begin()) *std::copy(items_.begin() + 1, place, items_.begin()) = item;
    }

    QueuedWall pop() {
        const QueuedWall item = items_[items_.size() - 1];
        items_.pop_back();
        return item;
    }

    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] float nearest() const { return empty() ? 0 : items_[items_.size() - 1].nearness; }
    /// Whether an item that was forgotten should have come next.
    [[nodiscard]] bool has_gap() const { return nearest() <= forgotten_; }

private:
    static constexpr std::size_t capacity = 128;

    ScratchList<QueuedWall, capacity> items_; ///< The nearest is last.
    float forgotten_ = -1;
};

} // namespace MIRRORCAM_NAMESPACE::detail
