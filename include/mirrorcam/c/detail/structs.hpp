#pragma once

#include "../mirrorcam.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>

// Reading and writing the caller's structs, which are shorter than ours if the caller was built with an older header.
// The namespace has no name because the float and double builds give these types different members.
namespace {

/// Where each struct ended in the release that brought it. These never change.
template <class Struct>
constexpr std::size_t first_size = 0;
template <>
inline constexpr std::size_t first_size<MirrorcamCamera> =
    offsetof(MirrorcamCamera, jitter) + sizeof(MirrorcamCamera::jitter);
template <>
inline constexpr std::size_t first_size<MirrorcamMirror> =
    offsetof(MirrorcamMirror, redraw_interval) + sizeof(MirrorcamMirror::redraw_interval);
template <>
inline constexpr std::size_t first_size<MirrorcamMesh> =
    offsetof(MirrorcamMesh, index_count) + sizeof(MirrorcamMesh::index_count);
template <>
inline constexpr std::size_t first_size<MirrorcamView> =
    offsetof(MirrorcamView, pass_uniforms) + sizeof(MirrorcamView::pass_uniforms);
template <>
inline constexpr std::size_t first_size<MirrorcamCrossing> =
    offsetof(MirrorcamCrossing, exit_plane) + sizeof(MirrorcamCrossing::exit_plane);
template <>
inline constexpr std::size_t first_size<MirrorcamScene> =
    offsetof(MirrorcamScene, latch_margin) + sizeof(MirrorcamScene::latch_margin);
template <>
inline constexpr std::size_t first_size<MirrorcamPlan> =
    offsetof(MirrorcamPlan, invalid) + sizeof(MirrorcamPlan::invalid);
template <>
inline constexpr std::size_t first_size<MirrorcamPass> =
    offsetof(MirrorcamPass, planes) + sizeof(MirrorcamPass::planes);

inline MirrorcamOutcome first_fault(std::initializer_list<MirrorcamOutcome> outcomes) {
    for (const MirrorcamOutcome outcome : outcomes) {
        if (outcome != MIRRORCAM_OK) return outcome;
    }
    return MIRRORCAM_OK;
}

template <class Value>
MirrorcamOutcome check_address(const Value* address, std::size_t alignment) {
    if (address == nullptr) return MIRRORCAM_INVALID_POINTER;
    return reinterpret_cast<std::uintptr_t>(address) % alignment == 0 ? MIRRORCAM_OK : MIRRORCAM_INVALID_ALIGNMENT;
}

template <class Number>
MirrorcamOutcome check_numbers(const Number* numbers, std::size_t count = 1) {
    return count == 0 ? MirrorcamOutcome{MIRRORCAM_OK} : check_address(numbers, alignof(Number));
}

/// The `struct_size` that lies `offset` bytes into the caller's array. That of the first is the array's stride.
template <class Struct>
std::uint32_t stated_size(const Struct* structs, std::size_t offset = 0) {
    std::uint32_t size = 0;
    std::memcpy(&size, reinterpret_cast<const unsigned char*>(structs) + offset, sizeof(size));
    return size;
}

template <class Struct>
bool is_known_size(std::size_t size) {
    static_assert(first_size<Struct> > 0);
    return size >= first_size<Struct> && size <= sizeof(Struct);
}

/// Not a struct's own alignment, which a later member could raise. They are copied as bytes.
constexpr std::size_t struct_alignment = alignof(std::uint32_t);

/// Must succeed before any of them is read or written.
template <class Struct>
MirrorcamOutcome check_structs(const Struct* structs, std::size_t count = 1) {
    if (count == 0) return MIRRORCAM_OK;
    if (const MirrorcamOutcome fault = check_address(structs, struct_alignment); fault != MIRRORCAM_OK) return fault;
    const std::size_t stride = stated_size(structs);
    if (!is_known_size<Struct>(stride)) return MIRRORCAM_INVALID_STRUCT_SIZE;
    for (std::size_t index = 1; index < count; ++index) {
        if (stated_size(structs, index * stride) != stride) return MIRRORCAM_INVALID_STRUCT_SIZE;
    }
    return MIRRORCAM_OK;
}

/// Members that the caller's struct lacks are zero, which is every later member's default.
template <class Struct>
Struct load(const Struct* structs, std::size_t index = 0) {
    const std::size_t stride = stated_size(structs);
    Struct whole{};
    std::memcpy(&whole, reinterpret_cast<const unsigned char*>(structs) + index * stride, stride);
    return whole;
}

template <class Struct>
void store(Struct whole, Struct* structs, std::size_t index = 0) {
    whole.struct_size = stated_size(structs);
    std::memcpy(reinterpret_cast<unsigned char*>(structs) + index * whole.struct_size, &whole, whole.struct_size);
}

/// Writes a struct that has no `struct_size` yet.
template <class Struct>
MirrorcamOutcome initialize(Struct whole, Struct* target, std::size_t size) {
    if (const MirrorcamOutcome fault = check_address(target, struct_alignment); fault != MIRRORCAM_OK) return fault;
    if (!is_known_size<Struct>(size)) return MIRRORCAM_INVALID_STRUCT_SIZE;
    whole.struct_size = static_cast<std::uint32_t>(size);
    std::memcpy(reinterpret_cast<unsigned char*>(target), &whole, size);
    return MIRRORCAM_OK;
}

} // namespace
