#pragma once

#include "../../../mirror/detail/flat_fit.hpp"
#include "../walls/pieces.hpp"
#include "../walls/shadow.hpp"

// What walls leave of each pass's glass, so that a pillar before a mirror hides the next bounce too.
namespace MIRRORCAM_NAMESPACE::detail {

/// From a homogeneous point of the source's NDC to the same point of the glass in the NDC of `camera`, which is behind
/// it. There is none for convex glass, which bends straight edges, or if rounding would spoil it.
template <class T>
std::optional<Mat3<T>> pass_from_source(const PassCamera<T>& source, const Footprint<T>& footprint, const Crop<T>& crop,
                                        Fit fit, const PassCamera<T>& camera) {
    if (camera.convex) return std::nullopt;
    if (fit != Fit::window) {
        const auto [zoom, shift] = zoom_to(crop, source, footprint.glass->reflects);
        return zoom_matrix(zoom, shift);
    }
    if (footprint.height <= 4096 * plane_error(footprint)) return std::nullopt;
    using Wide = Vec4<double>;
    const Frame<T> frame = camera.frame_at_glass();
    const ProjectedPlane<T> glass = projected_plane(source, footprint);
    Mat3<double> map;
    for (int i = 0; i < 3; ++i) {
        const Vec4<T> point = row(source.inverse.rays, i) - source.inverse.eye * (glass.values[i] / glass.at_eye());
        if (!usable(point)) return std::nullopt;
        const Vec3<T> offset =
            direction_to_world(source.frame(), Vec3<T>(point)) + (source.position() - frame.position) * point.w;
        map[i] = xyw(Mat4<double>(camera.clip_from_view) * Wide(Vec4<T>(direction_to_view(frame, offset), point.w)));
    }
    return all_within(Mat4<double>(map), static_cast<double>(huge<T>)) ? std::optional(Mat3<T>(map)) : std::nullopt;
}

/// The glass that the beam of `camera` starts from. A portal may scale it.
template <class T>
BeamEnd<T> glass_behind(const PassCamera<T>& camera, const Footprint<T>& footprint) {
    const Glass<T>& glass = *footprint.glass;
    const T scale = exit_scale(glass);
    const BeamEnd<T> entry = beam_end(glass, footprint.height, footprint.plane_deviation);
    return {camera.clip_plane.normal, greater(camera.glass_error, entry.error * scale), entry.radius * scale};
}

/// What one eye of a pass sees through.
template <class T>
struct Aperture {
    BeamEnd<T> glass;
    /// In the pass's NDC. With no pieces, the pass sees through all of its outline.
    const Piece<T>* first = nullptr;
    const Piece<T>* last = nullptr;

    /// Adds the parts of `whole` that lie within `padding` of the pieces. False, with nothing added, if there are no
    /// pieces or too many.
    template <std::size_t Capacity>
    bool add_parts(const Piece<T>& whole, const Vec2<T>& padding, Pieces<T, Capacity>& parts) const {
        if (first == last || parts.size() + 2 * static_cast<std::size_t>(last - first) > Capacity) return false;
        for (const Piece<T>* opening = first; opening != last; ++opening) {
            const Rect<T> reach{opening->bounds.low - padding, opening->bounds.high + padding};
            if (!overlaps(reach, whole.bounds)) continue;
            Piece<T> part = whole;
            const auto keep_inside = [&part](const Line<T>& edge) {
                if (least_over(part.bounds, edge) < 0) cut(part.outline, edge, part.bounds);
            };
            for (const Line<T>& edge : edges_of(opening->outline, padding)) keep_inside(edge);
            for (const Line<T>& edge : sides_of(reach)) keep_inside(edge);
            if (!parts.is_sliver(part)) parts.add(part);
        }
        return true;
    }
};

/// The pieces of all of one eye's passes, each in its pass's NDC.
template <class T>
class Apertures {
public:
    /// Passes must come in order, from 0.
    void start(std::size_t pass, const BeamEnd<T>& glass) {
        if (pass == 0) pieces_.clear();
        of_pass_[pass] = {glass, pieces_.size(), pieces_.size()};
    }

    /// Adds pieces to the newest pass, each grown by `slack` and then mapped. False if they do not fit.
    bool add(std::size_t pass, const Pieces<T>& pieces, const Vec2<T>& slack, const Mat3<T>& map) {
        if (pieces_.size() + pieces.size() > pieces_.capacity) return false;
        for (Piece<T> piece : pieces) {
            if (slack.x > 0) piece.outline = grown(piece.outline, slack, piece.bounds);
            if (piece.outline.empty()) continue;
            for (Vec2<T>& vertex : piece.outline) {
                const Vec3<T> mapped = map * Vec3<T>(vertex, 1);
                if (!(mapped.z * 1024 > std::abs(mapped.x) + std::abs(mapped.y))) return false;
                vertex = Vec2<T>(mapped) / mapped.z;
            }
            if (glm::determinant(map) < 0) std::reverse(piece.outline.begin(), piece.outline.end());
            pieces_.push_back({piece.outline, bounds_of(piece.outline)});
        }
        of_pass_[pass].last = pieces_.size();
        return true;
    }

    /// Lets the newest pass see through all of its outline.
    void open_wide(std::size_t pass) {
        of_pass_[pass].last = of_pass_[pass].first;
        pieces_.resize(of_pass_[pass].first);
    }

    Aperture<T> operator[](std::size_t pass) const {
        const Entry& entry = of_pass_[pass];
        return {entry.glass, pieces_.data() + entry.first, pieces_.data() + entry.last};
    }

private:
    /// It has indices, and not pointers, so that a copy of a planner can cull too.
    struct Entry {
        BeamEnd<T> glass;
        std::size_t first;
        std::size_t last;
    };

    ScratchList<Piece<T>, 384> pieces_;
    std::array<Entry, max_plan_passes> of_pass_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
