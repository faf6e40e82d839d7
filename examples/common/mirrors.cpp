// The mirror logic of the demo and the playground. Its other half is where their shaders call mirror_uv.
#include "mirrors.hpp"

#include "mask.hpp"

#include <cmath>

namespace demo {
namespace {

mc::Mirror<float> mirror_of(const Glass& glass) {
    using Mirror = mc::Mirror<float>;
    const glm::mat4& world = glass.surface.world;
    Mirror mirror = Mirror::unbounded(world);
    if (glass.shape == Shape::rectangle) mirror = Mirror::rectangle(world, glass.size);
    if (glass.shape == Shape::ellipse) mirror = Mirror::ellipse(world, glass.size);
    if (glass.shape == Shape::polygon) mirror = Mirror::enclosing(world, glass.outline);
    if (glass.optics == Optics::portal) mirror = mirror.portal_to(glass.exit);
    if (glass.optics == Optics::convex) mirror = mirror.convex(glass.radius);
    return glass.sides == Sides::both ? mirror.two_sided() : mirror;
}

mc::Box<float> bounds_of(const Object& object, const Mesh& mesh) {
    mc::Box<float> box{glm::vec3(mc::unlimited<float>), glm::vec3(-mc::unlimited<float>)};
    for (const Vertex& vertex : mesh.vertices) {
        const glm::vec4 point = object.world * vertex.position;
        const glm::vec3 finite = glm::vec3(point) / std::max(point.w, 1e-9F);
        box = {glm::min(box.low, finite), glm::max(box.high, finite)};
    }
    return box;
}

/// The main pass fills the part of the block that the shaders read, so that it can share their pipelines.
mc::MirrorUniforms main_block(const mc::Camera<float>& camera) {
    mc::MirrorUniforms block;
    block.view = glm::inverse(camera.world);
    block.view_projection =
        expect(mc::add_jitter(camera.projection, camera.jitter, camera.size, camera.clip)) * block.view;
    block.plain_view_projection = block.view_projection;
    block.clip_plane = {0, 0, 0, 1};
    block.eye = camera.world[3];
    return block;
}

/// An oblique projection spreads its depth over the eye's distance from the clip plane. Under this many metres, the
/// rasteriser's snapping of vertices can mix up surfaces that are centimetres apart.
constexpr float least_oblique_distance = 0.5F;

/// The same pixels with the camera's own depth. The block's view_from_texel follows, so the blur reads that depth.
mc::MirrorUniforms plain_block(mc::MirrorView<float> view) {
    view.projection = view.plain_projection;
    return mc::uniform_block(view);
}

/// The pass for one eye. An eye that cannot see the mirror gets a block that clips everything.
Pass seen_by(const mc::Result<mc::MirrorView<float>>& view, Pass pass, int margin) {
    pass.uniforms = mc::uniform_block(view);
    if (!view) return pass;
    if (std::abs(mc::signed_distance(view->clip_plane, glm::vec3(view->world[3]))) < least_oblique_distance)
        pass.plain_uniforms = plain_block(*view);
    pass.flips_winding = view->flips_winding;
    pass.viewport = view->viewport;
    pass.scissor = view->scissor;
    if (pass.target == Target::own) pass.mask = mask_of(*view, margin);
    return pass;
}

/// Of the masks that have a pass's bit.
std::vector<std::size_t> indices_with(const std::vector<std::uint32_t>& masks, std::size_t pass) {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < masks.size(); ++index)
        if ((masks[index] >> pass & 1U) != 0) indices.push_back(index);
    return indices;
}

} // namespace

