#include "support/other_glass.hpp"

using namespace support;

namespace {

/// The pixel of the main screen, right and down, at which a point shows in the view.
template <class T>
glm::dvec2 pixel_of_image(const mc::Camera<T>& camera, const mc::MirrorView<T>& view, const glm::dvec3& point) {
    const mc::Vec4<T> image = mc::image_from_world(view) * mc::Vec4<T>(glm::dvec4(point, 1));
    return must(mc::project_to_screen(camera, mc::Vec3<T>(image) / image.w)).pixel;
}

/// How far the image of a point moves on the screen between two frames.
template <class T>
glm::dvec2 motion_of(const glm::dvec3& eye_step, const glm::dmat4& glass_now, const glm::dvec3& object_step) {
    const auto before = square_camera<T>(moved({0, 0, 2}));
    const auto now = square_camera<T>(moved(glm::dvec3(0, 0, 2) + eye_step));
    const glm::dvec3 object(0, 0, 6);
    return pixel_of_image(now, view_of(now, rectangle_at<T>(glass_now, {2, 2})), object + object_step) -
           pixel_of_image(before, view_of(before, wall_mirror<T>()), object);
}

/// On the main screen, from the middle of a sprite of 1 m to its right edge and to its top.
template <class T>
glm::dmat2 sprite_axes(const mc::Camera<T>& camera, const mc::MirrorView<T>& view, const mc::Frame<T>& frame,
                       const glm::dvec3& center) {
    const auto toward = [&](const glm::dvec3& axis) {
        return pixel_of_image(camera, view, center + axis / 2.0) - pixel_of_image(camera, view, center);
    };
    return {toward(frame.right), toward(frame.up)};
}

} // namespace

TEMPLATE_TEST_CASE("a reflection moves as its image does, whether the eye, the object or the glass moves", "[image]",
                   float, double) {
    using T = TestType;
    // The image is 8 from the eye, where a metre is 62.5 pixels.
    CHECK(apart(motion_of<T>({0.1, 0, 0}, glm::dmat4(1), {0, 0, 0}), {-6.25, 0}) < 1e-3);
    CHECK(apart(motion_of<T>({0, 0, 0}, glm::dmat4(1), {0.1, 0.2, 0}), {6.25, -12.5}) < 1e-3);
    CHECK(apart(motion_of<T>({0, 0, 0}, moved({0.3, 0.1, 0}), {0, 0, 0}), {0, 0}) < 1e-3);
    // The image turns by twice the glass's angle.
    const double across = -500 * 6 * std::sin(0.02) / (2 + 6 * std::cos(0.02));
    CHECK(apart(motion_of<T>({0, 0, 0}, glm::rotate(glm::dmat4(1), 0.01, {0, 1, 0}), {0, 0, 0}), {across, 0}) < 1e-3);
}

TEMPLATE_TEST_CASE("each kind of glass puts the image where its optics do", "[image]", float, double) {
    using T = TestType;
    const auto camera = square_camera<T>(moved({0.5, 0, 2}));
    const auto image_in = [&](const mc::Mirror<T>& glass, const glm::dvec3& point) {
        const glm::dvec4 image = glm::dmat4(mc::image_from_world(view_of(camera, glass))) * glm::dvec4(point, 1);
        return glm::dvec3(image) / image.w;
    };
    CHECK(apart(image_in(wall_mirror<T>(), {1, 2, 3}), {1, 2, -3}) < 4 * slack<T>);
    CHECK(apart(image_in(wall_mirror<T>().see_through(), {1, 2, -3}), {1, 2, -3}) < 4 * slack<T>);
    CHECK(apart(image_in(wall_portal<T>(), {13, 2, 1}), {1, 2, -3}) < 10 * slack<T>);
    CHECK(apart(image_in(wall_portal<T>(glm::scale(far_exit(), glm::dvec3(2))), {16, 4, 2}), {1, 2, -3}) <
          10 * slack<T>);
    // A radius of 4 is a focal length of -2, so an object at 6 has its image at 1.5, and a quarter of the size.
    // That is the thin mirror's equation, which holds for small glass that is seen head-on.
    const auto small =
        view_of(square_camera<T>(moved({0, 0, 2})), rectangle_at<T>(glm::dmat4(1), {0.02, 0.02}).convex(4));
    const glm::dvec4 image = glm::dmat4(mc::image_from_world(small)) * glm::dvec4(0.04, 0.02, 6, 1);
    CHECK(apart(image / image.w, {0.01, 0.005, -1.5}) < 1e-4);
    CHECK(mc::image_from_world(mc::MirrorView<T>{}) == mc::Mat4<T>(1));
}

TEST_CASE("a car's mirror 100 km out has an exact image about a near origin", "[image]") {
    const glm::dvec3 car(1e5, 0, -1e5);
    const auto view = view_of(square_camera<double>(moved(car + glm::dvec3(0, 0, 2))),
                              rectangle_at<double>(moved(car), {0.005, 0.005}).convex(4));
    for (const glm::mat4& matrix : {mc::image_from_world(must(mc::relative_to(view, car))),
                                    glm::mat4(mc::pass_block(view, car).image_from_world)}) {
        const glm::vec4 image = matrix * glm::vec4(0.008, 0.004, 6, 1);
        CHECK(apart(image / image.w, {0.002, 0.001, -1.5}) < 1e-5);
    }
}

