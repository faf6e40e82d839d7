#pragma once

#include <mirrorcam/mirrorcam.hpp>

#include <cmath>

namespace mc = mirrorcam;

/// Prints the place and fails the program unless the condition holds.
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), __FILE__, __LINE__)
void expect(bool holds, const char* file, int line);

void use_results();
template <class T>
void use_toolkit();
template <class T>
void use_mirrors();
template <class T>
void use_plans();

template <class T>
bool about(T actual, double expected) {
    return std::abs(static_cast<double>(actual) - expected) <= 1e-4 * std::abs(expected) + 1e-5;
}

template <class T>
bool about(const mc::Vec2<T>& actual, double x, double y) {
    return about(actual.x, x) && about(actual.y, y);
}

template <class Vector>
bool about(const Vector& actual, double x, double y, double z) {
    return about(actual.x, x) && about(actual.y, y) && about(actual.z, z);
}

inline bool same(const mc::PixelRect& a, const mc::PixelRect& b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

/// On the Z axis. A camera looks along -Z, and a mirror faces +Z.
template <class T>
mc::Mat4<T> at_z(T z) {
    mc::Mat4<T> world(1);
    world[3].z = z;
    return world;
}

/// 90° and square, from 1 to 101.
template <class T>
mc::Mat4<T> square_projection() {
    return *mc::perspective_from_extents(mc::Extents<T>{-1, 1, -1, 1}, 1, 101);
}

/// It sees wall() from pixel 255.5 to 766.5, which rounds out to 512 pixels.
template <class T>
mc::Camera<T> viewer() {
    return {at_z<T>(2), square_projection<T>(), {1022, 1022}};
}

template <class T>
mc::Mirror<T> wall() {
    return mc::Mirror<T>::rectangle(mc::Mat4<T>(1), {2, 2});
}

/// Behind the viewer, at z = 4, facing the wall.
template <class T>
mc::Mirror<T> back_wall() {
    return mc::Mirror<T>::from_corners({1, -1, 4}, {-1, -1, 4}, {1, 1, 4});
}
