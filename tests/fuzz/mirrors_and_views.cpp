#include "arguments.hpp"
#include "promises.hpp"

namespace fuzz {
namespace {

/// A view is a plain struct, so a user can hand one back with any of its public members changed.
template <class T>
mc::MirrorView<T> edited(Input& input, mc::MirrorView<T> view) {
    const std::array matrices{
        &view.world,         &view.view, &view.projection, &view.plain_projection, &view.unjittered_projection,
        &view.texture_matrix};
    for (mc::PixelRect* rect : {&view.viewport, &view.scissor, &view.screen_rect}) {
        *rect = {input(rect->x), input(rect->y), input(rect->width), input(rect->height)};
    }
    for (mc::Plane<T>* plane : {&view.clip_plane, &view.glass_plane})
        *plane = {input(plane->normal), input(plane->offset)};
    for (mc::Vec2<T>& vertex : view.outline) vertex = input(vertex);
    for (int cut = input(0) % 4; cut > 0 && !view.outline.empty(); --cut) view.outline.pop_back();
    view.target_size = input(view.target_size);
    view.uv_bounds = input(view.uv_bounds);
    view.lod_scale = input(view.lod_scale);
    for (mc::Mat4<T>* matrix : matrices) *matrix = input(*matrix);
    return view;
}

template <class T>
void use_view(Input& input, const mc::MirrorView<T>& view, const mc::MirrorView<T>& previous) {
    const mc::Vec3<T> point = any_point<T>(input);
    verify_all(mc::cull_volume(view), mc::rounding_error(view), mc::pass_block(view, point).planes);
    verify_all(mc::relative_to(view, point), mc::uniform_block(view, point), mc::previous_uv(view, point));
    verify_all(mc::mirror_uv(view, point), mc::mirror_image(view, {point, 1}));
    verify_all(mc::image_from_world(view), mc::pass_block(view, point).image_from_world, mc::in_place(view));
    verify_all(mc::billboard_frame(view), mc::billboard_frame(view, point), mc::shown_depths(view));
    verify(mc::visibility_origin(view));
    verify(mc::shadow_casters(mc::cull_volume(view), {point, input.number<T>(-0.5, 1)}));
    verify(mc::shadow_casters(mc::cull_volume(view), {point, 0}));
    const mc::Vec2<T> uv = any_vec2<T>(input, 0.5) + T(0.5);
    verify(mc::previous_uv(previous, view, uv, input.number<T>(0, 1)));
}

template <class T>
mc::Mirror<T> examined_mirror(Input& input, std::size_t wall) {
    const mc::Mirror<T> mirror = any_mirror<T>(input, wall);
    verify_all(mirror, mc::intersect(any_ray<T>(input), mirror));
    const mc::Vec3<T> from = any_point<T>(input);
    verify_all(mc::crossing(mirror, from, any_point<T>(input)));
    verify_all(mc::crossing(mirror, any_sphere<T>(input)));
    return mirror;
}

} // namespace

template <class T>
void mirrors_and_views(Input& input) {
    const bool edits_views = input.choice(4) == 1;
    const mc::Camera<T> camera = any_camera<T>(input);
    assert(mc::check_camera(camera) != mc::Outcome::not_computed);
    verify(mc::blur_margin(camera, input.number<T>(0, 1.6)));
    std::size_t wall = input.choice(4) == 1 ? 2 : 0;
    const mc::Mirror<T> first = examined_mirror<T>(input, wall);
    mc::Camera<T> close = camera;
    close.world[3] = any_pose<T>(input, {0, 0, -1.95})[3];
    verify_all(mc::near_cap(camera, first), mc::near_cap(close, first), mc::mirror_view(close, first));
    auto view = mc::mirror_view(camera, first, any_options(input));

    for (int bounces = 1; view && bounces <= 6; ++bounces) {
        verify(view);
        const mc::MirrorView<T> parent = edits_views ? edited(input, *view) : *view;
        use_view(input, parent, *view);
        wall = wall == 0 ? 1 : 0;
        const mc::Mirror<T> next = examined_mirror<T>(input, wall);
        view = mc::mirror_view(parent, next, any_options(input));
    }
    verify_all(view, mc::uniform_block(view));
}

template void mirrors_and_views<float>(Input&);
template void mirrors_and_views<double>(Input&);

} // namespace fuzz
