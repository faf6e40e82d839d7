#pragma once

#include "../../occluder.hpp"
#include "shadow.hpp"

// The one query that is asked of walls: the shadows that they cast in a beam, those that are largest on the screen
// first. So hidden glass is soon found to be, and where the work runs out, only the smallest faces are left out.
namespace MIRRORCAM_NAMESPACE::detail {

/// A bucket queue of nodes, by rank. It takes `Capacity` in all, and then each new one only in place of a smaller one.
template <std::size_t Capacity>
class RankedNodes {
public:
    static constexpr std::uint16_t none = 0xFFFF;

    struct Entry {
        std::uint32_t wall;
        std::uint32_t node;
        std::uint16_t next; ///< In the same rank.
    };

    void clear() {
        heads_.fill(none);
        used_ = 0;
        has_overflowed_ = false;
    }

    void push(std::size_t rank, std::uint32_t wall, std::uint32_t node) {
        std::uint16_t slot = used_;
        if (used_ < Capacity) {
            ++used_;
        } else {
            has_overflowed_ = true;
            std::size_t lowest = 0;
            while (lowest < rank && heads_[lowest] == none) ++lowest;
            if (lowest == rank) return;
            slot = pop(lowest);
        }
        entries_[slot] = {wall, node, heads_[rank]};
        heads_[rank] = slot;
    }

    /// The newest entry of a rank, or `none`.
    [[nodiscard]] std::uint16_t head(std::size_t rank) const { return heads_[rank]; }
    std::uint16_t pop(std::size_t rank) { return std::exchange(heads_[rank], entries_[heads_[rank]].next); }
    const Entry& operator[](std::uint16_t slot) const { return entries_[slot]; }
    [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

private:
    std::array<Entry, Capacity> entries_;
    std::array<std::uint16_t, size_ranks> heads_;
    std::uint16_t used_ = 0;
    bool has_overflowed_ = false;
};

/// The occluders that touch one view, which serve all the glass in it.
using WallsInView = RankedNodes<4096>;
/// The boxes of meshes that one query may open.
using NodeQueue = RankedNodes<2048>;

template <class T>
MIRRORCAM_FLATTEN void list_walls(const OccluderSpan<T>& walls, const BeamSpace<T> view, WallsInView& found) {
    found.clear();
    // Backward, so that each rank comes out in the caller's order.
    for (auto index = static_cast<std::uint32_t>(walls.count); index-- > 0;) {
        const Result<Wall<T>>& wall = walls[index];
        if (!wall) continue;
        const auto rank = view.rank_of(wall->bounds);
        if (rank && wall->bounds.face_size > 0) found.push(*rank, index, 0);
    }
}

/// What a shadow did to the beam.
enum class BeamChange : unsigned char { none, narrowed, finished };

/// `Target` has `bounds()`, the part of the screen that it still asks about, `needs_depth()`, and `take(shadow)`, which
/// gives a BeamChange.
template <class T, class Target>
class BeamQuery {
public:
    /// `space` has the beam's screen and its ends, in world space.
    BeamQuery(const OccluderSpan<T>& walls, const BeamEnds<T>& glass, BeamSpace<T>& space, NodeQueue& queue,
              Target& target)
        : walls_(walls), glass_(glass), world_(space), queue_(queue), target_(target) {}

    MIRRORCAM_FLATTEN void run(const WallsInView& in_view) {
        queue_.clear();
        world_.narrow_to(target_.bounds());
        for (std::size_t rank = size_ranks; rank-- > 0;) {
            for (std::uint16_t slot = in_view.head(rank); slot != WallsInView::none; slot = in_view[slot].next) {
                const Wall<T>& wall = *walls_[in_view[slot].wall];
                if (!world_.rank_of(wall.bounds)) continue;
                if (wall.tree.nodes != nullptr)
                    queue_.push(rank, in_view[slot].wall, 0);
                else
                    with_only_face(wall, world_, [&](const WallFace<T>& face) { offer(world_, face); });
                if (is_finished_) return;
            }
            while (queue_.head(rank) != NodeQueue::none) {
                open(queue_[queue_.pop(rank)], rank);
                if (is_finished_) return;
            }
        }
    }

private:
    void open(const NodeQueue::Entry entry, std::size_t rank) {
        const Wall<T>& wall = *walls_[entry.wall];
        if (std::exchange(entered_, &wall) != &wall) {
            move_into(wall, world_, local_);
            local_.narrow_to(target_.bounds());
        }
        const Node<T>& node = wall.tree.nodes[entry.node];
        const std::uint32_t first = node.children.first();
        const std::uint32_t last = first + node.child_count();
        if (!node.is_leaf()) {
            for (std::uint32_t child = first; child < last; ++child) {
                if (const auto own = local_.rank_of(wall.tree.nodes[child]))
                    queue_.push(lesser(*own, rank), entry.wall, child);
            }
        } else if (local_.rank_of(node)) {
            for (std::uint32_t face = first; face < last && !is_finished_; ++face)
                offer(local_, face_of(wall, face, local_));
        }
    }

    MIRRORCAM_FLATTEN void offer(const BeamSpace<T>& space, const WallFace<T>& face) {
        Shadow<T> shadow;
        if (!cast_shadow(space, glass_, face, target_.needs_depth(), shadow)) return;
        const BeamChange change = target_.take(shadow);
        is_finished_ = change == BeamChange::finished;
        if (change != BeamChange::narrowed) return;
        world_.narrow_to(target_.bounds());
        if (entered_ != nullptr) local_.narrow_to(target_.bounds());
    }

    const OccluderSpan<T>& walls_;
    const BeamEnds<T>& glass_;
    BeamSpace<T>& world_;
    NodeQueue& queue_;
    Target& target_;
    const Wall<T>* entered_ = nullptr; ///< The wall in whose space `local_` is.
    BeamSpace<T> local_;
    bool is_finished_ = false;
};

} // namespace MIRRORCAM_NAMESPACE::detail
