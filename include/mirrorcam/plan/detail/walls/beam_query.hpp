#pragma once

#include "../../occluder.hpp"
#include "ranked_list.hpp"
#include "shadow.hpp"

// The one query that is asked of walls: the shadows that they cast in a beam, those that are largest on the screen
// first. So hidden glass is soon found to be, and where the work runs out, only the smallest faces are left out.
namespace MIRRORCAM_NAMESPACE::detail {

struct ListedWall {
    std::array<float, 4> bounds; ///< On the screen: the least x and y, and then the greatest.
    std::uint32_t index;
};

inline constexpr std::array<float, 4> whole_screen{-1e6F, -1e6F, 1e6F, 1e6F};

/// The occluders that touch a view, which serve all the glass in it, or those that touched one beam.
using WallList = RankedList<ListedWall, 4096>;

struct QueuedNode {
    std::uint32_t wall;
    std::uint32_t node;
};

/// What a query works in, and what it leaves for the caller.
template <std::size_t MostNodes>
struct QueryMemoryFor {
    /// A step opens a box or casts a shadow. Once a frame has taken its share, each query may take only a few.
    static constexpr std::ptrdiff_t steps_for_a_frame = 1 << 16;
    static constexpr std::ptrdiff_t least_steps = 128;

    RankedList<QueuedNode, MostNodes> queue;
    std::ptrdiff_t steps_left = 0;
    bool has_overflowed = false; ///< Whether the last query left out anything for want of room or of steps.
};

using QueryMemory = QueryMemoryFor<2048>;

template <class T>
MIRRORCAM_FLATTEN void list_walls(const OccluderSpan<T>& walls, const BeamSpace<T> view, WallList& found) {
    const FourPlanes<T> screen(view.screen);
    const auto bounds_on_screen = [&](const Node<T>& box) {
        const Rect<T> bounds = box_on_screen(screen, box.center - view.anchor, box.half).bounds;
        const Vec4<float> narrow(Vec4<T>(bounds.low, bounds.high));
        return std::array{narrow.x, narrow.y, narrow.z, narrow.w};
    };
    found.clear();
    // Backward, so that each rank comes out in the caller's order.
    for (auto index = static_cast<std::uint32_t>(walls.count); index-- > 0;) {
        const Result<Wall<T>>& wall = walls[index];
        if (!wall) continue;
        const auto rank = view.rank_of(wall->bounds);
        if (rank && wall->bounds.face_size > 0) found.push(*rank, {bounds_on_screen(wall->bounds), index});
    }
}

/// What a shadow did to the beam.
enum class BeamChange : unsigned char { none, narrowed, finished };

/// `Target` has `bounds()`, the part of the screen that it still asks about, `needs_depth()`, and `take(shadow)`, which
/// gives a BeamChange.
template <class T, class Target, class Memory = QueryMemory>
class BeamQuery {
public:
    /// `space` has the beam's screen and its ends, in world space.
    BeamQuery(const OccluderSpan<T>& walls, const BeamEnds<T>& glass, BeamSpace<T>& space, Memory& memory,
              Target& target)
        : walls_(walls), glass_(glass), world_(space), memory_(memory), target_(target) {}

    /// Adds the walls that touch the beam to `touched`, unless that is null.
    template <class List>
    MIRRORCAM_FLATTEN void run(const List& listed, List* touched = nullptr) {
        auto& queue = memory_.queue;
        queue.clear();
        memory_.steps_left = greater(memory_.steps_left, Memory::least_steps);
        world_.narrow_to(target_.bounds());
        for (std::size_t rank = size_ranks; rank-- > 0 && goes_on();) {
            for (std::uint16_t slot = listed.first(rank); slot != List::none; slot = listed.after(slot)) {
                const auto& [bounds, index] = listed[slot];
                const Rect<T> own{Vec2<T>(bounds[0], bounds[1]), Vec2<T>(bounds[2], bounds[3])};
                if (!overlaps(own, target_.bounds())) continue;
                const Wall<T>& wall = *walls_[index];
                if (!world_.rank_of(wall.bounds)) continue;
                if (touched != nullptr) touched->push(rank, {whole_screen, index});
                if (wall.tree.nodes != nullptr)
                    queue.push(rank, {index, 0});
                else
                    with_only_face(wall, world_, [&](const WallFace<T>& face) { offer(world_, face); });
                if (!goes_on()) break;
            }
            while (queue.first(rank) != List::none && goes_on()) open(queue[queue.pop(rank)], rank);
        }
        memory_.has_overflowed = listed.has_overflowed() || queue.has_overflowed() || memory_.steps_left < 0;
    }

private:
    [[nodiscard]] bool goes_on() const { return !is_finished_ && memory_.steps_left >= 0; }

    void open(const QueuedNode entry, std::size_t rank) {
        --memory_.steps_left;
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
                    memory_.queue.push(lesser(*own, rank), {entry.wall, child});
            }
        } else if (local_.rank_of(node)) {
            for (std::uint32_t face = first; face < last && !is_finished_; ++face)
                offer(local_, face_of(wall, face, local_));
        }
    }

    MIRRORCAM_FLATTEN void offer(const BeamSpace<T>& space, const WallFace<T>& face) {
        --memory_.steps_left;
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
    Memory& memory_;
    Target& target_;
    const Wall<T>* entered_ = nullptr; ///< The wall in whose space `local_` is.
    BeamSpace<T> local_;
    bool is_finished_ = false;
};

} // namespace MIRRORCAM_NAMESPACE::detail
