#include "support/toolkit.hpp"

using namespace support;

namespace {

template <class T>
double plane_error(const mc::Plane<T>& plane, const glm::dvec4& expected) {
    return glm::distance(glm::dvec4(plane.normal, plane.offset), expected) / (1 + std::abs(expected.w));
}

/// A matrix holds its far distance less exactly than its other terms, by the ratio of far to near.
template <class T>
constexpr double far_slack = 1e-7 + 1000 * static_cast<double>(std::numeric_limits<T>::epsilon());

} // namespace

TEMPLATE_TEST_CASE("the reference frustum has the same corners and planes in every clip space", "", float, double) {
    using T = TestType;
    for (const mc::ClipSpace clip : every_clip_space()) {
        const auto corners = must(mc::frustum_corners(reference_perspective<T>(clip), clip));
        const std::array<glm::dvec3, 4> signs{{{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1}}};
        for (std::size_t i = 0; i < 4; ++i) {
            CHECK(apart(corners[i], glm::dvec3(0.10264005, 0.057735027, 0.1) * signs[i]) < 1e-7);
            CHECK(apart(corners[i + 4], glm::dvec3(102.64005, 57.735027, 100) * signs[i]) < 155 * far_slack<T>);
        }

        const auto planes = must(mc::frustum_planes(reference_perspective<T>(clip), clip));
        CHECK(plane_error(planes[0], {0.69783519, 0, -0.71625837, 0}) < 3e-7);
        CHECK(plane_error(planes[1], {-0.69783519, 0, -0.71625837, 0}) < 3e-7);
        CHECK(plane_error(planes[2], {0, 0.8660254, -0.5, 0}) < 3e-7);
        CHECK(plane_error(planes[3], {0, -0.8660254, -0.5, 0}) < 3e-7);
        CHECK(plane_error(planes[4], {0, 0, -1, -0.1}) < 3e-7);
        CHECK(plane_error(planes[5], {0, 0, 1, 100}) < far_slack<T>);
    }
}

TEMPLATE_TEST_CASE("the near plane of a 0 to 1 matrix is at its near distance, not halfway to it", "", float, double) {
    const mc::Mat4<TestType> projection(glm::perspectiveRH_ZO(glm::radians(90.0), 1.0, 1.0, 100.0));
    CHECK(must(mc::frustum_planes(projection))[4].offset == about(-1));
}

TEMPLATE_TEST_CASE("bottom is the bottom of the picture, also with Y flipped for a positive viewport", "", float,
                   double) {
    using T = TestType;
    const auto clip = mc::ClipSpace::vulkan_positive_viewport();
    const auto flipped = mc::flip_y(mc::Mat4<T>(frustum_of({-1, 1, -0.5, 1.5})));
    CHECK(apart(must(mc::frustum_corners(flipped, clip))[0], {-0.1, -0.05, -0.1}) < slack<T>);
    CHECK(apart(must(mc::frustum_planes(flipped, clip))[2].normal, glm::normalize(glm::dvec3(0, 2, -1))) < slack<T>);
}

TEMPLATE_TEST_CASE("under any projection, each corner is drawn at its own and lies on its three planes", "", float,
                   double) {
    using T = TestType;
    for_each_specimen<T>(21, 2, [](const Specimen& specimen, const mc::Mat4<T>& projection, Random&) {
        constexpr double limit = 150;
        const auto corners = must(mc::frustum_corners(projection, specimen.clip, T(limit)));
        const auto planes = must(mc::frustum_planes(projection, specimen.clip));
        for (std::size_t i = 0; i < corners.size(); ++i) {
            CAPTURE(i);
            const std::array<std::size_t, 3> own{(i + 1) / 2 % 2, 2 + i / 2 % 2, 4 + i / 4};
            const glm::dvec3 corner(corners[i]);
            const glm::dvec3 drawn = specimen.draw(corner);
            const bool top = (own[1] == 3) == (specimen.clip.ndc_y == mc::NdcY::up);
            CHECK(apart(glm::dvec2(drawn), {own[0] == 1 ? 1 : -1, top ? 1 : -1}) < slack<T>);

            const bool drawn_in = corner.z * specimen.forward_z() > limit * (1 - slack<T>);
            CHECK(corner.z * specimen.forward_z() < limit * (1 + slack<T>));
            CHECK((drawn_in ? drawn.z <= 1 : std::abs(drawn.z - (i < 4 ? 0 : 1)) < slack<T>));
            for (std::size_t side = 0; side < (drawn_in ? 2U : 3U); ++side) {
                const mc::Plane<T>& plane = planes[own[side]];
                CHECK(std::abs(mc::signed_distance(plane, corners[i])) < slack<T> * (1 + glm::length(corner)));
                CHECK(std::abs(glm::length(plane.normal) - 1) < slack<T>);
                // The opposite plane faces it.
                CHECK(mc::signed_distance(planes[own[side] ^ 1U], corners[i]) > 0);
            }
        }
    });
}