TEMPLATE_TEST_CASE("a sprite hangs upside down in a lake, at its full size, in every fit", "[billboard]", float,
                   double) {
    using T = TestType;
    const auto camera = square_camera<T>(moved({0, 1.7, 9}));
    for (const mc::Fit fit : {mc::Fit::visible, mc::Fit::screen, mc::Fit::window}) {
        const auto view = view_of(camera, floor_mirror<T>(), with_fit(fit));
        const mc::Frame<T> frame = must(mc::billboard_frame(view));
        CHECK(apart(frame.position, {0, -1.7, 9}) < 10 * slack<T>);
        CHECK(apart(frame.back, {0, 0, 1}) < slack<T>);
        // It is 15 away, so it is 33 pixels each way.
        const glm::dmat2 axes = sprite_axes(camera, view, frame, {0, 1, -6});
        CHECK(apart(axes[0], {500.0 / 30, 0}) < 1e-3);
        CHECK(apart(axes[1], {0, 500.0 / 30}) < 1e-3);
    }
}

TEMPLATE_TEST_CASE("a sprite in a wall mirror is upright, and turned left to right", "[billboard]", float, double) {
    using T = TestType;
    const auto camera = square_camera<T>(moved({0, 0, 2}));
    const auto view = view_of(camera, wall_mirror<T>());
    const glm::dmat2 axes = sprite_axes(camera, view, must(mc::billboard_frame(view)), {0, 0, 3});
    CHECK(apart(axes[0], {-50, 0}) < 1e-3);
    CHECK(apart(axes[1], {0, -50}) < 1e-3);
}

TEMPLATE_TEST_CASE("a tree stays upright in water and in a wall mirror however the camera pitches, with Y or Z up",
                   "[billboard]", float, double) {
    using T = TestType;
    for (const glm::dmat4& level : {glm::dmat4(1), glm::transpose(floor_pose())}) {
        const glm::dvec3 up(level[1]);
        for (const double pitch : {10.0, 44.0, 45.0, 46.0, 80.0}) {
            for (const double yaw : {0.0, 30.0, 90.0, 180.0, 250.0}) {
                CAPTURE(up.z, pitch, yaw);
                const glm::dmat4 turned = glm::rotate(level, glm::radians(yaw), {0, 1, 0});
                const auto camera =
                    square_camera<T>(glm::rotate(turned, glm::radians(-pitch), {1, 0, 0}) * moved({0, 0, 8}));
                // A camera whose right is along X is level with either axis up, and then only the caller can tell.
                const bool is_unclear = up.z == 1 && std::fmod(yaw, 180) == 0;
                for (const glm::dmat4& glass : {turned * floor_pose(), turned}) {
                    const auto view = view_of(camera, rectangle_at<T>(glass, {20, 20}));
                    const auto frame = must(mc::billboard_frame(view, mc::Vec3<T>(is_unclear ? up : glm::dvec3(0))));
                    CHECK(glm::dot(glm::dvec3(frame.up), up) == Approx(std::cos(glm::radians(pitch))).margin(1e-5));
                }
            }
        }
    }
}

TEMPLATE_TEST_CASE("sprites in a portal face the camera as it would stand past it", "[billboard]", float, double) {
    using T = TestType;
    // The exit is in a floor, and its own up is -Z.
    const glm::dmat4 exit = glm::rotate(moved({10, 0, 0}), glm::radians(-90.0), {1, 0, 0});
    const auto portal = wall_mirror<T>().portal_to(mc::Mat4<T>(exit));
    for (const glm::dvec3 target : {glm::dvec3(0, 0.01, 0), {0, -0.01, 0}, {0.01, 0, 0}, {-0.01, 0, 0}}) {
        for (const mc::Fit fit : {mc::Fit::visible, mc::Fit::window}) {
            const auto view = view_of(square_camera<T>(aimed({0, 0, 3}, target)), portal, with_fit(fit));
            CHECK(apart(must(mc::billboard_frame(view)).up, {0, 0, -1}) < 0.004);
        }
    }
    // The world's up is along the line of sight, and gives way.
    const auto head_on = view_of(square_camera<T>(moved({0, 0, 3})), portal);
    CHECK(apart(must(mc::billboard_frame(head_on, {0, 1, 0})).up, {0, 0, -1}) < slack<T>);
}

TEMPLATE_TEST_CASE("a periscope's sprites have a frame, and bad input has none", "[billboard]", float, double) {
    using T = TestType;
    const auto view =
        view_of(square_camera<T>(moved({0, 0, 2})), rectangle_at<T>(facing({0, 0, 0}, {0, 1, 1}), {2, 2}));
    const mc::Frame<T> frame = must(mc::billboard_frame(view));
    CHECK(apart(frame.back, {0, -1, 0}) < slack<T>);
    CHECK(std::abs(glm::dot(frame.up, frame.back)) < slack<T>);
    CHECK(mc::billboard_frame(mc::MirrorView<T>{}).outcome() == mc::Outcome::invalid_camera);
    for (const T bad : bad_numbers<T>())
        CHECK(mc::billboard_frame(view, {0, bad, 0}).outcome() == mc::Outcome::invalid_argument);
}
