#pragma once

#include "welded_mesh.hpp"

// The connected flat faces of a mesh, by region growing in three steps: faces that are exactly flat; faces that
// rounding has broken up; and bevels.
namespace MIRRORCAM_NAMESPACE::detail {

/// Some triangles, measured after the survey's `linear`. The three sums leave out any bevel.
struct Face {
    Point area_normal{0}; ///< The sum of the triangles'. Errors of rounding cancel in it.
    Point moment{0};      ///< The sum of their middles, each times its area.
    double area = 0;      ///< Twice the true area, like each area here.
    Box<double> box = empty_box();
    std::uint32_t first = no_index; ///< The ends of its linked list of triangles.
    std::uint32_t last = no_index;
    std::uint32_t count = 0; ///< Of its triangles. It is 0 once the face has joined another.
    bool has_neighbour = false;

    /// Zero if it has no area.
    [[nodiscard]] Point normal() const { return area_normal / (glm::length(area_normal) + tiny<double>); }
    [[nodiscard]] Point middle() const { return moment / (area + tiny<double>); }

    void add_measures(const Face& other) {
        area_normal += other.area_normal;
        moment += other.moment;
        area += other.area;
        box = united(box, other.box);
    }
};

/// A face is flat if it stays within its diagonal over this number from its plane: 2 mm for a door of 1.2 m.
inline constexpr double flatness = 600;

class Faces {
public:
    Faces(const WeldedMesh& mesh, Arena& arena)
        : mesh_(mesh), faces_(mesh.triangle_count(), arena), face_of_(mesh.triangle_count(), arena),
          next_(mesh.triangle_count(), arena), is_bevel_(mesh.triangle_count(), arena),
          order_(mesh.triangle_count(), arena), group_(mesh.triangle_count(), arena),
          tried_by_(mesh.triangle_count(), arena) {
        if (arena.has_failed) return;
        grow_exact_faces();
        order_.shrink_to(0);
        for (std::uint32_t index = 0; index < faces_.size(); ++index) order_.push_back({faces_[index].area, index});
        sort_by_area();
        for_each_seed([this](std::uint32_t seed) { mend(seed); });
        for_each_seed([this](std::uint32_t seed) { add_bevels(seed); });
    }

    struct Ranked {
        double area;
        std::uint32_t index;
    };

    /// The faces, largest first.
    [[nodiscard]] const Buffer<Ranked>& ranked() const { return order_; }
    [[nodiscard]] const Face& operator[](std::uint32_t index) const { return faces_[index]; }
    [[nodiscard]] std::uint32_t face_of(std::uint32_t triangle) const { return face_of_[triangle]; }
    /// Whether the triangle has no say in the plane of its face.
    [[nodiscard]] bool is_bevel(std::uint32_t triangle) const { return is_bevel_[triangle]; }

    template <class Visit>
    void for_each_triangle(const Face& face, Visit visit) const {
        for (std::uint32_t triangle = face.first; triangle != no_index; triangle = next_[triangle]) visit(triangle);
    }

    /// The least and the greatest height of a face's corners along the unit vector `up`, over `origin`.
    [[nodiscard]] Vec2<double> heights_of(const Face& face, const Point& up, const Point& origin) const {
        Vec2<double> range(unlimited<double>, -unlimited<double>);
        for_each_triangle(face, [&](std::uint32_t triangle) {
            for (std::uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
                const double height = glm::dot(up, mesh_.placed(corner) - origin);
                range = {lesser(range.x, height), greater(range.y, height)};
            }
        });
        return range;
    }

    [[nodiscard]] bool stays_within(const Face& face, const Face& plane, double distance) const {
        const Vec2<double> heights = heights_of(face, plane.normal(), plane.middle());
        return greater(-heights.x, heights.y) <= distance + mesh_.survey().noise;
    }

    /// How far from its plane a flat face with a diagonal of this size may reach.
    [[nodiscard]] double tolerance_for(double size) const {
        return greater(size / flatness, lesser(size / 100, mesh_.survey().grid_noise));
    }

    /// Whether a large part of the whole, of two triangles or more, is tilted from `normal` by 0.15°, and by more than
    /// rounding explains.
    [[nodiscard]] bool is_bent(const Face& part, const Face& whole, const Point& normal) const {
        const double tilt = part.count > 1 && 8 * part.area > whole.area ? glm::distance(part.normal(), normal) : 0;
        return tilt > 0.0026 && tilt * std::sqrt(part.area) > 4 * mesh_.survey().grid_noise;
    }

