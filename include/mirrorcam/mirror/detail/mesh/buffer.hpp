#pragma once

#include "../../../result.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace MIRRORCAM_NAMESPACE::detail {

/// Up to a given number of plain values, on the heap. It stands for std::vector, which would make the C library need a
/// C++ runtime, and could not report a lack of memory without an exception.
template <class V>
class Buffer {
public:
    /// Clears `has_memory` if there is none. The buffer may then only be destroyed.
    Buffer(std::size_t capacity, bool& has_memory) : memory_(std::malloc((capacity + 1) * sizeof(V))) {
        has_memory = has_memory && memory_ != nullptr;
        // GLM's aligned types may need more alignment than malloc gives.
        const std::size_t skip = (alignof(V) - reinterpret_cast<std::uintptr_t>(memory_) % alignof(V)) % alignof(V);
        first_ = reinterpret_cast<V*>(static_cast<unsigned char*>(memory_) + skip);
    }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { std::free(memory_); }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] V* begin() const { return first_; }
    [[nodiscard]] V* end() const { return first_ + size_; }
    V& operator[](std::size_t index) const {
        MIRRORCAM_ASSERT(index < size_);
        return first_[index];
    }

    void push_back(const V& value) { new (first_ + size_++) V(value); }
    void shrink_to(std::size_t size) { size_ = static_cast<std::uint32_t>(size); }
    void assign(std::size_t size, const V& value) {
        for (size_ = 0; size_ < size;) push_back(value);
    }

private:
    void* memory_;
    V* first_;
    std::uint32_t size_ = 0;
};

/// No vertex, corner, triangle or face.
inline constexpr std::uint32_t no_index = 0xFFFFFFFFU;

/// The most indices of a mesh, or points of an outline. The buffers' sizes then fit in size_t.
inline constexpr std::size_t max_mesh_indices = std::size_t{3} << (sizeof(std::size_t) > 4 ? 26U : 22U);

} // namespace MIRRORCAM_NAMESPACE::detail
