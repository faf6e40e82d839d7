#pragma once

#include "plan/rooms.hpp"
#include "support/meshes.hpp"

#include <mirrorcam/c/mirrorcam.h>

#include <glm/gtc/type_ptr.hpp>

#include <cstring>
#include <memory>

// The other tests' cameras and panes as C structs, and C views as the ray oracle reads them.
namespace support {

using Real = MirrorcamReal;

/// A struct as a program starts it.
template <class Struct>
Struct sized() {
    Struct value{};
    value.struct_size = sizeof(Struct);
    if constexpr (std::is_same_v<Struct, MirrorcamMirror>) mirrorcam_mirror_init(&value, sizeof(value));
    if constexpr (std::is_same_v<Struct, MirrorcamScene>) mirrorcam_scene_init(&value, sizeof(value));
    return value;
}

inline void write_matrix(const glm::dmat4& matrix, Real* out) {
    std::copy_n(glm::value_ptr(mc::Mat4<Real>(matrix)), 16, out);
}

inline MirrorcamCamera c_camera(const mc::Camera<Real>& camera = patch_camera<Real>()) {
    auto out = sized<MirrorcamCamera>();
    write_matrix(glm::dmat4(camera.world), out.world);
    write_matrix(glm::dmat4(camera.projection), out.projection);
    std::copy_n(glm::value_ptr(camera.size), 2, out.size);
    std::copy_n(glm::value_ptr(camera.origin), 2, out.origin);
    std::copy_n(glm::value_ptr(camera.jitter), 2, out.jitter);
    if (camera.clip.depth == mc::DepthRange::minus_one_to_one) out.clip |= MIRRORCAM_CLIP_MINUS_ONE_TO_ONE;
    if (camera.clip.reversed_z) out.clip |= MIRRORCAM_CLIP_REVERSED_Z;
    if (camera.clip.first_row == mc::FirstRow::ndc_bottom) out.clip |= MIRRORCAM_CLIP_FIRST_ROW_NDC_BOTTOM;
    if (camera.clip.ndc_y == mc::NdcY::down) out.clip |= MIRRORCAM_CLIP_NDC_Y_DOWN;
    return out;
}

inline MirrorcamMirror c_rectangle(const glm::dmat4& world, const glm::dvec2& size) {
    auto out = sized<MirrorcamMirror>();
    write_matrix(world, out.world);
    std::copy_n(glm::value_ptr(mc::Vec2<Real>(size)), 2, out.size);
    return out;
}

/// A pane with too many corners is one of Room's ellipses.
inline MirrorcamMirror c_mirror(const Pane& pane) {
    MirrorcamMirror out = c_rectangle(pane.world, {0, 0});
    if (pane.outline.size() > MIRRORCAM_MAX_VERTICES) {
        out = c_rectangle(pane.world, {2 * pane.outline[0].x, 2 * pane.outline[12].y});
        out.shape = MIRRORCAM_SHAPE_ELLIPSE;
    } else {
        out.shape = pane.outline.empty() ? MIRRORCAM_SHAPE_UNBOUNDED : MIRRORCAM_SHAPE_POLYGON;
        for (const glm::dvec2& vertex : pane.outline)
            std::copy_n(glm::value_ptr(mc::Vec2<Real>(vertex)), 2, out.vertices[out.vertex_count++]);
    }
    out.two_sided = pane.two_sided ? 1 : 0;
    out.radius = static_cast<Real>(pane.radius);
    if (pane.exit) write_matrix(*pane.exit, out.exit_world);
    if (pane.exit) out.kind = MIRRORCAM_KIND_PORTAL;
    if (pane.see_through) out.kind = MIRRORCAM_KIND_SEE_THROUGH;
    if (pane.radius > 0) out.kind = MIRRORCAM_KIND_CONVEX;
    return out;
}

/// It faces c_camera() from `distance`, and covers a square of pixels but for a quarter pixel on each side.
inline MirrorcamMirror c_patch(int x, int y, int side, double distance) {
    const glm::dvec2 middle = (glm::dvec2(x, y) + side / 2.0 - 500.0) * glm::dvec2(1, -1);
    return c_rectangle(moved({middle * distance / 500.0, -distance}), glm::dvec2(side - 0.5) * distance / 500.0);
}

inline MirrorcamView c_view(const MirrorcamCamera& camera, const MirrorcamMirror& mirror,
                            const Real* origin = nullptr) {
    auto view = sized<MirrorcamView>();
    const MirrorcamOutcome outcome = mirrorcam_mirror_view(&camera, &mirror, origin, &view);
    CHECK(outcome == view.outcome);
    return view;
}

inline mc::Plane<Real> plane_in(const Real* numbers) {
    return {glm::make_vec3(numbers), numbers[3]};
}

template <class ViewOrPass>
mc::CullVolume<Real> volume_in(const ViewOrPass& given) {
    mc::CullVolume<Real>::Planes planes;
    for (std::uint32_t i = 0; i < given.plane_count; ++i) planes.push_back(plane_in(given.planes[i]));
    return mc::CullVolume<Real>(planes);
}

/// The members that the oracle reads.
inline mc::MirrorView<Real> view_in(const MirrorcamView& given, mc::ClipSpace clip) {
    mc::MirrorView<Real> view;
    view.world = glm::make_mat4(given.world);
    view.view = glm::make_mat4(given.view);
    view.projection = glm::make_mat4(given.projection);
    view.plain_projection = glm::make_mat4(given.plain_projection);
    view.texture_matrix = glm::make_mat4(given.texture_matrix);
    view.target_size = glm::make_vec2(given.target_size);
    view.viewport = {given.viewport[0], given.viewport[1], given.viewport[2], given.viewport[3]};
    view.uv_bounds = glm::make_vec4(given.uv_bounds);
    view.clip_plane = plane_in(given.clip_plane);
    view.clip = clip;
    return view;
}

inline void trace_view(const mc::Camera<Real>& camera, const Pane& pane, const MirrorcamMirror& mirror, Random& random,
                       Findings& findings) {
    const MirrorcamView view = c_view(c_camera(camera), mirror);
    for (int ray = 0; ray < 12; ++ray) {
        const auto line = bounce(sightline_through(camera, pixel_toward(camera, pane, random)), pane);
        if (line && view.outcome == MIRRORCAM_OK) examine(view_in(view, camera.clip), volume_in(view), *line, findings);
        if (line && view.outcome != MIRRORCAM_OK) ++findings.missing_views;
    }
}

/// A model as the arrays that a MirrorcamMesh points to.
struct CModel {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;