    /// Moves the triangles of one face into another. As a bevel, they leave its plane as it is.
    void join(std::uint32_t into, std::uint32_t from, bool as_bevel) {
        Face& face = faces_[into];
        Face& other = faces_[from];
        for_each_triangle(other, [&](std::uint32_t triangle) {
            face_of_[triangle] = into;
            is_bevel_[triangle] |= as_bevel;
        });
        if (!as_bevel) face.add_measures(other);
        next_[face.last] = other.first;
        face.last = other.last;
        face.count += other.count;
        face.box = united(face.box, other.box);
        other.count = 0;
    }

private:
    /// In `tried_by_`: the face is in a group already.
    static constexpr std::uint32_t taken = no_index - 1;

    [[nodiscard]] Face face_of_one(std::uint32_t triangle) const {
        const Point& a = mesh_.placed(3 * triangle);
        const Point& b = mesh_.placed(3 * triangle + 1);
        const Point& c = mesh_.placed(3 * triangle + 2);
        const Point area_normal = mesh_.area_normal(triangle);
        const double area = glm::length(area_normal);
        return {area_normal, (a + b + c) * (area / 3), area, united({a, a}, {lesser(b, c), greater(b, c)}), triangle,
                triangle};
    }

    void sort_by_area() {
        const auto is_larger = [](const Ranked& a, const Ranked& b) {
            return a.area != b.area ? a.area > b.area : a.index < b.index;
        };
        if (!std::is_sorted(order_.begin(), order_.end(), is_larger))
            std::sort(order_.begin(), order_.end(), is_larger);
    }

    /// Large triangles start the faces, since a sliver's normal may be all rounding.
    void grow_exact_faces() {
        face_of_.assign(mesh_.triangle_count(), no_index);
        next_.assign(mesh_.triangle_count(), no_index);
        is_bevel_.assign(mesh_.triangle_count(), false);
        for (std::uint32_t triangle = 0; triangle < mesh_.triangle_count(); ++triangle) {
            const double area = glm::length(mesh_.area_normal(triangle));
            // Whole octaves keep neighbours together in memory.
            order_.push_back({area > tiny<double> ? std::logb(area) : -huge<double>, triangle});
        }
        sort_by_area();
        for (const Ranked& seed : order_) {
            if (face_of_[seed.index] == no_index) grow_exact_face(seed.index);
        }
    }

    /// The face's list of triangles is also the queue of a breadth-first search.
    void grow_exact_face(std::uint32_t seed) {
        Face face = face_of_one(seed);
        face.count = 1;
        face_of_[seed] = faces_.size();
        const MeshSurvey& survey = mesh_.survey();
        for (std::uint32_t at = seed; at != no_index && face.area > tiny<double>; at = next_[at]) {
            const Point normal = face.normal();
            const Point middle = face.middle();
            const double size = diagonal_of(face.box);
            for (std::uint32_t corner = 3 * at; corner < 3 * at + 3; ++corner) {
                const std::uint32_t twin = mesh_.twin(corner);
                if (twin == no_index || face_of_[twin / 3] != no_index) continue;
                const Point& apex = mesh_.placed(WeldedMesh::next(WeldedMesh::next(twin)));
                if (std::abs(glm::dot(normal, apex - middle)) > survey.noise + lesser(survey.size / 1e5, size / 5000))
                    continue;
                const Face other = face_of_one(twin / 3);
                if (2 * glm::dot(other.area_normal, normal) < other.area - 4 * survey.noise * size) continue;
                face_of_[other.first] = faces_.size();
                next_[face.last] = other.first;
                face.last = other.first;
                face.add_measures(other);
                ++face.count;
            }
        }
        faces_.push_back(face);
    }

    /// Visits the faces that no earlier seed has taken, largest first, and then ranks those that are left.
    template <class Visit>
    void for_each_seed(Visit visit) {
        tried_by_.assign(faces_.size(), no_index);
        for (const Ranked& seed : order_) {
            if (tried_by_[seed.index] != taken) visit(seed.index);
        }
        std::uint32_t left = 0;
        for (const Ranked seed : order_) {
            if (faces_[seed.index].count > 0) order_[left++] = {faces_[seed.index].area, seed.index};
        }
        order_.shrink_to(left);
        sort_by_area();
    }

    /// Calls `visit` with the face across each edge of each triangle, which is often the same face.
    template <class Visit>
    void for_each_neighbour(const Face& face, Visit visit) const {
        for_each_triangle(face, [&](std::uint32_t triangle) {
            for (std::uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
                if (mesh_.twin(corner) != no_index) visit(face_of_[mesh_.twin(corner) / 3]);
            }
        });
    }

