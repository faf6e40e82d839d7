#pragma once

#include "detail/fit.hpp"
#include "detail/mirror_class.hpp"
#include "view.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// The recipe of one view: check, clip the glass, crop, fit the camera behind the glass, and emit the matrices.
template <class T>
MIRRORCAM_FLATTEN Result<MirrorView<T>> make_view(const PassCamera<T>& source, const Mirror<T>& mirror,
                                                  const ViewOptions& options) {
    const Result<Glass<T>>& glass = glass_of(mirror);
    if (const Outcome fault = check_request(glass, options); fault != Outcome::ok) return fault;
    Footprint<T> footprint;
    if (const Outcome hidden = find_footprint(beam_of(source), *glass, footprint); hidden != Outcome::ok) return hidden;
    if (!is_within_distance(source, footprint, options.max_distance)) return Outcome::beyond_max_distance;
    if (glass->optics == Optics::convex) {
        const Result<double> steps = glass->convex->finer_by(source, footprint, options.fit);
        if (!steps) return steps.outcome();
        footprint.finer_steps = static_cast<std::uint8_t>(round_up(*steps));
    }
    const Crop<T> crop = crop_of(source, footprint, options);

    return filled<MirrorView<T>>([&](MirrorView<T>& view) {
        const Outcome outcome = fit_camera(source, footprint, crop, options, view);
        // Without a fixed target, the target is just the viewport.
        const glm::uvec2 target_size = has_fixed_target(options) ? options.target_size : glm::uvec2(crop.size());
        if (outcome == Outcome::ok) emit_view(view, corner_of(room_of(options)), target_size);
        return outcome;
    });
}

} // namespace detail

/// The reflection that `camera` sees in `mirror`. Bad input is reported even where the mirror is hidden.
template <class T>
Result<MirrorView<T>> mirror_view(const Camera<T>& camera, const Mirror<T>& mirror, const ViewOptions& options = {}) {
    const auto source = detail::read_camera(camera);
    if (!source) return source.outcome();
    return detail::make_view(*source, mirror, options);
}

/// A mirror seen in another: only the part inside the parent's outline and in front of its clip plane. The options'
/// source pixels are the parent's texels.
template <class T>
Result<MirrorView<T>> mirror_view(const MirrorView<T>& parent, const Mirror<T>& mirror,
                                  const ViewOptions& options = {}) {
    const detail::PassCamera<T>* source = detail::pass_camera_of(parent);
    if (source == nullptr || !detail::can_look_through(*source) || !detail::usable(source->world, source->view))
        return Outcome::invalid_camera;
    return detail::make_view(*source, mirror, options);
}

#ifdef MIRRORCAM_SEPARATE_COMPILATION
extern template Result<MirrorView<float>> mirror_view(const Camera<float>&, const Mirror<float>&, const ViewOptions&);
extern template Result<MirrorView<double>> mirror_view(const Camera<double>&, const Mirror<double>&,
                                                       const ViewOptions&);
extern template Result<MirrorView<float>> mirror_view(const MirrorView<float>&, const Mirror<float>&,
                                                      const ViewOptions&);
extern template Result<MirrorView<double>> mirror_view(const MirrorView<double>&, const Mirror<double>&,
                                                       const ViewOptions&);
#endif

} // namespace MIRRORCAM_NAMESPACE
