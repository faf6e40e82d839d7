#version 450
#extension GL_GOOGLE_include_directive : require
#include "mirrorcam/gpu/mirrorcam.glsl"

// Calls each function of mirrorcam.glsl, with the blocks under both layouts.
layout(std140, binding = 0) uniform Current { MirrorUniforms current; MirrorPassUniforms current_pass; MirrorAtlasUniforms atlas; MirrorLightUniforms light; };
layout(std430, binding = 1) readonly buffer Previous { MirrorUniforms previous; MirrorPassUniforms previous_pass; MirrorAtlasUniforms previous_atlas; MirrorLightUniforms unused_light; };
layout(std430, binding = 2) buffer Probe { vec4 probe[]; };

void main() {
    vec4 point = probe[0], ripple = probe[1], texel = probe[2], object = probe[3];
    probe[0] = vec4(mirror_uv(current, point.xyz), mirror_uv(current, point.xyz, ripple.xy));
    probe[1] = vec4(mirror_view_position(current, texel.xy, texel.z), mirror_clip_distance(current, point));
    probe[2] = vec4(mirror_previous_uv(previous, point.xyz), mirror_sees(previous_pass, point.xyz),
                    mirror_blend(current_pass, vec3(10.0), vec3(20.0)).x);
    probe[3] = mirror_image(current, current_pass, object);
    probe[4] = vec4(mirror_blur_radius(current, point.xyz, texel.z, ripple.z), mirror_sees_box(current_pass, probe[4].xyz, probe[5].xyz),
                    mirror_sampled_pass(previous_atlas.children, uint(probe[6].w)));
    probe[5] = vec4(mirror_atlas_position(atlas, vec4(1, -2, 3, 4)).xyw, mirror_in_scissor(atlas, probe[6].xy));
    probe[6] = mirror_scissor_distances(atlas, vec4(1, -2, 3, 4));
    vec3 on_glass;
    bool in_beam = mirror_in_beam(light, probe[7].xyz, on_glass);
    probe[7] = vec4(on_glass, in_beam);
    probe[8].xy = mirror_ripple(current, point.xyz, probe[8].xyz, probe[8].w);
}
