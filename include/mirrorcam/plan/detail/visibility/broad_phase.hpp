#pragma once

#include "../../../mirror/detail/footprint.hpp"
#include "../scene.hpp"

// Rules out most mirrors cheaply: by their planes, and then by their bounding spheres.
namespace MIRRORCAM_NAMESPACE::detail {

/// The beam of each eye of a pass. An eye that does not see the pass has the reason instead.
template <class T, std::size_t Eyes>
using Beams = std::array<Result<Beam<T>>, Eyes>;

/// The world-space planes round all the glass that can have a footprint in the beam.
template <class T>
MIRRORCAM_FLATTEN PlaneList<T> planes_of(const Beam<T>& beam) {
    const PassCamera<T>& camera = *beam.camera;
    PlaneList<T> planes;
    add_start_plane(planes, camera, eye_plane(camera));
    add_side_and_far_planes(
        planes, camera, camera.is_behind_glass ? beam.sides : edges_of(outline_of(beam.drawn), seen_padding(camera)));
    return planes;
}

/// The mirrors of a long range are tested this many at a time.
inline constexpr std::size_t run_length = 256;

/// For each of the first 64 full runs of mirrors, the least and the greatest coefficients of their front planes. One
/// test then rejects a run that all faces away, such as a wall of tiles.
template <class T>
using RunFronts = ScratchList<std::array<Vec4<T>, 2>, 64>;

template <class T>
Vec4<T> front_of(const Mirror<T>& mirror) {
    return glass_of(mirror) ? glass_of(mirror)->front : Vec4<T>(0);
}

template <class T>
void bound_fronts(const Scene<T>& scene, RunFronts<T>& fronts) {
    fronts.clear();
    for (std::size_t first = 0; first + run_length <= scene.mirror_count && fronts.size() < fronts.capacity;
         first += run_length) {
        std::array range{front_of(scene.mirrors[first]), front_of(scene.mirrors[first])};
        for (std::size_t i = first; i < first + run_length; ++i)
            range = {lesser(range[0], front_of(scene.mirrors[i])), greater(range[1], front_of(scene.mirrors[i]))};
        fronts.push_back(range);
    }
}

/// Lists the mirrors of a run that have `eye` in front of them, or less than `slack` behind.
template <class T>
MIRRORCAM_FLATTEN ScratchList<std::uint32_t, run_length>
facing_in_run(const Scene<T>& scene, const RunFronts<T>& fronts, std::size_t run, const Vec4<T> eye, T slack) {
    ScratchList<std::uint32_t, run_length> facing;
    if (run < fronts.size() && glm::dot(greater(fronts[run][0] * eye, fronts[run][1] * eye), Vec4<T>(1)) < -slack)
        return facing;
    // Each mirror is listed and then perhaps overwritten, which spares a branch that no processor can predict.
    std::size_t count = 0;
    for (std::size_t i = run * run_length, end = lesser(i + run_length, scene.mirror_count); i < end; ++i) {
        facing.begin()[count] = static_cast<std::uint32_t>(i);
        count += glm::dot(front_of(scene.mirrors[i]), eye) >= -slack ? 1U : 0U;
    }
    facing.resize(count);
    return facing;
}

/// The volume of each eye, with its planes in groups of four that are tested at once. Four sides come first, since they
/// reject the most.
template <class T, std::size_t Eyes>
class EyeVolumes {
public:
    void add(const PlaneList<T>& planes) {
        Groups& groups = volumes_.emplace_back();
        const Vec4<T> start = planes.empty() ? Vec4<T>(0) : coefficients(planes[0]);
        for (std::size_t first = 0; first == 0 || first < planes.size(); first += 4) {
            const auto plane = [&](std::size_t i) {
                return first + i < planes.size() ? coefficients(planes[first + i]) : start;
            };
            groups.push_back(glm::transpose(Mat4<T>(plane(1), plane(2), plane(3), plane(4))));
        }
        // Eyes that do not see the pass repeat one that does.
        std::fill(sides_.data() + volumes_.size() - 1, sides_.data() + Eyes, groups[0]);
    }

    [[nodiscard]] bool empty() const { return volumes_.empty(); }

    [[nodiscard]] bool touch(const Sphere<T> sphere) const {
        const auto least_distance = [&sphere](const Mat4<T>& group) {
            return least_lane<T>(lanes(times_point(group, sphere.center)));
        };
        T deepest = least_distance(sides_[0]);
        for (std::size_t eye = 1; eye < Eyes; ++eye) deepest = greater(deepest, least_distance(sides_[eye]));
        if (deepest < -sphere.radius) return false;
        for (const Groups& groups : volumes_) {
            T least = 0;
            for (const Mat4<T>& group : groups) least = lesser(least, least_distance(group));
            if (least >= -sphere.radius) return true;
        }
        return false;
    }

private:
    using Groups = ScratchList<Mat4<T>, PlaneList<T>::capacity / 4>;

    std::array<Mat4<T>, Eyes> sides_; ///< Each eye's first group.
    ScratchList<Groups, Eyes> volumes_;
};

/// Calls `visit(mirror, true)`, in order, for each mirror that any of the beams may see. The main pass has to say why
/// each mirror is hidden, so it also calls `visit(mirror, false)` for the rest.
template <class T, std::size_t Eyes, class Visit>
void broad_phase(const Scene<T>& scene, const Beams<T, Eyes>& beams, const RunFronts<T>& fronts, Visit visit) {
    const bool is_main_pass = beams[0] && !beams[0]->camera->is_behind_glass;
    EyeVolumes<T, Eyes> volumes;
    // The first eye stands for them all, with a slack that covers the distance to the others and the rounding.
    Vec4<T> first_eye(0);
    T slack = 0;
    for (const Result<Beam<T>>& beam : beams) {
        if (!beam) continue;
        const PassCamera<T>& camera = *beam->camera;
        const T w = camera.inverse.eye.w;
        const Vec4<T> eye(camera.position() * w + camera.eye_offset(), w);
        if (volumes.empty()) first_eye = eye;
        const T error = rounding<T> * (sum_of_magnitudes(eye) + 2 * sum_of_magnitudes(camera.eye_offset()));
        const bool is_comparable = w == first_eye.w && !is_main_pass;
        slack = greater(slack, is_comparable ? sum_of_magnitudes(eye - first_eye) + error : unlimited<T>);
        volumes.add(planes_of(*beam));
    }

    for (std::size_t run = 0; !volumes.empty() && run * run_length < scene.mirror_count; ++run) {
        for (const std::uint32_t mirror : facing_in_run(scene, fronts, run, first_eye, slack)) {
            const Result<Glass<T>>& glass = scene.glass(mirror);
            const bool touches = glass && volumes.touch(glass->bounds);
            if (is_main_pass || touches) visit(mirror, touches);
        }
    }
}

} // namespace MIRRORCAM_NAMESPACE::detail
