#include "support/scenes.hpp"

using namespace support;

TEMPLATE_TEST_CASE("an oblique near plane changes only depth, and loses nothing, for any projection", "[oblique]",
                   float, double) {
    using T = TestType;
    Random random(4);
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind : every_kind) {
            const auto camera = camera_of<T>(glm::dmat4(1), projection_of(kind, clip, random), clip);
            const Sightline axis = sightline_through(camera, {960, 540});
            const glm::dvec3 normal = glm::normalize(axis.direction + random.in_ball(0.7));
            const auto plane = *mc::plane_through(mc::Vec3<T>(axis.at(9)), mc::Vec3<T>(normal));
            const glm::dmat4 oblique(*mc::oblique_projection(camera.projection, plane, clip));
            for (const int row : {0, 1, 3})
                REQUIRE(glm::transpose(oblique)[row] == glm::transpose(glm::dmat4(camera.projection))[row]);

            const auto depth_at = [&](const glm::dvec3& point) {
                const glm::dvec4 at = oblique * glm::dvec4(point, 1);
                return depth_fraction(at.z / at.w, clip);
            };
            CHECK(depth_at(axis.at(9)) == Approx(0).margin(1e-5));
            CHECK(depth_at(axis.at(8.9)) < 0);
            for (const glm::dvec2& corner : {glm::dvec2(0, 0), {1920, 0}, {0, 1080}, {1920, 1080}}) {
                const Sightline line = sightline_through(camera, corner);
                REQUIRE(depth_at(line.at(line.to)) <= 1);
            }
        }
    }
}

TEMPLATE_TEST_CASE("an oblique near plane is refused where it cannot work", "[oblique]", float, double) {
    using T = TestType;
    using Plane = mc::Plane<T>;
    using mc::Outcome;
    const mc::Mat4<T> projection(wide_projection());
    CHECK(mc::oblique_projection(projection, Plane{{0, 0, 1}, 5}).outcome() == Outcome::invalid_clip_plane);
    CHECK(mc::oblique_projection(projection, Plane{{0, 1, 0}, 0}).outcome() == Outcome::invalid_clip_plane);
    CHECK(mc::oblique_projection(projection, Plane{{0, 0, -1}, -200}).outcome() == Outcome::out_of_view);
    CHECK(mc::oblique_projection(projection, Plane{{0, 0, 0}, -5}).outcome() == Outcome::invalid_argument);
    CHECK(mc::oblique_projection(mc::Mat4<T>(0), Plane{}).outcome() == Outcome::invalid_projection);
}

TEMPLATE_TEST_CASE("a point on the glass has the near depth in every clip space", "[oblique]", float, double) {
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const auto fit : {mc::Fit::visible, mc::Fit::screen, mc::Fit::window}) {
            const auto view = view_of(example_camera<TestType>(clip), example_mirror<TestType>(), with_fit(fit));
            CHECK(depth_fraction(ndc_in(view, {0.4, -0.7, 0}).z, clip) == Approx(0).margin(1e-6));
        }
    }
}

TEMPLATE_TEST_CASE("over a floor, a depth step 10 m ahead is at most twice the source's", "[oblique]", float, double) {
    using T = TestType;
    double worst = 0;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const double height : {0.002, 0.005, 0.02, 0.1, 0.5, 2.0}) {
            for (const double roll : {0.0, 10.0, 45.0, 90.0, 200.0}) {
                const glm::dmat4 world = glm::rotate(moved({0, height, 0}), glm::radians(roll), {0, 0, 1});
                const auto camera = camera_of<T>(world, wide_projection(clip, 1000), clip);
                for (const auto& floor :
                     {rectangle_at<T>(floor_pose(), {40, 40}), mc::Mirror<T>::unbounded(mc::Mat4<T>(floor_pose()))}) {
                    // A fixed-point step spans a length inverse to the slope of depth along the line of sight.
                    const auto view = view_of(camera, floor);
                    const glm::dvec3 eye(0, -height, 0);
                    const glm::dvec3 ahead(0, std::max<double>(0.02, height / 4), -1);
                    const double slope = ndc_in(view, eye + ahead * 10.01).z - ndc_in(view, eye + ahead * 9.99).z;
                    const double source_slope = static_cast<double>(camera.projection[3][2]) * (1 / 10.01 - 1 / 9.99);
                    REQUIRE(source_slope / slope > 0);
                    worst = std::max<double>(worst, source_slope / slope);
                }
            }
        }
    }
    CHECK(worst <= 2);
}
