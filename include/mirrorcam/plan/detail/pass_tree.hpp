#pragma once

#include "pass_crop.hpp"
#include "visibility/visibility.hpp"

// The selected passes, with their crops and their cameras.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T, std::size_t Eyes>
using PassCameras = std::array<EyeCameras<T, Eyes>, max_plan_passes>;

/// Fits each eye's camera behind the glass. `sources` are the cameras of the pass's parent.
template <class T, std::size_t Eyes>
void fit_cameras(const EyeCameras<T, Eyes>& sources, const Footprints<T, Eyes>& footprints,
                 const PassCrop<T, Eyes>& crop, float latch_margin, EyeCameras<T, Eyes>& cameras) {
    const Plane<T>* shared_plane = nullptr;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        refill(cameras[eye], [&](PassCamera<T>& camera) {
            if (!footprints[eye]) return footprints[eye].outcome();
            return fit_camera(*sources[eye], *footprints[eye], crop.eyes[eye], crop.options, camera);
        });
        if (!cameras[eye]) continue;
        PassCamera<T>& camera = *cameras[eye];
        // The other fits have room for a late pose in their footprints.
        if (crop.options.fit == Fit::window && latch_margin > 0) {
            Rect<T> bounds = bounds_of(camera.outline);
            const Polygon<T> wider = grown(camera.outline, texels_in_ndc(camera, static_cast<T>(latch_margin)), bounds);
            camera.outline = {};
            for (const Vec2<T>& vertex : wider) camera.outline.push_back(vertex);
        }
        // Eyes that took their plane from different mirrors differ by rounding, and one cull volume needs one plane.
        if (shared_plane == nullptr) shared_plane = &camera.clip_plane;
        if (glm::dot(shared_plane->normal, camera.clip_plane.normal) > 0) camera.clip_plane = *shared_plane;
    }
}

template <class T, std::size_t Eyes>
struct PassTree {
    EyeCameras<T, Eyes> eyes; ///< The cameras of the main pass.
    Candidates<T, Eyes> passes;
    std::array<PassCrop<T, Eyes>, max_plan_passes> crops;
    PassCameras<T, Eyes> cameras;
    BudgetScale scale; ///< The scale that the crops and the cameras were made at.
    VisibilityMemory<T, Eyes> visibility;

    [[nodiscard]] const EyeCameras<T, Eyes>& cameras_of(PassIndex pass) const { return pass ? cameras[*pass] : eyes; }

    /// The pass must have been fitted.
    Viewer<T, Eyes> look_through(const Scene<T>& scene, PassIndex pass) {
        return viewer_of(scene, passes, pass, cameras_of(pass), visibility);
    }

    /// Crops a pass and fits its cameras. `parent` is the viewer in which its footprints were found.
    void fit(const Scene<T>& scene, const Viewer<T, Eyes>& parent, std::size_t index) {
        const Candidate<T, Eyes>& pass = passes[index];
        const EyeCameras<T, Eyes>& sources = cameras_of(pass.parent);
        const PassCrop<T, Eyes>& crop = crops[index] = crop_pass(scene, passes, pass, sources, scale, scale);
        fit_cameras(sources, pass.footprints, crop, scene.budget.latch_margin, cameras[index]);
        if (scene.glass(pass.leader)->optics == Optics::convex) drop_if_unfit(index);
        for (std::size_t eye = 0; eye < Eyes && scene.occluders.count > 0; ++eye)
            keep_aperture(scene, parent, index, eye);
    }

    /// Fits every pass again, unless the scale is the same. A nested pass's outline depends on its parent's texels.
    void rescale(const Scene<T>& scene, const BudgetScale& new_scale) {
        if (new_scale == scale) return;
        scale = new_scale;
        for (std::size_t index = 0; index < passes.size(); ++index) {
            const Viewer<T, Eyes> parent = look_through(scene, passes[index].parent);
            if (parent.index) update_footprints(scene, parent, passes[index]);
            fit(scene, parent, index);
        }
    }

private:
    /// Convex glass that was measured as it is seen may yet be too wide as it is drawn, as a whole window is.
    MIRRORCAM_NOINLINE void drop_if_unfit(std::size_t index) {
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            if (!passes[index].footprints[eye] || cameras[index][eye]) continue;
            passes[index].footprints.fill(Outcome::field_too_wide);
            cameras[index].fill(Outcome::field_too_wide);
            crops[index].tile = {};
        }
    }

    /// Keeps what the walls leave of a fitted pass's glass, for when the pass is looked through.
    MIRRORCAM_NOINLINE void keep_aperture(const Scene<T>& scene, const Viewer<T, Eyes>& parent, std::size_t index,
                                          std::size_t eye) {
        const Candidate<T, Eyes>& pass = passes[index];
        const PassCrop<T, Eyes>& crop = crops[index];
        Occlusion<T>& occlusion = visibility.occlusion[eye];
        Apertures<T>& apertures = occlusion.apertures();
        if (!cameras[index][eye]) return apertures.start(index, {});
        const PassCamera<T>& source = *parent.beams[eye]->camera;
        const PassCamera<T>& camera = *cameras[index][eye];
        const Footprint<T>& joint = *pass.footprints[eye];
        apertures.start(index, glass_behind(camera, joint));

        // A picture that is kept, or a window that is drawn whole, may later show what is hidden now.
        const bool is_whole = crop.tile.lifetime != TileLifetime::frame ||
                              (crop.options.fit == Fit::window && crop.eyes[eye].whole_window);
        const std::size_t count = pass.mirrors.size();
        if (is_whole || (count == 1 && joint.hidden_area == 0)) return;
        const auto map = pass_from_source(source, joint, crop.eyes[eye], crop.options.fit, camera);
        if (!map) return;
        const auto add_pieces = [&] {
            if (apertures.add(index, occlusion.pieces(), latch_slack(source, scene.budget), *map)) return true;
            apertures.open_wide(index);
            occlusion.count_overflow();
            return false;
        };
        Result<Footprint<T>> part = joint;
        if (count > most_mirrors_apart) {
            const LateEye<T> late{latch_slack(source, scene.budget), {joint.outline, joint.bounds}};
            const LateEye<T>* if_late = scene.budget.latch_margin > 0 ? &late : nullptr;
            if (occlusion.hide(scene.occluders, *parent.beams[eye], *part, if_late) == Outcome::ok) add_pieces();
            return;
        }
        for (const std::uint32_t mirror : pass.mirrors) {
            find_visible(scene, parent, eye, mirror, part);
            if (part && !add_pieces()) return;
        }
    }

    /// A pass of more mirrors than this sees through the gaps between them too.
    static constexpr std::size_t most_mirrors_apart = 16;
};

} // namespace MIRRORCAM_NAMESPACE::detail
