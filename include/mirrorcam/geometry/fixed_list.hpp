#pragma once

#include "../result.hpp"

#include <array>
#include <cstddef>

namespace mirrorcam {

template <class V, std::size_t Capacity>
class FixedList;

namespace detail {
/// Adds a place to the list, as it was last left, so that a large value is filled in without a copy.
template <class V, std::size_t Capacity>
V& extend(FixedList<V, Capacity>& list) {
    MIRRORCAM_ASSERT(list.size_ < Capacity);
    return list.items_[list.size_++];
}
} // namespace detail

/// Up to `Capacity` values, stored in place. The unused places are initialised too, since a copy reads them.
template <class V, std::size_t Capacity>
class FixedList {
public:
    static constexpr std::size_t capacity = Capacity;

    // Not defaulted, so that `FixedList{}` does not clear the places twice.
    FixedList() : items_() {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    [[nodiscard]] const V* data() const { return items_.data(); }
    [[nodiscard]] const V* begin() const { return items_.data(); }
    [[nodiscard]] const V* end() const { return items_.data() + size_; }
    [[nodiscard]] V* begin() { return items_.data(); }
    [[nodiscard]] V* end() { return items_.data() + size_; }

    const V& operator[](std::size_t index) const {
        MIRRORCAM_ASSERT(index < size_);
        return items_[index];
    }
    V& operator[](std::size_t index) {
        MIRRORCAM_ASSERT(index < size_);
        return items_[index];
    }

    void push_back(const V& value) { detail::extend(*this) = value; }
    void pop_back() {
        MIRRORCAM_ASSERT(size_ > 0);
        --size_;
    }
    void clear() { size_ = 0; }

private:
    friend V& detail::extend<V, Capacity>(FixedList& list);

    std::array<V, Capacity> items_;
    std::size_t size_ = 0;
};

} // namespace mirrorcam
