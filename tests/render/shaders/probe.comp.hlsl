// Calls each function of mirrorcam.hlsl. The pragma is the hostile default, which the block must not follow.
#pragma pack_matrix(row_major)
#include "mirrorcam/gpu/mirrorcam.hlsl"

struct Blocks { MirrorUniforms view; MirrorPassUniforms more; MirrorAtlasUniforms atlas; MirrorLightUniforms light; };

[[vk::binding(0)]] cbuffer Current { MirrorUniforms current; MirrorPassUniforms current_pass; MirrorAtlasUniforms atlas; MirrorLightUniforms light; };
[[vk::binding(1)]] StructuredBuffer<Blocks> previous;
[[vk::binding(2)]] RWStructuredBuffer<float4> probe;

[numthreads(1, 1, 1)]
void main() {
    float4 position = probe[0], ripple = probe[1], texel = probe[2], object = probe[3];
    probe[0] = float4(mirror_uv(current, position.xyz), mirror_uv(current, position.xyz, ripple.xy));
    probe[1] = float4(mirror_view_position(current, texel.xy, texel.z), mirror_clip_distance(current, position));
    probe[2] = float4(mirror_previous_uv(previous[0].view, position.xyz), mirror_sees(previous[0].more, position.xyz),
                      mirror_blend(current_pass, float3(10.0, 0.0, 0.0), float3(20.0, 0.0, 0.0)).x);
    probe[3] = mirror_image(current, current_pass, object);
    probe[4] = float4(mirror_blur_radius(current, position.xyz, texel.z, ripple.z),
                      mirror_sees_box(current_pass, probe[4].xyz, probe[5].xyz),
                      mirror_sampled_pass(previous[0].atlas.children, uint(probe[6].w)));
    probe[5] = float4(mirror_atlas_position(atlas, float4(1, -2, 3, 4)).xyw, mirror_in_scissor(atlas, probe[6].xy));
    probe[6] = mirror_scissor_distances(atlas, float4(1, -2, 3, 4));
    float3 on_glass;
    bool in_beam = mirror_in_beam(light, probe[7].xyz, on_glass);
    probe[7] = float4(on_glass, in_beam);
    probe[8] = float4(mirror_ripple(current, position.xyz, probe[8].xyz, probe[8].w), 0.0, 0.0);
}
