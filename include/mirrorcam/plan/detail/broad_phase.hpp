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
        if (main_pass) return planes_around(observer, edges_of(seen_outline(observer), seen_padding(observer)));
        return planes_around(observer, observer.aperture->edges);
    });

    constexpr std::size_t block = short_cull_block;
    std::array<Sphere<T>, block> spheres;
    for (std::size_t run = 0; lead && run * run_length < scene.count; ++run) {
        if (run < fronts.size()) {
            const auto& [least, greatest] = fronts[run];
            if (glm::dot(greater(least * *lead, greatest * *lead), Vec4<T>(1)) < -slack) continue;
        }
        // Each mirror is listed and then perhaps overwritten, which spares a branch that no processor can predict.
        std::array<std::uint32_t, run_length> facing;
        std::size_t count = 0;
        const auto first = static_cast<std::uint32_t>(run * run_length);
        for (std::uint32_t i = 0; i < lesser(run_length, scene.count - first); ++i) {
            facing[count] = first + i;
            count += glm::dot(scene.front(first + i), *lead) >= -slack ? 1U : 0U;
        }
        for (std::size_t start = 0; start < count; start += block) {
            const std::size_t length = lesser(block, count - start);
            for (std::size_t i = 0; i < length; ++i) {
                const auto& glass = scene.glass(facing[start + i]);
                spheres[i] = glass ? glass->bounds : Sphere<T>{};
            }
            std::array<std::array<std::uint8_t, block>, Eyes> inside{};
            for (std::size_t eye = 0; eye < Eyes; ++eye) {
                if (observers[eye])
                    cull_block<block>(volumes[eye], std::as_const(spheres).data(), 0, inside[eye].data());
            }
            for (std::size_t i = 0; i < length; ++i) {
                std::uint32_t eye_mask = 0;
                for (std::size_t eye = 0; eye < Eyes; ++eye) eye_mask |= std::uint32_t{inside[eye][i]} << eye;
                if (main_pass || eye_mask != 0) visit(facing[start + i], eye_mask);
            }
        }
    }
}

} // namespace MIRRORCAM_NAMESPACE::detail
