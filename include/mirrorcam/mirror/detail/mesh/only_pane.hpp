#pragma once

#include "../../intersect.hpp"
#include "pane_reader.hpp"

// The glass of a mesh that is one mirror: the pane beside which every other face is only a frame, a board or a fitting.
// Lengths are in the world's units, and are judged against the square root of the pane's area.
namespace MIRRORCAM_NAMESPACE::detail {

/// Judges the other faces of a mesh beside one pane.
class Surroundings {
public:
    /// `pane` is placed by the survey's `linear`. With `has_facing`, the caller has chosen the side of a closed mesh.
    Surroundings(const WeldedMesh& mesh, const Faces& faces, const Mirror<double>& pane, double area, bool has_facing)
        : mesh_(mesh), faces_(faces), pane_(pane), glass_(*glass_of(pane)), area_(area), side_(std::sqrt(area / 2)),
          gap_area_(2 * area_of(glass_.shape) * glm::length(glm::cross(glass_.x_axis, glass_.y_axis)) - area),
          has_facing_(has_facing) {
        for (std::size_t to = 0, from = glass_.shape.size() - 1; to < glass_.shape.size(); from = to++) {
            const Point corner = point_on_glass(glass_, glass_.shape[to]);
            const Point along = corner - point_on_glass(glass_, glass_.shape[from]);
            const auto outward = unit(glm::cross(along, glass_.normal) * glass_.handedness);
            if (outward) edges_.push_back({corner, *outward, 0});
        }
    }

    void add(const Face& face) {
        const double cosine = glm::dot(face.normal(), glass_.normal);
        if (has_facing_ && cosine < 0.5) return;
        if (cosine < -0.999) back_area_ += face.area;
        const Vec2<double> heights = faces_.heights_of(face, glass_.normal, glass_.origin);
        std::array<double, max_glass_vertices> overhangs{};
        double overhang = -unlimited<double>;
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            overhangs[i] = faces_.heights_of(face, edges_[i].outward, edges_[i].corner).y;
            overhang = greater(overhang, overhangs[i]);
        }
        if (cosine > 0.5 && shows_in_the_middle(face, heights.y > 0, overhang < -side_ / 64)) shown_area_ += face.area;

        // A leg, a moulding or a facet of a tap is too narrow for a mirror, and so is a stray speck.
        const bool is_narrow = 6 * face.area < side_ * diagonal_of(face.box) && 2 * face.area < area_;
        if ((is_narrow && face.has_neighbour) || 1000 * face.area < area_) return;
        for (std::size_t i = 0; i < edges_.size(); ++i) edges_[i].overhang = greater(edges_[i].overhang, overhangs[i]);
        proud_ = greater(proud_, heights.y);
        depth_ = greater(depth_, -heights.x);
    }

    /// A frame may be wider if it goes all round, as wings and shelves do not.
    [[nodiscard]] bool are_only_trim() const {
        double least = unlimited<double>;
        double most = proud_;
        for (const Edge& edge : edges_) {
            least = lesser(least, edge.overhang);
            most = greater(most, edge.overhang);
        }
        // The back of a slab could as well be the glass.
        return 2 * back_area_ < area_ && depth_ <= side_ / 4 && 100 * shown_area_ < area_ &&
               most <= side_ / (3 * least >= most ? 3 : 8);
    }

private:
    struct Edge {
        Point corner;
        Point outward;
        double overhang; ///< How far the other faces reach past it.
    };

    /// Whether the face lies on the pane, as glass does on a door, or shows through a hole or a gap, as glass does in a
    /// frame.
    [[nodiscard]] bool shows_in_the_middle(const Face& face, bool is_in_front, bool is_inside) const {
        const Point middle = face.middle();
        const auto is_near = [&](const Edge& edge) {
            return glm::dot(edge.outward, middle - edge.corner) > -side_ / 16;
        };
        if (std::any_of(edges_.begin(), edges_.end(), is_near)) return false;
        // A board is mostly hidden, though it may show in a gap.
        if (!is_in_front)
            return !is_over_glass(pane_, middle - glass_.origin) && (is_inside || 4 * gap_area_ > face.area);
        // The middle of a frame is not on the frame.
        bool holds_its_middle = false;
        faces_.for_each_triangle(face, [&](std::uint32_t triangle) {
            const Point normal = mesh_.area_normal(triangle);
            const auto side = [&](std::uint32_t corner) {
                const Point across =
                    glm::cross(mesh_.placed(corner) - middle, mesh_.placed(WeldedMesh::next(corner)) - middle);
                return glm::dot(across, normal) / (glm::dot(normal, normal) + tiny<double>);
            };
            const double spread =
                sum_of_magnitudes(Point(side(3 * triangle), side(3 * triangle + 1), side(3 * triangle + 2)));
            holds_its_middle |= std::abs(spread - 1) < 0.001;
        });
        return is_inside || holds_its_middle;
    }

