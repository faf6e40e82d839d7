#include "support/toolkit.hpp"

using namespace support;

namespace {

/// Element by element, so that the small depth terms count as much as the rest.
template <class T>
void check_same_matrix(const mc::Result<mc::Mat4<T>>& actual, const glm::dmat4& expected) {
    const glm::dmat4 built(must(actual));
    for (int place = 0; place < 16; ++place) {
        CAPTURE(place);
        CHECK(built[place / 4][place % 4] == Approx(expected[place / 4][place % 4]).epsilon(slack<T>).margin(1e-14));
    }
}

template <class T>
mc::Extents<T> random_extents(Random& random) {
    const mc::Vec2<T> low(random.in_square(1) - 0.5);
    const mc::Vec2<T> high(glm::dvec2(low) + random.in_square(0.9) + 1.0);
    return {low.x, high.x, low.y, high.y};
}

template <class T>
glm::dvec4 sides(const mc::Extents<T>& extents) {
    return {extents.left, extents.right, extents.bottom, extents.top};
}

} // namespace

TEMPLATE_TEST_CASE("the reference perspective and orthographic matrices come out in both ranges", "", float, double) {
    using T = TestType;
    const T aspect = T(16) / 9;
    const auto p = must(mc::perspective(degrees<T>(60), aspect, T(0.1), 100, mc::ClipSpace::opengl()));
    CHECK(p[0][0] == about(0.97427858));
    CHECK(p[1][1] == about(1.7320508));
    CHECK(p[2][2] == about(-1.002002));
    CHECK(p[2][3] == -1);
    CHECK(p[3][2] == about(-0.2002002));
    const auto o = must(mc::orthographic(T(3), aspect, T(0.1), 100, mc::ClipSpace::opengl()));
    CHECK(o[0][0] == about(0.1875));
    CHECK(o[1][1] == about(0.33333333));
    CHECK(o[2][2] == about(-0.02002002));
    CHECK(o[3][2] == about(-1.002002));

    const auto default_p = must(mc::perspective(degrees<T>(60), aspect, T(0.1), 100));
    CHECK(default_p[2][2] == about(-1.001001));
    CHECK(default_p[3][2] == about(-0.1001001));
    const auto default_o = must(mc::orthographic(T(3), aspect, T(0.1), 100));
    CHECK(default_o[2][2] == about(-0.01001001));
    CHECK(default_o[3][2] == about(-0.001001001));
}

TEMPLATE_TEST_CASE("every builder agrees with GLM's explicit right-handed variants", "", float, double) {
    using T = TestType;
    Random random(16);
    for (int i = 0; i < 20; ++i) {
        const mc::Extents<T> extents = random_extents<T>(random);
        const glm::dvec4 e = sides(extents);
        const mc::Vec4<T> given{random.uniform(0.2, 2.5), random.uniform(0.5, 3), random.uniform(0.01, 1),
                                random.uniform(5, 5000)};
        const glm::dvec4 wide(given);
        const double top = wide.x;
        const double right = top * wide.y;
        for (const mc::ClipSpace clip : every_clip_space()) {
            // GLM reverses depth when it is given the far distance first, but then reads the extents there too.
            const double first = clip.reversed_z ? wide.w : wide.z;
            const double second = clip.reversed_z ? wide.z : wide.w;
            const glm::dvec4 at = e * (first / wide.z);
            const bool unit = clip.depth == mc::DepthRange::zero_to_one;
            const auto perspective = unit ? glm::perspectiveRH_ZO<double> : glm::perspectiveRH_NO<double>;
            const auto frustum = unit ? glm::frustumRH_ZO<double> : glm::frustumRH_NO<double>;
            const auto ortho = unit ? glm::orthoRH_ZO<double> : glm::orthoRH_NO<double>;

            check_same_matrix(mc::perspective(given.x, given.y, given.z, given.w, clip),
                              perspective(wide.x, wide.y, first, second));
            check_same_matrix(mc::perspective_from_extents(extents, given.z, given.w, clip),
                              frustum(at.x, at.y, at.z, at.w, first, second));
            check_same_matrix(mc::orthographic_from_extents(extents, given.z, given.w, clip),
                              ortho(e.x, e.y, e.z, e.w, first, second));
            check_same_matrix(mc::orthographic(given.x, given.y, given.z, given.w, clip),
                              ortho(-right, right, -top, top, first, second));
        }
    }
}

