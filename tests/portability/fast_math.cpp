// Built with -ffast-math, which lets the compiler assume that no number is NaN or infinite.
#include "support/meshes.hpp"
#include "support/scenes.hpp"

#include <cstring>
#include <memory>

#ifndef __FAST_MATH__
#error "This file tests nothing without -ffast-math"
#endif

namespace {

using namespace support;

/// Puts each kind of non-finite number in `field` in turn. They go in as bits, since the compiler may drop the values.
template <class T, class Call>
void check_refused(T& field, mc::Outcome expected, Call call) {
    using Bits = std::conditional_t<std::is_same_v<T, float>, std::uint32_t, std::uint64_t>;
    constexpr Bits sign = ~(~Bits{0} >> 1U);
    constexpr Bits exponent_one = Bits{1} << (std::numeric_limits<T>::digits - 1);
    constexpr Bits infinity = sign - exponent_one;
    constexpr Bits quiet_nan = infinity | exponent_one / 2;

    const T good = field;
    REQUIRE(call() == mc::Outcome::ok);
    for (const Bits bits : {infinity, sign | infinity, quiet_nan, sign | quiet_nan, infinity + 1}) {
        CAPTURE(bits);
        std::memcpy(&field, &bits, sizeof(T));
        CHECK(call() == expected);
    }
    field = good;
}

template <class T, class Call>
void check_each_refused(mc::Mat4<T>& matrix, mc::Outcome expected, Call call) {
    for (int i = 0; i < 16; ++i) {
        CAPTURE(i);
        check_refused(matrix[i / 4][i % 4], expected, call);
    }
}

} // namespace

TEMPLATE_TEST_CASE("with fast math, every fit still agrees with the ray oracle", "", float, double) {
    constexpr int poses_each = 10;
    constexpr int least_rays = 2000;
    check_pixel_exact<TestType>(survey<TestType>(1, poses_each), least_rays);
    check_pixel_exact<TestType>(survey<TestType>(2, poses_each, with_fit(mc::Fit::screen)), least_rays);

    const Findings window = survey<TestType>(3, poses_each, with_fit(mc::Fit::window));
    check_nothing_lost(window, least_rays);
    CHECK(window.misplaced <= (std::is_same_v<TestType, float> ? 1 : texel_tolerance<TestType>));
}

// Round numbers put corners of the glass exactly on the lines that cut it.
TEMPLATE_TEST_CASE("with fast math, no eye on a grid loses a corner of a pass that can be latched", "", float, double) {
    const std::array mirrors{example_mirror<TestType>()};
    const auto planner = std::make_unique<mc::Planner<TestType>>();
    mc::Budget budget;
    budget.latch_margin = 16;
    const auto lens = *mc::perspective(glm::radians(TestType(60)), TestType(16) / 9, TestType(0.1), 100);
    int corners_in_view = 0;
    int corners_lost = 0;
    for (int pose = 0; pose < 11 * 7 * 12; ++pose) {
        const glm::dvec3 eye = glm::dvec3(glm::ivec3(pose % 11 - 5, pose / 11 % 7 - 3, pose / 77 + 1)) / 4.0;
        planner->reset();
        const auto& plan =
            planner->plan(mc::Camera<TestType>{mc::Mat4<TestType>(moved(eye)), lens, {1920, 1080}}, mirrors, budget);
        REQUIRE(plan);
        for (const glm::dvec2& corner : unit_square) {
            const glm::dvec3 on_glass((corner - 0.5) * glm::dvec2(0.99, 1.99), 0);
            const glm::dvec4 on_screen = glm::dmat4(lens) * glm::dvec4(on_glass - eye, 1);
            if (std::max(std::abs(on_screen.x), std::abs(on_screen.y)) > on_screen.w) continue;
            ++corners_in_view;
            const glm::dvec3 shown = on_glass + glm::reflect(on_glass - eye, glm::dvec3(0, 0, 1));
            if (plan->empty() || !mc::cull_volume((*plan)[0]).contains(mc::Vec3<TestType>(shown))) ++corners_lost;
        }
    }
    CHECK(corners_in_view > 1000);
    CHECK(corners_lost == 0);
}

TEMPLATE_TEST_CASE("with fast math, a wall hides what is behind it in a reflection, and no more", "", float, double) {
    using T = TestType;
    const auto planner = std::make_unique<mc::Planner<T>>();
    const std::array walls{mc::Occluder<T>::from_corners({-9, -9, 4}, {0, -9, 4}, {-9, 9, 4})};
    REQUIRE(planner->plan(square_camera<T>(moved({0, 0, 2})), std::array{wall_mirror<T>()}, walls));
    const std::array<mc::Box<T>, 3> boxes{{{{-2, 0, 4}, {-1, 1, 4}}, {{-2, 0, 5}, {-1, 1, 6}}, {{1, 0, 5}, {2, 1, 6}}}};
    std::array<std::uint32_t, 3> masks{};
    REQUIRE(planner->cull(boxes, walls, masks) == mc::Outcome::ok);
    CHECK(masks == std::array<std::uint32_t, 3>{1, 0, 1});
}

