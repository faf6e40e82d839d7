#include "support/scenes.hpp"

#include <glm/gtc/type_ptr.hpp>

// The recipes of docs/engines.md: matrices kept as float[16], and those of Unity, Godot and Unreal.
using namespace support;

namespace {

using Floats = std::array<float, 16>;

/// Where the translation is: in elements 12, 13 and 14, or in 3, 7 and 11.
enum class Order { translation_last, translation_strided };

glm::mat4 from_engine(const float* m, Order order) {
    return order == Order::translation_last ? glm::make_mat4(m) : glm::transpose(glm::make_mat4(m));
}

void to_engine(const glm::mat4& m, Order order, float* out) {
    const glm::mat4 stored = order == Order::translation_last ? m : glm::transpose(m);
    std::copy_n(glm::value_ptr(stored), 16, out);
}

/// The engine's own arithmetic.
glm::vec4 transformed(const Floats& m, Order order, const glm::vec4& point) {
    glm::vec4 result(0);
    for (std::size_t i = 0; i < 16; ++i) {
        const auto run = static_cast<glm::length_t>(i / 4);
        const auto place = static_cast<glm::length_t>(i % 4);
        if (order == Order::translation_last) result[place] += m[i] * point[run];
        if (order == Order::translation_strided) result[run] += m[i] * point[place];
    }
    return result;
}

struct Engine {
    Order order;
    Floats view;
    Floats projection;
};

// Left-handed, at (1, 0, -2) and looking along +Z, with a 90° view from 1 to 101.
constexpr Engine direct3d_engine{Order::translation_last,
                                 {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 2, 1},
                                 {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1.01F, 1, 0, 0, -1.01F, 0}};
constexpr Engine textbook_engine{Order::translation_strided,
                                 {1, 0, 0, -1, 0, 1, 0, 0, 0, 0, 1, 2, 0, 0, 0, 1},
                                 {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1.01F, -1.01F, 0, 0, 1, 0}};

mc::Result<mc::Camera<float>> engine_camera(const Engine& engine, Order order) {
    return mc::camera_from_view(from_engine(engine.view.data(), order), from_engine(engine.projection.data(), order),
                                {1000, 1000}, mc::ClipSpace::direct3d());
}

/// Unity's and Godot's cameras both give OpenGL's form of projection. This is a 90° view from 1 to 101.
constexpr Floats opengl_form{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.02F, -1, 0, 0, -2.02F, 0};

/// A square of 4 x 4 in the XY plane. Seen from -Z in Unity's world or from +Z in Godot's, its triangles run clockwise.
mc::Mirror<float> clockwise_quad(mc::Winding winding) {
    const std::vector<glm::vec3> positions{{-2, -2, 0}, {2, -2, 0}, {-2, 2, 0}, {2, 2, 0}};
    return mc::Mirror<float>::from_mesh(glm::mat4(1), positions, std::vector{0, 2, 1, 2, 3, 1}, {}, winding);
}

glm::vec2 uv_of_glass(const mc::MirrorView<float>& view, const glm::vec3& on_glass) {
    const glm::vec4 uv = view.texture_matrix * glm::vec4(on_glass, 1);
    return glm::vec2(uv) / uv.w;
}

} // namespace

TEST_CASE("a left-handed engine's float[16] goes in and out in either order", "[conventions]") {
    const Engine engine = GENERATE(direct3d_engine, textbook_engine);
    const auto camera = engine_camera(engine, engine.order);
    REQUIRE(camera);
    const auto view =
        view_of(*camera, rectangle_at<float>(facing({0, 0, 0}, {0, 0, -1}), {4, 4}), with_fit(mc::Fit::screen));
    Floats view_projection{};
    to_engine(view.projection * view.view, engine.order, view_projection.data());

    // The image of (2, 1, -2) is at (2, 1, 2): 1 right, 1 up and 4 ahead. The pass turns left and right.
    const glm::vec4 clip = transformed(view_projection, engine.order, {2, 1, -2, 1});
    CHECK(clip.x / clip.w == Approx(-0.25));
    CHECK(clip.y / clip.w == Approx(0.25));
    CHECK(transformed(view_projection, engine.order, {1, 0, 0, 1}).z == Approx(0).margin(1e-6));
}

TEST_CASE("float[16] read in the wrong order is named as the fault", "[conventions]") {
    CHECK(engine_camera(direct3d_engine, Order::translation_strided).outcome() == mc::Outcome::invalid_camera_layout);
    CHECK(engine_camera(textbook_engine, Order::translation_last).outcome() == mc::Outcome::invalid_camera_layout);
}

