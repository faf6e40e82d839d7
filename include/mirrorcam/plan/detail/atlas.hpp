#pragma once

#include "../../mirror/detail/crop.hpp"
#include "../budget.hpp"

namespace MIRRORCAM_NAMESPACE::detail {

/// The free space in one layer of the atlas. It packs best when it is given the tallest rectangles first.
class Atlas {
public:
    explicit Atlas(const glm::ivec2& size) { spaces_.push_back({0, 0, size.x, size.y}); }

    /// Takes the corner of the lowest free rectangle that has room, which then splits into the part beside what was
    /// taken and the part after it.
    Result<PixelRect> allocate(const glm::ivec2& size, int alignment) {
        const auto placed_in = [&](const PixelRect& space) {
            return PixelRect{aligned({0, space.x}, alignment).to, aligned({0, space.y}, alignment).to, size.x, size.y};
        };
        PixelRect* best = nullptr;
        for (PixelRect& space : spaces_) {
            if (is_inside(placed_in(space), space) && (best == nullptr || space.y < best->y)) best = &space;
        }
        if (best == nullptr) return Outcome::over_pixel_budget;

        const PixelRect space = *best;
        const PixelRect taken = placed_in(space);
        const glm::ivec2 end = corner_of(taken) + size;
        *best = {end.x, space.y, space.x + space.width - end.x, end.y - space.y};
        spaces_.push_back({space.x, end.y, space.width, space.y + space.height - end.y});
        return taken;
    }

private:
    FixedList<PixelRect, max_plan_passes + 1> spaces_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
