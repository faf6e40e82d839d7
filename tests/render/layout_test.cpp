// The offsets of the C++ block against those that the shader compiler chose.
#include "renderer/spirv.hpp"
#include "support/catch.hpp"

#include <mirrorcam/mirrorcam.hpp>

#include <cstddef>
#include <map>

namespace {

using Block = mirrorcam::MirrorUniforms;
using Offsets = std::map<std::string, std::size_t>;

/// The offset of each member, for each laid-out struct in the module that has this `member`.
std::vector<Offsets> blocks_in(const std::vector<std::uint32_t>& words, const std::string& member) {
    // From the SPIR-V specification. An instruction starts with its length and its opcode.
    constexpr std::size_t header_words = 5;
    constexpr std::uint32_t op_member_name = 6;
    constexpr std::uint32_t op_member_decorate = 72;
    constexpr std::uint32_t offset_decoration = 35;

    std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> names;
    std::map<std::uint32_t, Offsets> structs;
    for (std::size_t at = header_words; at < words.size(); at += words[at] >> 16U) {
        const std::uint32_t opcode = words[at] & 0xFFFFU;
        if (opcode == op_member_name)
            names[{words[at + 1], words[at + 2]}] = reinterpret_cast<const char*>(&words[at + 3]);
        if (opcode == op_member_decorate && words[at + 3] == offset_decoration)
            structs[words[at + 1]][names[{words[at + 1], words[at + 2]}]] = words[at + 4];
    }
    std::vector<Offsets> blocks;
    for (const auto& [id, offsets] : structs)
        if (offsets.count(member) > 0) blocks.push_back(offsets);
    return blocks;
}

} // namespace

TEST_CASE("The uniform blocks have the same offsets in C++, std140, std430 and HLSL", "[spirv]") {
    const Offsets expected{{"view_projection", offsetof(Block, view_projection)},
                           {"plain_view_projection", offsetof(Block, plain_view_projection)},
                           {"view", offsetof(Block, view)},
                           {"texture_matrix", offsetof(Block, texture_matrix)},
                           {"unjittered_texture_matrix", offsetof(Block, unjittered_texture_matrix)},
                           {"view_from_texel", offsetof(Block, view_from_texel)},
                           {"clip_plane", offsetof(Block, clip_plane)},
                           {"glass_plane", offsetof(Block, glass_plane)},
                           {"uv_bounds", offsetof(Block, uv_bounds)},
                           {"texel_size", offsetof(Block, texel_size)},
                           {"eye", offsetof(Block, eye)}};
    CHECK(sizeof(Block) == offsetof(Block, eye) + 16);
    using Second = mirrorcam::MirrorPassUniforms;
    const Offsets second{{"planes", offsetof(Second, planes)},
                         {"plane_count", offsetof(Second, plane_count)},
                         {"weight", offsetof(Second, weight)},
                         {"unused", offsetof(Second, unused)},
                         {"image_from_world", offsetof(Second, image_from_world)}};
    using Third = mirrorcam::MirrorAtlasUniforms;
    const Offsets third{{"mirror", offsetof(Third, mirror)},     {"placement", offsetof(Third, placement)},
                        {"scissor", offsetof(Third, scissor)},   {"weight", offsetof(Third, weight)},
                        {"children", offsetof(Third, children)}, {"layer", offsetof(Third, layer)},
                        {"unused", offsetof(Third, unused)}};
    using Light = mirrorcam::MirrorLightUniforms;
    const Offsets light{{"shadow_matrix", offsetof(Light, shadow_matrix)},
                        {"image_from_world", offsetof(Light, image_from_world)},
                        {"glass_from_world", offsetof(Light, glass_from_world)},
                        {"world_from_glass", offsetof(Light, world_from_glass)},
                        {"position", offsetof(Light, position)},
                        {"far_plane", offsetof(Light, far_plane)},
                        {"uv_bounds", offsetof(Light, uv_bounds)},
                        {"rim", offsetof(Light, rim)},
                        {"rim_ends", offsetof(Light, rim_ends)},
                        {"parent", offsetof(Light, parent)},
                        {"layer", offsetof(Light, layer)},
                        {"weight", offsetof(Light, weight)}};

    // Each shader holds each block twice: in a uniform buffer and in a storage buffer.
    for (const char* shader : {"probe.comp", "probe.comp.hlsl"}) {
        CAPTURE(shader);
        CHECK(blocks_in(demo::read_spirv(shader), "texture_matrix") == std::vector{expected, expected});
        CHECK(blocks_in(demo::read_spirv(shader), "plane_count") == std::vector{second, second});
        CHECK(blocks_in(demo::read_spirv(shader), "placement") == std::vector{third, third});
        CHECK(blocks_in(demo::read_spirv(shader), "rim") == std::vector{light, light});
    }
}
