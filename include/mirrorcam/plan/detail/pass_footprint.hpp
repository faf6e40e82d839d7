#pragma once

#include "coplanar.hpp"
#include "gather.hpp"
#include "hull.hpp"

// The footprint of a view in a plan: past the walls, wide enough for a late pose, and of all the mirrors of a pass.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T>
bool covers_a_texel(const Observer<T>& observer, const Footprint<T>& footprint) {
    return mean_width(area_of(footprint.outline), footprint.bounds, texels_per_ndc(observer)) >= least_width<T>;
}

/// Takes the walls' shadows from a footprint, and leaves all that a late pose can show. The glass may slide out from
/// behind a wall, and then the wall's edge may slide too, so an outline that a wall cuts is grown twice.
template <class T, std::size_t Eyes>
Outcome hide_with_slack(const Occlusion<T, Eyes>& occlusion, const Look<T, Eyes>& look, std::size_t eye,
                        Footprint<T>& footprint) {
    const Observer<T>& observer = *look.observers[eye];
    const auto grow_in_view = [&] {
        grow(footprint.outline, latch_slack(observer, look.latch_margin), footprint.bounds);
        narrow_to_sides(observer, footprint);
    };
    const T true_area = area_of(footprint.outline);
    grow_in_view();
    if (footprint.outline.empty()) return Outcome::out_of_view;
    const T grown_area = area_of(footprint.outline);
    if (const Outcome hidden = occlusion.hide(look, eye, footprint); hidden != Outcome::ok) return hidden;
    const T open_area = area_of(footprint.outline) - footprint.hidden_area;
    if (open_area < grown_area) grow_in_view();
    footprint.hidden_area = greater(T(0), area_of(footprint.outline) - lesser(true_area, open_area));
    return footprint.outline.empty() ? Outcome::out_of_view : Outcome::ok;
}

/// The part of a valid mirror that one eye of a look sees.
template <class T, std::size_t Eyes, class Entry>
Result<Footprint<T>> visible_footprint(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, std::size_t eye,
                                       std::uint32_t mirror) {
    const ViewOptions& options = scene.settings(mirror).options;
    const Observer<T>& observer = *look.observers[eye];
    return filled<Footprint<T>>([&](Footprint<T>& footprint) {
        Outcome outcome = find_footprint(*scene.glass(mirror), observer, footprint);
        if (outcome != Outcome::ok) return outcome;
        // A window is drawn whole instead, and a sliver must stay too small for a pass.
        const bool grows = look.latch_margin > 0 && options.fit != Fit::window && covers_a_texel(observer, footprint);
        outcome =
            grows ? hide_with_slack(scene.occlusion, look, eye, footprint) : scene.occlusion.hide(look, eye, footprint);
        return outcome == Outcome::ok ? check_distance(observer, footprint, options.max_distance) : outcome;
    });
}

/// Moves the footprint to the plane of `glass`, unless the eye is so near that it sees that from the other side.
template <class T>
void borrow_plane(const Glass<T>& glass, const Observer<T>& observer, Footprint<T>& footprint) {
    const T height = eye_height(observer, glass);
    if (height * glm::dot(glass.normal, footprint.normal) <= 0) return;
    footprint.glass = &glass;
    footprint.normal = glass.normal * sign_of(height);
    footprint.height = std::abs(height);
}

/// The hull of the footprints of a node's mirrors. The first stands for their plane, seen or not.
template <class T, std::size_t Eyes, class Entry>
Result<Footprint<T>> joint_footprint(const Scene<T, Eyes, Entry>& scene, const Node<T>& node, const Look<T, Eyes>& look,
                                     std::size_t eye) {
    const auto footprint_at = [&](std::size_t i) { return visible_footprint(scene, look, eye, node.mirrors[i]); };
    Result<Footprint<T>> joint = footprint_at(0);
    std::size_t next = 1;
    while (!joint && next < node.mirrors.size()) joint = footprint_at(next++);
    if (!joint || node.mirrors.size() == 1) return joint;

    Hull<T> hull;
    hull.add(joint->outline);
    for (; next < node.mirrors.size(); ++next) {
        if (const auto other = footprint_at(next)) hull.add(other->outline);
    }
    joint->outline = hull.outline();
    joint->bounds = bounds_of(joint->outline);
    borrow_plane(*scene.glass(node.mirrors[0]), *look.observers[eye], *joint);
    for (const std::uint32_t mirror : node.mirrors)
        joint->spread = greater(joint->spread, step_between(*scene.glass(mirror), *joint->glass));
    return joint;
}

/// An eye that does not see the pass has the reason instead.
template <class T, std::size_t Eyes>
using Footprints = std::array<Result<Footprint<T>>, Eyes>;

/// `look` is that of the node's parent.
template <class T, std::size_t Eyes, class Entry>
Footprints<T, Eyes> footprints_of(const Scene<T, Eyes, Entry>& scene, const Node<T>& node, const Look<T, Eyes>& look) {
    return for_eyes<Eyes>([&](std::size_t eye) {
        const auto& observer = look.observers[eye];
        Result<Footprint<T>> footprint = observer ? joint_footprint(scene, node, look, eye) : observer.outcome();
        if (footprint && !covers_a_texel(*observer, *footprint)) footprint = Outcome::too_small;
        return footprint;
    });
}

} // namespace MIRRORCAM_NAMESPACE::detail
