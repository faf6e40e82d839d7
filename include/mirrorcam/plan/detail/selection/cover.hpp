#pragma once

#include "merge.hpp"

// How much of a candidate's glass the other glass in the same view leaves in sight.
namespace MIRRORCAM_NAMESPACE::detail {

/// Glass may be translucent, so what is wholly covered keeps this share: it ranks last, and still gets a spare pass.
template <class T>
constexpr T least_uncovered = T(0x1p-30);

/// The best scores so far, one for each pass. A candidate that does not clear them cannot win, so its cover, which
/// could only lower its score, need not be measured.
template <class T>
class Bar {
public:
    explicit Bar(int passes) : passes_(static_cast<std::size_t>(passes)) {}

    [[nodiscard]] bool admits(T score) const { return passes_ > 0 && score >= best_[passes_ - 1]; }

    void add(T score) {
        for (std::size_t i = 0; i < passes_; ++i) {
            if (score > best_[i]) std::swap(score, best_[i]);
        }
    }

private:
    std::array<T, max_plan_passes> best_{};
    std::size_t passes_;
};

/// The glass in one view, piece by piece. A candidate that has merged into another still has its own footprints.
template <class T, std::size_t Eyes>
class Cover {
public:
    /// `batch` has just merged. A candidate of more than `most_apart` mirrors becomes one piece, their hull, since
    /// cracks between many tiles would make its cover unsteady. The places of its parts are then free.
    void start(const Viewer<T, Eyes>& viewer, const Batch<T, Eyes>& batch, std::size_t most_apart) {
        parts_.clear();
        for (Candidate<T, Eyes>* candidate : batch) {
            if (candidate->next_part != nullptr && candidate->mirrors.size() > most_apart)
                join_parts(viewer, *candidate);
            for (Candidate<T, Eyes>* part = candidate; part != nullptr; part = part->next_part) parts_.push_back(part);
        }
    }

    /// The share of a merged candidate that is left. Where one eye is left little, the next is asked too. No glass is
    /// left more than the pass that shows it.
    MIRRORCAM_FLATTEN T uncovered_share(const Viewer<T, Eyes>& viewer, const Candidate<T, Eyes>& candidate) {
        T limit = 1;
        if (const Candidate<T, Eyes>* parent = viewer.pass; parent != nullptr && parent->uncovered < 1)
            limit = lesser(limit, parent->screen_pixels * parent->uncovered / (candidate.screen_pixels + tiny<T>));
        T share = least_uncovered<T>;
        for (std::size_t eye = 0; eye < Eyes && 4 * share < limit; ++eye) {
            if (viewer.beams[eye]) share = greater(share, share_for(*viewer.beams[eye]->camera, eye, candidate));
        }
        return lesser(share, limit);
    }

private:
    MIRRORCAM_NOINLINE static void join_parts(const Viewer<T, Eyes>& viewer, Candidate<T, Eyes>& candidate) {
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            Result<Footprint<T>>& joint = candidate.footprints[eye];
            // Rounding makes corners along the straight edge of a wall, which would overflow the hull.
            Hull<T> hull(T(0.00002));
            for (const Candidate<T, Eyes>* part = &candidate; part != nullptr; part = part->next_part) {
                if (!part->footprints[eye]) continue;
                if (!joint) joint = part->footprints[eye];
                hull.add(part->footprints[eye]->outline);
            }
            if (!joint) continue;
            joint->outline = hull.outline();
            joint->bounds = bounds_of(joint->outline);
            const T pixels = area_of(joint->outline) * viewer.beams[eye]->camera->screen.pixels_per_area;
            candidate.is_solid = candidate.screen_pixels >= T(0.8) * pixels;
        }
        candidate.next_part = nullptr;
    }

    T share_for(const PassCamera<T>& camera, std::size_t eye, const Candidate<T, Eyes>& candidate) {
        ScratchList<const Footprint<T>*, batch_size> covers;
        for (const Candidate<T, Eyes>* other : parts_) {
            const Result<Footprint<T>>& cover = other->footprints[eye];
            if (cover && other->is_solid && cover->glass->is_solid) covers.push_back(&*cover);
        }
        T whole = 0;
        T left = 0;
        for (const Candidate<T, Eyes>* part = &candidate; part != nullptr; part = part->next_part) {
            if (!part->footprints[eye]) continue;
            const T area = area_of(part->footprints[eye]->outline);
            whole += area;
            left += area_left(camera, *part->footprints[eye], area, covers);
        }
        return left / (whole + tiny<T>);
    }

    template <class Covers>
    T area_left(const PassCamera<T>& camera, const Footprint<T>& footprint, T area, const Covers& covers) {
        std::optional<ProjectedPlane<T>> plane;
        bool is_cut = false;
        Rect<T> bounds = footprint.bounds;
        for (const Footprint<T>* cover : covers) {
            if (!overlaps(cover->bounds, bounds) || cover == &footprint) continue;
            // Most glass that overlaps is wholly behind.
            const Glass<T>& glass = *cover->glass;
            if (glm::dot(footprint.normal, glass.origin - footprint.glass->origin) < -glass.bounds.radius) continue;
            if (!plane) plane = lifted_plane(camera, footprint);
            const Line<T> in_front = value_on(projected_plane(camera, *cover), *plane);
            const Rect<T> common = common_part(bounds, cover->bounds);
            if (!(least_over(common, -in_front) < 0) || !all_within(in_front, huge<T> * huge<T>)) continue;
            if (!std::exchange(is_cut, true)) {
                const Piece<T> whole{footprint.outline, footprint.bounds};
                pieces_.start(whole, texels_per_ndc(camera));
                pieces_.add(whole);
            }
            subtract(*cover, in_front);
            if (pieces_.empty()) return 0;
            bounds = pieces_.bounds();
        }
        return is_cut ? pieces_.area() : area;
    }

    /// The footprint's plane, moved toward the eye so that glass in the same plane does not cover it.
    static ProjectedPlane<T> lifted_plane(const PassCamera<T>& camera, const Footprint<T>& footprint) {
        const T lift = 2 * plane_error(footprint) + footprint.height / 4096;
        return project_plane(camera.inverse, view_plane(camera, footprint) - Vec4<T>(0, 0, 0, lift));
    }

    /// Takes from the pieces the part of the cover's outline that is inside `in_front`.
    void subtract(const Footprint<T>& cover, const Line<T>& in_front) {
        const Outline<T>& outline = cover.outline;
        ScratchList<Line<T>, Outline<T>::capacity + 1> shadow;
        Vec2<T> from = outline[outline.size() - 1];
        for (const Vec2<T>& to : outline) {
            const Vec2<T> inward(from.y - to.y, to.x - from.x);
            from = to;
            // Rounding may have turned a very short edge any way.
            if (std::abs(inward.x) + std::abs(inward.y) <= 16 * rounding<T>) continue;
            shadow.push_back({inward, -glm::dot(inward, to)});
        }
        shadow.push_back(in_front);
        if (shadow.size() > 3) pieces_.subtract(shadow, cover.bounds);
    }

    Batch<T, Eyes> parts_; ///< These point into the shortlist, and last for one view.
    Pieces<T> pieces_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
