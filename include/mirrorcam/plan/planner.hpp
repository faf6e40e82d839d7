#pragma once

#include "atlas.hpp"
#include "pass_views.hpp"
#include "selection.hpp"

namespace mirrorcam::detail {

/// A chain's id from its parent's and its last mirror's. Multiplying by an odd number and folding loses no bits.
inline std::uint64_t chained_id(std::uint64_t parent, std::uint64_t mirror) {
    std::uint64_t id = parent * 0xD1342543DE82EF95U + mirror + 1;
    id = (id ^ (id >> 32U)) * 0x9E3779B97F4A7C15U;
    return id ^ (id >> 29U);
}

/// Until the last step the passes stand in the order chosen, so each comes after its parent.
template <class T, std::size_t Eyes, class Entry>
class Planner {
public:
    Planner(const Viewers<T, Eyes>& eyes, Scene<T, Entry>& scene, const Budget& budget, FramePlan<T, Eyes>& plan)
        : eyes_(eyes), scene_(scene), budget_(budget), plan_(plan), passes_(plan.passes_) {}

    void run() {
        choose();
        if (!lower_resolution_to_fit()) {
            drop_what_cannot_fit();
            rebuild(1);
            lower_resolution_to_fit();
        }
        place_in_atlas();
        put_in_drawing_order();
        plan_.dropped_ = scene_.dropped;
    }

private:
    struct Notes {
        std::array<T, Eyes> screen_areas{};
        bool dropped = false;
        glm::ivec2 corner{0, 0};
    };

    /// The reference lasts until the next call. Viewers are too large to keep for every pass.
    const Viewers<T, Eyes>& viewers_in(std::optional<std::size_t> pass) {
        if (!pass) return eyes_;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            refill(viewers_[eye], [&](Viewer<T>& viewer) {
                return read_viewer(passes_[*pass].views[eye], notes_[*pass].screen_areas[eye], viewer);
            });
        }
        return viewers_;
    }

    void build(std::size_t index) {
        Pass<T, Eyes>& pass = passes_[index];
        notes_[index].screen_areas =
            build_pass(viewers_in(pass.parent), scene_, budget_.atlas_size, plan_.resolution_scale_, pass);
    }

    void rebuild(float scale) {
        plan_.resolution_scale_ = scale;
        for (std::size_t index = 0; index < passes_.size(); ++index) {
            if (!notes_[index].dropped) build(index);
        }
    }

    /// A sliver can vanish when its parent's texels change.
    [[nodiscard]] bool is_drawn(std::size_t index) const {
        return !notes_[index].dropped && passes_[index].view_mask != 0;
    }

    /// Best first: a pass that is chosen adds the mirrors that it sees to the race.
    void choose() {
        Selection<T, Eyes, Entry> selection(scene_, budget_);
        selection.look_from(std::nullopt, 1, eyes_);
        while (const Candidate<T>* best = selection.take_best()) {
            const std::size_t index = passes_.size();
            Pass<T, Eyes>& pass = extend(passes_);
            pass.parent = best->parent;
            for (const std::uint32_t mirror : best->mirrors) pass.mirrors.push_back(mirror);
            pass.bounces = best->parent ? passes_[*best->parent].bounces + 1 : 1;
            pass.layer = (pass.bounces - 1) % 2;
            pass.id = chained_id(best->parent ? passes_[*best->parent].id : 0, best->rank.id);
            build(index);
            selection.look_from(index, pass.bounces + 1, viewers_in(index));
        }
    }