    explicit CModel(const Model& model) : positions(model.positions_in<float>()), indices(model.indices) {}

    [[nodiscard]] MirrorcamMesh mesh() const {
        auto out = sized<MirrorcamMesh>();
        out.positions = glm::value_ptr(positions[0]);
        out.position_count = positions.size();
        out.indices32 = indices.data();
        out.index_count = indices.size();
        return out;
    }

    [[nodiscard]] MirrorcamMirror only_pane() const {
        const MirrorcamMesh given = mesh();
        auto mirror = sized<MirrorcamMirror>();
        REQUIRE(mirrorcam_from_mesh(&given, &mirror) == MIRRORCAM_OK);
        return mirror;
    }
};

struct CPass : MirrorcamPass {
    std::array<MirrorcamView, 2> views{sized<MirrorcamView>(), sized<MirrorcamView>()};
};

/// A planner in just the bytes that it asks for, with the arrays of its scene.
struct CLevel {
    std::vector<MirrorcamCamera> eyes;
    std::vector<MirrorcamMirror> mirrors;
    std::vector<Real> occluders;
    std::vector<MirrorcamOutcome> outcomes;
    MirrorcamScene scene = sized<MirrorcamScene>();
    MirrorcamPlan summary = sized<MirrorcamPlan>();
    std::vector<unsigned char> memory;
    std::shared_ptr<MirrorcamOccluderMesh> mesh;
    MirrorcamMeshOccluder placed = sized<MirrorcamMeshOccluder>();

    explicit CLevel(std::vector<MirrorcamMirror> glass, std::vector<MirrorcamCamera> cameras = {c_camera()})
        : eyes(std::move(cameras)), mirrors(std::move(glass)) {
        const auto eye_count = static_cast<std::uint32_t>(eyes.size());
        const std::uint32_t room = std::max(8U, static_cast<std::uint32_t>(mirrors.size()));
        memory.resize(mirrorcam_planner_size(eye_count, room, 40), 0xAB);
        REQUIRE(mirrorcam_planner_init(planner(), memory.size(), eye_count, room, 40) == MIRRORCAM_OK);
    }

    MirrorcamPlanner* planner() { return reinterpret_cast<MirrorcamPlanner*>(memory.data()); }

    /// The unit square of `world`.
    void add_wall(const glm::dmat4& world) {
        for (const glm::dvec4& corner : {world[3], world[3] + world[0], world[3] + world[1]}) {
            for (int axis = 0; axis < 3; ++axis) occluders.push_back(static_cast<Real>(corner[axis]));
        }
    }

    /// The model's triangles, as the scene's one mesh occluder.
    void set_mesh(const Model& model, const glm::dmat4& world) {
        const CModel arrays(model);
        const MirrorcamMesh given = arrays.mesh();
        MirrorcamOccluderMesh* made = nullptr;
        REQUIRE(mirrorcam_occluder_mesh_create(&given, &made) == MIRRORCAM_OK);
        mesh.reset(made, mirrorcam_occluder_mesh_destroy);
        placed.mesh = made;
        write_matrix(world, placed.world);
        scene.mesh_occluders = &placed;
        scene.mesh_occluder_count = 1;
    }

    MirrorcamOutcome plan() {
        outcomes.resize(mirrors.size());
        scene.eyes = eyes.data();
        scene.mirrors = mirrors.data();
        scene.occluders = occluders.data();
        scene.outcomes = outcomes.data();
        scene.eye_count = static_cast<std::uint32_t>(eyes.size());
        scene.mirror_count = static_cast<std::uint32_t>(mirrors.size());
        scene.occluder_count = static_cast<std::uint32_t>(occluders.size() / 9);
        return mirrorcam_plan(planner(), &scene, &summary);
    }

    std::uint32_t find(std::uint32_t mirror, std::uint32_t parent = MIRRORCAM_NONE) {
        std::uint32_t index = 0;
        REQUIRE(mirrorcam_find_pass(planner(), parent, mirror, &index) == MIRRORCAM_OK);
        return index;
    }

    CPass pass(std::uint32_t index, const Real* origin = nullptr) {
        CPass found{sized<MirrorcamPass>()};
        REQUIRE(mirrorcam_get_pass(planner(), index, origin, &found, found.views.data()) == MIRRORCAM_OK);
        return found;
    }

    /// Plans, and gives the pass of a mirror that is seen directly.
    CPass planned_pass(std::uint32_t mirror) {
        REQUIRE(plan() == MIRRORCAM_OK);
        return pass(find(mirror));
    }
};

} // namespace support