TEMPLATE_TEST_CASE("an infinite far plane is the limit of a finite one, for each perspective", "", float, double) {
    using T = TestType;
    const mc::FovAngles<T> angles{std::atan(T(-1.4)), std::atan(T(0.8)), std::atan(T(1)), std::atan(T(-1.2))};
    const mc::Extents<T> extents{T(-0.7), T(0.4), T(-0.6), T(0.5)};
    for (const mc::ClipSpace clip : every_clip_space()) {
        check_same_matrix(mc::perspective_from_angles(angles, T(0.5), 50, clip),
                          frustum_of({-1.4, 0.8, -1.2, 1}, clip, 0.5, 50));
        for (const T no_limit : {mc::unlimited<T>, std::numeric_limits<T>::infinity()}) {
            const glm::dmat4 expected = frustum_of({-1.4, 0.8, -1.2, 1}, clip, 0.5, 1e30);
            check_same_matrix(mc::perspective_from_angles(angles, T(0.5), no_limit, clip), expected);
            check_same_matrix(mc::perspective_from_extents(extents, T(0.5), no_limit, clip), expected);
            check_same_matrix(mc::perspective(degrees<T>(90), 2, T(0.5), no_limit, clip),
                              frustum_of({-2, 2, -1, 1}, clip, 0.5, 1e30));
        }
    }
}

TEMPLATE_TEST_CASE("angles that run backward flip the picture, as in OpenXR", "", float, double) {
    using T = TestType;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const glm::dvec4& tangents :
             {glm::dvec4(0.8, -1.4, -1.2, 1), glm::dvec4(-1.4, 0.8, 1, -1.2), glm::dvec4(0.8, -1.4, 1, -1.2)}) {
            const mc::Vec4<T> angles(glm::atan(tangents));
            const auto projection =
                mc::perspective_from_angles<T>({angles.x, angles.y, angles.w, angles.z}, T(0.5), 50, clip);
            check_same_matrix(projection, frustum_of(tangents, clip, 0.5, 50));

            Random random(7);
            Findings findings;
            const auto camera = camera_of<T>(moved({0.3, 0.2, 2}), glm::dmat4(*projection), clip);
            for (int i = 0; i < 4; ++i)
                examine(camera, rectangle_pane(glm::dmat4(1), {2, 2}), mc::mirror_view(camera, wall_mirror<T>()),
                        random, findings);
            check_pixel_exact<T>(findings, 10);
        }
    }
}

TEST_CASE("reversed depth keeps a very distant far plane in float") {
    const auto projection = must(mc::perspective(1.0F, 1, 0.1F, 1e8F, mc::ClipSpace{}.reversed()));
    CHECK(projection[2][2] == Approx(1e-9).epsilon(slack<float>));
}

TEMPLATE_TEST_CASE("an orthographic near plane may lie behind the camera", "", float, double) {
    check_same_matrix(mc::orthographic(TestType(2), 1, -5, 15), glm::orthoRH_ZO(-2.0, 2.0, -2.0, 2.0, -5.0, 15.0));
}

TEMPLATE_TEST_CASE("no builder flips Y, and flip_y turns an off-centre picture over whole", "", float, double) {
    using T = TestType;
    const mc::Extents<T> extents{T(-0.1), T(0.1), T(-0.05), T(0.15)};
    const auto upright = must(mc::perspective_from_extents(extents, T(0.1), 100));
    CHECK(must(mc::perspective_from_extents(extents, T(0.1), 100, mc::ClipSpace::vulkan_positive_viewport())) ==
          upright);

    const auto flipped = mc::flip_y(upright);
    CHECK(must(mc::project_to_ndc(flipped, {0, T(1.5), -1})).y == about(-1));
    CHECK(must(mc::project_to_ndc(flipped, {0, T(-0.5), -1})).y == about(1));
    CHECK(difference(flipped, glm::scale(glm::dmat4(1), {1, -1, 1}) * glm::dmat4(upright)) == 0);
}

