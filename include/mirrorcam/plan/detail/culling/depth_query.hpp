#pragma once

#include "../../occluder.hpp"
#include "../visibility/aperture.hpp"
#include "depth_grid.hpp"
#include "nearest_first.hpp"

// How far a pass sees past its glass. Shadows are taken from its aperture, and each part that one takes bounds the
// depth of the cells under it. Any order is safe, and so is leaving faces out. Nearest first gives the tightest bounds.
namespace MIRRORCAM_NAMESPACE::detail {

/// What one eye of a pass looks through, in its NDC.
template <class T>
struct Opening {
    Aperture<T> aperture;
    Piece<T> whole;  ///< The outline, with its padding.
    Vec2<T> padding; ///< Round the aperture.
    Vec2<T> texels;  ///< The size of one unit of NDC.
};

/// The work that queries may do, and did. A step opens a box or casts a shadow.
struct TraceWork {
    /// For all the passes of a plan, in each eye: a millisecond or two.
    static constexpr std::ptrdiff_t steps_for_a_plan = 4096;
    static constexpr std::ptrdiff_t least_steps = 128;

    std::ptrdiff_t steps = least_steps; ///< That each query may take.
    std::ptrdiff_t most_taken = 0;      ///< By any one query.
    bool has_run_out = false;
};

template <class T>
class DepthQuery {
public:
    /// The far plane is the first end of `space`, and the last row of its screen.
    DepthQuery(const OccluderSpan<T>& walls, const Opening<T>& opening, const GridLayout<T>& layout,
               const BeamSpace<T>& space, DepthGrid<T>& depths)
        : walls_(walls), opening_(opening), layout_(layout), glass_{{{}, opening.aperture.glass}}, world_(space),
          depths_(depths) {}

    /// If near, small faces use up the steps, the last quarter goes to the large faces alone.
    void run(TraceWork& work) {
        const std::ptrdiff_t reserve = work.steps / 4;
        depths_.cells.fill(0);
        steps_left_ = work.steps - reserve;
        trace_tiles();
        const bool has_run_out = steps_left_ <= 0;
        steps_left_ += reserve;
        least_rank_ = rank_of_large_faces;
        if (has_run_out) trace_tiles();
        work.most_taken = greater(work.most_taken, work.steps - steps_left_);
        work.has_run_out |= has_run_out;
    }

private:
    /// Such a face is an eighth of the screen across, or more.
    static constexpr std::size_t rank_of_large_faces = size_ranks - 6;

    /// A tile that is too intricate is done again in quarters.
    void trace_tiles() {
        constexpr int least_side = 2;
        ScratchList<Cells, 10> tiles;
        tiles.push_back({});
        while (!tiles.empty() && steps_left_ > 0) {
            tile_ = tiles[tiles.size() - 1];
            tiles.pop_back();
            const int half = (tile_.high.x - tile_.low.x) / 2;
            if (trace_tile(half >= least_side)) continue;
            for (int quarter = 0; quarter < 4; ++quarter) {
                const glm::ivec2 low = tile_.low + glm::ivec2(quarter % 2, quarter / 2) * half;
                tiles.push_back({low, low + half});
            }
        }
    }

    /// False if it stopped early, so that the tile may be split.
    bool trace_tile(bool may_split) {
        start_tile();
        const auto must_split = [&] {
            return may_split && !pieces_.empty() && (pieces_.failures() > 0 || queue_.has_gap());
        };
        while (!pieces_.empty() && !queue_.empty() && steps_left_ > 0 && !must_split()) open(queue_.pop());
        pieces_.close_cracks();
        for (const Piece<T>& piece : pieces_) bound_cells(piece, Line<T>(0), 0);
        for (int y = tile_.low.y; y < tile_.high.y; ++y) {
            for (int x = tile_.low.x; x < tile_.high.x; ++x) raise({x, y}, taken_[{x, y}]);
        }
        return !must_split();
    }

    MIRRORCAM_FLATTEN void start_tile() {
        Piece<T> whole = opening_.whole;
        for (const Line<T>& side : sides_of(layout_.rect_of(tile_))) cut(whole.outline, side, whole.bounds);
        // A crack that is left open here costs no pass, so only those of 1/160 of a texel are closed.
        pieces_.start(whole, opening_.texels * T(8));
        if (!whole.outline.empty() && !opening_.aperture.add_parts(whole, opening_.padding, pieces_))
            pieces_.add(whole);
        taken_.cells.fill(huge<T>);
        queue_.clear();
        if (pieces_.empty()) return;
        world_.narrow_to(pieces_.bounds());
        for (std::uint32_t index = 0; index < walls_.count; ++index) {
            const Result<Wall<T>>& wall = walls_[index];
            if (wall && wall->bounds.face_size > 0) queue_box(world_, wall->bounds, index, 0);
        }
        // Testing a hundred boxes takes as long as a step. A large level still leaves some steps for its faces.
        steps_left_ -= lesser(static_cast<std::ptrdiff_t>(walls_.count / 100), steps_left_ / 2);
    }

    static QueuedWall queued(T nearness, std::uint32_t wall, std::uint32_t item, bool is_face) {
        const T in_range = glm::clamp(nearness, T(0), static_cast<T>(huge<float>));
        return {static_cast<float>(in_range), wall, item & 0x7FFFFFFFU, is_face ? 1U : 0U};
    }

