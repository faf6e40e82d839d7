#include "support/toolkit.hpp"

using namespace support;

namespace {

using Exact = glm::vec<3, long double>;
using Exact4 = glm::vec<4, long double>;

/// The most texels between where a shader in T draws a reflected point and where it samples for that point's pixel. The
/// points come from rays that are traced in long double.
template <class T>
double measured_error(const mc::Camera<T>& camera, const Pane& pane, const mc::MirrorView<T>& view, Random& random) {
    const Exact eye(camera.world[3]);
    const Exact origin(pane.world[3]);
    const Exact normal = glm::normalize(glm::cross(Exact(pane.world[0]), Exact(pane.world[1])));
    const mc::Mat4<T> view_projection = view.projection * view.view;
    const glm::dvec2 size(view.target_size);
    double worst = 0;
    for (int ray = 0; ray < 300; ++ray) {
        const glm::dvec2 pixel =
            glm::dvec2(view.screen_rect.x, view.screen_rect.y) + (random.in_square(0.5) + 0.5) * size;
        mc::Camera<T> at_origin = camera;
        at_origin.world[3] = {0, 0, 0, 1};
        const Exact direction(sightline_through(at_origin, pixel).direction);
        const Exact on_glass = eye + direction * (glm::dot(normal, origin - eye) / glm::dot(normal, direction));
        if (!bounce(sightline_through(camera, pixel), pane)) continue;
        const Exact point =
            on_glass + glm::reflect(direction, normal) * static_cast<long double>(ray % 2 == 0 ? 0.01 : 20);

        const mc::Vec4<T> drawn = view_projection * mc::Vec4<T>(Exact4(point, 1));
        const mc::Vec4<T> sampled = view.texture_matrix * mc::Vec4<T>(Exact4(on_glass, 1));
        const mc::Vec2<T> drawn_uv = (mc::Vec2<T>(drawn) / drawn.w * mc::Vec2<T>(1, row_sign(view.clip)) + T(1)) / T(2);
        worst = std::max<double>(worst, larger_part(glm::dvec2(drawn_uv - mc::Vec2<T>(sampled) / sampled.w) * size));
    }
    return worst;
}

/// The estimate over the truth, for an eye `distance` from a 2 x 2 mirror that is `out` from the origin.
template <class T>
std::array<double, 2> estimate_and_truth(double out, double distance, double degrees, Random& random) {
    const glm::dvec3 place = random.direction() * out;
    const Pane pane = rectangle_pane(as_stored<T>(random.pose(place, random.direction())), {2, 2});
    const glm::dvec3 eye(pane.world * glm::dvec4(random.in_square(0.5 * distance), distance, 1));
    const mc::ClipSpace clip = every_clip_space()[random.index(8)];
    const glm::dmat4 projection =
        in_clip_space(glm::perspectiveRH_NO(glm::radians(degrees), 16.0 / 9, 0.1, 100.0), clip);
    const auto camera = camera_of<T>(random.pose(eye, eye - place), projection, clip);
    const auto view = view_of(camera, mirror_from<T>(pane));
    return {must(mc::rounding_error(view)), measured_error(camera, pane, view, random)};
}

} // namespace

TEST_CASE("the rounding error of float is never underestimated, and within 10 times where it matters", "[rounding]") {
    Random random(240);
    int mattered = 0;
    double least = 1e9;
    double most = 0;
    for (int i = 0; i < 600; ++i) {
        const glm::dvec3 any{std::pow(10, random.uniform(-1, 4.3)), random.uniform(0.5, 8), random.uniform(1, 100)};
        const glm::dvec3 setting = std::array{glm::dvec3(5000, 0.6, 60), glm::dvec3(20000, 0.6, 60),
                                              glm::dvec3(141, 3, 1), any}[std::min<std::size_t>(3, random.index(12))];
        const auto [estimate, truth] = estimate_and_truth<float>(setting.x, setting.y, setting.z, random);
        least = std::min<double>(least, estimate / truth);
        if (truth < 0.05) continue;
        most = std::max<double>(most, estimate / truth);
        ++mattered;
    }
    CHECK(least >= 1);
    CHECK(most <= 10);
    CHECK(mattered > 150);
}

TEST_CASE("a view in double has next to no rounding error, and narrowing it about the eye adds little", "[rounding]") {
    Random random(241);
    for (int i = 0; i < 50; ++i) {
        const auto [estimate, truth] = estimate_and_truth<double>(20000, 0.6, 60, random);
        CHECK(estimate >= truth);
        CHECK(estimate < 1e-6);
    }
    const glm::dvec3 place(20000, 0, 0);
    const auto view =
        view_of(camera_of<double>(moved(place + glm::dvec3(0, 0, 0.6))), rectangle_at<double>(moved(place), {2, 2}));
    CHECK(must(mc::rounding_error(must(mc::relative_to(view, place)))) < 0.01);
    CHECK(must(mc::rounding_error(must(mc::relative_to(view, {0, 0, 0})))) > 1);
}

TEMPLATE_TEST_CASE("every kind of view has a rounding error, and a damaged one has none", "[rounding]", float, double) {
    using T = TestType;
    Random random(242);
    for (int i = 0; i < 300; ++i) {
        const auto [camera, pane] = random_pose<T>(random, any_kind(random));
        const auto view = mc::mirror_view(camera, mirror_from<T>(pane), with_fit(any_fit(random)));
        Findings findings;
        examine(camera, pane, view, random, findings);
        if (view) CHECK(must(mc::rounding_error(*view)) >= findings.misplaced - 1e-9);
    }
    const auto lake = view_of(camera_of<T>(moved({0, 2, 0}), frustum_of({-1, 1, -1, 1}, {}, 0.1, 0)),
                              mc::Mirror<T>::unbounded(mc::Mat4<T>(floor_pose())));
    CHECK(must(mc::rounding_error(lake)) < 0.01);
    CHECK(mc::rounding_error(mc::MirrorView<T>()).outcome() == mc::Outcome::invalid_camera);
}
