#pragma once

#include "detail/emit.hpp"
#include "detail/fit.hpp"
#include "mirror.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

template <class T>
Outcome check_request(const Result<Glass<T>>& glass, const ViewOptions& options) {
    if (!glass) return glass.outcome();
    if (options.fit == Fit::window && glass->shape.empty()) return Outcome::invalid_fit;
    return check_options(options);
}

template <class T>
Result<MirrorView<T>> view_from(const Result<Observer<T>>& observer, const Result<Glass<T>>& glass,
                                const ViewOptions& options) {
    if (!observer) return observer.outcome();
    if (const Outcome fault = check_request(glass, options); fault != Outcome::ok) return fault;
    const auto footprint = footprint_of(*glass, *observer, options.max_distance);
    if (!footprint) return footprint.outcome();
    const auto fitted = fit(*observer, *footprint, options);
    if (!fitted) return fitted.outcome();
    return InPlace{[&] { return emit_view(*fitted, placement_of(options, fitted->size)); }};
}

} // namespace detail

/// The reflection that `camera` sees in `mirror`. Bad input is reported even where the mirror is hidden.
template <class T>
Result<MirrorView<T>> mirror_view(const Camera<T>& camera, const Mirror<T>& mirror, const ViewOptions& options = {}) {
    return detail::view_from(detail::observer_of(camera), detail::glass_of(mirror), options);
}

/// A mirror seen in another: only the part inside the parent's outline and in front of its clip plane. The options'
/// source pixels are the parent's texels.
template <class T>
Result<MirrorView<T>> mirror_view(const MirrorView<T>& parent, const Mirror<T>& mirror,
                                  const ViewOptions& options = {}) {
    return detail::view_from(detail::observer_of(parent), detail::glass_of(mirror), options);
}

} // namespace MIRRORCAM_NAMESPACE
