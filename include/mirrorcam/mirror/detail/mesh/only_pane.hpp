#pragma once

#include "pane_reader.hpp"
#include "surroundings.hpp"

// The glass of a mesh that is one mirror: the pane beside which every other face is only trim.
namespace MIRRORCAM_NAMESPACE::detail {

/// Joins to a face the others that lie in its plane, as tiles or a cabinet's two doors do. Rounding may have tilted any
/// one piece, so the plane is that of all the pieces of a like size, if they are flat together.
inline void gather_coplanar(Faces& faces, std::uint32_t index) {
    const Face seed = faces[index];
    const auto for_each_other = [&](auto visit) {
        for (const Faces::Ranked& other : faces.ranked()) {
            const Face& face = faces[other.index];
            if (other.index != index && face.count > 0 && glm::dot(face.normal(), seed.normal()) > 0.9986)
                visit(other.index, face);
        }
    };
    const auto reach_from = [](const Face& plane, const Face& face) {
        return std::abs(glm::dot(plane.normal(), face.middle() - plane.middle())) +
               glm::distance(face.normal(), plane.normal()) * diagonal_of(face.box) / 2;
    };
    // A board or a frame may be all but level with the glass, but is much larger or has much the same middle.
    const auto is_beside = [&](const Face& face) {
        const double widths = (face.area / diagonal_of(face.box) + seed.area / diagonal_of(seed.box)) / 2;
        return face.area < 4 * seed.area && 2 * glm::distance(face.middle(), seed.middle()) > widths;
    };
    const auto is_like_seed = [&](const Face& face) {
        const Point apart = face.middle() - seed.middle();
        return 4 * face.area > seed.area && is_beside(face) &&
               40 * std::abs(glm::dot(seed.normal(), apart)) <= glm::length(apart);
    };
    Face whole = seed;
    for_each_other([&](std::uint32_t /*other*/, const Face& face) {
        if (is_like_seed(face)) whole.add_measures(face);
    });
    // Pieces that are far apart get no more tolerance than if they were side by side, nor do many pieces add up to a
    // step.
    const double size = lesser(diagonal_of(whole.box), 2 * std::sqrt(whole.area));
    const double tolerance = lesser(faces.tolerance_for(size), diagonal_of(seed.box) / 50);
    const auto lies_in_whole = [&](const Face& face) {
        return reach_from(whole, face) <= tolerance && !faces.is_bent(face, whole, whole.normal());
    };
    bool is_flat = whole.area > seed.area && lies_in_whole(seed);
    for_each_other([&](std::uint32_t /*other*/, const Face& face) {
        is_flat = is_flat && (!is_like_seed(face) || lies_in_whole(face));
    });
    for_each_other([&](std::uint32_t other, const Face& face) {
        const double limit = is_flat && is_beside(face) ? tolerance : diagonal_of(seed.box) / 2000;
        if (reach_from(is_flat ? whole : seed, face) <= limit) faces.join(index, other, false);
    });
}

class PaneChooser {
public:
    /// `facing` is local, and of unit length or zero.
    PaneChooser(PaneReader& reader, const Point& facing)
        : reader_(reader), mesh_(reader.mesh()), faces_(reader.faces()), facing_(facing),
          has_facing_(facing != Point(0)) {}

    /// The largest face may be a board or a frame, so the next few that are parallel to it are tried too.
    Result<FlatPane> choose() {
        double total = 0;
        for (const Faces::Ranked& face : faces_.ranked()) total += area_seen(face.index);
        if (total <= tiny<double> && !has_facing_) return Outcome::invalid_degenerate_outline;

        Outcome refusal = Outcome::invalid_curved_mesh;
        for (std::uint32_t index = next_candidate(); index != no_index; index = next_candidate()) {
            tried_.push_back(index);
            const std::uint32_t own_triangles = faces_[index].count;
            gather_coplanar(faces_, index);
            if (16 * area_seen(index) <= total) continue;
            const Result<FlatPane> pane = reader_.pane_of(index);
            const Mirror<double> placed = mirror_of_pane(Mat4<double>(mesh_.survey().linear), pane);
            if (placed.outcome() != Outcome::ok) return placed.outcome();
            // Pieces may be too many and too far apart for one outline to leave out the gaps.
            const bool fills_gaps =
                faces_[index].count > own_triangles && pane->outlines.outlined_area > 1.25 * pane->outlines.area;
            if (!fills_gaps && has_only_trim(index, placed)) return pane;
            refusal = Outcome::invalid_ambiguous_mesh;
        }
        return refusal;
    }

private:
    /// It is 0 for a face that has joined another, or is turned from `facing`.
    [[nodiscard]] double area_seen(std::uint32_t index) const {
        const Face& face = faces_[index];
        if (face.count == 0) return 0;
        if (!has_facing_) return face.area;
        const auto normal = unit(mesh_.local_area_normal(face.first));
        return normal ? face.area * greater(0.0, glm::dot(*normal, facing_)) : 0;
    }

    [[nodiscard]] std::uint32_t next_candidate() const {
        if (tried_.size() == most_tries) return no_index;
        Faces::Ranked best{0, no_index};
        for (const Faces::Ranked& face : faces_.ranked()) {
            const double area = area_seen(face.index);
            if (area <= best.area || std::find(tried_.begin(), tried_.end(), face.index) != tried_.end()) continue;
            if (tried_.empty() || glm::dot(faces_[face.index].normal(), faces_[tried_[0]].normal()) > 0.999)
                best = {area, face.index};
        }
        return best.index;
    }

    [[nodiscard]] bool has_only_trim(std::uint32_t index, const Mirror<double>& placed) const {
        Surroundings others(mesh_, faces_, placed, faces_[index].area, has_facing_);
        for (const Faces::Ranked& face : faces_.ranked()) {
            if (face.index != index && area_seen(face.index) > 0) others.add(faces_[face.index]);
        }
        return others.are_only_trim();
    }

    static constexpr std::size_t most_tries = 4;

    PaneReader& reader_;
    const WeldedMesh& mesh_;
    Faces& faces_;
    Point facing_;
    bool has_facing_;
    FixedList<std::uint32_t, most_tries> tried_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
