#pragma once

#include "../latch/latch.hpp"
#include "eye_depths.hpp"
#include "volume_masks.hpp"

// The recipe of a cull: the passes' volumes first, and then the depths that the walls leave in each.
namespace MIRRORCAM_NAMESPACE::detail {

/// What culling reads of a planner. Its cameras are the planned ones, whose margin holds every pose that may be
/// latched.
template <class T, std::size_t Eyes>
struct PlannedFrame {
    const PassTree<T, Eyes>& tree;
    const Latch<T, Eyes>& latch;
    const Budget& budget;
    bool has_apertures; ///< Whether the plan was given occluders.
};

/// How far from one eye's camera the light's path reaches the max_distance of a pass, or of one that it is seen in.
template <class T, std::size_t Eyes>
T range_of(const PlannedFrame<T, Eyes>& frame, std::size_t index, std::size_t eye) {
    ScratchList<std::size_t, max_plan_passes> chain;
    for (PassIndex pass = index; pass; pass = frame.tree.passes[*pass].parent) chain.push_back(*pass);
    T range = huge<T>;
    for (const PassCamera<T>* source = &*frame.tree.eyes[eye]; !chain.empty(); chain.pop_back()) {
        const std::size_t pass = chain[chain.size() - 1];
        const PassCamera<T>& camera = *frame.tree.cameras[pass][eye];
        const Glass<T>& glass = frame.latch.glass(pass, eye);
        // The far plane of parallel rays already ends them by their length.
        if (const float own = frame.tree.crops[pass].options.max_distance;
            own < huge<float> && is_perspective(source->inverse))
            range = lesser(range, static_cast<T>(own));
        if (range < huge<T> && glass.optics == Optics::convex) {
            // The pass's eye is nearer to the glass than the real one.
            const T shortcut = glm::distance(source->position(), glass.bounds.center) -
                               glm::distance(camera.position(), glass.bounds.center);
            range -= greater(T(0), shortcut - 2 * glass.bounds.radius);
        } else if (range < huge<T> && glass.optics == Optics::portal) {
            // Gershgorin's bound on how much the portal stretches a length.
            const Mat3<T> gram = glm::transpose(glass.to_exit) * glass.to_exit;
            range *= std::sqrt(
                greater(sum_of_magnitudes(gram[0]), greater(sum_of_magnitudes(gram[1]), sum_of_magnitudes(gram[2]))));
        }
        source = &camera;
    }
    return range;
}

template <class T, std::size_t Eyes>
Aperture<T> aperture_of(const PlannedFrame<T, Eyes>& frame, std::size_t index, std::size_t eye) {
    if (frame.has_apertures) return frame.tree.visibility.occlusion[eye].apertures()[index];
    Footprint<T> footprint = *frame.tree.passes[index].footprints[eye];
    footprint.glass = &frame.latch.glass(index, eye);
    return {glass_behind(*frame.tree.cameras[index][eye], footprint)};
}

/// All that it takes to cull objects for one pass. It refers to nothing.
template <class T, std::size_t Eyes>
struct PassCuller {
    std::uint32_t bit;
    TraceWork work;
    PlaneList<T> planes;
    ScratchList<EyeDepths<T>, Eyes> eyes; ///< Empty if the volume is all that there is to test.

    /// `index` is the pass's place in the tree, and `place` its place in the plan. `steps` are for each trace of the
    /// walls.
    void prepare(const PlannedFrame<T, Eyes>& frame, std::size_t index, std::size_t place, const OccluderSpan<T>& walls,
                 std::ptrdiff_t steps);

    MIRRORCAM_NOINLINE void find_planes(const EyeCameras<T, Eyes>& cameras) {
        SeeingEyes<T, Eyes> seeing;
        for (const Result<PassCamera<T>>& camera : cameras) {
            if (camera) seeing.push_back(&*camera);
        }
        planes = view_volume(seeing).planes();
        if (planes.empty()) planes.push_back({Vec3<T>(0), huge<T>});
    }

