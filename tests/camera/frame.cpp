#include "support/toolkit.hpp"

#include <glm/gtc/matrix_inverse.hpp>

using namespace support;

TEMPLATE_TEST_CASE("a frame moves points and directions as its matrices do, and back", "", float, double) {
    using T = TestType;
    Random random(10);
    for (int i = 0; i < 300; ++i) {
        const glm::dmat4 world = random.pose(1);
        const glm::dmat4 view = glm::inverse(world);
        const auto frame = must(mc::frame_from_world(mc::Mat4<T>(world)));
        CHECK(difference(mc::world_matrix(frame), world) < slack<T>);
        CHECK(difference(mc::view_matrix(frame), view) < slack<T>);
        CHECK(difference(mc::world_matrix(must(mc::frame_from_view(mc::Mat4<T>(view)))), world) < slack<T>);

        const mc::Vec3<T> given(random.in_ball(1));
        const glm::dvec4 point(given, 1);
        const glm::dvec4 direction(given, 0);
        CHECK(apart(mc::point_to_view(frame, given), glm::dvec3(view * point)) < slack<T>);
        CHECK(apart(mc::point_to_world(frame, given), glm::dvec3(world * point)) < slack<T>);
        CHECK(apart(mc::direction_to_view(frame, given), glm::dvec3(view * direction)) < slack<T>);
        CHECK(apart(mc::direction_to_world(frame, given), glm::dvec3(world * direction)) < slack<T>);
    }
}

TEMPLATE_TEST_CASE("a frame drops its matrix's scale, shear and mirroring", "", float, double) {
    using T = TestType;
    Random random(11);
    for (int i = 0; i < 300; ++i) {
        const glm::dmat4 pose = random.pose(1);
        const double size = std::pow(10, random.uniform(-3, 3));
        glm::dmat4 distortion(1);
        distortion[0] = glm::dvec4(random.coin() ? 2 : -0.5, random.in_square(1), 0) * size;
        distortion[1] = glm::dvec4(0, 1.5, random.uniform(-1, 1), 0) * size;
        distortion[2] *= size;
        const glm::dmat4 world = pose * distortion;
        CHECK(difference(mc::world_matrix(must(mc::frame_from_world(mc::Mat4<T>(world)))), pose) < slack<T>);
        CHECK(difference(mc::world_matrix(must(mc::frame_from_view(mc::Mat4<T>(glm::affineInverse(world))))), pose) <
              4 * slack<T>);
    }
}

TEST_CASE("a point beside a distant eye keeps its precision in float") {
    const auto frame = must(mc::frame_from_world(glm::mat4(aimed({65536, 0, 65536}, {65539, 0, 65532}))));
    CHECK(apart(mc::point_to_view(frame, {65539, 0, 65532}), {0, 0, -5}) < 5 * slack<float>);
}

TEMPLATE_TEST_CASE("a singular, transposed or damaged matrix gives no frame", "", float, double) {
    using T = TestType;
    const auto check_refused = [](const mc::Mat4<T>& matrix, mc::Outcome cause = mc::Outcome::invalid_camera) {
        CHECK(mc::frame_from_world(matrix).outcome() == cause);
        CHECK(mc::frame_from_view(matrix).outcome() == cause);
        CHECK(mc::camera_from_view(matrix, reference_perspective<T>(), {1920, 1080}).outcome() == cause);
    };
    const mc::Mat4<T> sound(aimed({1, 2, 3}, {0, 0, 0}));
    check_refused(glm::transpose(sound), mc::Outcome::invalid_camera_layout);
    check_refused(mc::Mat4<T>(0));
    for_each_damaged(sound, check_refused);
    for (int axis = 0; axis < 3; ++axis) {
        for (const T factor : {T(0), T(2)}) {
            mc::Mat4<T> flat = sound;
            flat[axis] = sound[(axis + 1) % 3] * factor;
            check_refused(flat);
        }
    }
}

TEST_CASE("a view matrix whose inverse is too large for float is refused") {
    const glm::mat4 view(glm::scale(moved({1e9, 0, 0}), glm::dvec3(1e-9)));
    CHECK(mc::frame_from_view(view).outcome() == mc::Outcome::invalid_camera);
}

TEMPLATE_TEST_CASE("a camera made from a view matrix keeps that matrix's scale", "", float, double) {
    using T = TestType;
    const glm::dmat4 world = glm::scale(aimed({1, 0.5, 1}, {0, 0, 0}), {2, 1, -0.5});
    const mc::Mat4<T> view(glm::inverse(world));
    const auto projection = reference_perspective<T>(mc::ClipSpace::opengl());
    const auto camera = must(mc::camera_from_view(view, projection, {640, 360}, mc::ClipSpace::opengl()));
    CHECK(difference(camera.world, world) < slack<T>);
    CHECK(camera.projection == projection);
    CHECK(camera.size == glm::uvec2(640, 360));
    CHECK(camera.clip.depth == mc::DepthRange::minus_one_to_one);

    for_each_damaged(projection, [&](const mc::Mat4<T>& damaged) {
        CHECK(mc::camera_from_view(view, damaged, {640, 360}).outcome() == mc::Outcome::invalid_camera);
    });
}
