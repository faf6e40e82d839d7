#pragma once

#include "faces.hpp"
#include "outliner.hpp"

// A mesh's faces as glass: the plane and the outlines of each, in local space.
namespace MIRRORCAM_NAMESPACE::detail {

struct FlatPane {
    Mat3<double> axes;
    Point origin;
    Outlines outlines;
    double relief = 0; ///< How far its triangles stand off its plane.
};

class PaneReader {
public:
    template <class Positions, class Indices>
    PaneReader(const MeshSurvey& survey, const Positions& positions, const Indices& indices, Winding winding)
        : mesh_(survey, positions, indices, winding, arena_), faces_(mesh_, arena_),
          outliner_(survey.corner_count, arena_), newest_(survey.corner_count, arena_),
          border_(survey.corner_count, arena_), is_folded_(mesh_.triangle_count(), arena_) {
        if (!has_memory()) return;
        newest_.assign(mesh_.vertex_count(), no_index);
        is_folded_.assign(mesh_.triangle_count(), false);
    }

    /// If this is false, nothing else may be called.
    [[nodiscard]] bool has_memory() const { return !arena_.has_failed; }
    [[nodiscard]] const WeldedMesh& mesh() const { return mesh_; }
    [[nodiscard]] Faces& faces() { return faces_; }

    /// Fails for a face with no area.
    Result<FlatPane> pane_of(std::uint32_t index) {
        const Face& face = faces_[index];
        Point area_normal(0);
        Point moment(0);
        double area = 0;
        faces_.for_each_triangle(face, [&](std::uint32_t triangle) {
            if (faces_.is_bevel(triangle)) return;
            const Point& a = mesh_.local(3 * triangle);
            const Point& b = mesh_.local(3 * triangle + 1);
            const Point& c = mesh_.local(3 * triangle + 2);
            const Point own = mesh_.local_area_normal(triangle);
            area_normal += own;
            moment += (a + b + c - 3.0 * mesh_.local(3 * face.first)) * (glm::length(own) / 3);
            area += glm::length(own);
        });
        const auto normal = unit(area_normal / (area + tiny<double>));
        if (!normal || face.area <= mesh_.survey().noise * diagonal_of(face.box) + tiny<double>)
            return Outcome::invalid_degenerate_outline;

        const Mat3<double> axes = axes_facing(*normal);
        const Point origin = mesh_.local(3 * face.first) + moment / area;
        const Point drop = drop_onto(*normal);
        const auto flatten = [&](std::uint32_t corner) {
            const Point offset = mesh_.local(corner) - origin;
            return Vec2<double>((offset - drop * glm::dot(*normal, offset)) * axes);
        };
        double relief = 0;
        faces_.for_each_triangle(face, [&](std::uint32_t triangle) {
            is_folded_[triangle] = glm::dot(mesh_.local_area_normal(triangle), drop) < 0;
            for (std::uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner)
                relief = greater(relief, std::abs(glm::dot(*normal, mesh_.local(corner) - origin)));
        });
        trace_border(index, flatten);
        faces_.for_each_triangle(face, [&](std::uint32_t triangle) {
            for (std::uint32_t i = 0; i < 3 && is_folded_[triangle]; ++i) outliner_.add(flatten(3 * triangle + i));
        });
        const Result<Outlines> outlines = outliner_.finish(0);
        if (!outlines) return outlines.outcome();
        return FlatPane{axes, origin, *outlines, relief};
    }

private:
    /// An edge of a face's border, in a linked list of those that leave one vertex.
    struct BorderEdge {
        std::uint32_t corner;
        std::uint32_t older;
    };

    /// The local step that rises by one unit over a plane, and is square to it in the world. Cofactors stand for the
    /// inverse, since the matrix may flatten the mesh.
    [[nodiscard]] Point drop_onto(const Point& normal) const {
        const Mat3<double>& linear = mesh_.survey().linear;
        const Mat3<double> cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                                     glm::cross(linear[0], linear[1]));
        const auto in_world = unit(cofactors * normal);
        const auto step = in_world ? unit(*in_world * cofactors) : in_world;
        return step && glm::dot(*step, normal) > 1e-6 ? *step / glm::dot(*step, normal) : normal;
    }

    /// Gives the outliner the loops round a face. Edges that are twins cancel, so as many of the rest leave each vertex
    /// as reach it, and every walk along them comes back to its start.
    template <class Flatten>
    void trace_border(std::uint32_t index, Flatten flatten) {
        border_.shrink_to(0);
        faces_.for_each_triangle(faces_[index], [&](std::uint32_t triangle) {
            for (std::uint32_t corner = 3 * triangle; corner < 3 * triangle + 3 && !is_folded_[triangle]; ++corner) {
                const std::uint32_t twin = mesh_.twin(corner);
                if (twin != no_index && faces_.face_of(twin / 3) == index && !is_folded_[twin / 3] &&
                    mesh_.vertex(twin) == mesh_.vertex(WeldedMesh::next(corner)) &&
                    mesh_.vertex(corner) == mesh_.vertex(WeldedMesh::next(twin)))
                    continue;
                border_.push_back({corner, newest_[mesh_.vertex(corner)]});
                newest_[mesh_.vertex(corner)] = border_.size() - 1;
            }
        });
        for (const BorderEdge& start : border_) {
            std::uint32_t vertex = mesh_.vertex(start.corner);
            if (newest_[vertex] == no_index) continue;
            while (newest_[vertex] != no_index) {
                const BorderEdge& edge = border_[newest_[vertex]];
                newest_[vertex] = edge.older;
                outliner_.add(flatten(edge.corner));
                vertex = mesh_.vertex(WeldedMesh::next(edge.corner));
            }
            outliner_.close_loop();
        }
    }

    Arena arena_;
    WeldedMesh mesh_;
    Faces faces_;
    Outliner outliner_;
    Buffer<std::uint32_t> newest_; ///< For each vertex, the head of its list in `border_`.
    Buffer<BorderEdge> border_;
    /// For each triangle: it faces backward in its pane, so it would take area from the loops. It counts for the hull
    /// alone.
    Buffer<bool> is_folded_;
};

template <class T>
Mirror<T> mirror_of_pane(const Mat4<T>& world, const Result<FlatPane>& pane) {
    Result<LocalGlass<T>> local = pane ? local_glass_of<T>(pane->outlines, pane->axes, pane->origin) : pane.outcome();
    if (local) local->relief = static_cast<T>(pane->relief);
    return mirror_at<T>(world, local);
}

/// Calls `visit(mirror, faces, face)` for each pane of a mesh, largest first.
template <class T, class Positions, class Indices, class Visit>
Outcome for_each_pane(const Mat4<T>& world, const Positions& positions, const Indices& indices, Winding winding,
                      Visit visit) {
    const Result<MeshSurvey> survey = survey_mesh(world, positions, indices);
    if (!survey) return survey.outcome();
    PaneReader reader(*survey, positions, indices, winding);
    if (!reader.has_memory()) return Outcome::invalid_mesh_size;
    const Faces& faces = reader.faces();
    Outcome outcome = Outcome::invalid_degenerate_outline;
    for (const Faces::Ranked& face : faces.ranked()) {
        const Mirror<T> mirror = mirror_of_pane(world, reader.pane_of(face.index));
        if (outcome != Outcome::ok && mirror.outcome() != Outcome::invalid_degenerate_outline)
            outcome = mirror.outcome();
        if (mirror.outcome() == Outcome::ok) visit(mirror, faces, faces[face.index]);
    }
    return outcome;
}

} // namespace MIRRORCAM_NAMESPACE::detail
