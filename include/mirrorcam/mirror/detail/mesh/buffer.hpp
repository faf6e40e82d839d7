#pragma once

#include "../../../result.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace MIRRORCAM_NAMESPACE::detail {

/// Where buffers get their memory. It has room in itself for a fan of 12 corners, so that a small mesh allocates
/// nothing.
struct Arena {
    std::array<unsigned char, 10240> bytes;
    std::size_t used = 0;
    bool has_failed = false; ///< The heap ran out. The buffers may then only be destroyed.
};

/// Up to a given number of plain values. It stands for std::vector, which would make the C library need a C++ runtime,
/// and could not report a lack of memory without an exception.
template <class V>
class Buffer {
public:
    Buffer(std::size_t capacity, Arena& arena) : capacity_(capacity) {
        // GLM's aligned types may need more alignment than malloc gives.
        const std::size_t length = capacity * sizeof(V) + alignof(V);
        unsigned char* start = arena.bytes.data() + arena.used;
        if (length <= arena.bytes.size() - arena.used)
            arena.used += length;
        else
            start = allocated_ = static_cast<unsigned char*>(std::malloc(length));
        arena.has_failed |= start == nullptr;
        first_ = reinterpret_cast<V*>(start + (0 - reinterpret_cast<std::uintptr_t>(start)) % alignof(V));
    }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { std::free(allocated_); }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] V* begin() const { return first_; }
    [[nodiscard]] V* end() const { return first_ + size_; }
    V& operator[](std::size_t index) const {
        MIRRORCAM_ASSERT(index < size_);
        return first_[index];
    }

    void push_back(const V& value) {
        MIRRORCAM_ASSERT(size_ < capacity_);
        new (first_ + size_++) V(value);
    }
    void shrink_to(std::size_t size) { size_ = static_cast<std::uint32_t>(size); }
    void assign(std::size_t size, const V& value) {
        for (size_ = 0; size_ < size;) push_back(value);
    }

private:
    [[maybe_unused]] std::size_t capacity_;
    unsigned char* allocated_ = nullptr;
    V* first_;
    std::uint32_t size_ = 0;
};

/// No vertex, corner, triangle or face.
inline constexpr std::uint32_t no_index = 0xFFFFFFFFU;

/// The most indices of a mesh, or points of an outline. The buffers' sizes then fit in size_t.
inline constexpr std::size_t max_mesh_indices = std::size_t{3} << (sizeof(std::size_t) > 4 ? 26U : 22U);

} // namespace MIRRORCAM_NAMESPACE::detail
