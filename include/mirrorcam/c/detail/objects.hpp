#pragma once

#include "../../plan/planner.hpp"
#include "from_c.hpp"

// The caller's bounding volumes, as one more layout for Planner::cull and Culler, which find these functions by their
// argument.
namespace {

template <class Object>
constexpr std::size_t numbers_in = std::is_same_v<Object, mc::Box<Real>> ? 6 : 4;

/// Each object is its numbers in a row, and the next starts `stride` numbers on.
template <class Object>
struct StridedObjects {
    const Real* numbers;
    std::size_t stride;
};

inline mc::Box<Real> object_at(const StridedObjects<mc::Box<Real>>& boxes, std::size_t index) {
    const Real* numbers = boxes.numbers + index * boxes.stride;
    return {point_from(numbers), point_from(numbers + 3)};
}

inline mc::Sphere<Real> object_at(const StridedObjects<mc::Sphere<Real>>& spheres, std::size_t index) {
    const Real* numbers = spheres.numbers + index * spheres.stride;
    return {point_from(numbers), numbers[3]};
}

template <std::size_t Size, class Object, class Use>
void with_arrays(const StridedObjects<Object>& objects, std::size_t first, Use use) {
    std::array<std::array<Real, Size>, numbers_in<Object>> columns;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        for (std::size_t i = 0; i < Size; ++i)
            columns[column][i] = objects.numbers[(first + i) * objects.stride + column];
    }
    if constexpr (std::is_same_v<Object, mc::Box<Real>>)
        use(mc::BoxArrays<Real>{mc::detail::axes_at(columns.data()), mc::detail::axes_at(&columns[3])}, std::size_t{0});
    else
        use(mc::SphereArrays<Real>{mc::detail::axes_at(columns.data()), columns[3].data()}, std::size_t{0});
}

} // namespace
