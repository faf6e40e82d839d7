#pragma once

#include "../../../camera/batch_cull.hpp"

#include <iterator>

// The ways in which a caller may hold the objects to cull.
namespace MIRRORCAM_NAMESPACE::detail {

template <class Objects, class = void>
inline constexpr bool is_range = false;
template <class Objects>
inline constexpr bool is_range<Objects, std::void_t<decltype(std::size(std::declval<const Objects&>()))>> = true;

/// One of batch_cull's layouts, from that or from a contiguous range.
template <class T, class Objects>
auto layout_of(const Objects& objects) {
    if constexpr (is_range<Objects>) {
        return layout_of<T>(std::data(objects));
    } else if constexpr (std::is_pointer_v<Objects>) {
        using Object = std::remove_const_t<std::remove_pointer_t<Objects>>;
        static_assert(std::is_same_v<Object, Box<T>> || std::is_same_v<Object, Sphere<T>>,
                      "the objects must be Boxes or Spheres, with the planner's scalar");
        return static_cast<const Object*>(objects);
    } else {
        return objects;
    }
}

/// Separate arrays have no size of their own, and go by their masks.
template <class Objects>
std::size_t count_of(const Objects& objects, std::size_t mask_count) {
    if constexpr (is_range<Objects>)
        return std::size(objects);
    else
        return mask_count;
}

template <class Object>
const Object& object_at(const Object* objects, std::size_t index) {
    return objects[index];
}
template <class T>
Box<T> object_at(const BoxArrays<T>& boxes, std::size_t index) {
    return {point_at(boxes.low, index), point_at(boxes.high, index)};
}
template <class T>
Sphere<T> object_at(const SphereArrays<T>& spheres, std::size_t index) {
    return {point_at(spheres.center, index), spheres.radius[index]};
}

} // namespace MIRRORCAM_NAMESPACE::detail
