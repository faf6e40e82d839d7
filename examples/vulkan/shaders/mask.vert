#version 450
#extension GL_GOOGLE_include_directive : require

// Covers one side of a line in NDC, at one depth. After the nearest depth, nothing is shaded there.
#ifndef BY_BOUNCE
layout(push_constant) uniform Mask { vec4 line_and_depth; };
#else
#include "pass.glsl"
#include "bounce_vertex.glsl"
layout(location = 10) in vec4 line_and_depth;
#endif

void main() {
    vec2 ndc = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    gl_Position = vec4(ndc, line_and_depth.w, 1.0);
    gl_ClipDistance[0] = dot(line_and_depth.xyz, vec3(ndc, 1.0));
#ifdef BY_BOUNCE
    move_into_atlas();
#endif
}
