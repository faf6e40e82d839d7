#include "user.hpp"

#include <cstring>
#include <vector>

namespace {

template <class T>
void use_shapes() {
    using Mirror = mc::Mirror<T>;
    const mc::Mat4<T> world(1);
    const mc::Ray<T> from_front{{0, 0, 3}, {0, 0, -1}};
    const std::vector<mc::Vec2<T>> triangle{{-1, -1}, {1, -1}, {0, 1}};
    for (const Mirror& mirror :
         {wall<T>(), Mirror::rectangle(at_z<T>(-1), {2, 2}, {0, 0, 1}),
          Mirror::from_corners({-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}), Mirror::polygon(world, triangle),
          Mirror::polygon(world, {{-1, -1}, {1, -1}, {0, 1}}), Mirror::ellipse(world, {2, 1}),
          Mirror::ellipse(at_z<T>(-1), {2, 1}, {0, 0, 1}), Mirror::unbounded(world)}) {
        EXPECT(mirror.outcome() == mc::Outcome::ok && about(mirror.plane()->normal, 0, 0, 1));
        EXPECT(about(*mc::intersect(from_front, mirror), 3));
    }
    EXPECT(about((*wall<T>().corners())[0], -1, -1, 0));
    EXPECT(Mirror().outcome() == mc::Outcome::invalid_mirror);

    const mc::Ray<T> from_behind{{0, 0, -3}, {0, 0, 1}};
    EXPECT(!mc::intersect(from_behind, wall<T>()) && mc::intersect(from_behind, wall<T>().two_sided()));
}

template <class T>
void use_the_steps() {
    const mc::Mat4<T> source = at_z<T>(2);
    const mc::Plane<T> plane = *wall<T>().plane();
    const mc::Frame<T> frame = *mc::reflected_frame(source, plane);
    EXPECT(about(frame.position, 0, 0, -2) && about(frame.right, -1, 0, 0));
    EXPECT(about(mc::off_axis_extents(frame, *wall<T>().corners(), 1)->right, 0.5));
    EXPECT(about(mc::off_axis_extents(frame, {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}}, 1)->left, -0.5));
    const auto oblique = mc::oblique_projection(square_projection<T>(), mc::Plane<T>{{0, 0, -1}, -2}, mc::ClipSpace{});
    EXPECT(about(*mc::ndc_depth_at(*oblique, 2), 0));

    EXPECT(mc::check_invariants(source, mc::world_matrix(frame), plane)->passed);
    const mc::InvariantReport<T> raw =
        *mc::check_invariants(source, *mc::raw_reflected_basis(source, plane), plane, T(1e-3));
    EXPECT(!raw[mc::Invariant::positive_determinant].passed &&
           about(raw[mc::Invariant::right_cross_up_is_back].error, 2));
    for (const mc::Invariant invariant :
         {mc::Invariant::right_perpendicular_to_up, mc::Invariant::right_perpendicular_to_forward,
          mc::Invariant::up_perpendicular_to_forward, mc::Invariant::unit_axes, mc::Invariant::reflected_position,
          mc::Invariant::reflected_forward}) {
        EXPECT(raw[invariant].passed);
    }
    for (const mc::InvariantCheck<T>& entry : raw.checks) EXPECT(std::strlen(mc::describe(entry.invariant)) > 0);
}

