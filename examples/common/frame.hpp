// One eye's frame as the renderer takes it: passes in drawing order, each with its uniforms and its draw list.
#pragma once

#include "scene/mesh.hpp"

#include <mirrorcam/mirrorcam.hpp>

#include <optional>
#include <vector>

namespace demo {

namespace mc = mirrorcam;

struct GlassDraw {
    std::size_t mirror;
    std::optional<std::size_t> reflection; ///< The earlier pass that it samples, if the budget gave it one.
    std::optional<std::size_t> refraction = std::nullopt; ///< The same for what lies behind clear glass.
    /// For Drawing::by_bounce, where the shader finds those two: the GlassPasses::sampled of each.
    glm::uvec2 passes{0, 0};
};

/// Stands in for the part of a portal that is nearer than the near plane.
struct Cap {
    GlassDraw glass;
    std::vector<Vertex> triangles; ///< In the portal's local space.
};

enum class Target : std::uint8_t {
    own,     ///< A mirror pass's place in the atlas, or the main pass's picture.
    in_place ///< The main pass's picture, through a stencil.
};

enum class Drawing : std::uint8_t {
    by_bounce, ///< One render pass for each bounce, and in it one instanced draw for each mesh.
    by_pass    ///< One render pass for each mirror pass, and in it one draw for each object.
};

struct Pass {
    Target target = Target::own;
    bool is_kept = false; ///< Its picture is in the atlas from an earlier frame, so it is not drawn.
    bool flips_winding = false;
    mc::MirrorUniforms uniforms;
    /// Takes the place of `uniforms` while the eye is near the clip plane. Only mirror_clip_distance clips with it.
    std::optional<mc::MirrorUniforms> plain_uniforms;
    mc::MirrorPassUniforms fade;
    mc::MirrorAtlasUniforms in_atlas;
    mc::PixelRect viewport{};
    mc::PixelRect scissor{};
    std::size_t layer = 0;
    int bounces = 0;
    std::vector<std::size_t> mirrors; ///< Those whose reflection this is.
    std::vector<glm::vec3> mask;      ///< See mask_of.
    std::vector<std::size_t> objects;
    std::vector<GlassDraw> glass;
    std::vector<Cap> caps; ///< Only the main pass has any.

    [[nodiscard]] bool draws_to_atlas() const { return target == Target::own && !is_kept; }
    [[nodiscard]] mc::MirrorUniforms drawn_uniforms() const { return plain_uniforms.value_or(uniforms); }
};

/// A texture of this width and twice this height holds the atlas of a torch's bounced lights, and then its own map.
inline constexpr int torch_map_size = 1024;

/// The `Torch` block of torch.glsl. As constructed, there is no torch.
struct TorchUniforms {
    glm::mat4 shadow_matrix{1};
    glm::vec4 position{0};
    glm::vec3 color{0};
    float texel = 0;
    glm::ivec4 bounced_count{0};
    std::array<mc::MirrorLightUniforms, 8> bounced;
};

struct ShadowPass {
    glm::mat4 view_projection;
    mc::PixelRect viewport;
    std::vector<std::size_t> instances; ///< Of a Batch.
    glm::vec4 clip_plane{0, 0, 0, 1};
};

struct TorchLight {
    TorchUniforms uniforms;
    std::vector<ShadowPass> passes;
    mc::FirstRow first_row = mc::FirstRow::ndc_top;
};

struct Frame {
    mc::ClipSpace clip;
    std::vector<glm::uvec2> layers; ///< The sizes of the textures that mirror passes draw to: two or more.
    std::vector<Pass> mirror_passes;
    Pass main_pass; ///< Its viewport is the whole picture, and its layer is unused.
    Drawing drawing = Drawing::by_pass;
    std::size_t eye = 0; ///< Each has its own layers.
    TorchLight torch = {};
};

/// No device asks for a coarser alignment of offsets into a uniform buffer.
struct alignas(256) PassUniforms {
    mc::MirrorUniforms block;
    mc::MirrorPassUniforms fade;
};

/// The mirror passes', then the main pass's, then the caps'.
inline std::vector<PassUniforms> uniforms_of(const Frame& frame) {
    std::vector<PassUniforms> blocks;
    blocks.reserve(frame.mirror_passes.size() + 1);
    for (const Pass& pass : frame.mirror_passes) blocks.push_back({pass.drawn_uniforms(), pass.fade});
    blocks.push_back({frame.main_pass.uniforms, {}});
    for (const Cap& cap : frame.main_pass.caps) {
        // A cap is off the glass, and with no plane mirror_uv does not drop it there.
        PassUniforms own = blocks[cap.glass.reflection.value_or(0)];
        own.block.glass_plane = glm::vec4(0);
        blocks.push_back(own);
    }
    return blocks;
}

} // namespace demo
