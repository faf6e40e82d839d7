#pragma once

#include "hull.hpp"
#include "scene.hpp"

namespace mirrorcam::detail {

/// What one eye sees of all the mirrors of a pass.
template <class T>
struct JointSighting {
    const Glass<T>* glass = nullptr; ///< The first that it sees, which stands for their plane.
    Outcome hidden = Outcome::out_of_view;
    Sighting<T> sighting;
    Crop<T> crop;
};

template <class T, class Entry, class Mirrors>
void sight_together(const Result<Viewer<T>>& viewer, const Scene<T, Entry>& scene, const Mirrors& mirrors,
                    const ViewOptions& options, JointSighting<T>& joint) {
    for (const std::uint32_t mirror : mirrors) {
        const Glass<T>& glass = *scene.glass(mirror);
        if (joint.glass == nullptr) {
            joint.hidden = sight(viewer, glass, options, joint.sighting);
            if (joint.hidden == Outcome::ok) joint.glass = &glass;
        } else if (Sighting<T> next; sight(viewer, glass, options, next) == Outcome::ok) {
            joint.sighting.outline = hull_of(joint.sighting.outline, next.outline);
            joint.sighting.bounds = united(joint.sighting.bounds, next.bounds);
        }
    }
}

/// Eyes that took their plane from different mirrors differ by rounding, and one cull volume needs one plane.
template <class T, std::size_t Eyes>
void share_clip_plane(Pass<T, Eyes>& pass) {
    const Plane<T>* shared = nullptr;
    for (auto& view : pass.views) {
        if (!view) continue;
        if (shared == nullptr) shared = &view->clip_plane;
        if (glm::dot(shared->normal, view->clip_plane.normal) > 0) view->clip_plane = *shared;
    }
}

/// Builds the views of a pass at the atlas's corner, at `scale` times their own resolution, with one viewport for all
/// the eyes. Returns the pixels of the main screen that its glass covers in each.
template <class T, std::size_t Eyes, class Entry>
std::array<T, Eyes> build_pass(const Viewers<T, Eyes>& viewers, const Scene<T, Entry>& scene,
                               const glm::uvec2& atlas_size, float scale, Pass<T, Eyes>& pass) {
    ViewOptions options = scene.settings(pass.mirrors[0]).options;
    glm::ivec2 room(atlas_size);
    if (has_fixed_target(options)) {
        const glm::ivec2 scaled(Vec2<float>(size_of(room_of(options))) * scale);
        room = lesser(room, greater(scaled, glm::ivec2(2 * options.margin + 1)));
        options.target_rect = {};
    }
    // A nested pass has its parent's texels for pixels, and so is scaled already.
    if (!pass.parent) options.resolution_scale = greater(least_resolution_scale, options.resolution_scale * scale);

    std::array<JointSighting<T>, Eyes> joints;
    glm::ivec2 extent(0);
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        JointSighting<T>& joint = joints[eye];
        sight_together(viewers[eye], scene, pass.mirrors, options, joint);
        if (joint.glass == nullptr) continue;
        joint.crop = crop_of(viewers[eye]->source, *joint.glass, joint.sighting, options, room);
        extent = greater(extent, glm::ivec2(joint.crop.x.extent, joint.crop.y.extent));
    }

    std::array<T, Eyes> screen_areas{};
    pass.viewport = {0, 0, extent.x, extent.y};
    pass.view_mask = 0;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        JointSighting<T>& joint = joints[eye];
        if (joint.glass == nullptr) {
            pass.views[eye] = joint.hidden;
            continue;
        }
        joint.crop.x.extent = extent.x;
        joint.crop.y.extent = extent.y;
        refill(pass.views[eye], [&](MirrorView<T>& view) {
            return fill_view(viewers[eye]->source, *joint.glass, joint.sighting, joint.crop, options, view);
        });
        if (pass.views[eye]) pass.view_mask |= 1U << eye;
        screen_areas[eye] = area_of(joint.sighting.outline) * viewers[eye]->screen_area;
    }
    share_clip_plane(pass);
    return screen_areas;
}

} // namespace mirrorcam::detail
