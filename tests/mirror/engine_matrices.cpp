#include "support/scenes.hpp"

#include <glm/gtc/type_ptr.hpp>

// The recipe of docs/conventions.md, for engines that keep matrices as float[16].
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
