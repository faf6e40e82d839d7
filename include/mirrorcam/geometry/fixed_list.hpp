#pragma once

#include "../result.hpp"

#include <array>
#include <cstddef>

namespace MIRRORCAM_NAMESPACE {

/// Up to `Capacity` values, stored in place. The unused places are initialised too, since a copy reads them.
template <class V, std::size_t Capacity>
class FixedList {
public:
    static constexpr std::size_t capacity = Capacity;

    FixedList() {
        // Unrolled, this is a few wide stores. For `items_()`, g++ uses a string instruction that is slow to start.
        MIRRORCAM_UNROLL
        for (std::size_t i = 0; i < Capacity; ++i) items_[i] = V();
    }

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

    void push_back(const V& value) {
        MIRRORCAM_ASSERT(size_ < Capacity);
        items_[size_++] = value;
    }
    void pop_back() {
        MIRRORCAM_ASSERT(size_ > 0);
        --size_;
    }
    void clear() { size_ = 0; }

protected:
    /// For ScratchList: the places are default-initialised, which for numbers and vectors writes nothing.
    explicit FixedList(std::size_t size) : size_(size) {}

    std::array<V, Capacity> items_;
    std::size_t size_ = 0;
};

namespace detail {

/// A list whose unused places are only default-initialised. Hand one to a user only if `V` initialises itself.
template <class V, std::size_t Capacity>
struct ScratchList : FixedList<V, Capacity> {
    ScratchList() : FixedList<V, Capacity>(0) {}

    /// New places hold whatever they held before.
    void resize(std::size_t size) { this->size_ = size; }

    /// Appends a default-initialised value, made in its place.
    V& emplace_back() {
        MIRRORCAM_ASSERT(this->size_ < Capacity);
        return *new (&this->items_[this->size_++]) V;
    }
};

/// Values that lie `stride` bytes apart. With a stride of 0, one value stands at every index.
template <class V>
struct StridedSpan {
    const V* first = nullptr;
    std::size_t stride = 0;

    const V& operator[](std::size_t index) const {
        return *reinterpret_cast<const V*>(reinterpret_cast<const unsigned char*>(first) + index * stride);
    }
};

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
