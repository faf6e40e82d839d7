#pragma once

#include "../../camera/batch_cull.hpp"
#include "gather.hpp"

namespace MIRRORCAM_NAMESPACE::detail {

/// The mirrors of a long range are tested this many at a time.
inline constexpr std::uint32_t run_length = 256;

/// For each of the first whole runs, the least and the greatest numbers of its mirrors' front planes. They show at once
/// that a wall of tiles faces away.
template <class T>
using RunFronts = ScratchList<std::array<Vec4<T>, 2>, 64>;

template <class T, std::size_t Eyes, class Entry>
void bound_fronts(const Scene<T, Eyes, Entry>& scene, RunFronts<T>& fronts) {
    fronts.clear();
    for (std::uint32_t first = 0; scene.count - first >= run_length && fronts.size() < fronts.capacity;
         first += run_length) {
        std::array range{scene.front(first), scene.front(first)};
        for (std::uint32_t mirror = first; mirror < first + run_length; ++mirror)
            range = {lesser(range[0], scene.front(mirror)), greater(range[1], scene.front(mirror))};
        fronts.push_back(range);
    }
}

/// Lists the mirrors of a run that have `eye` in front of them, or less than `slack` behind.
template <class T, std::size_t Eyes, class Entry>
ScratchList<std::uint32_t, run_length> facing_in_run(const Scene<T, Eyes, Entry>& scene, const RunFronts<T>& fronts,
                                                     std::uint32_t run, const Vec4<T>& eye, T slack) {
    ScratchList<std::uint32_t, run_length> facing;
    if (run < fronts.size() && glm::dot(greater(fronts[run][0] * eye, fronts[run][1] * eye), Vec4<T>(1)) < -slack)
        return facing;
    // Each mirror is listed and then perhaps overwritten, which spares a branch that no processor can predict.
    std::size_t count = 0;
    for (std::uint32_t i = run * run_length, end = i + lesser(run_length, scene.count - i); i < end; ++i) {
        facing.begin()[count] = i;
        count += glm::dot(scene.front(i), eye) >= -slack ? 1U : 0U;
    }
    facing.resize(count);
    return facing;
}

/// For each of the first `count` mirrors, at most a block of them, a bit for each volume that its sphere touches.
template <class T, std::size_t Eyes, class Entry>
auto eye_masks_of(const Scene<T, Eyes, Entry>& scene, const Observers<T, Eyes>& observers,
                  const std::array<Planes<T>, Eyes>& volumes, const std::uint32_t* mirrors, std::size_t count) {
    std::array<Sphere<T>, short_cull_block> spheres;
    for (std::size_t i = 0; i < count; ++i) {
        if (const auto& glass = scene.glass(mirrors[i])) spheres[i] = glass->bounds;
    }
    std::array<std::uint32_t, short_cull_block> masks{};
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        std::array<std::uint8_t, short_cull_block> kept{};
        if (observers[eye]) cull_block<short_cull_block>(volumes[eye], std::as_const(spheres).data(), 0, kept.data());
        for (std::size_t i = 0; i < masks.size(); ++i) masks[i] |= std::uint32_t{kept[i]} << eye;
    }
    return masks;
}

/// Rules out most mirrors cheaply, by their planes and then by their bounding spheres. Calls `visit(mirror, eye_mask)`
/// for the rest, in order, with a bit for each eye that may see the mirror. The main pass has to say why each mirror is
/// hidden, so it visits them all.
template <class T, std::size_t Eyes, class Entry, class Visit>
void for_each_in_sight(const Scene<T, Eyes, Entry>& scene, const Observers<T, Eyes>& observers,
                       const RunFronts<T>& fronts, Visit visit) {
    // The first eye stands for them all, with a slack that covers the distance to the others and the rounding.
    std::optional<Vec4<T>> lead;
    T slack = 0;
    const bool main_pass = observers[0] && !observers[0]->aperture;
    const auto volumes = for_eyes<Eyes>([&](std::size_t eye) {
        if (!observers[eye]) return Planes<T>();
        const Observer<T>& observer = *observers[eye];
        const T w = observer.inverse.eye.w;
        const Vec4<T> point(observer.frame.position * w + observer.eye_offset, w);
        if (!lead) lead = point;
        const T error = rounding<T> * (sum_of_magnitudes(point) + 2 * sum_of_magnitudes(observer.eye_offset));
        slack = greater(slack, w == lead->w && !main_pass ? sum_of_magnitudes(point - *lead) + error : unlimited<T>);
        return planes_in_sight(observer);
    });

    for (std::uint32_t run = 0; lead && std::uint64_t{run} * run_length < scene.count; ++run) {
        const auto facing = facing_in_run(scene, fronts, run, *lead, slack);
        for (std::size_t start = 0; start < facing.size(); start += short_cull_block) {
            const std::size_t count = lesser(short_cull_block, facing.size() - start);
            const auto eye_masks = eye_masks_of(scene, observers, volumes, &facing[start], count);
            for (std::size_t i = 0; i < count; ++i) {
                if (main_pass || eye_masks[i] != 0) visit(facing[start + i], eye_masks[i]);
            }
        }
    }
}

} // namespace MIRRORCAM_NAMESPACE::detail
