#pragma once

#include "lay_out.hpp"
#include "picture.hpp"

#include <numeric>

// Pictures that are kept from one frame to the next, for mirrors with a redraw_interval.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T, std::size_t Eyes>
using Album = ScratchList<Picture<T, Eyes>, max_plan_passes>;

/// In how many frames to redraw a picture that is drawn now: a whole interval, unless an earlier frame is clearly less
/// busy. Two pictures meet again only if their waits agree in the common divisor of their intervals.
template <class T, std::size_t Eyes>
int quietest_wait(const Album<T, Eyes>& album, const Tile& tile, int interval) {
    const auto load_after = [&](int wait) {
        double pixels = 0;
        for (const Picture<T, Eyes>& other : album) {
            const int common = std::gcd(interval, other.settings.redraw_interval);
            if ((wait - other.frames_left) % common == 0)
                pixels += static_cast<double>(other.tile.pixels()) * common / other.settings.redraw_interval;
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
        Picture<T, Eyes>* picture = std::find_if(album.begin(), album.end(), is_its);
        if (picture == album.end()) continue;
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
    for (Picture<T, Eyes>& picture : album) {
        --picture.frames_left;
        picture.node.reset();
    }
    if (!album.empty()) {
        Tiles tiles = match_pictures(scene, tree, cameras, album, layout);
        if (pack(tiles, scene.budget)) {
            layout.tiles = tiles;
        } else {
            // The kept pictures leave no gap large enough. The layout has room for all, if all are drawn anew.
            std::replace(layout.redraws.begin(), layout.redraws.end(), Redraw::skip, Redraw::due);
            album.clear();
        }
    }
    const auto is_spent = [](const Picture<T, Eyes>& picture) { return !picture.node; };
    album.resize(static_cast<std::size_t>(std::remove_if(album.begin(), album.end(), is_spent) - album.begin()));
    for (const Picture<T, Eyes>& picture : album) {
        const std::size_t index = picture.node.value_or(0);
        show_again(picture, glass_pose_of(scene, tree[index]), cameras.passes[index]);
        layout.densities[index] = picture.density;
    }
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const Tile& tile = layout.tiles[index];
        if (tile.tenure != Tenure::lasting) continue;
        const SceneMirror<T>& settings = scene.settings(tree[index].mirrors[0]);
        album.push_back({tree[index].id, cameras.passes[index], glass_pose_of(scene, tree[index]), tile,
                         layout.layers[index], layout.densities[index], settings,
                         quietest_wait(album, tile, settings.redraw_interval), index});
    }
}

} // namespace MIRRORCAM_NAMESPACE::detail
