// One instanced draw for each mesh and bounce, on APIs that have no clip distances.
#include "blocks.hpp"
#include "outside.hpp"

namespace render {
namespace {

using Words = std::vector<std::uint32_t>;

template <class Item>
void append_bytes(Words& words, const Item* items, std::size_t count) {
    const std::size_t size = words.size();
    words.resize(size + count * sizeof(Item) / sizeof(std::uint32_t));
    std::copy_n(reinterpret_cast<const char*>(items), count * sizeof(Item),
                reinterpret_cast<char*>(words.data() + size));
}

/// After its length in words.
template <class Item>
void append_list(Words& words, const std::vector<Item>& items) {
    words.push_back(static_cast<std::uint32_t>(items.size() * sizeof(Item) / sizeof(std::uint32_t)));
    append_bytes(words, items.data(), items.size());
}

/// The main pass takes the last block, and draws with the same shaders.
constexpr std::uint32_t main_block = mc::max_plan_passes - 1;

std::array<mc::MirrorAtlasUniforms, mc::max_plan_passes> blocks_of(const mc::FramePlan<float>& plan,
                                                                   const mc::Camera<float>& camera) {
    std::array<mc::MirrorAtlasUniforms, mc::max_plan_passes> all;
    for (std::size_t index = 0; index < plan.size(); ++index) all.at(index) = mc::atlas_block(plan, index);
    mc::MirrorAtlasUniforms& main = all[main_block];
    main.mirror.view_projection = camera.projection * glm::inverse(camera.world);
    main.mirror.uv_bounds = {0, 0, camera.size};
    main.children = mc::child_mask(plan, std::nullopt);
    return all;
}

/// What bounces.js reads. Each surface is a mesh of its own, in world space.
Words job_for(const demo::Scene& scene, const mc::Camera<float>& camera, int bounces) {
    const auto planner = std::make_unique<mc::Planner<float>>();
    const mc::Budget budget{main_block, bounces, camera.size * 2U};
    const auto& plan = *planner->plan(camera, demo::Mirrors(scene, {}).all(), budget);
    const demo::Batch batch(scene);
    std::vector<mc::GlassPasses> table(scene.mirrors.size());
    REQUIRE(mc::glass_table(plan, table) == mc::Outcome::ok);
    table.insert(table.begin(), batch.first_mirror, {});

    Words job;
    append_bytes(job, blocks_of(plan, camera).data(), mc::max_plan_passes);
    job.insert(job.end(), {camera.size.x, camera.size.y, budget.atlas_size.x, budget.atlas_size.y,
                           camera.clip.reversed_z ? 0U : 1U, static_cast<std::uint32_t>(bounces + 1)});
    std::vector<glm::uvec3> instances;
    std::vector<glm::vec4> corners;
    for (int bounce = bounces; bounce >= 0; --bounce) {
        // Nothing is culled, so that each pass has triangles all over its neighbours.
        const std::uint32_t drawn = bounce > 0 ? mc::bounce_mask(plan, bounce) : 1U << main_block;
        std::vector<glm::uvec4> draws;
        for (std::size_t surface = 0; surface < table.size(); ++surface) {
            const std::size_t first = instances.size();
            for (std::uint32_t pass = 0; pass < mc::max_plan_passes; ++pass) {
                if (((drawn & ~table[surface].left_out_of) >> pass & 1U) != 0)
                    instances.emplace_back(pass, 2 * surface + 2, table[surface].sampled);
            }
            const std::vector<glm::vec4> own = triangles_of(batch, surface);
            if (instances.size() > first)
                draws.emplace_back(corners.size(), own.size(), first, instances.size() - first);
            corners.insert(corners.end(), own.begin(), own.end());
        }
        job.push_back(bounce > 0 ? static_cast<std::uint32_t>(bounce - 1) % 2 : 2);
        append_list(job, draws);
    }
    append_list(job, instances);
    append_list(job, corners);
    return job;
}

} // namespace

TEST_CASE("WebGL2 and WebGPU draw the ray tracer's picture a bounce at a time, with no clip distances") {
    const auto [api, kind] =
        GENERATE(std::pair("webGl", CameraKind{"webgl-bounces", Lens::asymmetric, mc::ClipSpace::opengl()}),
                 std::pair("webGpu", CameraKind{"webgpu-bounces", Lens::infinite, mc::ClipSpace::webgpu().reversed()}));
    const demo::Scene scene = blocks();
    const TracedScene tracer(scene, Naming::last_surface);
    int nested = 0;
    for (const Pose& pose : block_poses) {
        const Shot shot = make_shot(pose, kind, {384, 240});
        demo::Picture drawn(shot.camera.size);
        drawn.pixels = run_outside<std::uint32_t>(in_chromium("bounces.js", api), job_for(scene, shot.camera, 3));
        REQUIRE(drawn.pixels.size() == std::size_t{drawn.size.x} * drawn.size.y);
        if (kind.clip.first_row == mc::FirstRow::ndc_bottom) drawn = turned_over(drawn);
        const Reference reference(tracer, shot.eye, 3);
        nested += reference.pixels_after(3);
        check_matches(reference, drawn, shot.name, everywhere(swiftshader_bound));
    }
    CHECK(nested > 500);
}

} // namespace render