TEMPLATE_TEST_CASE("with fast math, a mesh with repeated vertices has the panes that it was built from", "", float,
                   double) {
    Model slab;
    slab.pane({1, 2, 0.5}, 3).band({1, 2, 0.5}, {1, 2, 0}).pane({-1, 2, 0}).save(Random(4).pose(3));
    auto positions = slab.positions_in<TestType>();
    const auto panes_of_slab = [&] { return mc::panes_of(mc::Mat4<TestType>(1), positions, slab.indices); };
    const auto panes = panes_of_slab();
    REQUIRE(panes);
    CHECK(panes->size() == 6);
    check_refused(positions[5].y, mc::Outcome::invalid_mirror, [&] { return panes_of_slab().outcome(); });
    check_refused(positions[5].y, mc::Outcome::invalid_occluder,
                  [&] { return mc::OccluderMesh<TestType>(positions, slab.indices).outcome(); });
}

TEMPLATE_TEST_CASE("with fast math, a camera with a non-finite number is refused", "", float, double) {
    auto camera = example_camera<TestType>();
    const std::array mirrors{example_mirror<TestType>()};
    const auto check_camera = [&camera](auto call) {
        check_each_refused(camera.world, mc::Outcome::invalid_camera, call);
        check_each_refused(camera.projection, mc::Outcome::invalid_camera, call);
        for (const int i : {0, 1}) check_refused(camera.jitter[i], mc::Outcome::invalid_camera, call);
    };
    check_camera([&] { return mc::mirror_view(camera, mirrors[0]).outcome(); });
    const auto planner = std::make_unique<mc::Planner<TestType>>();
    check_camera([&] { return planner->plan(camera, mirrors).outcome(); });
}

TEMPLATE_TEST_CASE("with fast math, a mirror or an occluder with a non-finite number is refused", "", float, double) {
    using Mirror = mc::Mirror<TestType>;
    const auto camera = example_camera<TestType>();
    const auto seen = [&camera](const Mirror& mirror) { return mc::mirror_view(camera, mirror).outcome(); };
    constexpr mc::Outcome invalid = mc::Outcome::invalid_mirror;

    mc::Mat4<TestType> world(1);
    check_each_refused(world, invalid, [&] { return seen(Mirror::rectangle(world, {1, 2})); });
    check_each_refused(world, invalid, [&] { return seen(Mirror::unbounded(world)); });
    const Mirror glass = Mirror::rectangle(world, {1, 2});
    check_each_refused(world, invalid, [&] { return seen(glass.moved_to(world)); });
    check_each_refused(world, mc::Outcome::invalid_exit, [&] { return seen(glass.portal_to(world)); });

    mc::Vec2<TestType> size(1, 2);
    for (const int i : {0, 1}) {
        check_refused(size[i], invalid, [&] { return seen(Mirror::rectangle(world, size)); });
        check_refused(size[i], invalid, [&] { return seen(Mirror::ellipse(world, size)); });
        check_refused(size[i], invalid, [&] { return seen(Mirror::polygon(world, {{0, 0}, {1, 0}, size})); });
    }

    mc::Vec3<TestType> point(0);
    for (const int i : {0, 1, 2}) {
        check_refused(point[i], invalid, [&] { return seen(Mirror::rectangle(world, size, point)); });
        check_refused(point[i], invalid, [&] { return seen(Mirror::from_corners(point, {1, 0, 0}, {0, 1, 0})); });
        check_refused(point[i], mc::Outcome::invalid_occluder,
                      [&] { return mc::Occluder<TestType>::from_corners({1, 0, 0}, point, {0, 1, 0}).outcome(); });
    }
}

TEMPLATE_TEST_CASE("with fast math, options and budgets with a non-finite number are refused", "", float, double) {
    const auto camera = example_camera<TestType>();
    std::array<mc::SceneMirror<TestType>, 1> scene{{{example_mirror<TestType>()}}};

    mc::ViewOptions options;
    for (float* field : {&options.clip_offset, &options.max_distance, &options.resolution_scale}) {
        check_refused(*field, mc::Outcome::invalid_options,
                      [&] { return mc::mirror_view(camera, scene[0].mirror, options).outcome(); });
    }

    mc::Budget budget;
    std::array<mc::Outcome, 1> outcomes{};
    const auto planner = std::make_unique<mc::Planner<TestType>>();
    const auto planned = [&] {
        const auto& plan = planner->plan(camera, scene, budget, outcomes);
        return plan ? outcomes[0] : plan.outcome();
    };
    for (float* field : {&budget.min_screen_area, &budget.min_resolution_scale, &budget.pass_overhead}) {
        check_refused(*field, mc::Outcome::invalid_budget, planned);
    }
    check_refused(scene[0].priority, mc::Outcome::invalid_options, planned);
}
