#pragma once

#include "../../camera/batch_cull.hpp"
#include "gather.hpp"

namespace mirrorcam::detail {

enum class Visiting : unsigned char { all, those_kept };

/// Rules out most mirrors by their bounding spheres and their planes, a block at a time. The loops over a block are
/// shaped for vectorising, as batch_cull's are.
template <class T, std::size_t Eyes>
class BroadPhase {
public:
    /// Call this when the mirrors may have changed.
    void forget() { loaded_ = 0; }

    /// Calls `visit(mirror, eye_mask)` in order. The mask has a bit for each eye that may see the mirror.
    template <class Entry, class Visit>
    void for_each(const MirrorRange<T, Entry>& mirrors, const Observers<T, Eyes>& observers, Visiting which,
                  Visit visit) {
        const auto volumes = for_eyes<Eyes>([&](std::size_t eye) {
            if (!observers[eye]) return CullVolume<T>();
            const Observer<T>& observer = *observers[eye];
            return volume_between(observer, observer.aperture ? observer.aperture->edges : seen_edges(observer));
        });
        for (std::uint32_t first = 0; first < mirrors.count; first += loaded_) {
            // A range that fits in the columns is loaded once for all the passes of a frame.
            if (loaded_ != mirrors.count) load(mirrors, first);
            for (std::uint32_t start = 0; start < loaded_; start += block) {
                std::array<std::uint32_t, block> eye_masks{};
                for (std::size_t eye = 0; eye < Eyes; ++eye) {
                    if (observers[eye]) mark(*observers[eye], volumes[eye], 1U << eye, start, eye_masks);
                }
                // Listing them first spares a branch that no processor can predict.
                std::array<std::uint32_t, block> listed;
                std::size_t length = 0;
                for (std::uint32_t i = 0; i < lesser(block, loaded_ - start); ++i) {
                    listed[length] = i;
                    length += which == Visiting::all || eye_masks[i] != 0 ? 1U : 0U;
                }
                for (std::size_t i = 0; i < length; ++i) visit(first + start + listed[i], eye_masks[listed[i]]);
            }
        }
    }

private:
    static constexpr std::uint32_t block = short_cull_block;
    static constexpr std::uint32_t capacity = 8 * block;
    using Columns = std::array<std::array<T, capacity>, 4>;

    template <class Entry>
    void load(const MirrorRange<T, Entry>& mirrors, std::uint32_t first) {
        loaded_ = lesser(capacity, mirrors.count - first);
        for (std::uint32_t i = 0; i < loaded_; ++i) {
            const auto& glass = mirrors.glass(first + i);
            set(spheres_, i, glass ? Vec4<T>(glass->bounds.center, glass->bounds.radius) : Vec4<T>(0));
            set(fronts_, i, glass ? front_of(*glass) : Vec4<T>(0));
        }
    }

    static void set(Columns& columns, std::size_t index, const Vec4<T>& values) {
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

    /// Sets `eye_bit` for the mirrors of the block at `start` that touch the volume and face the observer.
    void mark(const Observer<T>& observer, const CullVolume<T>& volume, std::uint32_t eye_bit, std::size_t start,
              std::array<std::uint32_t, block>& eye_masks) const {
        std::array<std::uint8_t, block> inside;
        cull_block<block>(volume, SphereArrays<T>{axes_at(spheres_.data()), spheres_[3].data()}, start, inside.data());

        const T w = observer.inverse.eye.w;
        const Vec3<T> position = observer.frame.position * w;
        const Vec3<T> eye = position + observer.eye_offset;
        const T slack = rounding<T> * (sum_of_magnitudes(position) + sum_of_magnitudes(observer.eye_offset));
        std::array<std::uint32_t, block> bits;
        for (std::size_t i = 0; i < block; ++i) {
            const std::size_t at = start + i;
            const T height =
                fronts_[0][at] * eye.x + fronts_[1][at] * eye.y + fronts_[2][at] * eye.z + fronts_[3][at] * w;
            bits[i] = (height < -slack ? 0 : eye_bit) & (inside[i] == 0 ? 0 : eye_bit);
        }
        for (std::size_t i = 0; i < block; ++i) eye_masks[i] |= bits[i];
    }

    Columns spheres_{};
    Columns fronts_{};
    std::uint32_t loaded_ = 0;
};

} // namespace mirrorcam::detail
