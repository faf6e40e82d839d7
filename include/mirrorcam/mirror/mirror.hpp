#pragma once

#include "detail/mesh/only_pane.hpp"

// All of Mirror: the class, and the two of its functions that may allocate, which other headers leave out.
namespace MIRRORCAM_NAMESPACE::detail {

template <class Positions, class Indices, class T>
Result<FlatPane> read_only_pane(const Mat4<T>& world, const Positions& positions, const Indices& indices,
                                const Vec3<T>& facing, Winding winding) {
    if (!usable(facing)) return Outcome::invalid_mirror;
    const Result<MeshSurvey> survey = survey_mesh(world, positions, indices);
    if (!survey) return survey.outcome();
    PaneReader reader(*survey, positions, indices, winding);
    if (!reader.has_memory()) return Outcome::invalid_mesh_size;
    const auto direction = unit(Point(facing));
    return PaneChooser(reader, direction ? *direction : Point(0)).choose();
}

template <class T>
struct MeshReader {
    template <class Positions, class Indices>
    static Mirror<T> from_mesh(const Mat4<T>& world, const Positions& positions, const Indices& indices,
                               const Vec3<T>& facing, Winding winding) {
        return mirror_of_pane(world, read_only_pane(world, positions, indices, facing, winding));
    }

    template <class Points>
    static Mirror<T> enclosing(const Mat4<T>& world, const Points& points) {
        const auto refuse = [&world](Outcome cause) { return mirror_at<T>(world, cause); };
        std::size_t count = 0;
        double farthest = 0;
        for (const auto& point : points) {
            static_assert(!std::is_constructible_v<Vec3<T>, decltype(point)>, "for points in space, use from_mesh");
            if (!usable(point) || !all_within(Vec2<double>(point), static_cast<double>(huge<T>)))
                return refuse(Outcome::invalid_mirror);
            if (++count > max_mesh_indices) return refuse(Outcome::invalid_mesh_size);
            farthest = greater(farthest, glm::length(Vec2<double>(point)));
        }
        if (count < 3) return refuse(Outcome::invalid_vertex_count);
        Arena arena;
        Outliner outliner(count, arena);
        if (arena.has_failed) return refuse(Outcome::invalid_mesh_size);
        for (const auto& point : points) outliner.add(Vec2<double>(point));
        const Result<Outlines> outlines = outliner.finish(farthest * static_cast<double>(rounding<T>) / 2);
        if (!outlines) return refuse(outlines.outcome());
        return mirror_of_pane<T>(world, FlatPane{Mat3<double>(1), Point(0), *outlines});
    }
};

} // namespace MIRRORCAM_NAMESPACE::detail
