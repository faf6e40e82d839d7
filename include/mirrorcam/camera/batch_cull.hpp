#pragma once

#include "cull_volume.hpp"

namespace MIRRORCAM_NAMESPACE {

/// Spheres, with each number in an array of its own.
template <class T>
struct SphereArrays {
    std::array<const T*, 3> center{}; ///< x, y and z.
    const T* radius = nullptr;
};

/// Boxes, with each number in an array of its own.
template <class T>
struct BoxArrays {
    std::array<const T*, 3> low{}; ///< x, y and z.
    std::array<const T*, 3> high{};
};

// The loops over a block are shaped so that compilers vectorise them, even g++ at -O2: each has a constant length, has
// no branch, and writes to a local array that nothing can alias. A block is longer than 16, or -O3 would unroll its
// loops into scalar code first. The local arrays are left uninitialised, since they are filled at once.
namespace detail {

inline constexpr std::size_t short_cull_block = 32;
inline constexpr std::size_t long_cull_block = 128;

template <class T>
Vec3<T> point_at(const std::array<const T*, 3>& axes, std::size_t index) {
    return {axes[0][index], axes[1][index], axes[2][index]};
}

/// The point of each object that is tested against `plane`.
template <class T>
std::array<const T*, 3> tested_points(const SphereArrays<T>& spheres, const Plane<T>& /*plane*/) {
    return spheres.center;
}
template <class T>
std::array<const T*, 3> tested_points(const BoxArrays<T>& boxes, const Plane<T>& plane) {
    return {plane.normal.x < 0 ? boxes.low[0] : boxes.high[0], plane.normal.y < 0 ? boxes.low[1] : boxes.high[1],
            plane.normal.z < 0 ? boxes.low[2] : boxes.high[2]};
}

/// An object is rejected if its tested point has a signed distance below this.
template <class T>
T threshold_at(const SphereArrays<T>& spheres, std::size_t index) {
    return -spheres.radius[index];
}
template <class T>
T threshold_at(const BoxArrays<T>& /*boxes*/, std::size_t /*index*/) {
    return 0;
}

/// Culls `Size` objects, starting at `first`, into the start of `visible`.
template <std::size_t Size, class T, class Arrays>
void cull_block(const PlaneList<T>& planes, const Arrays& objects, std::size_t first, std::uint8_t* visible) {
    std::array<T, Size> least;
    for (std::size_t i = 0; i < Size; ++i) least[i] = threshold_at(objects, first + i);

    // Given a count that it can see, g++ -O3 merges the sweeps in pairs and then fails to vectorise them.
    const volatile std::size_t plane_count = planes.size();
    for (std::size_t sweep = 0; sweep < plane_count; ++sweep) {
        const Plane<T> plane = planes[sweep];
        const std::array<const T*, 3> points = tested_points(objects, plane);
        for (std::size_t i = 0; i < Size; ++i) {
            // A NaN on either side changes nothing, as in the single test.
            const T distance = signed_distance(plane, point_at(points, first + i));
            least[i] = distance < least[i] ? distance : least[i];
        }
    }

    std::array<std::uint8_t, Size> kept;
    for (std::size_t i = 0; i < Size; ++i) kept[i] = least[i] < threshold_at(objects, first + i) ? 0 : 1;
    std::memcpy(visible, kept.data(), Size);
}

template <class T, std::size_t Size>
std::array<const T*, 3> axes_at(const std::array<T, Size>* columns) {
    return {columns[0].data(), columns[1].data(), columns[2].data()};
}

/// Calls `use(arrays, index)` with separate arrays that hold a block of the objects from that index on.
template <std::size_t Size, class Arrays, class Use>
void with_arrays(const Arrays& objects, std::size_t first, Use use) {
    use(objects, first);
}

template <std::size_t Size, class T, class Use>
void with_arrays(const Sphere<T>* spheres, std::size_t first, Use use) {
    std::array<std::array<T, Size>, 4> columns;
    for (std::size_t i = 0; i < Size; ++i) {
        const Sphere<T>& sphere = spheres[first + i];
        columns[0][i] = sphere.center.x;
        columns[1][i] = sphere.center.y;
        columns[2][i] = sphere.center.z;
        columns[3][i] = sphere.radius;
    }
    use(SphereArrays<T>{axes_at(columns.data()), columns[3].data()}, std::size_t{0});
}

template <std::size_t Size, class T, class Use>
void with_arrays(const Box<T>* boxes, std::size_t first, Use use) {
    // Six columns, or eight where GLM pads its vectors.
    constexpr std::size_t per_corner = sizeof(Vec3<T>) / sizeof(T);
    static_assert(sizeof(Box<T>) == 2 * per_corner * sizeof(T));
    std::array<std::array<T, Size>, 2 * per_corner> columns;

    // Two columns at a time: compilers have shuffles for a stride of two, and none for a stride of six.
    const auto* bytes = reinterpret_cast<const unsigned char*>(boxes + first);
    for (std::size_t column = 0; column < columns.size(); column += 2) {
        std::array<T, 2 * Size> pairs;
        for (std::size_t i = 0; i < Size; ++i) {
            std::memcpy(&pairs[2 * i], bytes + i * sizeof(Box<T>) + column * sizeof(T), 2 * sizeof(T));
        }
        for (std::size_t i = 0; i < Size; ++i) {
            columns[column][i] = pairs[2 * i];
            columns[column + 1][i] = pairs[2 * i + 1];
        }
    }
    use(BoxArrays<T>{axes_at(columns.data()), axes_at(&columns[per_corner])}, std::size_t{0});
}

/// Calls `use(size, first)` for blocks that cover `count` objects. The size is a std::integral_constant. The last block
/// overlaps the one before it, so nothing is read past the end.
template <class Use>
void for_each_block(std::size_t count, Use use) {
    const auto in_blocks_of = [&](auto size) {
        for (std::size_t done = 0; done < count; done += size) use(size, lesser(done, count - size));
    };
    if (count >= long_cull_block) return in_blocks_of(std::integral_constant<std::size_t, long_cull_block>());
    if (count >= short_cull_block) return in_blocks_of(std::integral_constant<std::size_t, short_cull_block>());
    in_blocks_of(std::integral_constant<std::size_t, 1>());
}

template <class T, class Objects>
void cull_all(const CullVolume<T>& volume, const Objects& objects, std::size_t count, std::uint8_t* visible) {
    // The pointers are captured by value, or a store of bytes would make the compiler load them again.
    for_each_block(count, [&volume, objects, visible](auto size, std::size_t first) {
        constexpr std::size_t length = decltype(size)::value;
        with_arrays<length>(objects, first, [&volume, kept = visible + first](const auto& arrays, std::size_t index) {
            cull_block<length>(volume.planes(), arrays, index, kept);
        });
    });
}

} // namespace detail

/// Sets visible[i] to 1 where volume.intersects(object i), and to 0 elsewhere. Every array holds `count` values, with
/// no padding or special alignment, and `visible` overlaps none of the others. Separate arrays are the faster layout.
template <class T>
void batch_cull(const CullVolume<T>& volume, const SphereArrays<T>& spheres, std::size_t count, std::uint8_t* visible) {
    detail::cull_all(volume, spheres, count, visible);
}

template <class T>
void batch_cull(const CullVolume<T>& volume, const BoxArrays<T>& boxes, std::size_t count, std::uint8_t* visible) {
    detail::cull_all(volume, boxes, count, visible);
}

template <class T>
void batch_cull(const CullVolume<T>& volume, const Sphere<T>* spheres, std::size_t count, std::uint8_t* visible) {
    detail::cull_all(volume, spheres, count, visible);
}

template <class T>
void batch_cull(const CullVolume<T>& volume, const Box<T>* boxes, std::size_t count, std::uint8_t* visible) {
    detail::cull_all(volume, boxes, count, visible);
}

} // namespace MIRRORCAM_NAMESPACE
