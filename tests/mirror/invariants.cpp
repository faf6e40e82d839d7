#include "support/scenes.hpp"

#include <set>
#include <string>

using namespace support;

namespace {

using mc::Invariant;

/// The failed invariants' numbers, from 1.
template <class T>
std::vector<int> failures_of(const mc::Mat4<T>& source, const mc::Mat4<T>& reflected, const mc::Plane<T>& plane) {
    const auto report = *mc::check_invariants(source, reflected, plane);
    std::vector<int> failed;
    for (const auto& check : report.checks) {
        if (!check.passed) failed.push_back(static_cast<int>(check.invariant) + 1);
    }
    CHECK(report.passed == failed.empty());
    return failed;
}

/// The worked example, then 3000 seeded poses.
template <class T>
std::vector<Pose<T>> invariant_poses() {
    std::vector<Pose<T>> poses{{example_camera<T>(), rectangle_pane(glm::dmat4(1), {1, 2})}};
    Random random(2);
    while (poses.size() <= 3000) {
        const Pose<T> pose = random_pose<T>(random);
        if (mc::mirror_view(pose.camera, mirror_from<T>(pose.pane))) poses.push_back(pose);
    }
    return poses;
}

/// The image of a point (w = 1) or a direction (w = 0), by negating z in the mirror's own space.
glm::dvec3 image_in(const Pane& pane, const glm::dvec4& vector) {
    return {pane.world * (glm::inverse(pane.world) * vector * glm::dvec4(1, 1, -1, 1))};
}

} // namespace

TEMPLATE_TEST_CASE("the worked example gives its frame", "[invariants]", float, double) {
    const auto view = view_of(example_camera<TestType>(), example_mirror<TestType>());
    CHECK(apart(view.world[0], {-0.894427, 0, -0.447214}) < 2e-6);
    CHECK(apart(view.world[1], {-0.052958, 0.992964, 0.105916}) < 2e-6);
    CHECK(apart(view.world[2], {0.444067, 0.118418, -0.888134}) < 2e-6);
    CHECK(apart(view.world[3], {1.5, 0.4, -3}) < 2e-6);
    CHECK(difference(view.view * view.world, glm::dmat4(1)) < 2e-6);
    CHECK(view.target_size == glm::uvec2(259, 590));
}

TEMPLATE_TEST_CASE("each of the eight invariants holds for the reflected camera", "[invariants]", float, double) {
    using T = TestType;
    std::array<double, 8> worst{};
    int reported = 0;
    for (const auto& [camera, pane] : invariant_poses<T>()) {
        const auto view = *mc::mirror_view(camera, mirror_from<T>(pane));
        const glm::dmat4 source(camera.world);
        const glm::dvec3 right(view.world[0]);
        const glm::dvec3 up(view.world[1]);
        const glm::dvec3 forward(-view.world[2]);
        const std::array errors{std::abs(glm::dot(right, up)),
                                std::abs(glm::dot(right, forward)),
                                std::abs(glm::dot(up, forward)),
                                apart(glm::dvec3(glm::length(right), glm::length(up), glm::length(forward)), {1, 1, 1}),
                                apart(glm::cross(right, up), -forward),
                                std::abs(glm::determinant(glm::dmat4(view.world)) - 1),
                                apart(view.world[3], image_in(pane, source[3])) / 25,
                                apart(forward, image_in(pane, -source[2]))};
        for (std::size_t i = 0; i < 8; ++i) worst[i] = std::max<double>(worst[i], errors[i]);
        reported += mc::check_invariants(camera.world, view.world, view.glass_plane)->passed ? 0 : 1;
    }
    const double limit = std::is_same_v<T, float> ? 3e-6 : 1e-13;
    const auto error = [&worst](Invariant invariant) { return worst[static_cast<std::size_t>(invariant)]; };
    CHECK(error(Invariant::right_perpendicular_to_up) < limit);
    CHECK(error(Invariant::right_perpendicular_to_forward) < limit);
    CHECK(error(Invariant::up_perpendicular_to_forward) < limit);
    CHECK(error(Invariant::unit_axes) < limit);
    CHECK(error(Invariant::right_cross_up_is_back) < limit);
    CHECK(error(Invariant::positive_determinant) < limit);
    CHECK(error(Invariant::reflected_position) < limit);
    CHECK(error(Invariant::reflected_forward) < limit);
    CHECK(reported == 0);
}