    /// Takes the bit from the masks of the objects that no eye sees.
    template <class Objects>
    MIRRORCAM_FLATTEN void unmark_hidden(const Objects& objects, std::size_t count, std::uint32_t* masks) const {
        const std::uint32_t own = bit;
        for (std::size_t first = 0; first < count && !eyes.empty(); first += long_cull_block) {
            // A list first, since a branch on each mask would be mispredicted.
            std::array<std::uint8_t, long_cull_block> marked;
            std::size_t marked_count = 0;
            const std::size_t size = lesser(long_cull_block, count - first);
            MIRRORCAM_UNROLL
            for (std::size_t i = 0; i < size; ++i) {
                marked[marked_count] = static_cast<std::uint8_t>(i);
                marked_count += (masks[first + i] & own) != 0 ? 1U : 0U;
            }
            for (std::size_t i = 0; i < marked_count; ++i) {
                bool is_seen = false;
                for (const EyeDepths<T>& eye : eyes)
                    is_seen = is_seen || eye.may_show(object_at(objects, first + marked[i]));
                if (!is_seen) masks[first + marked[i]] &= ~own;
            }
        }
    }
};

// This is defined outside the struct, since `extern template` does not hold back inline functions.
template <class T, std::size_t Eyes>
void PassCuller<T, Eyes>::prepare(const PlannedFrame<T, Eyes>& frame, std::size_t index, std::size_t place,
                                  const OccluderSpan<T>& walls, std::ptrdiff_t steps) {
    bit = 1U << place;
    work = {greater(steps, TraceWork::least_steps)};
    find_planes(frame.tree.cameras[index]);
    eyes.clear();
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        const Result<PassCamera<T>>& camera = frame.tree.cameras[index][eye];
        if (!camera) continue;
        EyeDepths<T>& depths = eyes.emplace_back();
        depths.start(*camera, range_of(frame, index, eye));
        if (walls.count > 0)
            depths.add_walls(walls, *camera, aperture_of(frame, index, eye), latch_slack(*camera, frame.budget), work);
        if (depths.hides_nothing()) return eyes.clear();
    }
}

#ifdef MIRRORCAM_SEPARATE_COMPILATION
extern template struct PassCuller<float, 1>;
extern template struct PassCuller<float, 2>;
extern template struct PassCuller<double, 1>;
extern template struct PassCuller<double, 2>;
#endif

/// Adds each pass's bit to the masks of the objects that it may show. Each block of objects is read once for them all.
template <class T, std::size_t Eyes, std::size_t Capacity, class Objects>
MIRRORCAM_NOINLINE void mark_shown(const ScratchList<PassCuller<T, Eyes>, Capacity>& passes, const Objects& objects,
                                   std::size_t count, std::uint32_t* masks) {
    if (passes.empty()) return;
    std::array<LeadingPlanes, Capacity> leading{};
    if (count >= short_cull_block) {
        std::array<std::decay_t<decltype(object_at(objects, 0))>, short_cull_block> sample;
        for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = object_at(objects, count / sample.size() * i);
        with_arrays<short_cull_block>(std::as_const(sample).data(), 0, [&](const auto& arrays, std::size_t /*index*/) {
            for (std::size_t pass = 0; pass < passes.size(); ++pass)
                leading[pass] = best_planes(passes[pass].planes, arrays);
        });
    }
    for_each_block(count, [&](auto size, std::size_t first) {
        constexpr std::size_t length = decltype(size)::value;
        with_arrays<length>(objects, first, [&](const auto& arrays, std::size_t index) {
            for (std::size_t pass = 0; pass < passes.size(); ++pass)
                mark_block<length>(passes[pass].planes, leading[pass], arrays, index, passes[pass].bit, masks + first);
        });
    });
    for (const PassCuller<T, Eyes>& pass : passes) pass.unmark_hidden(objects, count, masks);
}

} // namespace MIRRORCAM_NAMESPACE::detail
