#pragma once

#include "random.hpp"
#include "tracer.hpp"

#include <mirrorcam/mirrorcam.hpp>

#include <algorithm>
#include <optional>
#include <vector>

// Sets views beside the ray tracer's sightlines. It shares no formula with the library, and reads a view only as a GPU
// would.
namespace support {

namespace mc = mirrorcam;

inline Pane rectangle_pane(const glm::dmat4& world, const glm::dvec2& size) {
    const glm::dvec2 half = size / 2.0;
    return {world, {-half, {half.x, -half.y}, half, {-half.x, half.y}}};
}

/// The value that T stores, so that the oracle and the library start from the same numbers.
template <class T>
glm::dmat4 as_stored(const glm::dmat4& matrix) {
    return glm::dmat4(mc::Mat4<T>(matrix));
}

template <class T>
mc::Mirror<T> mirror_from(const Pane& pane) {
    const std::vector<mc::Vec2<T>> outline(pane.outline.begin(), pane.outline.end());
    const mc::Mat4<T> world(pane.world);
    auto mirror = outline.empty() ? mc::Mirror<T>::unbounded(world) : mc::Mirror<T>::polygon(world, outline);
    if (pane.exit) mirror = mirror.portal_to(mc::Mat4<T>(*pane.exit));
    if (pane.see_through) mirror = mirror.see_through();
    if (pane.radius > 0) mirror = mirror.convex(static_cast<T>(pane.radius));
    return pane.two_sided ? mirror.two_sided() : mirror;
}

inline double row_sign(mc::ClipSpace clip) {
    return clip.first_row == mc::FirstRow::ndc_top ? -1 : 1;
}

/// NDC depth as a fraction of the way from near to far.
inline double depth_fraction(double ndc_depth, mc::ClipSpace clip) {
    const double stored = clip.depth == mc::DepthRange::zero_to_one ? ndc_depth : (ndc_depth + 1) / 2;
    return clip.reversed_z ? 1 - stored : stored;
}

/// The sightlines of one camera.
class Sightlines {
public:
    template <class T>
    explicit Sightlines(const mc::Camera<T>& camera)
        : world_(camera.world), unproject_(glm::inverse(glm::dmat4(camera.projection))), size_(camera.size),
          jitter_(camera.jitter.x, camera.clip.ndc_y == mc::NdcY::up ? -camera.jitter.y : camera.jitter.y),
          clip_(camera.clip) {}

