#pragma once

#include "../../../mirror/detail/crop.hpp"
#include "../candidate.hpp"

// Places for the passes in the atlas.
namespace MIRRORCAM_NAMESPACE::detail {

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
            const auto overlaps_tile = [&tile](const PixelRect& other) { return overlaps(tile.rect, other); };
            const PixelRect* blocker = std::find_if(taken.begin(), taken.end(), overlaps_tile);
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

/// Whether `other` takes up room that the tiles of one bounce, `level`, cannot use. Bounces two apart take turns on one
/// layer, and so may overlap unless a picture must last.
inline bool is_in_the_way(const Tile& other, const TileOrder& level, int bounces) {
    if (other.rect.width == 0 || (bounces - other.bounces) % 2 != 0) return false;
    if (other.lifetime == TileLifetime::pinned) return true;
    const auto lasts = [](const Tile* tile) { return tile->lifetime == TileLifetime::lasting; };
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
            if (tile.bounces == bounces && tile.rect.width > 0 && tile.lifetime != TileLifetime::pinned)
                level.push_back(&tile);
        }
        Rects taken;
        for (const Tile& other : tiles) {
            if (is_in_the_way(other, level, bounces)) taken.push_back(other.rect);
        }
        if (!place_all(level, taken, glm::ivec2(budget.atlas_size))) return false;
    }
    return true;
}

/// Whether the tiles would still fit with a tenth more pixels, so that a small camera movement will not throw one of
/// them out again.
inline bool fit_with_headroom(Tiles tiles, const Budget& budget) {
    for (Tile& tile : tiles) tile.rect = {0, 0, tile.size_with_headroom.x, tile.size_with_headroom.y};
    return pack(tiles, budget);
}

/// The tiles of the passes that have been selected so far, at the least resolution.
class AtlasLoad {
public:
    explicit AtlasLoad(const Budget& budget) : budget_(budget) {}

    [[nodiscard]] bool is_full() const { return tiles_.size() >= static_cast<std::size_t>(budget_.max_passes); }

    void add(const Tile& tile) {
        tiles_.push_back(tile);
        pixels_ += tile.pixels();
        total_width_ += tile.rect.width + tile.alignment;
    }

    /// Adds the tile if it fits. Once a pass that lacked room in the last frame is in, all must fit with headroom.
    bool add_if_room(const Tile& tile, bool lacked_room) {
        const bool needs_headroom = needs_headroom_ || lacked_room;
        // Headroom never more than doubles a side.
        const bool ample = (pixels_ + tile.pixels()) * 4 <= budget_.max_pixels &&
                           static_cast<unsigned>(total_width_ + tile.rect.width) * 2 <= budget_.atlas_size.x;
        if (!ample) {
            Tiles trial = tiles_;
            trial.push_back(tile);
            if (!pack(trial, budget_) || (needs_headroom && !fit_with_headroom(trial, budget_))) return false;
        }
        add(tile);
        needs_headroom_ = needs_headroom;
        return true;
    }

private:
    const Budget& budget_;
    Tiles tiles_;
    std::uint64_t pixels_ = 0;
    int total_width_ = 0;
    bool needs_headroom_ = false;
};

} // namespace MIRRORCAM_NAMESPACE::detail