    /// Whether the first `count` passes fit the pixel budget and the atlas. If so, their corners are noted.
    bool lay_out(std::size_t count) {
        std::uint64_t pixels = 0;
        int deepest = 0;
        for (std::size_t index = 0; index < count; ++index) {
            pixels += is_drawn(index) ? pixels_of(passes_[index]) : 0;
            deepest = greater(deepest, passes_[index].bounces);
        }
        if (pixels > budget_.max_pixels) return false;

        for (int level = 1; level <= deepest; ++level) {
            FixedList<Tile, max_plan_passes> tiles;
            for (std::size_t index = 0; index < count; ++index) {
                const Pass<T, Eyes>& pass = passes_[index];
                if (!is_drawn(index) || pass.bounces != level) continue;
                tiles.push_back({index, scene_.settings(pass.mirrors[0]).options.alignment, pass.viewport});
            }
            if (!pack(tiles, glm::ivec2(budget_.atlas_size))) return false;
            for (const Tile& tile : tiles) notes_[tile.owner].corner = corner_of(tile.rect);
        }
        return true;
    }

    /// Goes down in quarter octaves, so that the texel grid stays put while the load changes a little.
    bool lower_resolution_to_fit() {
        for (int step = 1; !lay_out(passes_.size()); ++step) {
            if (plan_.resolution_scale_ <= budget_.min_resolution_scale) return false;
            rebuild(greater(budget_.min_resolution_scale, std::exp2(static_cast<float>(-step) / 4)));
        }
        return true;
    }

    void drop(std::size_t index, Outcome cause) {
        notes_[index].dropped = true;
        scene_.record_all(passes_[index].parent, passes_[index].mirrors, cause);
    }

    /// At the least resolution, keeps each pass that fits beside the better ones.
    void drop_what_cannot_fit() {
        for (std::size_t index = 0; index < passes_.size(); ++index) {
            const auto parent = passes_[index].parent;
            if ((parent && notes_[*parent].dropped) || !lay_out(index + 1)) drop(index, Outcome::over_pixel_budget);
        }
    }

    void place_in_atlas() {
        for (std::size_t index = 0; index < passes_.size(); ++index) {
            if (notes_[index].dropped) continue;
            if (!is_drawn(index)) drop(index, Outcome::too_small);
            Pass<T, Eyes>& pass = passes_[index];
            const glm::ivec2 corner = notes_[index].corner;
            const glm::ivec2 parent_corner = pass.parent ? notes_[*pass.parent].corner : glm::ivec2(0);
            pass.viewport.x = corner.x;
            pass.viewport.y = corner.y;
            for (auto& view : pass.views) {
                if (!view) continue;
                place(*view, corner, budget_.atlas_size);
                view->screen_rect.x += parent_corner.x;
                view->screen_rect.y += parent_corner.y;
            }
        }
    }

    /// Deepest first, without the dropped ones. Passes are large, so each is copied once, round its cycle.
    void put_in_drawing_order() {
        const std::size_t count = passes_.size();
        std::array<std::size_t, max_plan_passes> destination{};
        std::size_t kept = 0;
        for (int level = budget_.max_bounces; level >= 1; --level) {
            for (std::size_t index = 0; index < count; ++index) {
                if (!notes_[index].dropped && passes_[index].bounces == level) destination[index] = kept++;
            }
        }
        for (std::size_t index = 0, spare = kept; index < count; ++index) {
            if (notes_[index].dropped) destination[index] = spare++;
        }

        std::array<std::size_t, max_plan_passes> origin{};
        for (std::size_t index = 0; index < count; ++index) {
            origin[destination[index]] = index;
            if (auto& parent = passes_[index].parent) parent = destination[*parent];
        }
        for (std::size_t start = 0; start < count; ++start) {
            if (origin[start] == start) continue;
            const Pass<T, Eyes> first = passes_[start];
            std::size_t hole = start;
            for (; origin[hole] != start; hole = std::exchange(origin[hole], hole))
                passes_[hole] = passes_[origin[hole]];
            passes_[hole] = first;
            origin[hole] = hole;
        }
        while (passes_.size() > kept) passes_.pop_back();
    }

    const Viewers<T, Eyes>& eyes_;
    Scene<T, Entry>& scene_;
    const Budget& budget_;
    FramePlan<T, Eyes>& plan_;
    Passes<T, Eyes>& passes_;
    Viewers<T, Eyes> viewers_;
    std::array<Notes, max_plan_passes> notes_{};
};

} // namespace mirrorcam::detail
