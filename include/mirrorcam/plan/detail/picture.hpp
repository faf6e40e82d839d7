#pragma once

#include "fit_pass.hpp"
#include "sharing.hpp"

// A pass that was drawn in an earlier frame, and whether it will do for this one.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T, std::size_t Eyes>
struct Picture {
    std::uint64_t id;            ///< Of its pass.
    FittedPass<T, Eyes> cameras; ///< That drew it.
    Frame<T> glass_pose;         ///< When they did.
    Tile tile;
    int layer;
    float density;
    SceneMirror<T> settings;
    int frames_left;                 ///< Until it is due.
    std::optional<std::size_t> node; ///< That shows it in this frame.
};

/// The pose of the mirror that gives a node its id.
template <class T, std::size_t Eyes, class Entry>
Frame<T> glass_pose_of(const Scene<T, Eyes, Entry>& scene, const Node<T>& node) {
    const auto by_id = [&scene](std::uint32_t a, std::uint32_t b) { return scene.id(a) < scene.id(b); };
    const Glass<T>& glass = *scene.glass(*std::min_element(node.mirrors.begin(), node.mirrors.end(), by_id));
    const auto pose = frame_around(glass.normal, glass.y_axis, glass.origin);
    return pose ? *pose : Frame<T>{};
}

/// Moves a camera with its glass, so that the picture stays on a car's mirror as the car drives on.
template <class T>
void move_with_glass(FittedCamera<T>& camera, const Frame<T>& from, const Frame<T>& to) {
    if (world_matrix(from) == world_matrix(to)) return;
    const auto turned = [&](const Vec3<T>& v) { return direction_to_world(to, direction_to_view(from, v)); };
    const auto carried = [&](const Vec3<T>& point) { return point_to_world(to, point_to_view(from, point)); };
    const auto move_frame = [&](Frame<T>& frame) {
        frame = {turned(frame.right), turned(frame.up), turned(frame.back), carried(frame.position)};
    };
    const auto move_plane = [&](Plane<T>& plane) {
        const Vec3<T> normal = turned(plane.normal);
        plane = {normal, signed_distance(plane, from.position) - glm::dot(normal, to.position)};
    };
    move_plane(camera.glass_plane);
    // What a portal shows stays at its exit.
    if (camera.internal.at_entry) return move_frame(*camera.internal.at_entry);
    move_frame(camera.frame);
    move_plane(camera.clip_plane);
    camera.internal.glass_point = carried(camera.internal.glass_point);
}

/// Whether all of the footprint lies in what the camera drew, to within half a texel.
template <class T>
bool covers(const FittedCamera<T>& camera, const Observer<T>& observer, const Footprint<T>& footprint) {
    if (glm::dot(camera.glass_plane.normal, footprint.normal) <= 0) return false;
    const PixelRect viewport{0, 0, camera.size.x, camera.size.y};
    const Edges<T> edges = edges_of(camera.outline, texels_in_ndc(camera.internal.padding + T(0.5), viewport));
    const Rect<T> drawn = scissor_in_ndc(camera, T(0.5));
    const ProjectedPlane<T> plane = seen_plane(observer, footprint);
    const Frame<T>& frame = frame_at_glass(camera.frame, camera.internal);
    return std::all_of(footprint.outline.begin(), footprint.outline.end(), [&](const Vec2<T>& vertex) {
        const Vec4<T> point = point_on(observer.inverse, plane, vertex);
        const Vec3<T> offset =
            direction_to_world(observer.frame, Vec3<T>(point)) + (observer.frame.position - frame.position) * point.w;
        const Vec3<T> clip = xyw(camera.projection * Vec4<T>(direction_to_view(frame, offset), point.w));
        if (!usable(clip) || clip.z <= 1 / huge<T>) return false;
        const Vec2<T> ndc = Vec2<T>(clip) / clip.z;
        return is_inside(Rect<T>{ndc, ndc}, drawn) && holds(edges, ndc);
    });
}

/// The cameras of a picture, as its pass shows it in this frame. `now` are those that would redraw it.
template <class T, std::size_t Eyes>
void show_again(const Picture<T, Eyes>& picture, const Frame<T>& glass_pose, FittedPass<T, Eyes>& now) {
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (!now[eye]) continue;
        const PixelRect screen_rect = now[eye]->screen_rect;
        const Vec3<T> position = now[eye]->frame.position;
        Chain<T> chain = now[eye]->internal.chain;
        now[eye] = picture.cameras[eye];
        now[eye]->screen_rect = screen_rect;
        // It was drawn from another eye, so it has no place on the screen.
        now[eye]->internal.sampling.main_scale = {0, 0};
        move_with_glass(*now[eye], picture.glass_pose, glass_pose);
        // Its images are this frame's, but its offsets start from the eye that drew it.
        chain.image_from_offset[3] = chain.image_from_offset * Vec4<T>(now[eye]->frame.position - position, 1);
        now[eye]->internal.chain = chain;
    }
}

/// The part of a mirror that one eye sees, or may see from a late pose.
template <class T, std::size_t Eyes, class Entry>
Result<Footprint<T>> glass_to_cover(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, std::size_t eye,
                                    std::uint32_t mirror) {
    Result<Footprint<T>> footprint = visible_footprint(scene, look, eye, mirror);
    if (!footprint || look.latch_margin == 0) return footprint;
    // The margin lets a new picture slide on the screen. A kept one is fixed to the glass, and needs none past its rim.
    if (const auto bare = footprint_of(*footprint->glass, *look.observers[eye], unlimited<float>)) {
        for (const Line<T>& edge : edges_of(bare->outline, {0, 0})) narrow(*footprint, edge);
    }
    return footprint;
}

/// Whether a node that has a picture can do without drawing.
template <class T, std::size_t Eyes, class Entry>
Redraw redraw_of(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, std::size_t index,
                 TreeCameras<T, Eyes>& cameras, const Picture<T, Eyes>& picture) {
    const Node<T>& node = tree[index];
    if (picture.frames_left <= 0 || !ask_the_same(picture.settings, scene.settings(node.mirrors[0])) ||
        glass_of(picture.settings.mirror)->optics != scene.glass(node.mirrors[0])->optics)
        return Redraw::due;
    const Look<T, Eyes> look = cameras.look_through(scene, tree, node.parent);
    const Frame<T> glass_pose = glass_pose_of(scene, node);
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        const Result<FittedCamera<T>>& fresh = cameras.passes[index][eye];
        if (!fresh) continue;
        if (!picture.cameras[eye]) return Redraw::uncovered;
        FittedCamera<T> kept = *picture.cameras[eye];
        // After a zoom or a resize, it would be plainly too coarse.
        if (!is_same_space(fresh->clip, kept.clip) || fresh->lod_scale > T(1.5) * kept.lod_scale) return Redraw::due;
        move_with_glass(kept, picture.glass_pose, glass_pose);
        for (const std::uint32_t mirror : node.mirrors) {
            const auto footprint = glass_to_cover(scene, look, eye, mirror);
            if (footprint && !covers(kept, *look.observers[eye], *footprint)) return Redraw::uncovered;
        }
    }
    return Redraw::skip;
}

} // namespace MIRRORCAM_NAMESPACE::detail
