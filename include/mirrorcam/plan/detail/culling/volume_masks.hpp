#pragma once

#include "object_layouts.hpp"

// A block of objects against a pass's volume. That is narrow, so two of its planes reject most objects, and the other
// planes are tried only on each four objects of which those leave any. The loops are shaped as in batch_cull.hpp.
namespace MIRRORCAM_NAMESPACE::detail {

/// A function from an object's index, less `first`, and a number to that number, or to 0 if the plane rejects the
/// object.
template <class T, class Arrays>
auto plane_test(const Plane<T> plane, const Arrays& objects, std::size_t first) {
    return [&objects, plane, first, points = tested_points(objects, plane)](std::size_t i, T kept) {
        return signed_distance(plane, point_at(points, first + i)) < threshold_at(objects, first + i) ? T(0) : kept;
    };
}

/// The indices of the two planes that are tried first.
using LeadingPlanes = std::array<std::uint8_t, 2>;

/// Those that together reject the most of a short block of objects.
template <class T, class Arrays>
MIRRORCAM_FLATTEN LeadingPlanes best_planes(const PlaneList<T>& planes, const Arrays& sample) {
    LeadingPlanes best{};
    std::array<T, short_cull_block> left;
    left.fill(1);
    for (std::uint8_t& choice : best) {
        const auto before = left;
        int fewest = short_cull_block;
        for (std::size_t index = 0; index < planes.size(); ++index) {
            const auto test = plane_test(planes[index], sample, 0);
            std::array<T, short_cull_block> kept;
            for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = test(i, before[i]);
            int count = 0;
            for (const T one : kept) count += static_cast<int>(one);
            if (count >= fewest) continue;
            fewest = count;
            left = kept;
            choice = static_cast<std::uint8_t>(index);
        }
    }
    return best;
}

/// Whether any of the numbers has a bit set.
template <std::size_t Count, class T>
bool any_set(const T* numbers) {
    std::array<std::uint64_t, (Count * sizeof(T) + 7) / 8> words{};
    std::memcpy(words.data(), numbers, Count * sizeof(T));
    std::uint64_t any = 0;
    MIRRORCAM_UNROLL
    for (const std::uint64_t word : words) any |= word;
    return any != 0;
}

/// Sets `bit` for those of `Size` objects, starting at `first`, that the planes keep. There must be a plane.
template <std::size_t Size, class T, class Arrays>
MIRRORCAM_FLATTEN void mark_block(const PlaneList<T>& planes, const LeadingPlanes leading, const Arrays& objects,
                                  std::size_t first, std::uint32_t bit, std::uint32_t* masks) {
    constexpr std::size_t width = Size < 4 ? 1 : 4;
    const auto a = plane_test(planes[leading[0]], objects, first);
    const auto b = plane_test(planes[leading[1]], objects, first);
    std::array<T, Size> kept;
    for (std::size_t i = 0; i < Size; ++i) kept[i] = lesser(a(i, 1), b(i, 1));

    std::array<std::uint32_t, Size / width> starts;
    std::size_t count = 0;
    MIRRORCAM_UNROLL
    for (std::uint32_t start = 0; start < Size; start += width) {
        starts[count] = start;
        count += any_set<width>(&kept[start]) ? 1U : 0U;
    }
    for (std::size_t index = 0; index < planes.size() && count > 0; ++index) {
        if (index == leading[0] || index == leading[1]) continue;
        const auto test = plane_test(planes[index], objects, first);
        for (std::size_t group = 0; group < count; ++group) {
            const std::size_t start = starts[group];
            std::array<T, width> still;
            for (std::size_t i = 0; i < width; ++i) still[i] = test(start + i, kept[start + i]);
            std::memcpy(&kept[start], still.data(), sizeof(still));
        }
    }
    for (std::size_t group = 0; group < count; ++group) {
        const std::size_t start = starts[group];
        std::array<std::uint32_t, width> marked;
        for (std::size_t i = 0; i < width; ++i)
            marked[i] = masks[start + i] | (bit & static_cast<std::uint32_t>(-static_cast<int>(kept[start + i])));
        std::memcpy(masks + start, marked.data(), sizeof(marked));
    }
}

} // namespace MIRRORCAM_NAMESPACE::detail
