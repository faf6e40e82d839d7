#pragma once

#include "../../plan/detail/occluder_mesh/tree_arrays.hpp"
#include "from_c.hpp"

#include <cstdlib>

// An occluder mesh in memory from malloc, since std::vector would make the C library need a C++ runtime.
namespace MIRRORCAM_NAMESPACE::detail {

/// The first place for a `Value` from `address` on. GLM's macros can ask for more alignment than malloc gives.
template <class Value, class Byte>
Value* aligned_for(Byte* address) {
    return reinterpret_cast<Value*>(address + (0 - reinterpret_cast<std::uintptr_t>(address)) % alignof(Value));
}

template <class Value>
class HeapArray {
public:
    HeapArray() = default;
    HeapArray(const HeapArray&) = delete;
    HeapArray& operator=(const HeapArray&) = delete;
    ~HeapArray() { std::free(bytes_); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Value* data() const { return aligned_for<Value>(bytes_); }

    /// With no memory to be had, the array is left as it was.
    void resize(std::size_t size) {
        if (size == size_) return;
        auto* bytes = static_cast<unsigned char*>(std::malloc(size * sizeof(Value) + alignof(Value)));
        if (bytes == nullptr) return;
        std::copy_n(data(), lesser(size, size_), aligned_for<Value>(bytes));
        std::free(std::exchange(bytes_, bytes));
        size_ = size;
    }
    void shrink_to_fit() {}

private:
    unsigned char* bytes_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace MIRRORCAM_NAMESPACE::detail

namespace {

using mc::detail::aligned_for;

/// A MirrorcamOccluderMesh points to a block from malloc, which holds one of these.
using MeshArrays = mc::detail::TreeArrays<Real, mc::detail::HeapArray>;

inline mc::Occluder<Real> occluder_from(const MirrorcamMeshOccluder& given) {
    if (given.mesh == nullptr) return {};
    const auto* arrays = aligned_for<const MeshArrays>(reinterpret_cast<const unsigned char*>(given.mesh));
    const mc::Occluder<Real> occluder = mc::detail::occluder_of(arrays->placed(matrix_from(given.world)));
    return given.two_sided != 0 ? occluder.two_sided() : occluder;
}

} // namespace