Mirrors::Mirrors(const Scene& scene, const mc::ViewOptions& options, Target target)
    : target_(target), least_margin_(options.margin) {
    for (const Object& object : scene.objects) object_bounds_.push_back(bounds_of(object, scene.meshes[object.mesh]));
    for (const Glass& glass : scene.mirrors) {
        glass_bounds_.push_back(bounds_of(glass.surface, scene.meshes[glass.surface.mesh]));
        const Material& material = glass.surface.material;
        glass_.push_back({glass.surface.world, material.roughness + 2 * material.ripple, glass.optics == Optics::portal,
                          glass.optics == Optics::convex, std::nullopt});
        mc::SceneMirror<float> entry{mirror_of(glass), options};
        // Where clear water meets its basin, ripples sample past the waterline.
        if (glass.optics == Optics::clear) entry.options.clip_offset = 0.08F;
        // Endless water has no rectangle to be a window.
        if (glass.shape == Shape::unbounded && options.fit == mc::Fit::window) entry.options.fit = mc::Fit::visible;
        mirrors_.push_back(entry);
    }
    for (std::size_t mirror = 0; mirror < glass_.size(); ++mirror) {
        if (scene.mirrors[mirror].optics != Optics::clear) continue;
        glass_[mirror].see_through = mirrors_.size();
        mirrors_.push_back({mirrors_[mirror].mirror.see_through(), mirrors_[mirror].options});
    }
    for (const Wall& wall : scene.walls)
        occluders_.push_back(mc::Occluder<float>::from_corners(wall.bottom_left, wall.bottom_right, wall.top_left));
    if (scene.opaque.indices.empty()) return;
    std::vector<glm::vec3> positions;
    positions.reserve(scene.opaque.vertices.size());
    for (const Vertex& vertex : scene.opaque.vertices) positions.emplace_back(vertex.position);
    opaque_ = std::make_shared<const mc::OccluderMesh<float>>(positions, scene.opaque.indices);
    occluders_.push_back(mc::Occluder<float>::from_mesh(glm::mat4(1), *opaque_));
}

void Mirrors::set_margins(const mc::Camera<float>& camera) {
    for (std::size_t mirror = 0; mirror < glass_.size(); ++mirror) {
        if (glass_[mirror].scatter == 0) continue;
        mc::ViewOptions& options = mirrors_[mirror].options;
        options.margin = least_margin_ + expect(mc::blur_margin(camera, glass_[mirror].scatter));
        // That margin is in the screen's pixels, which a window's texels are not.
        if (options.fit == mc::Fit::window) options.fit = mc::Fit::visible;
        if (const auto behind = glass_[mirror].see_through) mirrors_[*behind].options = options;
    }
}

template <std::size_t Eyes>
bool Mirrors::goes_in_place(const mc::FramePlan<float, Eyes>& plan, std::size_t index, std::size_t eye) const {
    const mc::Pass<float, Eyes>& pass = plan[index];
    const std::size_t mirror = pass.mirrors[0];
    const bool is_smooth = mirror < glass_.size() && !glass_[mirror].see_through && !glass_[mirror].is_convex &&
                           glass_[mirror].scatter == 0 && least_margin_ == 0 && mirrors_[mirror].redraw_interval == 1;
    return target_ == Target::in_place && is_smooth && pass.views[eye] && mc::in_place(*pass.views[eye]) &&
           (!pass.parent || goes_in_place(plan, *pass.parent, eye));
}

void Mirrors::add_cap(Pass& main, const mc::Camera<float>& camera, const GlassDraw& portal) const {
    const auto corners = mc::near_cap(camera, mirrors_[portal.mirror].mirror);
    if (!corners) return;
    const glm::mat4 to_local = glm::inverse(glass_[portal.mirror].world);
    Cap& cap = main.caps.emplace_back(Cap{portal, {}});
    for (std::size_t last = 2; last < corners->size(); ++last) {
        for (const std::size_t corner : {std::size_t{0}, last - 1, last})
            cap.triangles.push_back({to_local * glm::vec4((*corners)[corner], 1), {0, 0, 1}});
    }
}

template <std::size_t Eyes>
void Mirrors::link_glass(Pass& pass, const mc::FramePlan<float, Eyes>& plan, std::optional<std::size_t> index,
                         const std::vector<mc::GlassPasses>& table) const {
    for (GlassDraw& glass : pass.glass) {
        const std::optional<std::size_t> behind = glass_[glass.mirror].see_through;
        glass.reflection = plan.find(index, glass.mirror);
        glass.refraction = behind ? plan.find(index, *behind) : std::nullopt;
        glass.passes = {table[glass.mirror].sampled, behind ? table[*behind].sampled : 0};
    }
}

