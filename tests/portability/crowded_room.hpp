#pragma once

#include <mirrorcam/mirrorcam.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <vector>

namespace mc = mirrorcam;

/// A frame that takes the planner down its longest paths: a scaled camera, nested passes, a kept window, convex glass,
/// more coplanar tiles than a pass can hold, more holes than glass has room for, a mesh, and too few pixels.
template <class T, std::size_t Eyes>
struct CrowdedRoom {
    std::array<mc::Camera<T>, Eyes> eyes;
    std::vector<mc::SceneMirror<T>> mirrors;
    mc::OccluderMesh<T> mesh{{{-1, -1, -1}, {0, -1, -1}, {-1, 0, -1}}, {0, 1, 2}};
    std::vector<mc::Occluder<T>> occluders{mc::Occluder<T>::from_mesh(mc::Mat4<T>(1), mesh)};
    std::vector<mc::Box<T>> boxes{200, {{0, 0, 0}, {1, 1, 1}}};
    mc::Budget budget{mc::max_plan_passes, 4, {1024, 1024}, 200000};

    CrowdedRoom() {
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            const mc::Mat4<T> place = glm::translate(mc::Mat4<T>(1), {static_cast<T>(eye) / 16, 0, 0});
            eyes[eye] = {glm::scale(place, mc::Vec3<T>(2)), *mc::perspective(T(1.5), 1, T(0.1), 100), {1000, 1000}};
        }
        for (int tile = 0; tile < 1600; ++tile) {
            const mc::Vec3<T> center(mc::Vec2<T>(glm::ivec2(tile % 40, tile / 40) - 20) / T(16), -2);
            mirrors.push_back({mc::Mirror<T>::rectangle(mc::Mat4<T>(1), mc::Vec2<T>(T(0.0625)), center)});
            if (tile % 11 != 0) continue;
            const mc::Vec3<T> speck = center * T(0.5);
            occluders.push_back(
                mc::Occluder<T>::from_corners(speck, speck + mc::Vec3<T>(0.01, 0, 0), speck + mc::Vec3<T>(0, 0.01, 0)));
        }
        mirrors.push_back({mc::Mirror<T>::from_corners({4, -4, 2}, {-4, -4, 2}, {4, 4, 2})});
        mirrors.push_back({mc::Mirror<T>::from_corners({-2, -2, 2}, {-2, -2, -3}, {-2, 2, 2}), {mc::Fit::window}});
        mirrors.back().redraw_interval = 2;
        mirrors.push_back({mc::Mirror<T>::from_corners({2, -2, -3}, {2, -2, 2}, {2, 2, -3}).convex(40)});
        budget.latch_margin = 2;
    }
};
