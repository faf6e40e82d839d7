#include "support/convex_glass.hpp"

using namespace support;
using mc::Outcome;

namespace {

/// The angle between what the two ends of a chord show: by mirror_uv, by texture_matrix, and by the tracer.
template <class T>
glm::dvec3 fields_along(const ConvexSpecimen& glass, const glm::dvec3& eye, const glm::dvec3& end, mc::Fit fit = {}) {
    const auto view = view_of(viewer_at<T>(eye), glass.mirror<T>(), with_fit(fit));
    const Sightline first = glass.traced(eye, end);
    const Sightline last = glass.traced(eye, -end);
    return {degrees_between(direction_at(view, sampled_at(view, first)), direction_at(view, sampled_at(view, last))),
            degrees_between(direction_at(view, sampled_at(view, end)), direction_at(view, sampled_at(view, -end))),
            degrees_between(first.direction, last.direction)};
}

/// The most degrees by which things at 2 m, at 10 m and at infinity are out of place, and the last by texture_matrix.
template <class T>
glm::dvec4 errors_in(const ConvexSpecimen& glass, const glm::dvec3& eye, const mc::MirrorView<T>& view) {
    glm::dvec4 worst(0);
    for (const glm::dvec3& point : glass.points()) {
        const Sightline line = glass.traced(eye, point);
        if (line.to <= 0) continue;
        const glm::dvec3 shown = direction_at(view, sampled_at(view, line));
        // Distances count from the point of the line that is nearest to the glass's middle.
        const auto error_at = [&](double distance) {
            const glm::dvec3 thing = line.at(distance - glm::dot(line.origin, line.direction));
            return degrees_between(shown, thing - glm::dvec3(view.world[3]));
        };
        worst = (glm::max)(worst, {error_at(2), error_at(10), degrees_between(shown, line.direction),
                                   degrees_between(direction_at(view, sampled_at(view, point)), line.direction)});
    }
    return worst;
}

/// The fewest texels that a step of one pixel moves the sample by, over the glass and over 12 directions.
template <class T>
double coarsest_of(const ConvexSpecimen& glass, const mc::Camera<T>& camera, const mc::MirrorView<T>& view) {
    Pane pane;
    pane.radius = glass.radius;
    const Sightlines sightlines(camera);
    const auto texel_of = [&](const glm::dvec2& pixel) {
        return glm::dvec2(
            drawn_at(view, view.projection, as_drawn(view, *bounce(sightlines.through(pixel), pane)).at(1)));
    };
    double least = 1e9;
    for (const glm::dvec3& point : glass.points()) {
        const glm::dvec4 clip = glm::dmat4(camera.projection * glm::inverse(camera.world)) * glm::dvec4(point * 0.9, 1);
        const glm::dvec2 pixel = (glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * glm::dvec2(camera.size);
        for (int turn = 0; turn < 12; ++turn) {
            const glm::dvec2 step(std::cos(glm::radians(15.0 * turn)), std::sin(glm::radians(15.0 * turn)));
            least = std::min<double>(least, glm::distance(texel_of(pixel + step / 2.0), texel_of(pixel - step / 2.0)));
        }
    }
    return least;
}

} // namespace

TEMPLATE_TEST_CASE("a wing mirror has the field of a real sphere", "[convex]", float, double) {
    // The glass spans 0.18 cos(slant) / distance at the eye, and its normals add twice 2 asin(0.09 / 1.2).
    for (const auto& [distance, slant, field] : {std::array{0.85, 22.0, 28.5}, std::array{1.4, 35.0, 23.3}}) {
        ConvexSpecimen glass = car_mirror;
        glass.distance = distance;
        const glm::dvec3 fields = fields_along<TestType>(glass, glass.eye(slant), {0.09, 0, 0});
        CHECK(std::abs(fields.x - field) < 0.05);
        CHECK(std::abs(fields.y / field - 1) < 0.03);
        CHECK(std::abs(fields.z - field) < 0.05);
    }
}

TEMPLATE_TEST_CASE("by texture_matrix alone, a car's field is within 3% along both axes", "[convex]", float, double) {
    for (const double slant : {0, 15, 30, 45}) {
        for (const double bearing : {0, 40, 90, 200}) {
            for (const glm::dvec3& end : {glm::dvec3(0.09, 0, 0), glm::dvec3(0, 0.06, 0)}) {
                for (const mc::Fit fit : {mc::Fit::visible, mc::Fit::screen, mc::Fit::window}) {
                    CAPTURE(slant, bearing, end.x, fit);
                    const glm::dvec3 fields =
                        fields_along<TestType>(car_mirror, car_mirror.eye(slant, bearing), end, fit);
                    CHECK(std::abs(fields.y / fields.z - 1) < 0.03);
                }
            }
        }
    }
}

TEMPLATE_TEST_CASE("every point of convex glass shows what a traced sphere does", "[convex][emulated]", float, double) {
    using T = TestType;
    // The table of docs/mathematics.md: degrees at 2 m, at 10 m, and by texture_matrix. The aims at 10 m are 0.25° for
    // a car and 0.6° for the others.
    const auto [glass, slant, limits] =
        GENERATE(table<ConvexSpecimen, double, glm::dvec3>({{car_mirror, 0, {0.02, 0.01, 0.2}},
                                                            {car_mirror, 22, {0.23, 0.06, 0.8}},
                                                            {car_mirror, 45, {0.65, 0.15, 1.4}},
                                                            {lorry_mirror, 0, {0.11, 0.03, 3.3}},
                                                            {lorry_mirror, 22, {0.93, 0.2, 8.1}},
                                                            {lorry_mirror, 45, {1.4, 0.29, 14}},
                                                            {dome_mirror, 0, {0.68, 0.15, 18}},
                                                            {dome_mirror, 15, {1.9, 0.38, 34}}}));
    CAPTURE(glass.name, slant);
    Random random(3100);
    glm::dvec4 worst(0);
    for (int bearing = 0; bearing < 360; bearing += 15) {
        const glm::dvec3 eye = glass.eye(slant, bearing);
        mc::Camera<T> camera = viewer_at<T>(eye, every_clip_space()[random.index(8)]);
        camera.jitter = random.in_square(0.5);
        const auto view =
            view_of(camera, glass.template mirror<T>(), with_fit(random.coin() ? mc::Fit::visible : mc::Fit::screen));
        worst = (glm::max)(worst, errors_in(glass, eye, view));
    }
    CHECK(worst.x <= limits.x);
    CHECK(worst.y <= limits.y);
    CHECK(worst.z < 0.001);
    CHECK(worst.w <= limits.z);
}

TEMPLATE_TEST_CASE("no part of convex glass is much blurrier than the screen", "[convex]", float, double) {
    using T = TestType;
    for (const auto& [glass, slant] :
         {std::pair(car_mirror, 45.0), {car_mirror, 70}, {lorry_mirror, 30}, {dome_mirror, 0}, {dome_mirror, 15}}) {
        for (const double bearing : {0, 50}) {
            CAPTURE(glass.name, slant, bearing);
            const auto camera = viewer_at<T>(glass.eye(slant, bearing));
            const double coarsest = coarsest_of(glass, camera, view_of(camera, glass.template mirror<T>()));
            CHECK(coarsest > 0.8);
            CHECK(coarsest < 1.2); // Nor are texels wasted.
        }
    }
    const auto camera = viewer_at<T>(lorry_mirror.eye(20));
    CHECK(coarsest_of(lorry_mirror, camera, view_of(camera, lorry_mirror.mirror<T>(), with_fit(mc::Fit::window))) >
          0.8);
}

TEMPLATE_TEST_CASE("glass with a vast radius is a flat mirror", "[convex]", float, double) {
    using T = TestType;
    for (const T radius : {T(1e6), T(1e11)}) {
        const auto view = view_of(example_camera<T>(), example_mirror<T>().convex(radius));
        CHECK(apart(view.world[3], {1.5, 0.4, -3}) < 1e-3);
        const glm::dvec2 texel =
            glm::dvec2(must(mc::mirror_uv(view, {T(0.3), T(0.9), 0}))) * glm::dvec2(view.target_size);
        CHECK(degrees_between(direction_at(view, texel), {-1.2, 0.5, 3}) < 0.001);
    }
}

TEMPLATE_TEST_CASE("a convex window is a plain frustum, square to the glass, that starts on it", "[convex]", float,
                   double) {
    using T = TestType;
    const auto view = view_of(viewer_at<T>(car_mirror.eye(40, 20)), car_mirror.mirror<T>(), with_fit(mc::Fit::window));
    CHECK(apart(view.world[1], {0, 1, 0}) < slack<T>);
    CHECK(apart(view.world[2], {0, 0, -1}) < slack<T>);
    CHECK(view.projection == view.plain_projection);
    CHECK(std::abs(view.projection[0].y) + std::abs(view.projection[1].x) < 10 * slack<T>);
    CHECK(std::abs(ndc_in(view, {0, 0, 0}).z) < 10 * slack<T>);
}

TEMPLATE_TEST_CASE("a mesh that is curved as the glass is samples as the flat one does", "[convex]", float, double) {
    using T = TestType;
    const glm::dvec3 eye = lorry_mirror.eye(25);
    const auto view = view_of(viewer_at<T>(eye), lorry_mirror.mirror<T>());
    const glm::dvec3 normal = glm::normalize(glm::dvec3(0.15, -0.1, 1));
    const glm::dvec3 on_sphere = (normal - glm::dvec3(0, 0, 1)) * lorry_mirror.radius;
    const glm::dvec2 texel = glm::dvec2(must(mc::mirror_uv(view, on_sphere))) * glm::dvec2(view.target_size);
    CHECK(degrees_between(direction_at(view, texel), glm::reflect(on_sphere - eye, normal)) < 0.001);
}

TEMPLATE_TEST_CASE("history and images in convex glass are those of the true rays", "[convex][image]", float, double) {
    using T = TestType;
    for (const ConvexSpecimen& glass : {car_mirror, lorry_mirror, dome_mirror}) {
        const glm::dvec3 eye = glass.eye(14, 30);
        const auto view = view_of(viewer_at<T>(eye), glass.mirror<T>());
        for (const glm::dvec3& point : glass.points()) {
            const Sightline line = as_drawn(view, glass.traced(eye, point));
            const glm::dvec2 before =
                glm::dvec2(must(mc::previous_uv(view, line.at(5)))) * glm::dvec2(view.target_size);
            REQUIRE(glm::distance(before, sampled_at(view, line)) < 0.05);
            for (const glm::dvec4& thing : {glm::dvec4(line.at(5), 1), glm::dvec4(line.direction, 0)}) {
                const glm::dvec4 image(must(mc::mirror_image(view, thing)));
                REQUIRE(glm::length(glm::cross(glm::normalize(glm::dvec3(image) - eye * image.w),
                                               glm::normalize(point - eye))) < 1e-5);
            }
        }
    }
}

TEMPLATE_TEST_CASE("in place, convex glass shows what its texture_matrix does", "[convex][in_place]", float, double) {
    using T = TestType;
    const auto camera = viewer_at<T>(car_mirror.eye(45));
    const auto view = view_of(camera, car_mirror.mirror<T>());
    const auto placed = must(mc::in_place(view));
    for (const glm::dvec3& point : car_mirror.points()) {
        const glm::dvec3 thing = glm::dvec3(view.world[3]) + direction_at(view, sampled_at(view, point)) * 5.0;
        const Sightline through = sightline_through(camera, glm::dvec2(drawn_at(placed, placed.projection, thing)));
        REQUIRE(degrees_between(through.direction, point - car_mirror.eye(45)) < 0.001);
    }
}

TEMPLATE_TEST_CASE("in place, a car's mirror is drawn, and glass whose fit is far from its true rays is refused",
                   "[convex][in_place]", float, double) {
    using T = TestType;
    const auto outcome_of = [](const ConvexSpecimen& glass, double slant, double bearing) {
        return mc::in_place(view_of(viewer_at<T>(glass.eye(slant, bearing)), glass.mirror<T>())).outcome();
    };
    // By the table above, a car's fit is up to 1.4° off, and the others' at least 3°.
    for (int bearing = 0; bearing < 360; bearing += 15) {
        CAPTURE(bearing);
        for (const double slant : {0, 22, 45}) {
            CHECK(outcome_of(car_mirror, slant, bearing) == Outcome::ok);
            CHECK(outcome_of(lorry_mirror, slant, bearing) == Outcome::invalid_fit);
        }
        for (const double slant : {0, 15}) CHECK(outcome_of(dome_mirror, slant, bearing) == Outcome::invalid_fit);
    }
}

TEMPLATE_TEST_CASE("mirror_uv drops a point onto flat glass, clamps, and names bad input", "[convex]", float, double) {
    using T = TestType;
    // The glass covers 500 x 500 pixels. A reflection's texture is turned left to right, and a portal's is not.
    const auto camera = square_camera<T>(moved({0, 0, 2}));
    const auto mirror = view_of(camera, wall_mirror<T>());
    CHECK(apart(must(mc::mirror_uv(mirror, {T(0.5), T(0.5), T(0.3)})), {0.25, 0.25}) < 0.002);
    CHECK(apart(must(mc::mirror_uv(view_of(camera, wall_mirror<T>().portal_to(mc::Mat4<T>(moved({9, 0, 0})))),
                                   {T(0.5), T(0.5), T(0.3)})),
                {0.75, 0.25}) < 0.002);
    CHECK(must(mc::mirror_uv(mirror, {-7, 0, 0})).x == mirror.uv_bounds.z);
    CHECK(mc::mirror_uv(mc::MirrorView<T>(), {0, 0, 0}).outcome() == Outcome::invalid_camera);
    CHECK(mc::mirror_image(mc::MirrorView<T>(), {0, 0, 0, 1}).outcome() == Outcome::invalid_camera);
    for (const T bad : bad_numbers<T>()) {
        CHECK(mc::mirror_uv(mirror, {bad, 0, 0}).outcome() == Outcome::invalid_argument);
        CHECK(mc::mirror_image(mirror, {bad, 0, 0, 1}).outcome() == Outcome::invalid_argument);
    }
}

TEST_CASE("a wing mirror 100 km out is as exact about a near origin", "[convex]") {
    const glm::dvec3 car(1e5, 0, -1e5);
    const glm::dvec3 eye = car_mirror.eye(45);
    const auto view =
        view_of(camera_of<double>(aimed(car + eye, car)), car_mirror.mirror<double>().moved_to(moved(car)));
    CHECK(errors_in(car_mirror, eye, must(mc::relative_to(view, car))).z < 0.001);
}

TEMPLATE_TEST_CASE("a convex screen fit has the screen's size, and takes more of it to be sharp", "[convex]", float,
                   double) {
    using T = TestType;
    const auto camera = viewer_at<T>(dome_mirror.eye(10));
    const auto view = view_of(camera, dome_mirror.mirror<T>(), with_fit(mc::Fit::screen));
    CHECK(parts(view.viewport) == glm::ivec4(0, 0, 1920, 1080));
    CHECK(coarsest_of(dome_mirror, camera, view) > 0.8);
}