template <std::size_t Eyes>
std::vector<Frame> Mirrors::frames_of(const mc::Planner<float, Eyes>& planner, const mc::FramePlan<float, Eyes>& plan,
                                      const std::array<mc::Camera<float>, Eyes>& eyes, const mc::Budget& budget) const {
    std::vector<Frame> frames(Eyes, {eyes[0].clip, {budget.atlas_size, budget.atlas_size}, {}, {}, drawing_});

    // The walls are traced once, and then say which passes may show each object and each mirror's glass.
    const auto culler = std::make_unique<mc::Culler<float, Eyes>>();
    culler->prepare(planner, occluders_);
    std::vector<std::uint32_t> object_masks(object_bounds_.size());
    std::vector<std::uint32_t> glass_masks(glass_bounds_.size());
    culler->cull(object_bounds_, object_masks);
    culler->cull(glass_bounds_, glass_masks);

    // The glass in a pass samples deeper passes, which come earlier in the plan.
    std::vector<mc::GlassPasses> table(mirrors_.size());
    mc::glass_table(plan, table);
    for (std::size_t mirror = 0; mirror < glass_.size(); ++mirror) glass_masks[mirror] &= ~table[mirror].left_out_of;

    for (std::size_t index = 0; index < plan.size(); ++index) {
        const mc::Pass<float, Eyes>& planned = plan[index];
        Pass pass;
        pass.layer = static_cast<std::size_t>(planned.layer);
        pass.bounces = planned.bounces;
        pass.viewport = pass.scissor = planned.viewport;
        pass.mirrors.assign(planned.mirrors.begin(), planned.mirrors.end());
        pass.is_kept = planned.redraw == mc::Redraw::skip;
        pass.objects = indices_with(object_masks, index);
        for (const std::size_t mirror : indices_with(glass_masks, index)) pass.glass.push_back({mirror, std::nullopt});
        link_glass(pass, plan, index, table);

        // The eyes share all of that, as multiview needs.
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            pass.target = goes_in_place(plan, index, eye) ? Target::in_place : Target::own;
            const auto view = pass.target == Target::own ? planned.views[eye] : mc::in_place(*planned.views[eye]);
            pass.fade = mc::pass_block(planned, eye);
            pass.in_atlas = mc::atlas_block(plan, index, eye);
            frames[eye].mirror_passes.push_back(seen_by(view, pass, mirrors_[pass.mirrors.front()].options.margin));
        }
    }

    Pass main;
    main.viewport = main.scissor = {0, 0, static_cast<int>(eyes[0].size.x), static_cast<int>(eyes[0].size.y)};
    const mc::CullVolume<float> volume = mc::cull_volume(eyes);
    gather(main, [&](const mc::Box<float>& box) { return volume.intersects(box); }, [](std::size_t) { return false; });
    link_glass(main, plan, std::nullopt, table);
    main.in_atlas.children = mc::child_mask(plan, std::nullopt);
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        main.uniforms = main_block(eyes[eye]);
        frames[eye].main_pass = main;
        frames[eye].eye = eye;
        for (std::size_t mirror = 0; mirror < glass_.size(); ++mirror) {
            if (glass_[mirror].is_portal)
                add_cap(frames[eye].main_pass, eyes[eye], {mirror, plan.find(std::nullopt, mirror)});
        }
    }
    return frames;
}

template std::vector<Frame> Mirrors::frames_of(const mc::Planner<float, 1>&, const mc::FramePlan<float, 1>&,
                                               const std::array<mc::Camera<float>, 1>&, const mc::Budget&) const;
template std::vector<Frame> Mirrors::frames_of(const mc::Planner<float, 2>&, const mc::FramePlan<float, 2>&,
                                               const std::array<mc::Camera<float>, 2>&, const mc::Budget&) const;

} // namespace demo