TEMPLATE_TEST_CASE("the raw reflected basis fails the two handedness checks and no other", "[invariants]", float,
                   double) {
    for (const auto& [camera, pane] : invariant_poses<TestType>()) {
        const auto plane = *mirror_from<TestType>(pane).plane();
        REQUIRE(failures_of(camera.world, *mc::raw_reflected_basis(camera.world, plane), plane) == std::vector{5, 6});
    }
}

TEMPLATE_TEST_CASE("reflecting then negating the back column gives the forward that negating first does",
                   "[invariants]", float, double) {
    using T = TestType;
    for (const auto& [camera, pane] : invariant_poses<T>()) {
        const auto plane = *mirror_from<T>(pane).plane();
        const mc::Vec3<T> back(camera.world[2]);
        const glm::dvec3 forward(-mc::reflected_frame(camera.world, plane)->back);
        REQUIRE(apart(-mc::reflect_dir(plane, back), forward) < 1e-6);
        REQUIRE(apart(mc::reflect_dir(plane, -back), forward) < 1e-6);
    }
}

TEMPLATE_TEST_CASE("a scaled, sheared or mirrored source still gives a rigid frame", "[invariants]", float, double) {
    using T = TestType;
    auto camera = example_camera<T>();
    const auto rigid = view_of(camera, example_mirror<T>());
    camera.world = camera.world * mc::Mat4<T>(glm::dmat3(-2, 0.3, 0.1, 0, 1.5, 0.2, 0, 0, 0.5));
    CHECK(difference(view_of(camera, example_mirror<T>()).world, rigid.world) < 1e-6);
    CHECK(difference(mc::world_matrix(*mc::reflected_frame(camera.world, rigid.glass_plane)), rigid.world) < 1e-6);
}

TEMPLATE_TEST_CASE("the check says which invariants a user's camera breaks, and by how much", "[invariants]", float,
                   double) {
    using T = TestType;
    using Mat = mc::Mat4<T>;
    const Mat source(moved({0, 0, 3}));
    const mc::Plane<T> plane;
    const Mat good(glm::dmat4(-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, -3, 1));
    const auto with = [&good](int column, const mc::Vec4<T>& value) {
        Mat changed = good;
        changed[column] = value;
        return changed;
    };
    CHECK(failures_of(source, good, plane).empty());
    CHECK(failures_of(source, with(0, {-0.6, 0.8, 0, 0}), plane) == std::vector{1, 5});
    CHECK(failures_of(source, with(0, {-0.6, 0, 0.8, 0}), plane) == std::vector{2, 5});
    CHECK(failures_of(source, with(1, {0, 0.6, 0.8, 0}), plane) == std::vector{3, 5});
    CHECK(failures_of(source, with(1, {0, 2, 0, 0}), plane) == std::vector{4, 5});
    CHECK(failures_of(source, Mat(moved({0, 0, -3})), plane) == std::vector{8});

    const auto stale = *mc::check_invariants(source, with(3, {0.25, 0, -3, 1}), plane);
    CHECK(!stale[Invariant::reflected_position].passed);
    CHECK(stale[Invariant::reflected_position].error == Approx(0.25));
    CHECK((*mc::check_invariants(source, with(0, {1, 0, 0, 0}), plane))[Invariant::positive_determinant].error == 2);

    std::set<std::string> names;
    for (const auto& check : stale.checks) names.insert(mc::describe(check.invariant));
    CHECK(names.size() == 8);
}

TEMPLATE_TEST_CASE("the frame functions refuse what is no camera or no plane", "[invariants]", float, double) {
    using T = TestType;
    const mc::Mat4<T> good(1);
    const mc::Mat4<T> zero(0);
    const mc::Plane<T> plane;
    const mc::Plane<T> stretched{{0, 0, 2}, 0};
    CHECK(mc::reflected_frame(zero, plane).outcome() == mc::Outcome::invalid_camera);
    CHECK(mc::reflected_frame(good, stretched).outcome() == mc::Outcome::invalid_mirror);
    CHECK(mc::raw_reflected_basis(zero, plane).outcome() == mc::Outcome::invalid_camera);
    CHECK(mc::raw_reflected_basis(good, stretched).outcome() == mc::Outcome::invalid_mirror);
    CHECK(mc::check_invariants(zero, good, plane).outcome() == mc::Outcome::invalid_camera);
    CHECK(mc::check_invariants(good, zero, plane).outcome() == mc::Outcome::invalid_camera);
    CHECK(mc::check_invariants(good, good, stretched).outcome() == mc::Outcome::invalid_mirror);
    CHECK(mc::check_invariants(good, good, plane, -1).outcome() == mc::Outcome::invalid_argument);
}
