#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"
#include "lighting.glsl"
#ifdef BY_BOUNCE
#include "bounce_vertex.glsl"
#endif

layout(location = 0) out vec3 direction;

// One triangle over the viewport. The sky is infinitely far, so it takes the plain matrix, not the oblique one.
void main() {
    vec2 ndc = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    direction = line_of_sight(this_pass.plain_view_projection, ndc);
    gl_Position = vec4(ndc, 0.5, 1.0);
#ifdef BY_BOUNCE
    gl_ClipDistance[0] = 1.0;
    move_into_atlas();
#endif
}