    void queue_box(const BeamSpace<T>& space, const Node<T>& node, std::uint32_t wall, std::uint32_t item) {
        if (const auto rank = space.rank_of(node); !rank || *rank < least_rank_) return;
        const BoxOnScreen<T> box = box_on_screen(FourPlanes<T>(space.screen), node.center - space.anchor, node.half);
        const auto is_in_front = [&](const glm::ivec2& cell) { return box.nearness >= depths_[cell]; };
        if (layout_.cells_under(box.bounds, tile_).any(is_in_front))
            queue_.push(queued(box.nearness, wall, item, false));
    }

    MIRRORCAM_FLATTEN void open(const QueuedWall entry) {
        const Wall<T>& wall = *walls_[entry.wall];
        if (wall.tree.nodes == nullptr)
            return with_only_face(wall, world_, [&](const WallFace<T>& face) { offer(world_, face, entry); });
        if (std::exchange(entered_, &wall) != &wall) move_into(wall, world_, local_);
        local_.narrow_to(pieces_.bounds());
        if (entry.is_face) return offer(local_, face_of(wall, entry.item, local_), entry);
        --steps_left_;
        const Node<T>& node = wall.tree.nodes[entry.item];
        const std::uint32_t first = node.children.first();
        for (std::uint32_t child = first; child < first + node.child_count(); ++child) {
            if (node.is_leaf())
                offer(local_, face_of(wall, child, local_), queued(0, entry.wall, child, false));
            else
                queue_box(local_, wall.tree.nodes[child], entry.wall, child);
        }
    }

    /// A floor starts near, but runs on under the walls. So a face waits for all that begins well before its farthest
    /// point. Meanwhile it bounds the cells that it covers by itself.
    MIRRORCAM_FLATTEN void offer(const BeamSpace<T>& space, const WallFace<T>& face, const QueuedWall& entry) {
        --steps_left_;
        Shadow<T> shadow;
        if (!cast_shadow(space, glass_, face, true, shadow) || !overlaps(shadow.bounds, pieces_.bounds())) return;
        const Line<T> on_far_plane(shadow.ends[0].x, shadow.ends[1].x, shadow.ends[2].x);
        if (shadow.ends[2].w <= sum_of_magnitudes(on_far_plane) / huge<T> + tiny<T>) return;
        const Line<T> nearness = on_far_plane / shadow.ends[2].w;
        const T farthest = least_nearness(space, face);
        if (!entry.is_face) {
            const Line<T> least = layout_.least_in_cell(nearness);
            layout_.for_each_cell(shadow.edges, Coverage::whole, layout_.cells_under(shadow.bounds, tile_),
                                  [&](const glm::ivec2& cell) { raise(cell, value_at(least, Vec2<T>(cell))); });
            const Rect<T> common = common_part(pieces_.bounds(), shadow.bounds);
            const QueuedWall later =
                queued(greater(farthest, least_over(common, nearness)), entry.wall, entry.item, true);
            if (later.nearness < 0.9F * queue_.nearest()) {
                queue_.push(later);
                return;
            }
        }
        pieces_.subtract(shadow.edges, shadow.bounds,
                         [&](const Piece<T>& part) { bound_cells(part, nearness, farthest); });
    }

    /// Over the part of the face that is before the eye.
    static T least_nearness(const BeamSpace<T>& space, const WallFace<T>& face) {
        T least = huge<T>;
        for (std::size_t i = 0; i < face.count; ++i) {
            const Vec4<T> corner = times_point(space.screen, face.corners[i] - face.anchor);
            if (corner.w <= 0) return 0;
            if (corner.z > corner.w / huge<T>) least = lesser(least, corner.w / corner.z);
        }
        return least < huge<T> ? least : 0;
    }

    /// Notes that the part shows a face with this nearness, which is nowhere less than `farthest`.
    MIRRORCAM_FLATTEN void bound_cells(const Piece<T>& part, const Line<T>& nearness, T farthest) {
        // Rounding moves a face that is nearly edge-on by a small share of a texel, and its depths by much.
        const T in_part = greater(farthest, -greatest_over(part.outline, -nearness, T(1) / (opening_.texels * T(16))));
        const Line<T> least = layout_.least_in_cell(nearness);
        layout_.for_each_cell(edges_of(part.outline, {0, 0}), Coverage::touched,
                              layout_.cells_under(part.bounds, tile_), [&](const glm::ivec2& cell) {
                                  taken_[cell] = lesser(taken_[cell], greater(in_part, value_at(least, Vec2<T>(cell))));
                              });
    }

    void raise(const glm::ivec2& cell, T nearness) { depths_[cell] = greater(depths_[cell], nearness); }

    const OccluderSpan<T>& walls_;
    const Opening<T>& opening_;
    const GridLayout<T>& layout_;
    BeamEnds<T> glass_;
    BeamSpace<T> world_;
    DepthGrid<T>& depths_; ///< What is known so far.
    DepthGrid<T> taken_;   ///< The farthest of the parts that have been taken from the tile.
    BeamSpace<T> local_;
    const Wall<T>* entered_ = nullptr; ///< The wall in whose space `local_` is.
    std::ptrdiff_t steps_left_ = 0;
    std::size_t least_rank_ = 0; ///< Boxes whose faces are all smaller on the screen are left out.
    Cells tile_;
    Pieces<T, 32> pieces_;
    NearestFirst queue_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
