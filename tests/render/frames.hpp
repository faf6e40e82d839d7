// Frames that the example does not make: from single views, and with parts taken away.
#pragma once

#include "shots.hpp"

namespace render {

using View = mc::MirrorView<float>;

/// Room for every pass at full resolution.
inline mc::Budget ample_budget(glm::uvec2 size, int bounces) {
    return {mc::max_plan_passes, bounces, size * 3U};
}

inline demo::Frame planned_frame(const demo::Mirrors& mirrors, const mc::Camera<float>& camera, int bounces) {
    return mirrors.frames(std::array{camera}, ample_budget(camera.size, bounces)).front();
}

/// One bounce, with no plan: each mirror in sight has its own mirror_view and its own texture.
/// `prepare(view, pass)` fills the draw lists, and may change the rest of the pass.
template <class Prepare>
demo::Frame direct_frame(const demo::Mirrors& mirrors, const mc::Camera<float>& camera, const Prepare& prepare) {
    demo::Frame frame = planned_frame(mirrors, camera, 0);
    frame.drawing = demo::Drawing::by_pass;
    frame.layers.assign(std::max<std::size_t>(2, frame.main_pass.glass.size()), {1, 1});
    for (demo::GlassDraw& glass : frame.main_pass.glass) {
        const mc::SceneMirror<float>& entry = mirrors.all()[glass.mirror];
        const auto view = mc::mirror_view(camera, entry.mirror, entry.options);
        if (!view) continue;

        demo::Pass pass;
        pass.mirrors = {glass.mirror};
        pass.uniforms = mc::uniform_block(view);
        pass.fade = mc::pass_block(*view);
        pass.viewport = view->viewport;
        pass.scissor = view->scissor;
        prepare(*view, pass);
        pass.layer = frame.mirror_passes.size();
        frame.layers[pass.layer] = view->target_size;
        glass.reflection = pass.layer;
        frame.mirror_passes.push_back(pass);
    }
    return frame;
}

/// For a pass of one mirror, with no plan.
template <class BoxTest>
void draw_all_but_its_glass(const demo::Mirrors& mirrors, demo::Pass& pass, const BoxTest& is_seen) {
    mirrors.gather(pass, is_seen, [&](std::size_t mirror) { return mirror == pass.mirrors.front(); });
}

/// Nothing is culled, so that only clipping keeps out what is behind the glass.
inline void draw_everything(const demo::Mirrors& mirrors, demo::Pass& pass) {
    draw_all_but_its_glass(mirrors, pass, [](const mc::Box<float>& /*box*/) { return true; });
}

/// Leaves all the clipping to the oblique projections, however near the eye is.
inline demo::Frame without_clip_distances(demo::Frame frame) {
    for (demo::Pass& pass : frame.mirror_passes) {
        pass.uniforms.clip_plane = {0, 0, 0, 1};
        pass.plain_uniforms.reset();
    }
    return frame;
}

inline demo::Frame pass_by_pass(demo::Frame frame) {
    frame.drawing = demo::Drawing::by_pass;
    return frame;
}

inline demo::Frame without_masks(demo::Frame frame) {
    for (demo::Pass& pass : frame.mirror_passes) pass.mask.clear();
    return frame;
}

/// A direct frame in which the oblique near plane clips alone, or else the clip distance does.
inline demo::Frame unculled_frame(const demo::Mirrors& mirrors, const mc::Camera<float>& camera) {
    const demo::Frame frame =
        direct_frame(mirrors, camera, [&](const View& /*view*/, demo::Pass& pass) { draw_everything(mirrors, pass); });
    return mirrors.all().front().options.oblique_clip ? without_clip_distances(frame) : frame;
}

} // namespace render
