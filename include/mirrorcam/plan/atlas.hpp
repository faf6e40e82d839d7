#pragma once

#include "../mirror/crop.hpp"

#include <algorithm>

namespace mirrorcam::detail {

struct Tile {
    std::size_t owner = 0;
    int alignment = 1; ///< Of its corner.
    PixelRect rect;    ///< Its size is given, and pack() finds its corner.
};

/// Places every tile with no overlap, or returns false. The tallest go first, each into the lowest free rectangle that
/// holds it, which then splits into the part beside the tile and the part after it.
template <std::size_t Capacity>
bool pack(FixedList<Tile, Capacity>& tiles, const glm::ivec2& atlas) {
    std::sort(tiles.begin(), tiles.end(), [](const Tile& a, const Tile& b) {
        return a.rect.height != b.rect.height ? a.rect.height > b.rect.height : a.owner < b.owner;
    });
    FixedList<PixelRect, Capacity + 1> spaces;
    spaces.push_back({0, 0, atlas.x, atlas.y});

    for (Tile& tile : tiles) {
        const auto placed_in = [&tile](const PixelRect& space) {
            return PixelRect{aligned({0, space.x}, tile.alignment).to, aligned({0, space.y}, tile.alignment).to,
                             tile.rect.width, tile.rect.height};
        };
        PixelRect* best = nullptr;
        for (PixelRect& space : spaces) {
            if (is_inside(placed_in(space), space) && (best == nullptr || space.y < best->y)) best = &space;
        }
        if (best == nullptr) return false;

        const PixelRect space = *best;
        tile.rect = placed_in(space);
        const int right = tile.rect.x + tile.rect.width;
        const int bottom = tile.rect.y + tile.rect.height;
        *best = {right, space.y, space.x + space.width - right, bottom - space.y};
        spaces.push_back({space.x, bottom, space.width, space.y + space.height - bottom});
    }
    return true;
}

} // namespace mirrorcam::detail