TEMPLATE_TEST_CASE("corners at or past infinity are reported, or drawn in to the greatest distance", "", float,
                   double) {
    using T = TestType;
    for (const mc::ClipSpace clip : every_clip_space()) {
        const mc::Mat4<T> infinite(frustum_of({-1, 1, -1, 1}, clip, 0.1, 0));
        const auto oblique =
            must(mc::oblique_projection(infinite, must(mc::plane_through(mc::Vec3<T>(0, 0, -2), {1, 0, -2})), clip));
        for (const mc::Mat4<T>& projection : {infinite, oblique}) {
            CHECK(mc::frustum_corners(projection, clip).outcome() == mc::Outcome::at_infinity);
            CHECK(mc::frustum_corners(projection, clip, std::numeric_limits<T>::infinity()).outcome() ==
                  mc::Outcome::at_infinity);
            const auto corners = must(mc::frustum_corners(projection, clip, 50));
            CHECK(apart(corners[4], {-50, -50, -50}) < 50 * slack<T>);
            CHECK(apart(corners[6], {50, 50, -50}) < 50 * slack<T>);
        }
    }
}

TEMPLATE_TEST_CASE("an infinite or very distant far plane gives finite planes that keep distant things", "", float,
                   double) {
    using T = TestType;
    Random random(22);
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const glm::dmat4& projection :
             {frustum_of({-1, 1, -1, 1}, clip, 0.1, 0), frustum_of({-1, 1, -1, 1}, clip, 1, 1e8)}) {
            for (int i = 0; i < 20; ++i) {
                const glm::dmat4 world = i == 0 ? glm::dmat4(1) : random.pose(100);
                const mc::Mat4<T> to_clip = mc::Mat4<T>(projection) * mc::Mat4<T>(glm::inverse(world));
                for (const mc::Plane<T>& plane : must(mc::frustum_planes(to_clip, clip))) {
                    CHECK(std::isfinite(plane.offset));
                    CHECK(std::abs(glm::length(plane.normal) - 1) < slack<T>);
                    CHECK(mc::signed_distance(plane, mc::Vec3<T>(world * glm::dvec4(0, 0, -1e7, 1))) > 0);
                }
            }
        }
    }
    const auto far_plane = must(mc::frustum_planes(mc::Mat4<T>(frustum_of({-1, 1, -1, 1}, {}, 0.1, 0))))[5];
    CHECK(far_plane.offset == mc::unlimited<T>);
}

TEST_CASE("a view-projection tens of kilometres from the origin still has planes in float") {
    Random random(23);
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (int i = 0; i < 50; ++i) {
            const glm::dmat4 world = random.pose(5e4);
            const glm::mat4 to_clip =
                glm::mat4(frustum_of({-1, 1, -1, 1}, clip, 0.001, 0)) * glm::mat4(glm::inverse(world));
            for (const mc::Plane<float>& plane : must(mc::frustum_planes(to_clip, clip))) {
                CHECK(mc::signed_distance(plane, glm::vec3(world * glm::dvec4(0, 0, -1, 1))) > 0);
            }
        }
    }
}

TEMPLATE_TEST_CASE("a broken projection has no corners or planes, and a limit must be positive", "", float, double) {
    using T = TestType;
    for_each_broken_projection<T>([](const mc::Mat4<T>& broken) {
        CHECK(mc::frustum_corners(broken).outcome() == mc::Outcome::invalid_projection);
        CHECK(mc::frustum_planes(broken).outcome() == mc::Outcome::invalid_projection);
    });
    for (const T limit : {T(0), T(-1), std::numeric_limits<T>::quiet_NaN(), -std::numeric_limits<T>::infinity()}) {
        CHECK(mc::frustum_corners(reference_perspective<T>(), {}, limit).outcome() == mc::Outcome::invalid_argument);
    }
}