TEST_CASE("Unity's camera needs opengl(), and its meshes the default winding", "[conventions]") {
    // cameraToWorldMatrix at (1, 0, -2), unturned. The camera looks along the world's +Z, which is its own -Z.
    constexpr Floats camera_to_world{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 1, 0, -2, 1};
    const mc::Camera<float> camera{glm::make_mat4(camera_to_world.data()),
                                   glm::make_mat4(opengl_form.data()),
                                   {1000, 1000},
                                   mc::ClipSpace::opengl()};
    const auto glass = clockwise_quad(mc::Winding::anticlockwise);
    const auto view = view_of(camera, glass, with_fit(mc::Fit::screen));

    // The image of (2, 1, -2) is 1 right, 1 up and 4 ahead, so it shows at (1.5, 0.5) on the glass.
    const glm::dvec3 drawn = ndc_in(view, {2, 1, -2});
    CHECK(drawn.x == Approx(-0.25));
    CHECK(drawn.y == Approx(0.25));
    CHECK(ndc_in(view, {1, 0, 0}).z == Approx(-1));
    // In a RenderTexture, v grows upward on every platform.
    CHECK(uv_of_glass(view, {1.5F, 0.5F, 0}).x == Approx(0.375));
    CHECK(uv_of_glass(view, {1.5F, 0.5F, 0}).y == Approx(0.625));
    // The same handedness as the main pass, so GL.invertCulling stays off.
    CHECK(glm::determinant(view.projection * view.view) *
              glm::determinant(camera.projection * glm::inverse(camera.world)) >
          0);

    // The depth range alone leaves the picture upside down.
    mc::Camera<float> depth_alone = camera;
    depth_alone.clip = {mc::DepthRange::minus_one_to_one};
    CHECK(uv_of_glass(view_of(depth_alone, glass, with_fit(mc::Fit::screen)), {1.5F, 0.5F, 0}).y == Approx(0.375));
    // The transform's localToWorldMatrix looks the other way.
    mc::Camera<float> from_transform = camera;
    from_transform.world[2].z = 1;
    CHECK(mc::mirror_view(from_transform, glass).outcome() == mc::Outcome::out_of_view);
    CHECK(mc::mirror_view(camera, clockwise_quad(mc::Winding::clockwise)).outcome() == mc::Outcome::behind_mirror);
}

TEST_CASE("Godot's set_frustum can draw a window fit, whose first row is at the top", "[conventions]") {
    const mc::ClipSpace clip{mc::DepthRange::minus_one_to_one, false, mc::FirstRow::ndc_top};
    const mc::Camera<float> camera{
        glm::mat4(moved({1, 0.5, 2})), glm::make_mat4(opengl_form.data()), {1000, 1000}, clip};
    mc::ViewOptions options = with_fit(mc::Fit::window);
    options.target_size = {512, 512};
    const auto view = view_of(camera, clockwise_quad(mc::Winding::clockwise), options);

    const glm::mat4& p = view.projection;
    const float z_near = p[3][2] / (p[2][2] - 1);
    const float size = 2 * z_near / p[1][1];
    const glm::vec2 offset(z_near * p[2][0] / p[0][0], z_near * p[2][1] / p[1][1]);

    // The reflected eye is at (1, 0.5, -2) and faces the glass, with its right along -X. So the middle of the glass is
    // 1 to its right and 0.5 below it, on a near plane 2 away.
    constexpr Floats reflected{-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 1, 0.5F, -2, 1};
    CHECK(difference(view.world, glm::make_mat4(reflected.data())) < 1e-6);
    CHECK(z_near == Approx(2));
    CHECK(size == Approx(4));
    CHECK(p[1][1] / p[0][0] == Approx(1));
    CHECK(offset.x == Approx(1));
    CHECK(offset.y == Approx(-0.5));
    // In a ViewportTexture, v grows downward.
    CHECK(uv_of_glass(view, {1, 1, 0}).x == Approx(0.25));
    CHECK(uv_of_glass(view, {1, 1, 0}).y == Approx(0.25));
    CHECK(mc::mirror_view(camera, clockwise_quad(mc::Winding::anticlockwise)).outcome() == mc::Outcome::behind_mirror);
}

TEST_CASE("Unreal's view and projection give a pose and a projection that a scene capture can take", "[conventions]") {
    // At (-200, 100, 0), looking along +X with +Z up. View space has X right, Y up and Z ahead.
    constexpr Floats view_matrix{0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, -100, 0, 200, 1};
    // A 90° view from 10 to infinity, with reversed depth.
    constexpr Floats reversed_z{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 10, 0};
    const auto camera = mc::camera_from_view(glm::make_mat4(view_matrix.data()), glm::make_mat4(reversed_z.data()),
                                             {1000, 1000}, mc::ClipSpace::direct3d().reversed());
    REQUIRE(camera);
    const auto glass =
        mc::Mirror<float>::from_corners({0, -200, -200}, {0, 200, -200}, {0, -200, 200}, mc::Winding::clockwise);
    const auto view = view_of(*camera, glass, with_fit(mc::Fit::screen));

    // The capture stands at (200, 100, 0) and looks along -X, with its right along -Y.
    constexpr Floats reflected{0, -1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 200, 100, 0, 1};
    CHECK(difference(view.world, glm::make_mat4(reflected.data())) < 1e-4);
    CHECK(difference(view.plain_projection, glm::make_mat4(reversed_z.data())) < 1e-4);
    CHECK(view.clip_plane.normal.x == Approx(-1));
}
