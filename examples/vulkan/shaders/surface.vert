#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"

layout(location = 0) in vec4 local_position;
layout(location = 1) in vec3 local_normal;
layout(location = 2) in mat4 world;
layout(location = 6) in vec4 material[2];
layout(location = 8) in float material_roughness;

layout(location = 0) out vec4 position;
layout(location = 1) out vec3 normal;
layout(location = 2) flat out vec4 color_and_gloss;
layout(location = 3) flat out vec4 finish;
layout(location = 4) flat out uint object;
layout(location = 5) flat out float roughness;
invariant gl_Position; // A pass in place finds its glass by equal depth.

#ifdef BY_BOUNCE
#include "bounce_vertex.glsl"
layout(location = 10) in uint object_index;
layout(location = 11) in uvec2 glass_passes; // For its reflection, and for what lies behind it.
layout(location = 6) flat out uint own_pass;
layout(location = 7) flat out ivec2 sampled_passes;
#endif

void main() {
    position = world * local_position;
    gl_Position = this_pass.view_projection * position;
    // Needed only with a plain projection: an oblique one has its near plane on the glass.
    gl_ClipDistance[0] = mirror_clip_distance(this_pass, position);

    normal = mat3(world) * local_normal;
    color_and_gloss = material[0];
    finish = material[1];
    roughness = material_roughness;
#ifndef BY_BOUNCE
    object = gl_InstanceIndex;
#else
    object = object_index;
    own_pass = pass_index;
    uint children = passes[pass_index].children;
    sampled_passes = ivec2(mirror_sampled_pass(children, glass_passes.x), mirror_sampled_pass(children, glass_passes.y));
    move_into_atlas();
#endif
}
