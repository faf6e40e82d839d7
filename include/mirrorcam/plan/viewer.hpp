#pragma once

#include "../mirror/mirror_view.hpp"
#include "frame_plan.hpp"

namespace mirrorcam::detail {

/// One eye of the main pass or of a mirror's pass, ready to look at mirrors.
template <class T>
struct Viewer {
    Source<T> source;
    std::optional<Portal<T>> portal;
    T screen_area; ///< Pixels of the main screen for each unit of area in its NDC.
};

template <class T, std::size_t Eyes>
using Viewers = std::array<Result<Viewer<T>>, Eyes>;

template <class T>
Result<Viewer<T>> viewer_of(const Camera<T>& camera) {
    return filled<Viewer<T>>([&](Viewer<T>& viewer) {
        viewer.screen_area = static_cast<T>(camera.size.x) * static_cast<T>(camera.size.y) / 4;
        return read_source(camera, viewer.source);
    });
}

/// `screen_area` is what the view's glass covers on the main screen, in pixels.
template <class T>
Outcome read_viewer(const Result<MirrorView<T>>& view, T screen_area, Viewer<T>& viewer) {
    if (!view) return view.outcome();
    if (const Outcome fault = read_source(*view, viewer.source); fault != Outcome::ok) return fault;
    viewer.portal = portal_of(*view, viewer.source);
    viewer.screen_area = screen_area / greater(rounding<T>, area_of(view->outline));
    return Outcome::ok;
}

template <class T>
Outcome sight(const Result<Viewer<T>>& viewer, const Glass<T>& glass, const ViewOptions& options,
              Sighting<T>& sighting) {
    if (!viewer) return viewer.outcome();
    return sight(viewer->source, viewer->portal ? &*viewer->portal : nullptr, glass, options, sighting);
}

} // namespace mirrorcam::detail
