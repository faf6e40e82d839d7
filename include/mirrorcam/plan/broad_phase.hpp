#pragma once

#include "../camera/batch_cull.hpp"
#include "scene.hpp"

namespace mirrorcam::detail {

/// Holds every mirror that the viewer can see.
template <class T>
CullVolume<T> volume_of(const Viewer<T>& viewer) {
    const RigidCamera<T>& camera = viewer.source.camera;
    typename CullVolume<T>::Planes planes;
    const auto add_edge = [&](const Line<T>& edge) {
        add_plane(planes, camera.frame, plane_behind(camera.projection, edge));
    };
    if (viewer.portal) {
        planes.push_back(viewer.portal->clip_plane);
        for (const Line<T>& edge : viewer.portal->edges) add_edge(edge);
    } else {
        for (const Line<T>& side : sides_of(viewer.source.drawn)) add_edge(side);
    }
    add_plane(planes, camera.frame, viewer.source.far_plane);
    return CullVolume<T>(planes);
}

enum class Visiting : unsigned char { all, those_kept };

/// Rules out most mirrors by their bounding spheres and their planes, a block at a time. The loops over a block are
/// shaped for vectorising, as batch_cull's are.
template <class T, std::size_t Eyes>
class BroadPhase {
public:
    /// Calls `visit(mirror, eye_mask)` in order. The mask has a bit for each eye that may see the mirror.
    template <class Entry, class Visit>
    void for_each(const Scene<T, Entry>& scene, const Viewers<T, Eyes>& viewers, Visiting which, Visit visit) {
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            if (viewers[eye]) volumes_[eye] = volume_of(*viewers[eye]);
        }
        for (std::uint32_t first = 0; first < scene.count; first += count_) {
            gather(scene, first);
            std::array<std::uint32_t, block> eye_masks{};
            for (std::size_t eye = 0; eye < Eyes; ++eye) {
                if (viewers[eye]) mark(viewers[eye]->source, eye, eye_masks);
            }
            // Listing them first spares a branch that no processor can predict.
            std::array<std::uint32_t, block> listed;
            std::size_t length = 0;
            for (std::uint32_t i = 0; i < count_; ++i) {
                listed[length] = i;
                length += which == Visiting::all || eye_masks[i] != 0 ? 1U : 0U;
            }
            for (std::size_t i = 0; i < length; ++i) visit(first + listed[i], eye_masks[listed[i]]);
        }
    }

private:
    static constexpr std::uint32_t block = long_cull_block;
    using Column = std::array<T, block>;

    /// A scene of one block is gathered once for all its passes.
    template <class Entry>
    void gather(const Scene<T, Entry>& scene, std::uint32_t first) {
        if (count_ == scene.count) return;
        count_ = lesser(block, scene.count - first);
        for (std::uint32_t i = 0; i < count_; ++i) {
            const auto& glass = scene.glass(first + i);
            set(spheres_, i, glass ? Vec4<T>(glass->bounds.center, glass->bounds.radius) : Vec4<T>(0));
            set(fronts_, i, glass ? front_of(*glass) : Vec4<T>(0));
        }
    }

    static void set(std::array<Column, 4>& columns, std::size_t index, const Vec4<T>& values) {
        columns[0][index] = values.x;
        columns[1][index] = values.y;
        columns[2][index] = values.z;
        columns[3][index] = values.w;
    }

    /// A plane that keeps every eye to which the glass reflects, whatever the rounding.
    static Vec4<T> front_of(const Glass<T>& glass) {
        if (glass.two_sided) return Vec4<T>(0);
        return {glass.normal, rounding<T> * sum_of_magnitudes(glass.origin) - glm::dot(glass.normal, glass.origin)};
    }

    void mark(const Source<T>& source, std::size_t eye_index, std::array<std::uint32_t, block>& eye_masks) const {
        std::array<std::uint8_t, block> inside{};
        // One whole block is quicker than most of one.
        batch_cull(volumes_[eye_index], SphereArrays<T>{axes_at(spheres_.data()), spheres_[3].data()},
                   count_ > block / 2 ? block : count_, inside.data());

        const std::uint32_t eye_bit = 1U << eye_index;
        const T w = source.camera.lens.eye.w;
        const Vec3<T> position = source.camera.frame.position * w;
        const Vec3<T> eye = position + source.eye_offset;
        const T slack = rounding<T> * (sum_of_magnitudes(position) + sum_of_magnitudes(source.eye_offset));
        std::array<std::uint32_t, block> bits;
        for (std::size_t i = 0; i < block; ++i) {
            const T height = fronts_[0][i] * eye.x + fronts_[1][i] * eye.y + fronts_[2][i] * eye.z + fronts_[3][i] * w;
            bits[i] = (height < -slack ? 0 : eye_bit) & (inside[i] == 0 ? 0 : eye_bit);
        }
        for (std::size_t i = 0; i < block; ++i) eye_masks[i] |= bits[i];
    }

    std::array<CullVolume<T>, Eyes> volumes_;
    std::array<Column, 4> spheres_{};
    std::array<Column, 4> fronts_{};
    std::uint32_t count_ = 0;
};

} // namespace mirrorcam::detail