    const WeldedMesh& mesh_;
    const Faces& faces_;
    const Mirror<double>& pane_;
    const Glass<double>& glass_;
    double area_;
    double side_;
    double gap_area_; ///< Inside the convex outline, and not glass.
    bool has_facing_;
    ScratchList<Edge, max_glass_vertices> edges_;
    double proud_ = 0;      ///< How far the other faces stand out in front.
    double depth_ = 0;      ///< How far they reach behind.
    double shown_area_ = 0; ///< Of those that show in the middle.
    double back_area_ = 0;
};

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
    // Pieces that are far apart get no more tolerance than if they were side by side.
    const double size = lesser(diagonal_of(whole.box), 2 * std::sqrt(whole.area));
    const double tolerance = faces.tolerance_for(size);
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

/// `facing` is local, and of unit length or zero.
inline Result<FlatPane> only_pane(PaneReader& reader, const Point& facing) {
    const WeldedMesh& mesh = reader.mesh();
    Faces& faces = reader.faces();
    const Mat3<double>& linear = mesh.survey().linear;
    const auto area_seen = [&](const Face& face) {
        if (facing == Point(0) || face.count == 0) return face.count > 0 ? face.area : 0;
        const Point& first = mesh.local(3 * face.first);
        const auto normal =
            unit(glm::cross(mesh.local(3 * face.first + 1) - first, mesh.local(3 * face.first + 2) - first));
        return normal ? face.area * greater(0.0, glm::dot(*normal, facing)) : 0;
    };
    double total = 0;
    for (const Faces::Ranked& face : faces.ranked()) total += area_seen(faces[face.index]);
    if (total <= tiny<double>)
        return facing == Point(0) ? Outcome::invalid_degenerate_outline : Outcome::invalid_curved_mesh;

    // The largest face may be a board or a frame, so the next few that are parallel to it are tried too.
    Outcome refusal = Outcome::invalid_curved_mesh;
    for (ScratchList<std::uint32_t, 4> tried; tried.size() < tried.capacity;) {
        Faces::Ranked best{0, no_index};
        for (const Faces::Ranked& face : faces.ranked()) {
            const bool is_new = std::find(tried.begin(), tried.end(), face.index) == tried.end();
            if (is_new && area_seen(faces[face.index]) > best.area &&
                (tried.empty() || glm::dot(faces[face.index].normal(), faces[tried[0]].normal()) > 0.999))
                best = {area_seen(faces[face.index]), face.index};
        }
        if (best.index == no_index) break;
        tried.push_back(best.index);
        const std::uint32_t own_triangles = faces[best.index].count;
        gather_coplanar(faces, best.index);
        if (16 * area_seen(faces[best.index]) <= total) continue;

        const Result<FlatPane> pane = reader.pane_of(best.index);
        const Mirror<double> placed = mirror_of_pane(Mat4<double>(linear), pane);
        if (placed.outcome() != Outcome::ok) return placed.outcome();
        refusal = Outcome::invalid_ambiguous_mesh;
        // Pieces may be too many and too far apart for one outline to leave out the gaps.
        if (faces[best.index].count > own_triangles && pane->outlines.outlined_area > 1.25 * pane->outlines.area)
            continue;
        Surroundings others(mesh, faces, placed, faces[best.index].area, facing != Point(0));
        for (const Faces::Ranked& face : faces.ranked()) {
            if (face.index != best.index && area_seen(faces[face.index]) > 0) others.add(faces[face.index]);
        }
        if (others.are_only_trim()) return pane;
    }
    return refusal;
}

} // namespace MIRRORCAM_NAMESPACE::detail
