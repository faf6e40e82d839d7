#include "support/other_glass.hpp"

using namespace support;

TEMPLATE_TEST_CASE("in place, a reflection lands on the camera's own pixels with the other winding", "[in_place]",
                   float, double) {
    using T = TestType;
    auto camera = square_camera<T>(moved({0, 0, 2}));
    camera.origin = {1000, 20};
    const auto glass = rectangle_at<T>(moved({0.501, 0.001, 0}), {1, 2});
    for (const mc::Fit fit : {mc::Fit::visible, mc::Fit::screen}) {
        const auto view = view_of(camera, glass, with_fit(fit));
        const auto placed = must(mc::in_place(view));
        CHECK(!view.flips_winding);
        CHECK(placed.flips_winding);
        CHECK(parts(placed.viewport) == glm::ivec4(1000, 20, 1000, 1000));
        // The glass runs from 500.25 to 750.25 across, and from 249.75 to 749.75 down.
        CHECK(parts(placed.scissor) == glm::ivec4(1500, 269, 251, 501));
        // The image of (1, 0.5, 3) is 5 ahead, where a metre is 100 pixels.
        CHECK(apart(glm::dvec2(drawn_at(placed, placed.projection, {1, 0.5, 3})), {1600, 470}) < texel_tolerance<T>);
        CHECK(placed.lod_scale == Approx(500));
        CHECK(keeps(placed, {1, 0.5, 3}));
        CHECK(!keeps(placed, {0.5, 0, -0.01}));

        const auto again = must(mc::in_place(placed));
        CHECK(again.flips_winding);
        CHECK(again.projection == placed.projection);
        CHECK(must(mc::relative_to(placed, {1, 2, 3})).flips_winding);
        CHECK(difference(must(mc::in_place(must(mc::relative_to(view, {1, 2, 3})))).projection, placed.projection) <
              1e-5);
    }
}

TEMPLATE_TEST_CASE("in place, the winding flips once for each reflection", "[in_place]", float, double) {
    using T = TestType;
    const auto camera = square_camera<T>(moved({0, 0, 2}));
    const auto opposite = rectangle_at<T>(facing({0, 0, 4}, {0, 0, -1}), {2, 2});
    const auto first = view_of(camera, wall_mirror<T>());
    CHECK(!must(mc::in_place(must(mc::mirror_view(first, opposite)))).flips_winding);
    CHECK(!must(mc::in_place(view_of(camera, wall_portal<T>()))).flips_winding);
    CHECK(!must(mc::in_place(view_of(camera, wall_mirror<T>().see_through()))).flips_winding);
    CHECK(must(mc::in_place(view_of(camera, wall_mirror<T>().convex(40)))).flips_winding);

    // A view that is made from one in place takes its winding.
    for (const mc::Fit fit : {mc::Fit::visible, mc::Fit::window}) {
        const auto second = must(mc::mirror_view(must(mc::in_place(first)), opposite, with_fit(fit)));
        CHECK(second.flips_winding);
        CHECK(winding_of(second.projection, second.view, {}) * winding_of(first.projection, first.view, {}) < 0);
    }
}

TEMPLATE_TEST_CASE("the scissor in place holds the glass wherever the jitter puts it", "[in_place]", float, double) {
    using T = TestType;
    auto camera = square_camera<T>(moved({0, 0, 2}));
    camera.jitter = {0.25, -0.25};
    const auto placed = must(mc::in_place(view_of(camera, wall_mirror<T>())));
    CHECK(parts(placed.scissor) == glm::ivec4(250, 249, 501, 501));
    CHECK(apart(glm::dvec2(drawn_at(placed, placed.projection, {0, 0, 3})), {500.25, 499.75}) < texel_tolerance<T>);
    CHECK(apart(glm::dvec2(drawn_at(placed, placed.unjittered_projection, {0, 0, 3})), {500, 500}) <
          texel_tolerance<T>);
}

TEMPLATE_TEST_CASE("what has no place on the screen says why", "[in_place]", float, double) {
    using T = TestType;
    auto camera = square_camera<T>(moved({0, 0, 2}));
    const auto window = view_of(camera, wall_mirror<T>(), with_fit(mc::Fit::window));
    CHECK(mc::in_place(window).outcome() == mc::Outcome::invalid_fit);
    const auto inside = must(mc::mirror_view(window, rectangle_at<T>(facing({0, 0, 4}, {0, 0, -1}), {2, 2})));
    CHECK(mc::in_place(inside).outcome() == mc::Outcome::invalid_fit);
    CHECK(mc::in_place(mc::MirrorView<T>{}).outcome() == mc::Outcome::invalid_camera);

    auto damaged = view_of(camera, wall_mirror<T>());
    damaged.viewport.width = 0;
    CHECK(mc::in_place(damaged).outcome() == mc::Outcome::invalid_camera);
    camera.origin = {-5, 0};
    CHECK(mc::in_place(view_of(camera, wall_mirror<T>())).outcome() == mc::Outcome::invalid_target);
}