TEMPLATE_TEST_CASE("jitter moves every point by the same pixels, right and down, at the same depth", "", float,
                   double) {
    using T = TestType;
    for_each_specimen<T>(17, 2, [](const Specimen& specimen, const mc::Mat4<T>& projection, Random& random) {
        const mc::Vec2<T> pixels(random.in_square(0.5));
        Specimen jittered = specimen;
        jittered.matrix = glm::dmat4(must(mc::add_jitter(projection, pixels, {40, 20}, specimen.clip)));
        const glm::dvec2 per_pixel(0.05, specimen.clip.ndc_y == mc::NdcY::up ? -0.1 : 0.1);
        const glm::dvec2 ndc = random.in_square(1);
        const glm::dvec3 point = specimen.point_at(ndc, random.uniform(2, 50));
        CHECK(apart(jittered.draw(point) - specimen.draw(point), {glm::dvec2(pixels) * per_pixel, 0}) < slack<T>);
    });
}

TEMPLATE_TEST_CASE("a view with no width, height or depth is refused", "", float, double) {
    using T = TestType;
    constexpr auto refusal = mc::Outcome::invalid_projection;
    const auto check_refused = [&](const mc::Extents<T>& extents, T near_distance, T far_distance) {
        CAPTURE(extents.left, extents.right, extents.bottom, extents.top, near_distance, far_distance);
        const mc::FovAngles<T> angles{extents.left, extents.right, extents.top, extents.bottom};
        CHECK(mc::perspective_from_angles(angles, near_distance, far_distance).outcome() == refusal);
        CHECK(mc::perspective_from_extents(extents, near_distance, far_distance).outcome() == refusal);
        CHECK(mc::orthographic_from_extents(extents, near_distance, far_distance).outcome() == refusal);
    };
    check_refused({1, 1, -1, 1}, 1, 2);
    for (const mc::Extents<T>& backward : {mc::Extents<T>{1, -1, -1, 1}, mc::Extents<T>{-1, 1, 1, -1}}) {
        CHECK(mc::perspective_from_extents(backward, 1, 2).outcome() == refusal);
        CHECK(mc::orthographic_from_extents(backward, 1, 2).outcome() == refusal);
    }
    check_refused({0, 1 / mc::unlimited<T>, -1, 1}, 1, 2);
    check_refused({}, 2, 2);
    check_refused({}, 2, 1);
    for (const T bad : bad_numbers<T>()) {
        check_refused({bad, 1, -1, 1}, 1, 2);
        check_refused({-1, 1, -1, bad}, 1, 2);
        check_refused({}, bad, 2);
        check_refused({}, 1, -std::abs(bad));
        CHECK(mc::orthographic(bad, 1, 1, 2).outcome() == refusal);
        CHECK(mc::orthographic(T(1), bad, 1, 2).outcome() == refusal);
    }
    CHECK(mc::perspective(T(1), 1, 0, 2).outcome() == refusal);
    CHECK(mc::perspective(T(1), 1, -1, 2).outcome() == refusal);
    CHECK(mc::perspective_from_angles(mc::FovAngles<T>{-1, degrees<T>(90), 1, -1}, 1, 2).outcome() == refusal);
    CHECK(mc::orthographic(T(0), 1, 1, 2).outcome() == refusal);
    CHECK(mc::orthographic(T(-1), -1, 1, 2).outcome() == refusal);
    CHECK(mc::orthographic(T(1), 1, 1, mc::unlimited<T>).outcome() == refusal);
}

TEST_CASE("a builder refuses a matrix that no other function could read") {
    CHECK(mc::orthographic(1e-20F, 1, 1, 2).outcome() == mc::Outcome::invalid_projection);
    CHECK(mc::perspective_from_extents(mc::Extents<float>{}, 1e-25F, 1).outcome() == mc::Outcome::invalid_projection);
}

TEMPLATE_TEST_CASE("jitter needs finite numbers and a viewport", "", float, double) {
    using T = TestType;
    const auto projection = reference_perspective<T>();
    CHECK(mc::add_jitter(projection, {0, 0}, {0, 10}).outcome() == mc::Outcome::invalid_argument);
    CHECK(mc::add_jitter(projection, {0, 0}, {10, 0}).outcome() == mc::Outcome::invalid_argument);
    for (const T bad : bad_numbers<T>()) {
        CHECK(mc::add_jitter(projection, {0, bad}, {10, 10}).outcome() == mc::Outcome::invalid_argument);
        CHECK(mc::add_jitter(mc::Mat4<T>(bad), {0, 0}, {10, 10}).outcome() == mc::Outcome::invalid_projection);
    }
}
