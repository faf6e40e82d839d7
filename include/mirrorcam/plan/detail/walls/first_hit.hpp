#pragma once

#include "../../occluder.hpp"
#include "shadow.hpp"

// Where a ray meets a wall. It is a beam whose screen is one point, and it leaves out no face, however small.
namespace MIRRORCAM_NAMESPACE::detail {

/// The nearest thing of one kind on a ray.
template <class T>
struct Hit {
    T distance = unlimited<T>;
    std::optional<std::size_t> index;
};

template <class T>
class WallFinder {
public:
    /// `ray` has a unit direction. `met` is the glass that ends it and `left` the glass that it leaves, or null. Only
    /// walls within `length` count.
    WallFinder(const Ray<T>& ray, const Glass<T>* met, const Glass<T>* left, T length = unlimited<T>)
        : hit_{length, std::nullopt} {
        const Vec3<T>& ahead = ray.direction;
        const Vec3<T> aside = std::abs(ahead.x) < T(0.5) ? Vec3<T>(1, 0, 0) : Vec3<T>(0, 1, 0);
        const Vec3<T> right = glm::normalize(glm::cross(ahead, aside));
        const Vec4<T> one(0, 0, 0, 1);
        const auto height_over = [&](const Glass<T>* glass, T side, BeamEnd<T>& end) {
            if (glass == nullptr) return one;
            const Vec4<T> plane(glass->normal, glm::dot(glass->normal, ray.origin - glass->origin));
            end = beam_end(*glass, met != nullptr ? std::abs(glm::dot(met->normal, ray.origin - met->origin)) : 0);
            return plane * (side * sign_of(glm::dot(glass->normal, ahead)));
        };
        world_.anchor = ray.origin;
        world_.screen =
            glm::transpose(Mat4<T>(Vec4<T>(right, 0), Vec4<T>(glm::cross(right, ahead), 0), one, Vec4<T>(0)));
        world_.ends.set(glm::transpose(
            Mat4<T>(height_over(met, -1, glass_[0]), height_over(left, 1, glass_[1]), Vec4<T>(ahead, 0), one)));
        world_.handedness = 1;
        world_.zoom = 1;
        world_.error = rounding<T> * sum_of_magnitudes(ray.origin);
        world_.narrow_to({Vec2<T>(0), Vec2<T>(0)});
    }

    [[nodiscard]] const Hit<T>& hit() const { return hit_; }

    MIRRORCAM_FLATTEN void add(const Wall<T>& wall, std::size_t index) {
        // Boxes and edges are widened by their rounding, so that no ray slips between faces that meet.
        const Node<T>& bounds = wall.bounds;
        const T width =
            rounding<T> * (sum_of_magnitudes(bounds.center) + sum_of_magnitudes(bounds.half)) + world_.error;
        world_.sides.rows[3] = Vec4<T>(width);
        if (bounds.face_size == 0 || !may_be_nearer(world_, bounds)) return;
        index_ = index;
        if (wall.tree.nodes == nullptr)
            return with_only_face(wall, world_, [&](const WallFace<T>& face) { offer(world_, face); });
        move_into(wall, world_, local_);
        local_.narrow_to({Vec2<T>(-width), Vec2<T>(width)});
        open(wall, wall.tree.nodes[0]);
    }

private:
    [[nodiscard]] bool may_be_nearer(const BeamSpace<T>& space, const Node<T>& node) const {
        return space.rank_of(node) &&
               times_point(space.ends.rows, node.center - space.anchor).z - space.ends.spread(node.half)[2] <
                   hit_.distance;
    }

    MIRRORCAM_FLATTEN void open(const Wall<T>& wall, const Node<T>& node) {
        for (std::uint32_t child = node.children.first(), last = child + node.child_count(); child < last; ++child) {
            if (node.is_leaf())
                offer(local_, face_of(wall, child, local_));
            else if (may_be_nearer(local_, wall.tree.nodes[child]))
                open(wall, wall.tree.nodes[child]);
        }
    }

    MIRRORCAM_FLATTEN void offer(const BeamSpace<T>& space, const WallFace<T>& face) {
        Shadow<T> shadow;
        if (!cast_shadow(space, glass_, face, true, shadow)) return;
        T reach = 0;
        for (std::size_t i = 0; i < face.count; ++i)
            reach =
                greater(reach, sum_of_magnitudes(face.corners[i]) + sum_of_magnitudes(face.corners[i] - face.anchor));
        const T slack =
            (rounding<T> * (sum_of_magnitudes(face.wall->origin) + face.wall->scale * reach) + space.error) / 8;
        // The lines of the beam's ends come first, and are not widened.
        const std::size_t first_edge = shadow.edges.size() - face.count;
        for (std::size_t i = 0; i < shadow.edges.size(); ++i) {
            const Line<T>& edge = shadow.edges[i];
            if (edge.z < (i < first_edge ? 0 : -slack * (std::abs(edge.x) + std::abs(edge.y)))) return;
        }
        const Vec4<T>& at_ray = shadow.ends[2];
        if (at_ray.w > tiny<T> && at_ray.z < lesser(hit_.distance, huge<T>) * at_ray.w)
            hit_ = {greater(T(0), at_ray.z / at_ray.w), index_};
    }

    BeamEnds<T> glass_;
    BeamSpace<T> world_;
    BeamSpace<T> local_;
    std::size_t index_ = 0;
    Hit<T> hit_;
};

/// The nearest wall between two pieces of glass, either of which may be null. A wall flush with either is passed.
template <class T>
Hit<T> first_wall(const Ray<T>& ray, const OccluderSpan<T>& walls, const Glass<T>* met, const Glass<T>* left) {
    if (walls.count == 0) return {};
    WallFinder<T> finder(ray, met, left);
    for (std::size_t index = 0; index < walls.count; ++index) {
        if (walls[index]) finder.add(*walls[index], index);
    }
    return finder.hit();
}

} // namespace MIRRORCAM_NAMESPACE::detail