template <class T>
void use_a_view(const mc::MirrorView<T>& view) {
    EXPECT(about(view.world[3], 0, 0, -2) && about(view.view[3], 0, 0, -2));
    EXPECT(about(*mc::ndc_depth_at(view.projection, 2, view.clip), 0));
    EXPECT(about(*mc::ndc_depth_at(view.plain_projection, 2), 0.505) && view.unjittered_projection == view.projection);
    const mc::Vec4<T> uv = view.texture_matrix * mc::Vec4<T>(0, 0, 0, 1);
    EXPECT(about(mc::Vec2<T>(uv) / uv.w, 0.5, 0.5) && about(view.uv_bounds.x, 0.5 / 512));
    EXPECT(view.target_size == glm::uvec2(512, 512) && same(view.viewport, {0, 0, 512, 512}));
    EXPECT(same(view.scissor, view.viewport) && same(view.screen_rect, {255, 255, 512, 512}));
    EXPECT(about(view.clip_plane.normal, 0, 0, 1) && about(view.glass_plane.offset, 0) && about(view.lod_scale, 511));
    const mc::Outline<T>& outline = view.outline;
    EXPECT(outline.size() == 4 && about(std::abs(outline[0].x), 511.0 / 512));

    EXPECT(mc::cull_volume(view).contains({0, 0, 1}) && !mc::cull_volume(view).contains({0, 0, -1}));
    EXPECT(about(mc::mirror_view(view, back_wall<T>())->world[3], 0, 0, 10));
    EXPECT(mc::mirror_view(view, back_wall<T>(), mc::ViewOptions{mc::Fit::screen})->viewport.width == 512);
    EXPECT(about(*mc::previous_uv(view, {0, 0, 1}), 0.5, 0.5));
    EXPECT(about(*mc::previous_uv(view, view, {T(0.25), T(0.5)}, T(0.5)), 0.25, 0.5));
    const mc::MirrorView<float> local = *mc::relative_to(view, {0, 0, 2});
    EXPECT(about(local.world[3], 0, 0, -4));
}

template <class T>
void use_options() {
    mc::ViewOptions options;
    options.fit = mc::Fit::visible;
    options.oblique_clip = false;
    options.clip_offset = 0.25F;
    options.max_distance = 10;
    options.resolution_scale = 0.5F;
    options.margin = 4;
    options.alignment = 8;
    options.target_size = {1024, 1024};
    options.target_rect = {16, 32, 512, 512};
    const auto view = mc::mirror_view(viewer<T>(), wall<T>(), options);
    // Pixels 255 to 767 widen by 8, round out to 240 and 776, and are halved.
    EXPECT(same(view->viewport, {16, 32, 268, 268}) && view->projection == view->plain_projection);
    EXPECT(about(view->clip_plane.offset, 0.25) && !mc::cull_volume(*view).contains({0, 0, 9}));

    options.fit = mc::Fit::window;
    EXPECT(same(mc::mirror_view(viewer<T>(), wall<T>(), options)->viewport, options.target_rect));
}

template <class T>
void use_uniforms(const mc::Result<mc::MirrorView<T>>& view) {
    const mc::MirrorUniforms block = mc::uniform_block(view);
    const mc::MirrorUniforms::Vector center(0, 0, 0, 1);
    for (const mc::MirrorUniforms::Matrix& to_texture : {block.texture_matrix, block.unjittered_texture_matrix}) {
        EXPECT(about((to_texture * center).x / (to_texture * center).w, 0.5));
    }
    EXPECT(about(block.view_projection * center, 0, 0, 0) && about(block.plain_view_projection * center, 0, 0, 1.01));
    EXPECT(about(block.view * center, 0, 0, -2) && about(block.eye, 0, 0, -2));
    const mc::MirrorUniforms::Vector seen = block.view_from_texel * mc::MirrorUniforms::Vector(256, 256, 0, 1);
    EXPECT(about(seen / seen.w, 0, 0, -2));
    EXPECT(about(block.clip_plane, 0, 0, 1) && about(block.glass_plane, 0, 0, 1));
    EXPECT(about(block.uv_bounds.z, 511.5 / 512) && about(block.texel_size, 1.0 / 512, 1.0 / 512, 512));

    EXPECT(about(mc::uniform_block(*view, {0, 0, 2}).eye, 0, 0, -4));
    EXPECT(about(mc::uniform_block(view, {0, 0, 2}).eye, 0, 0, -4));
    EXPECT(about(mc::uniform_block(mc::Result<mc::MirrorView<T>>()).clip_plane.w, -1));
}

} // namespace

template <class T>
void use_mirrors() {
    use_shapes<T>();
    use_the_steps<T>();
    use_options<T>();
    const auto view = mc::mirror_view(viewer<T>(), wall<T>());
    use_a_view(*view);
    use_uniforms(view);
}

template void use_mirrors<float>();
template void use_mirrors<double>();
