// The comparison must be able to fail. Each classic mistake is made on purpose, and has to be caught even by a bound
// forty times looser than the real one.
#include "stage.hpp"

namespace render {
namespace {

using Block = mc::MirrorUniforms;

constexpr double loose_bound = 2;

/// Keeps the texture matrix true to the new matrix, so that sampling alone does not give the mistake away.
void draw_with(Block& block, const glm::mat4& view_projection) {
    const glm::mat4 uv_from_ndc = glm::scale(glm::translate(glm::mat4(1), {0.5F, 0.5F, 0}), {0.5F, -0.5F, 1});
    block.view_projection = view_projection;
    block.texture_matrix = uv_from_ndc * view_projection;
}

} // namespace

TEST_CASE("The comparison catches each classic mistake") {
    Stage stage(demo::room());
    const demo::Mirrors mirrors(stage.scene, {});
    const demo::Glass& wall = stage.scene.mirrors[0];
    const Shot shot = make_shot({"sabotage", {1.3F, 1.3F, -0.2F}, wall.surface.world[3]}, usual_camera);
    const Reference reference(stage.tracer, shot.eye, 1);

    const auto wrong_pixels = [&](const std::function<void(const View&, Block&)>& spoil) {
        const demo::Frame frame = direct_frame(mirrors, shot.camera, [&](const View& view, demo::Pass& pass) {
            draw_everything(mirrors, pass);
            if (pass.mirrors.front() == 0) spoil(view, pass.uniforms);
        });
        return reference.judge(stage.draw(without_clip_distances(frame)), everywhere(loose_bound)).wrong;
    };

    const auto no_mistake = [](const View& view, Block& block) { draw_with(block, view.projection * view.view); };
    CHECK(wrong_pixels(no_mistake) == 0);

    // The pass is the viewer's picture unturned, with every point on its right texel. Only the winding is wrong.
    const auto raw_basis = [&](const View& view, Block& block) {
        const glm::mat4 raw = demo::expect(mc::raw_reflected_basis(shot.camera.world, view.glass_plane));
        const glm::mat4 turn = glm::scale(glm::mat4(1), {-1, 1, 1});
        draw_with(block, turn * view.projection * turn * glm::inverse(raw));
    };
    CHECK(wrong_pixels(raw_basis) > 100);

    // This frustum would fit the mirror head-on. From the side, the nearer edge falls outside it.
    const auto symmetric_field_of_view = [&](const View& view, Block& block) {
        const glm::vec2 tangents = wall.size / (2 * glm::distance(view.world[3], wall.surface.world[3]));
        glm::mat4 projection = view.projection;
        projection[0].x = 1 / tangents.x;
        projection[1].y = 1 / tangents.y;
        projection[2].x = projection[2].y = 0;
        draw_with(block, projection * view.view);
    };
    CHECK(wrong_pixels(symmetric_field_of_view) > 100);

    const auto second_flip_in_the_pass = [](const View& view, Block& block) {
        block.view_projection = mc::flip_y(view.projection) * view.view;
    };
    CHECK(wrong_pixels(second_flip_in_the_pass) > 100);

    const auto second_flip_in_the_sampling = [](const View& view, Block& block) {
        block.texture_matrix = glm::translate(glm::mat4(1), {0, 1, 0}) * mc::flip_y(view.texture_matrix);
    };
    CHECK(wrong_pixels(second_flip_in_the_sampling) > 100);

    const auto no_clipping = [](const View& view, Block& block) {
        draw_with(block, view.plain_projection * view.view);
    };
    CHECK(wrong_pixels(no_clipping) > 100);
}

TEST_CASE("The comparison catches a picture that is a tenth of a pixel out") {
    Stage stage(demo::room());
    Shot shot = make_shot(room_poses[1], usual_camera);
    shot.camera.jitter = {0.1F, 0};
    const demo::Picture drawn = stage.draw(planned_frame({stage.scene, {}}, shot.camera, 2));
    CHECK(Reference(stage.tracer, shot.eye, 2).judge(drawn).wrong > 10);
}

TEST_CASE("The validation layer is listening") {
    // The sky's fragment shader leaves most of a surface's outputs unread: harmless, but worth a warning.
    Stage stage(demo::corridor(), "sky.frag");
    CHECK_FALSE(stage.validation.messages.empty());
    stage.validation.messages.clear();
}

} // namespace render
