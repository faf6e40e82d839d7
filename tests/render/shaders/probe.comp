#version 450
#extension GL_GOOGLE_include_directive : require
#include "mirrorcam/gpu/mirrorcam.glsl"

// Calls each function of mirrorcam.glsl, with the blocks under both layouts.
layout(std140, binding = 0) uniform Current { MirrorUniforms current; MirrorPassUniforms current_pass; };
layout(std430, binding = 1) readonly buffer Previous { MirrorUniforms previous; MirrorPassUniforms previous_pass; };
layout(std430, binding = 2) buffer Probe { vec4 probe[]; };

void main() {
    vec4 point = probe[0], ripple = probe[1], texel = probe[2], object = probe[3];
    probe[0] = vec4(mirror_uv(current, point.xyz), mirror_uv(current, point.xyz, ripple.xy));
    probe[1] = vec4(mirror_view_position(current, texel.xy, texel.z), mirror_clip_distance(current, point));
    probe[2] = vec4(mirror_previous_uv(previous, point.xyz), mirror_sees(previous_pass, point.xyz),
                    mirror_blend(current_pass, vec3(10.0), vec3(20.0)).x);
    probe[3] = current_pass.image_from_world * object;
    probe[4].xy = mirror_blur_radius(current, point.xyz, texel.z, ripple.z);
}
