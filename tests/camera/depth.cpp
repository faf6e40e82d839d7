#include "support/toolkit.hpp"

using namespace support;

TEMPLATE_TEST_CASE("NDC depth and the 24-bit step match the reference values in both ranges", "", float, double) {
    using T = TestType;
    const auto opengl = mc::ClipSpace::opengl();
    for (const glm::dvec3& row : {glm::dvec3(1, 0.80180180, 5.954504e-7), glm::dvec3(10, 0.98198198, 5.954504e-5),
                                  glm::dvec3(50, 0.99799800, 1.488626e-3)}) {
        const auto distance = static_cast<T>(row.x);
        CHECK(must(mc::ndc_depth_at(reference_perspective<T>(opengl), distance, opengl)) == about(row.y));
        CHECK(must(mc::ndc_depth_at(reference_perspective<T>(), distance)) == about((row.y + 1) / 2));
        CHECK(must(mc::depth_step_at(reference_perspective<T>(), distance)) == about(row.z));
        CHECK(must(mc::depth_step_at(reference_perspective<T>(opengl), distance, mc::DepthFormat::unorm24, opengl)) ==
              about(row.z));
    }
}

TEMPLATE_TEST_CASE("an orthographic depth step is the range over the number of steps", "", float, double) {
    using T = TestType;
    for (const T distance : {T(1), T(80)}) {
        CHECK(must(mc::depth_step_at(reference_orthographic<T>(), distance, mc::DepthFormat::unorm16)) ==
              about(99.9 / 65535));
    }
}

TEMPLATE_TEST_CASE("a floating-point buffer gains its precision only when reversed", "", float, double) {
    using T = TestType;
    const auto step_at = [](T distance, mc::ClipSpace clip) {
        const mc::Mat4<T> infinite(frustum_of({-1, 1, -1, 1}, clip, 0.1, 0));
        return must(mc::depth_step_at(infinite, distance, mc::DepthFormat::float32, clip));
    };
    // Stored depth changes by near / distance² for each unit. At 1000 it is 0.9999, or 0.0001 when reversed.
    CHECK(step_at(1000, {}) == about(0x1p-24 * 1e7));
    CHECK(step_at(1000, mc::ClipSpace{}.reversed()) == about(0x1p-37 * 1e7));

    // With a stored depth of exactly 0, the step is float's least.
    const mc::Mat4<T> from_zero(glm::orthoRH_ZO(-1.0, 1.0, -1.0, 1.0, 0.0, 1024.0));
    CHECK(must(mc::depth_step_at(from_zero, 0, mc::DepthFormat::float32)) <= 0x1p-139);
}

TEMPLATE_TEST_CASE("under any projection, depth, its step and its way back agree with the matrix", "", float, double) {
    using T = TestType;
    for_each_specimen<T>(20, 5, [](const Specimen& specimen, const mc::Mat4<T>& projection, Random& random) {
        const mc::ClipSpace clip = specimen.clip;
        const mc::Vec2<T> ndc(random.in_square(1));
        const auto distance = static_cast<T>(random.uniform(2, 8));
        const auto point_at = [&](double beyond) {
            return specimen.point_at(glm::dvec2(ndc), static_cast<double>(distance) + beyond);
        };
        const double fraction = specimen.draw(point_at(0)).z;
        const double slope = (specimen.draw(point_at(1e-3)).z - specimen.draw(point_at(-1e-3)).z) / 2e-3;

        const auto ndc_depth = static_cast<double>(must(mc::ndc_depth_at(projection, distance, clip, ndc)));
        CHECK(std::abs(depth_fraction(ndc_depth, clip) - fraction) < slack<T>);
        CHECK(must(mc::depth_step_at(projection, distance, mc::DepthFormat::unorm16, clip, ndc)) ==
              Approx(1 / (65535 * slope)).epsilon(1e-6 + slack<T>));

        // An error in the stored depth comes back divided by the slope.
        const auto stored = static_cast<T>(clip.reversed_z ? 1 - fraction : fraction);
        CHECK(apart(must(mc::position_from_depth(projection, ndc, stored, clip)), point_at(0)) < slack<T> / slope);
    });
}

TEMPLATE_TEST_CASE("the cleared depth of an infinite projection has no position", "", float, double) {
    using T = TestType;
    for (const mc::ClipSpace clip : every_clip_space()) {
        const mc::Mat4<T> infinite(frustum_of({-0.5, 1.5, -1, 1}, clip, 0.1, 0));
        const T cleared = clip.reversed_z ? 0 : 1;
        CHECK(mc::position_from_depth(infinite, {T(0.3), 1}, cleared, clip).outcome() == mc::Outcome::at_infinity);
        CHECK(must(mc::position_from_depth(infinite, {T(0.3), 1}, 1 - cleared, clip)).z == about(-0.1));
    }
}

TEST_CASE("reversed depth gives a position a thousand kilometres away to float's precision") {
    const auto clip = mc::ClipSpace{}.reversed();
    const glm::mat4 infinite(frustum_of({-1, 1, -1, 1}, clip, 0.1, 0));
    CHECK(apart(must(mc::position_from_depth(infinite, {0.5F, 0}, 1e-7F, clip)), {5e5, 0, -1e6}) < 0.5);
}

TEMPLATE_TEST_CASE("fog after an oblique clip gets the true view depth back", "", float, double) {
    using T = TestType;
    const auto view = view_of(square_camera<T>(aimed({2, 0, 2}, {0, 0, 0})), wall_mirror<T>());
    const mc::Vec3<T> drawn(ndc_in(view, {-1, 0, 1}));
    CHECK(must(mc::position_from_depth(view.projection, mc::Vec2<T>(drawn), drawn.z)).z == about(-4.242641));
}

TEMPLATE_TEST_CASE("depth queries refuse a broken projection, a bad distance and a depth outside 0 to 1", "", float,
                   double) {
    using T = TestType;
    const auto check_refused = [](const mc::Mat4<T>& projection, T value, mc::Outcome cause) {
        CHECK(mc::ndc_depth_at(projection, value).outcome() == cause);
        CHECK(mc::depth_step_at(projection, value).outcome() == cause);
        CHECK(mc::position_from_depth(projection, {0, 0}, value).outcome() == cause);
    };
    for_each_broken_projection<T>(
        [&](const mc::Mat4<T>& broken) { check_refused(broken, T(0.5), mc::Outcome::invalid_projection); });
    const auto sound = reference_perspective<T>();
    for (const T bad : bad_numbers<T>()) check_refused(sound, bad, mc::Outcome::invalid_argument);
    check_refused(sound, T(-0.01), mc::Outcome::invalid_argument);
    CHECK(mc::position_from_depth(sound, {0, 0}, T(1.01)).outcome() == mc::Outcome::invalid_argument);
}