    /// `pixel` counts from texel row 0 of the viewport.
    [[nodiscard]] Sightline through(const glm::dvec2& pixel) const {
        const glm::dvec2 ndc = (pixel / size_ * 2.0 - 1.0) * glm::dvec2(1, row_sign(clip_)) - jitter_ * 2.0 / size_;
        const auto at_fraction = [&](double fraction) {
            const double stored = clip_.reversed_z ? 1 - fraction : fraction;
            const glm::dvec4 point =
                unproject_ * glm::dvec4(ndc, clip_.depth == mc::DepthRange::zero_to_one ? stored : 2 * stored - 1, 1);
            return glm::dvec3(point) / point.w;
        };
        const glm::dvec3 start = at_fraction(0);
        const glm::dvec3 along(world_ * glm::dvec4(at_fraction(1 - 1e-8) - start, 0));
        return {glm::dvec3(world_ * glm::dvec4(start, 1)), glm::normalize(along), 0, glm::length(along)};
    }

private:
    glm::dmat4 world_;
    glm::dmat4 unproject_;
    glm::dvec2 size_;
    glm::dvec2 jitter_;
    mc::ClipSpace clip_;
};

template <class T>
Sightline sightline_through(const mc::Camera<T>& camera, const glm::dvec2& pixel) {
    return Sightlines(camera).through(pixel);
}

/// The worst that the oracle has seen of some views.
struct Findings {
    double unit = 1; ///< Given: the length that stands for a metre in the scene.
    int rays = 0;
    int rays_off_spheres = 0;
    int refused = 0;       ///< Rays to convex glass that has no view. Other tests say when it may have none.
    double misplaced = 0;  ///< Texels between where a point is drawn and where the glass samples.
    double off_centre = 0; ///< Texels between a sample and a texel's centre.
    double clamped = 0;    ///< Texels by which uv_bounds moves a sample.
    int missing_views = 0;
    int outside_depth_range = 0;
    int out_of_order = 0;
    int culled = 0;
    int not_clipped = 0;
};

/// Where a pass draws a point: texels of the target, the depth fraction, and clip w.
template <class T>
glm::dvec4 drawn_at(const mc::MirrorView<T>& view, const mc::Mat4<T>& projection, const glm::dvec3& point) {
    const glm::dvec4 clip = glm::dmat4(projection) * (glm::dmat4(view.view) * glm::dvec4(point, 1));
    const glm::dvec2 unit = (glm::dvec2(clip) / clip.w * glm::dvec2(1, row_sign(view.clip)) + 1.0) / 2.0;
    return {glm::dvec2(view.viewport.x, view.viewport.y) + unit * glm::dvec2(view.viewport.width, view.viewport.height),
            depth_fraction(clip.z / clip.w, view.clip), clip.w};
}

/// The texel position that the glass samples at a point, before clamping.
template <class T>
glm::dvec2 sampled_at(const mc::MirrorView<T>& view, const glm::dvec3& point) {
    const glm::dvec4 uv = glm::dmat4(view.texture_matrix) * glm::dvec4(point, 1);
    return glm::dvec2(uv) / uv.w * glm::dvec2(view.target_size);
}

/// The same for a line that has just left the glass. Convex glass samples by mirror_uv, which clamps.
template <class T>
glm::dvec2 sampled_at(const mc::MirrorView<T>& view, const Sightline& line) {
    if (!line.is_off_sphere) return sampled_at(view, line.entered);
    const auto uv = mc::mirror_uv(view, mc::Vec3<T>(line.entered));
    return uv ? glm::dvec2(*uv) * glm::dvec2(view.target_size) : glm::dvec2(-1e9);
}

/// The line as the pass draws it. One off a sphere keeps its direction, but comes from the pass's eye: the tests of
/// convex glass hold the parallax of that to its limits.
template <class T>
Sightline as_drawn(const mc::MirrorView<T>& view, Sightline line) {
    if (!line.is_off_sphere || line.to <= 0) return line;
    line.origin = view.world[3];
    const double to_plane = glm::dot(line.entered - line.origin, line.normal) / glm::dot(line.direction, line.normal);
    line.origin = line.at(to_plane);
    line.to -= to_plane;
    return line;
}

inline double larger_part(const glm::dvec2& vector) {
    return std::max<double>(std::abs(vector.x), std::abs(vector.y));
}

/// Checks the view against a sightline that has just left its glass, and is as_drawn.
template <class T>
void examine(const mc::MirrorView<T>& view, const mc::CullVolume<T>& volume, const Sightline& line,
             Findings& findings) {
    ++findings.rays;
    findings.rays_off_spheres += line.is_off_sphere ? 1 : 0;
    const glm::dvec2 sample = sampled_at(view, line);
    const glm::dvec4 bounds = glm::dvec4(view.uv_bounds) * glm::dvec4(view.target_size, view.target_size);
    const glm::dvec2 clamped = glm::clamp(sample, glm::dvec2(bounds.x, bounds.y), glm::dvec2(bounds.z, bounds.w));
    // Convex glass resamples, so the glass inside it is met anywhere in a texel.
    const double anywhere = line.is_past_sphere ? 0.5 : 0;
    findings.clamped = std::max<double>(findings.clamped, larger_part(clamped - sample) - anywhere);
    findings.off_centre = std::max<double>(findings.off_centre, larger_part(glm::fract(sample) - 0.5) - anywhere);
    if (line.is_off_sphere && line.to <= 0) return;

    // A point counts as off the glass once it is clear of the rounding of T's positions.
    const double coordinates = glm::length(line.origin) + glm::length(glm::dvec3(view.world[3]));
    const double clearance = 16 * static_cast<double>(std::numeric_limits<T>::epsilon()) *
                             (coordinates + 25 * findings.unit) / glm::dot(line.direction, line.normal);
    const double metre = findings.unit;
    for (const double distance :
         {clearance, 0.01 * metre, 0.3 * metre, 2 * metre, 10 * metre, line.to / 2, line.to * 0.9999}) {
        if (distance < clearance || distance > line.to * 0.9999) continue;
        const glm::dvec3 point = line.at(distance);
        const glm::dvec4 drawn = drawn_at(view, view.projection, point);
        const glm::dvec4 plain = drawn_at(view, view.plain_projection, point);
        findings.misplaced = std::max<double>(
            {findings.misplaced, larger_part(glm::dvec2(drawn) - sample), larger_part(glm::dvec2(plain) - sample)});
        const bool in_range = drawn.w > 0 && drawn.z >= 0 && drawn.z <= 1 && plain.z >= 0 && plain.z <= 1 + 1e-6;
        findings.outside_depth_range += in_range ? 0 : 1;
        findings.culled += volume.contains(mc::Vec3<T>(point)) ? 0 : 1;
        // A tenth of the clearance is within rounding, so the first point is compared with the glass itself.
        const double nearer = distance == clearance ? 0 : distance * 0.9;
        findings.out_of_order += drawn_at(view, view.projection, line.at(nearer)).z < drawn.z ? 0 : 1;
    }

    for (const double distance : {clearance, clearance + 0.05 * metre, clearance + 3 * metre}) {
        const glm::dvec3 behind = line.at(-distance);
        const glm::dvec4 drawn = drawn_at(view, view.projection, behind);
        const bool clipped =
            (drawn.w <= 0 || drawn.z < 0) && mc::signed_distance(view.clip_plane, mc::Vec3<T>(behind)) < 0;
        findings.not_clipped += clipped ? 0 : 1;
    }
}

/// A pixel's centre, most often on or near the pane's picture, since that may be a small part of the screen.
template <class T>
glm::dvec2 pixel_toward(const mc::Camera<T>& camera, const Pane& pane, Random& random) {
    const glm::dvec2 size(camera.size);
    glm::dvec2 unit = random.in_square(0.5) + 0.5;
    if (!pane.outline.empty() && random.index(4) != 0) {
        const std::size_t corner = random.index(pane.outline.size());
        const glm::dvec2 on_edge = glm::mix(pane.outline[corner], pane.outline[(corner + 1) % pane.outline.size()],
                                            std::max<double>(0, random.uniform(-0.3, 1)));
        const glm::dvec4 local(on_edge * std::min<double>(1, random.uniform(0, 2)), 0, 1);
        const glm::dvec4 clip =
            glm::dmat4(camera.projection) * glm::inverse(glm::dmat4(camera.world)) * pane.world * local;
        if (clip.w > 0) unit = (glm::dvec2(clip) / clip.w * glm::dvec2(1, row_sign(camera.clip)) + 1.0) / 2.0;
    }
    return glm::clamp(glm::floor(unit * size), glm::dvec2(0), size - 1.0) + 0.5;
}

template <class T>
void examine(const mc::Camera<T>& camera, const Pane& pane, const mc::Result<mc::MirrorView<T>>& view, Random& random,
             Findings& findings) {
    const auto volume = view ? mc::cull_volume(*view) : mc::CullVolume<T>{};
    for (int ray = 0; ray < 12; ++ray) {
        const auto line = bounce(sightline_through(camera, pixel_toward(camera, pane, random)), pane);
        if (line && view) examine(*view, volume, as_drawn(*view, *line), findings);
        if (line && !view)
            ++(view.outcome() == mc::Outcome::field_too_wide ? findings.refused : findings.missing_views);
    }
}

} // namespace support
