#include "support/toolkit.hpp"

using namespace support;
using mc::Outcome;

namespace {

/// Level, and turned both aside and up or down, anywhere in a room.
glm::dmat4 any_level_pose(Random& random) {
    const glm::dvec3 eye = random.in_cube(10);
    return aimed(eye, eye + random.direction(), random.coin() ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1));
}

template <class T>
Outcome verdict(const glm::dmat4& world, const glm::dmat4& projection, mc::ClipSpace clip = {}) {
    return mc::check_camera(camera_of<T>(world, projection, clip));
}

} // namespace

TEMPLATE_TEST_CASE("no sound camera is suspect", "[check_camera]", float, double) {
    Random random(230);
    for (int i = 0; i < 20; ++i) {
        for (mc::ClipSpace clip : every_clip_space()) {
            for (const Kind kind : every_kind) {
                CAPTURE(i, kind);
                clip.ndc_y = kind == Kind::y_flipped ? mc::NdcY::down : mc::NdcY::up;
                const glm::dmat4 world = i % 2 == 0 ? any_level_pose(random) : random.pose(1000);
                CHECK(verdict<TestType>(i == 0 ? glm::dmat4(1) : world, projection_of(kind, clip, random), clip) ==
                      Outcome::ok);
            }
        }
    }
    // Both of the numbers that a transpose swaps are -1.
    CHECK(verdict<TestType>(glm::dmat4(1), frustum_of({-1, 1, -1, 1}, {}, 1, 0)) == Outcome::ok);
}

TEMPLATE_TEST_CASE("a flip of Y that the clip space does not declare is named, and so is one that it lacks",
                   "[check_camera]", float, double) {
    using T = TestType;
    for (glm::dmat4 projection : {wide_projection(), reference_orthographic<double>()}) {
        CHECK(verdict<T>(glm::dmat4(1), projection, mc::ClipSpace::vulkan_positive_viewport()) ==
              Outcome::suspect_y_flip);
        projection[1][1] *= -1;
        CHECK(verdict<T>(glm::dmat4(1), projection) == Outcome::suspect_y_flip);
        CHECK(verdict<T>(glm::dmat4(1), projection, mc::ClipSpace::vulkan_positive_viewport()) == Outcome::ok);
    }
}

TEMPLATE_TEST_CASE("a projection for the other depth range is named", "[check_camera]", float, double) {
    using T = TestType;
    const mc::ClipSpace opengl = mc::ClipSpace::opengl();
    for (const auto [near_distance, far_distance] :
         {std::array{0.1, 100.0}, {0.01, 100.0}, {0.25, 1000.0}, {1.0, 5000.0}}) {
        CAPTURE(near_distance, far_distance);
        const auto at = [n = near_distance, f = far_distance](mc::ClipSpace clip) {
            return frustum_of({-1, 1, -1, 1}, clip, n, f);
        };
        CHECK(verdict<T>(glm::dmat4(1), at(opengl)) == Outcome::suspect_depth_range);
        CHECK(verdict<T>(glm::dmat4(1), at({}), opengl) == Outcome::suspect_depth_range);
        CHECK(verdict<T>(glm::dmat4(1), at({}), mc::ClipSpace().reversed()) == Outcome::invalid_depth_direction);
    }
    CHECK(verdict<T>(glm::dmat4(1), reference_orthographic<double>(opengl)) == Outcome::suspect_depth_range);
    // A projection for 0 to 1 may be drawn on plain OpenGL, and then the clip space must stay as it is.
    CHECK(says(Outcome::suspect_depth_range, "ClipSpace::depth is where your API clips"));
}

TEMPLATE_TEST_CASE("a view-projection, a transposed projection and a view matrix are named", "[check_camera]", float,
                   double) {
    using T = TestType;
    Random random(231);
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind :
             {Kind::centred, Kind::off_centre, Kind::orthographic, Kind::infinite, Kind::left_handed}) {
            CAPTURE(kind, clip.depth, clip.reversed_z);
            const glm::dmat4 world = any_level_pose(random);
            const glm::dmat4 projection = projection_of(kind, clip, random);
            const glm::dmat4 view = glm::inverse(world);
            CHECK(verdict<T>(world, projection * view, clip) == Outcome::suspect_view_projection);
            CHECK(verdict<T>(world, glm::transpose(projection), clip) == Outcome::suspect_transposed_projection);
            CHECK(verdict<T>(world, glm::transpose(projection * view), clip) == Outcome::suspect_transposed_projection);
            CHECK(verdict<T>(view, projection, clip) == Outcome::suspect_view_matrix);
            CHECK(verdict<T>(glm::transpose(world), projection, clip) == Outcome::invalid_camera_layout);
        }
    }
    CHECK(verdict<T>(moved({0, 0, 2}), wide_projection() * moved({0, 0, -2})) == Outcome::suspect_view_projection);
}

TEMPLATE_TEST_CASE("a camera that is invalid gets the outcome that a view would", "[check_camera]", float, double) {
    using T = TestType;
    mc::Camera<T> camera = example_camera<T>();
    for_each_damaged(reference_perspective<T>(), [&](const mc::Mat4<T>& projection) {
        camera.projection = projection;
        CHECK(mc::check_camera(camera) == Outcome::invalid_camera);
    });
    CHECK(mc::check_camera(mc::Camera<T>()) == Outcome::invalid_camera);
}

TEST_CASE("a near distance of three figures, or one that a deep orthographic matrix blurs, is not suspect",
          "[check_camera]") {
    for (const glm::mat4& projection : {glm::orthoRH_NO(-8.0F, 8.0F, -4.5F, 4.5F, 0.01F, 5000.0F),
                                        glm::orthoRH_NO(-8.0F, 8.0F, -4.5F, 4.5F, 0.1F, 1e5F),
                                        glm::mat4(frustum_of({-1, 1, -1, 1}, mc::ClipSpace::opengl(), 0.125, 0))})
        CHECK(mc::check_camera(mc::Camera<float>{glm::mat4(1), projection, {160, 90}, mc::ClipSpace::opengl()}) ==
              mc::Outcome::ok);
}
