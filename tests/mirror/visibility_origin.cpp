#include "support/toolkit.hpp"

// The point from which an engine looks up what a pass can see.
using namespace support;

TEMPLATE_TEST_CASE("sight starts just before the middle of the visible glass, on the side that the view shows",
                   "[visibility_origin]", float, double) {
    using T = TestType;
    // The camera sees x from 0.5 to 1 of the 2 x 2 glass. The middle of that is 2.66 away, so the lift is 2.6 mm.
    const auto camera = square_camera<T>(moved({2.5, 0, 2}));
    const mc::Mirror<T> glass = wall_mirror<T>();
    const auto origin_in = [&](const mc::Mirror<T>& mirror, mc::Fit fit = mc::Fit::visible) {
        return must(mc::visibility_origin(view_of(camera, mirror, with_fit(fit))));
    };
    for (const mc::Fit fit : {mc::Fit::visible, mc::Fit::screen, mc::Fit::window})
        CHECK(apart(origin_in(glass, fit), {0.75, 0, 0.0026}) < 1e-4);
    CHECK(apart(origin_in(glass.see_through()), {0.75, 0, -0.0026}) < 1e-4);
    // A convex pass's eye is nearer than the viewer, and so the lift is less than the 3.1 mm below.
    const glm::dvec3 convex(origin_in(glass.convex(4)));
    CHECK(apart(convex, {0, 0, 0.0016}) < 0.0015);
    CHECK(apart(origin_in(glass.portal_to(mc::Mat4<T>(moved({10, 0, 0})))), {9.25, 0, 0.0026}) < 1e-4);

    // The middle of all the glass is 3.2 away.
    CHECK(apart(must(mc::visibility_origin(view_of(camera, glass), glass)), {0, 0, 0.0031}) < 1e-4);
    CHECK(mc::visibility_origin(view_of(camera, glass), mc::Mirror<T>()).outcome() == mc::Outcome::invalid_mirror);
    CHECK(mc::visibility_origin(mc::MirrorView<T>()).outcome() == mc::Outcome::invalid_camera);
}
