#pragma once

#include "lay_out.hpp"

#include <numeric>

// Pictures that are kept from one frame to the next, for mirrors with a redraw_interval.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T, std::size_t Eyes>
struct Picture {
    std::uint64_t id;            ///< Of its pass.
    FittedPass<T, Eyes> cameras; ///< That drew it.
    Frame<T> glass_pose;         ///< When they did.
    Tile tile;
    int layer;
    float density;
    int interval;
    int frames_left;                 ///< Until it is due.
    std::optional<std::size_t> node; ///< That shows it in this frame.
};

template <class T, std::size_t Eyes>
struct Album {
    ScratchList<Picture<T, Eyes>, max_plan_passes> pictures;
    glm::uvec2 atlas_size{0, 0};
    Targets targets = Targets::atlas;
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
    const Frame<T> frame = camera.frame;
    const T clip_offset = camera.clip_plane.offset - camera.glass_plane.offset;
    const Vec3<T> normal = turned(camera.glass_plane.normal);
    camera.frame = {turned(frame.right), turned(frame.up), turned(frame.back), carried(frame.position)};
    camera.internal.glass_point = carried(camera.internal.glass_point);
    camera.glass_plane = {normal, -glm::dot(normal, camera.internal.glass_point)};
    camera.clip_plane = {normal, camera.glass_plane.offset + clip_offset};
}

/// Whether all the glass that is on the observer's screen lies in what the camera drew, to within half a texel.
template <class T>
bool covers(const FittedCamera<T>& camera, const Observer<T>& observer, Footprint<T> footprint) {
    if (glm::dot(camera.glass_plane.normal, footprint.normal) <= 0 ||
        texel_axes<T>(camera.clip) != texel_axes<T>(observer.clip))
        return false;
    for (const Line<T>& side : sides_of(Rect<T>{})) narrow(footprint, side);

    const PixelRect viewport{0, 0, camera.size.x, camera.size.y};
    const Edges<T> edges = edges_of(camera.outline, texels_in_ndc(camera.internal.padding + T(0.5), viewport));
    const Vec2<T> first = texel_to_ndc(Vec2<T>(corner_of(camera.scissor)) - T(0.5), viewport, camera.clip);
    const Vec2<T> last =
        texel_to_ndc(Vec2<T>(corner_of(camera.scissor) + size_of(camera.scissor)) + T(0.5), viewport, camera.clip);
    const Rect<T> drawn{lesser(first, last), greater(first, last)};
    const ProjectedPlane<T> plane = seen_plane(observer, footprint);
    return std::all_of(footprint.outline.begin(), footprint.outline.end(), [&](const Vec2<T>& vertex) {
        const Vec4<T> point = point_on(observer.inverse, plane, vertex);
        const Vec3<T> offset = direction_to_world(observer.frame, Vec3<T>(point)) +
                               (observer.frame.position - camera.frame.position) * point.w;
        const Vec3<T> clip = xyw(camera.projection * Vec4<T>(direction_to_view(camera.frame, offset), point.w));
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
        now[eye] = picture.cameras[eye];
        now[eye]->screen_rect = screen_rect;
        move_with_glass(*now[eye], picture.glass_pose, glass_pose);
    }
}

/// Whether a node that has a picture can do without drawing.
template <class T, std::size_t Eyes, class Entry>
Redraw redraw_of(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, std::size_t index,
                 TreeCameras<T, Eyes>& cameras, const Picture<T, Eyes>& picture) {
    const Node<T>& node = tree[index];
    if (picture.frames_left <= 0 || picture.interval != scene.settings(node.mirrors[0]).redraw_interval)
        return Redraw::due;
    Look<T, Eyes> look = cameras.look_through(scene, tree, node.parent);
    const bool grown = std::exchange(look.latch_margin, 0.0F) > 0;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (!cameras.passes[index][eye]) continue;
        if (!picture.cameras[eye]) return Redraw::uncovered;
        const auto footprint =
            grown ? joint_footprint(scene, node, look, eye) : cameras.framings[index].footprints[eye];
        FittedCamera<T> camera = *picture.cameras[eye];
        move_with_glass(camera, picture.glass_pose, glass_pose_of(scene, node));
        if (footprint && !covers(camera, *look.observers[eye], *footprint)) return Redraw::uncovered;
    }
    return Redraw::skip;
}

