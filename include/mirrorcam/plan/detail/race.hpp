#pragma once

#include "fit_pass.hpp"
#include "queue.hpp"

// Who deserves a pass, and so who fades in and who fades out.
namespace MIRRORCAM_NAMESPACE::detail {

/// What a node takes at the budget's least resolution. `look` and `footprints` are those at the full resolution.
template <class T, std::size_t Eyes, class Entry>
Tile least_tile(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, const Node<T>& node, const Look<T, Eyes>& look,
                const Footprints<T, Eyes>& footprints) {
    const Scale least{scene.budget.min_resolution_scale, 1, Sizes::tight};
    return tile_of(scene, node, footprints, crop_pass(scene, tree, node, look, footprints, least, {}));
}

/// The passes that are chosen so far, at the least resolution.
class Load {
public:
    explicit Load(const Budget& budget) : budget_(budget) {}

    [[nodiscard]] bool is_full() const { return tiles_.size() >= static_cast<std::size_t>(budget_.max_passes); }

    void add(const Tile& tile) {
        tiles_.push_back(tile);
        pixels_ += tile.pixels();
        row_ += tile.rect.width + tile.alignment;
    }

    /// Adds the tile if it fits. Once glass that lacked room is among them, they must fit with headroom.
    bool add_if_room(const Tile& tile, const Past& past) {
        const bool cautious = cautious_ || past.lacked_room;
        // Headroom never more than doubles a side.
        const bool ample = (pixels_ + tile.pixels()) * 4 <= budget_.max_pixels &&
                           static_cast<unsigned>(row_ + tile.rect.width) * 2 <= budget_.atlas_size.x;
        if (!ample) {
            Tiles trial = tiles_;
            trial.push_back(tile);
            if (!pack(trial, budget_) || (cautious && !fit_with_headroom(trial, budget_))) return false;
        }
        add(tile);
        cautious_ = cautious;
        return true;
    }

private:
    const Budget& budget_;
    Tiles tiles_;
    std::uint64_t pixels_ = 0;
    int row_ = 0; ///< The width that they take side by side.
    bool cautious_ = false;
};

/// Runs the race by rank alone, among the chosen nodes and those that wait. A chosen one that loses is leaving.
template <class T, std::size_t Eyes, class Entry>
void mark_losers(const Scene<T, Eyes, Entry>& scene, Tree<T>& tree, TreeCameras<T, Eyes>& cameras) {
    std::array<bool, Tree<T>::capacity> has_run{};
    for (Node<T>& node : tree) {
        node.leaving = true;
        node.lacks_room = false;
    }
    for (Load load(scene.budget); !load.is_full();) {
        std::optional<std::size_t> best;
        for (std::size_t index = 0; index < tree.size(); ++index) {
            const Node<T>& node = tree[index];
            if (has_run[index] || !node.is_worth_a_pass || (node.parent && tree[*node.parent].leaving)) continue;
            if (!best || outranks(node, tree[*best])) best = index;
        }
        if (!best) return;
        has_run[*best] = true;
        Node<T>& node = tree[*best];
        if (!node.least) {
            const Look<T, Eyes> look = cameras.look_through(scene, tree, node.parent);
            node.least = least_tile(scene, tree, node, look, footprints_of(scene, node, look));
        }
        node.leaving = node.lacks_room = !load.add_if_room(*node.least, node.past);
    }
}

/// Moves each chosen node's weight by a step. None gets ahead of its parent, so that none vanishes with it.
template <class T>
void fade(Tree<T>& tree) {
    for (Node<T>& node : tree) {
        const int step = node.leaving ? -1 : 1;
        const int start = node.leaving ? 0 : fade_steps;
        const int most = node.parent ? tree[*node.parent].fade : fade_steps;
        node.fade = static_cast<std::uint8_t>(glm::clamp(node.past.seen ? node.past.fade + step : start, 0, most));
    }
}

} // namespace MIRRORCAM_NAMESPACE::detail
