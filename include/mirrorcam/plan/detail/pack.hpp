#pragma once

#include "../../mirror/detail/crop.hpp"
#include "../frame_plan.hpp"

// Places for the passes in the atlas.
namespace MIRRORCAM_NAMESPACE::detail {

enum class Tenure : unsigned char {
    frame,   ///< Another level may draw over it once its parent has sampled it.
    lasting, ///< It is drawn now, and may be sampled in later frames.
    pinned,  ///< It was drawn in an earlier frame, and has its place already.
};

/// What a pass takes of the budget.
struct Tile {
    PixelRect rect; ///< Empty for a node that is not drawn.
    int eyes = 0;   ///< That draw into it in this frame.
    int bounces = 1;
    int alignment = 1;
    Tenure tenure = Tenure::frame;
    glm::ivec2 roomy_size{0, 0}; ///< With headroom.

    [[nodiscard]] std::uint64_t pixels() const { return pixels_of(rect) * static_cast<std::uint64_t>(eyes); }
};

using Tiles = ScratchList<Tile, max_plan_passes>;
using Rects = ScratchList<PixelRect, max_plan_passes>;
using TileOrder = ScratchList<Tile*, max_plan_passes>;

inline bool overlaps(const PixelRect& a, const PixelRect& b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/// Moves the tile to the first free place, searching along the axis `across` and then down the other.
inline bool place(Tile& tile, const Rects& taken, const glm::ivec2& atlas, glm::length_t across) {
    const glm::length_t down = 1 - across;
    const glm::ivec2 last = atlas - size_of(tile.rect);
    for (glm::ivec2 corner(0); corner[down] <= last[down]; corner[across] = 0) {
        int next_line = atlas[down];
        while (corner[across] <= last[across]) {
            tile.rect = {corner.x, corner.y, tile.rect.width, tile.rect.height};
            const auto is_in_the_way = [&tile](const PixelRect& other) { return overlaps(tile.rect, other); };
            const PixelRect* blocker = std::find_if(taken.begin(), taken.end(), is_in_the_way);
            if (blocker == taken.end()) return true;
            const glm::ivec2 end = corner_of(*blocker) + size_of(*blocker);
            corner[across] = aligned({0, end[across]}, tile.alignment).to;
            next_line = lesser(next_line, end[down]);
        }
        corner[down] = aligned({0, next_line}, tile.alignment).to;
    }
    return false;
}

/// The first tile in the order that finds no place, or the order's end.
inline Tile** place_in_order(TileOrder& order, Rects taken, const glm::ivec2& atlas, glm::length_t across) {
    for (Tile*& tile : order) {
        if (!place(*tile, taken, atlas, across)) return &tile;
        taken.push_back(tile->rect);
    }
    return order.end();
}

/// Tries rows with the tallest first, and columns with the widest first. After each failure, the tile that found no
/// place moves up the order: to the front, or by one, in turns, which reaches more orders than either alone.
inline bool place_all(const TileOrder& tiles, const Rects& taken, const glm::ivec2& atlas) {
    std::uint64_t area = 0;
    for (const Tile* tile : tiles) area += pixels_of(tile->rect);
    if (area > pixels_of({0, 0, atlas.x, atlas.y})) return false;

    constexpr int tries = 16;
    for (const glm::length_t across : {0, 1}) {
        TileOrder order = tiles;
        const auto depth = [across](const Tile* tile) { return size_of(tile->rect)[1 - across]; };
        std::sort(order.begin(), order.end(),
                  [&](const Tile* a, const Tile* b) { return depth(a) != depth(b) ? depth(a) > depth(b) : a < b; });
        for (int attempt = 0; attempt < tries; ++attempt) {
            Tile** stuck = place_in_order(order, taken, atlas, across);
            if (stuck == order.end()) return true;
            if (stuck == order.begin()) return false;
            std::rotate(attempt % 3 == 0 ? order.begin() : stuck - 1, stuck, stuck + 1);
        }
    }
    return false;
}

/// Levels two apart take turns on one layer, and so may overlap unless a picture must last.
inline bool is_in_the_way(const Tile& other, const TileOrder& level, int bounces) {
    if (other.rect.width == 0 || (bounces - other.bounces) % 2 != 0) return false;
    if (other.tenure == Tenure::pinned) return true;
    const auto lasts = [](const Tile* tile) { return tile->tenure == Tenure::lasting; };
    return other.bounces < bounces && (lasts(&other) || std::any_of(level.begin(), level.end(), lasts));
}

/// Gives each tile its corner. False if they exceed the pixel budget or the atlas.
inline bool pack(Tiles& tiles, const Budget& budget) {
    std::uint64_t pixels = 0;
    int deepest = 0;
    for (const Tile& tile : tiles) {
        pixels += tile.pixels();
        deepest = greater(deepest, tile.bounces);
    }
    if (pixels > budget.max_pixels) return false;

    for (int bounces = 1; bounces <= deepest && budget.targets == Targets::atlas; ++bounces) {
        TileOrder level;
        for (Tile& tile : tiles) {
            if (tile.bounces == bounces && tile.rect.width > 0 && tile.tenure != Tenure::pinned) level.push_back(&tile);
        }
        Rects taken;
        for (const Tile& other : tiles) {
            if (is_in_the_way(other, level, bounces)) taken.push_back(other.rect);
        }
        if (!place_all(level, taken, glm::ivec2(budget.atlas_size))) return false;
    }
    return true;
}

/// Whether they would still fit with a tenth more pixels. What is let in only then is not thrown out again by a sway.
inline bool fit_with_headroom(Tiles tiles, const Budget& budget) {
    for (Tile& tile : tiles) tile.rect = {0, 0, tile.roomy_size.x, tile.roomy_size.y};
    return pack(tiles, budget);
}

} // namespace MIRRORCAM_NAMESPACE::detail
