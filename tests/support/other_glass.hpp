#pragma once

#include "toolkit.hpp"

// Portals, see-through glass and convex glass for the oracle.
namespace support {

enum class Optics { portal, scaled_portal, skewed_portal, mirrored_portal, see_through, convex };

inline constexpr std::array every_optics{Optics::portal,          Optics::scaled_portal, Optics::skewed_portal,
                                         Optics::mirrored_portal, Optics::see_through,   Optics::convex};

/// `exit` counts only for a portal. Convex glass needs an outline that is centred on its origin.
inline void give_optics(Pane& pane, Optics optics, glm::dmat4 exit, Random& random) {
    if (optics == Optics::scaled_portal) exit = glm::scale(exit, glm::dvec3(random.uniform(0.5, 2)));
    if (optics == Optics::skewed_portal) {
        exit = glm::scale(exit, random.in_cube(0.4) + 1.1);
        exit[2] += exit[0] * random.uniform(-0.5, 0.5);
    }
    if (optics == Optics::mirrored_portal) exit[static_cast<int>(random.index(3))] *= -1;
    pane.see_through = optics == Optics::see_through;
    pane.radius = optics == Optics::convex ? std::exp2(std::floor(random.uniform(3, 8))) : 0;
    if (!pane.see_through && pane.radius == 0) pane.exit = exit;
}

/// At (10, 0, 0), turned 90° about Y, so that it faces +X.
inline glm::dmat4 far_exit() {
    return {glm::dvec4(0, 0, -1, 0), glm::dvec4(0, 1, 0, 0), glm::dvec4(1, 0, 0, 0), glm::dvec4(10, 0, 0, 1)};
}

/// 2 x 2 at the origin, facing +Z.
template <class T>
mc::Mirror<T> wall_portal(const glm::dmat4& exit = far_exit()) {
    return wall_mirror<T>().portal_to(mc::Mat4<T>(exit));
}

/// Positive if a triangle that runs anticlockwise as the eye sees it runs anticlockwise in NDC.
template <class T>
double winding_of(const mc::Mat4<T>& projection, const mc::Mat4<T>& view, mc::ClipSpace clip) {
    return glm::determinant(glm::dmat4(projection) * glm::dmat4(view)) * (clip.reversed_z ? 1 : -1);
}

} // namespace support
