#pragma once

#include "../../intersect.hpp"
#include "faces.hpp"

// Whether the rest of a mesh is only a pane's frame, board and fittings. Lengths are in the world's units, and are
// judged against the square root of the pane's area.
namespace MIRRORCAM_NAMESPACE::detail {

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

} // namespace MIRRORCAM_NAMESPACE::detail