    /// Sets `group_` to the seed, and the faces that can be reached from it through those that `accept` takes.
    template <class Accept>
    void spread_from(std::uint32_t seed, Accept accept) {
        group_.assign(1, seed);
        tried_by_[seed] = taken;
        for (std::uint32_t i = 0; i < group_.size(); ++i) {
            Face& face = faces_[group_[i]];
            for_each_neighbour(face, [&](std::uint32_t other) {
                if (tried_by_[other] == taken) face.has_neighbour |= faces_[other].area > face.area;
                if (tried_by_[other] == taken || tried_by_[other] == seed) return;
                const bool joins = accept(faces_[other]);
                tried_by_[other] = joins ? taken : seed;
                if (joins) group_.push_back(other);
                face.has_neighbour |= !joins;
            });
        }
    }

    /// Whether only rounding keeps a face out of the plane. A sliver may face any way, but the edge of thin glass,
    /// which is a true face that stands square to the plane, is no part of it.
    [[nodiscard]] bool lies_in(const Face& face, const Face& plane) const {
        const double tolerance = tolerance_for(diagonal_of(united(face.box, plane.box)));
        const double cosine = glm::dot(face.normal(), plane.normal());
        const bool is_edge = face.count > 1 && std::abs(cosine) < 0.1;
        const bool is_sliver = face.area <= tolerance * diagonal_of(face.box);
        return (cosine > 0.5 || (is_sliver && !is_edge)) && stays_within(face, plane, tolerance);
    }

    /// Joins faces that are flat together. Small triangles differ by up to 3° once their corners are rounded, and so do
    /// those of a curved surface, which is why the whole is tested at the end.
    void mend(std::uint32_t seed) {
        Face whole = faces_[seed];
        spread_from(seed, [&](const Face& face) {
            const bool joins = glm::dot(face.normal(), whole.normal()) > 0.9986 || lies_in(face, whole);
            if (joins) whole.add_measures(face);
            return joins;
        });
        if (group_.size() == 1) return;
        // A face that is most of the whole keeps its plane, since the rest may be a shallow bevel.
        const bool keeps_plane = faces_[seed].area > 0.55 * whole.area;
        const Point normal = keeps_plane ? faces_[seed].normal() : whole.normal();
        const double tolerance = 1.2 * tolerance_for(diagonal_of(whole.box));
        const auto is_flat = [&](std::uint32_t index) {
            return !is_bent(faces_[index], whole, normal) && stays_within(faces_[index], whole, tolerance);
        };
        if (!std::all_of(group_.begin(), group_.end(), is_flat)) return;
        for (std::uint32_t i = 1; i < group_.size(); ++i) join(seed, group_[i], keeps_plane);
    }

    /// Whether the face meets others that slope from the pane, at both ends, as the sides of a bevel do at its mitres.
    [[nodiscard]] bool is_mitred(const Face& face, const Face& pane) const {
        int joints = 0;
        for_each_neighbour(face, [&](std::uint32_t index) {
            const Face& other = faces_[index];
            if (&other != &face && &other != &pane && glm::dot(other.normal(), pane.normal()) > 0.5) ++joints;
        });
        return joints >= 2;
    }

    /// A bevel falls away from its pane by less than 60°, and by up to 1/20 of its size. It is narrow, unlike a wing,
    /// unless it goes round the pane or slopes by no more than 1°.
    void add_bevels(std::uint32_t seed) {
        const Face& pane = faces_[seed];
        spread_from(seed, [&](const Face& face) {
            if (lies_in(face, pane)) return true;
            const double cosine = glm::dot(face.normal(), pane.normal());
            if (face.area > 0.6 * pane.area || cosine < 0.5) return false;
            if (face.area > 0.2 * pane.area && cosine < 0.9998 && !is_mitred(face, pane)) return false;
            const double size = diagonal_of(united(face.box, pane.box));
            const double tolerance = tolerance_for(size);
            const Vec2<double> heights = heights_of(face, pane.normal(), pane.middle());
            // A board behind the glass is within 2° of parallel, and does not come up to the glass.
            return -20 * heights.x < size && heights.y <= tolerance && (cosine < 0.9994 || heights.y >= -tolerance);
        });
        for (std::uint32_t i = 1; i < group_.size(); ++i) join(seed, group_[i], true);
    }

    const WeldedMesh& mesh_;
    Buffer<Face> faces_;
    Buffer<std::uint32_t> face_of_; ///< For each triangle.
    Buffer<std::uint32_t> next_;    ///< For each triangle, the next of its face.
    Buffer<bool> is_bevel_;
    Buffer<Ranked> order_;
    Buffer<std::uint32_t> group_;
    Buffer<std::uint32_t> tried_by_; ///< For each face, the last seed that refused it, or `taken`.
};

} // namespace MIRRORCAM_NAMESPACE::detail