/// In how many frames to redraw a picture that is drawn now: a whole interval, unless an earlier frame is clearly less
/// busy. Two pictures meet again only if their waits agree in the common divisor of their intervals.
template <class T, std::size_t Eyes>
int quietest_wait(const Album<T, Eyes>& album, const Tile& tile, int interval) {
    const auto load_after = [&](int wait) {
        double pixels = 0;
        for (const Picture<T, Eyes>& other : album.pictures) {
            const int common = std::gcd(interval, other.interval);
            if ((wait - other.frames_left) % common == 0)
                pixels += static_cast<double>(other.tile.pixels()) * common / other.interval;
        }
        return pixels;
    };
    int best = interval;
    double least = load_after(interval) - static_cast<double>(tile.pixels()) / 4;
    for (int wait = interval - 1; wait > 0 && least > 0; --wait) {
        const double load = load_after(wait);
        if (load >= least) continue;
        best = wait;
        least = load;
    }
    return best;
}

/// Finds the nodes whose pictures will do, and the tiles that are then left to place. What is inside such a node is
/// in its picture already, and is skipped with an empty tile.
template <class T, std::size_t Eyes, class Entry>
Tiles match_pictures(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, TreeCameras<T, Eyes>& cameras,
                     Album<T, Eyes>& album, Layout& layout) {
    Tiles tiles = layout.tiles;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const Node<T>& node = tree[index];
        if (node.parent && layout.redraws[*node.parent] == Redraw::skip) {
            layout.redraws[index] = Redraw::skip;
            tiles[index] = {};
        }
        if (tiles[index].tenure != Tenure::lasting) continue;
        const auto is_its = [&](const Picture<T, Eyes>& picture) {
            return picture.id == node.id && !picture.node && picture.layer == layout.layers[index];
        };
        Picture<T, Eyes>* picture = std::find_if(album.pictures.begin(), album.pictures.end(), is_its);
        if (picture == album.pictures.end()) continue;
        layout.redraws[index] = redraw_of(scene, tree, index, cameras, *picture);
        if (layout.redraws[index] != Redraw::skip) continue;
        picture->node = index;
        tiles[index] = {picture->tile.rect, 0, node.bounces, 1, Tenure::pinned};
    }
    return tiles;
}

/// Puts the pictures that will do in the place of their passes, and notes those that this frame draws.
template <class T, std::size_t Eyes, class Entry>
void keep_pictures(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, TreeCameras<T, Eyes>& cameras,
                   Album<T, Eyes>& album, Layout& layout) {
    auto& pictures = album.pictures;
    if (album.atlas_size != scene.budget.atlas_size || album.targets != scene.budget.targets) pictures.clear();
    album.atlas_size = scene.budget.atlas_size;
    album.targets = scene.budget.targets;
    for (Picture<T, Eyes>& picture : pictures) {
        --picture.frames_left;
        picture.node.reset();
    }
    if (!pictures.empty()) {
        Tiles tiles = match_pictures(scene, tree, cameras, album, layout);
        if (pack(tiles, scene.budget)) {
            layout.tiles = tiles;
        } else {
            // The kept pictures leave no gap large enough. The layout has room for all, if all are drawn anew.
            std::replace(layout.redraws.begin(), layout.redraws.end(), Redraw::skip, Redraw::due);
            pictures.clear();
        }
    }
    const auto is_spent = [](const Picture<T, Eyes>& picture) { return !picture.node; };
    pictures.resize(
        static_cast<std::size_t>(std::remove_if(pictures.begin(), pictures.end(), is_spent) - pictures.begin()));
    for (const Picture<T, Eyes>& picture : pictures) {
        const std::size_t index = picture.node.value_or(0);
        show_again(picture, glass_pose_of(scene, tree[index]), cameras.passes[index]);
        layout.densities[index] = picture.density;
    }
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const Tile& tile = layout.tiles[index];
        if (tile.tenure != Tenure::lasting) continue;
        const int interval = scene.settings(tree[index].mirrors[0]).redraw_interval;
        pictures.push_back({tree[index].id, cameras.passes[index], glass_pose_of(scene, tree[index]), tile,
                            layout.layers[index], layout.densities[index], interval,
                            quietest_wait(album, tile, interval), index});
    }
}

} // namespace MIRRORCAM_NAMESPACE::detail
