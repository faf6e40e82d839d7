#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"

layout(location = 0) out vec3 direction;

// One triangle over the viewport. The sky is infinitely far, so it takes the plain matrix, not the oblique one.
void main() {
    vec2 ndc = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    mat4 m = this_pass.plain_view_projection;
    direction = inverse(mat3(m[0].xyw, m[1].xyw, m[2].xyw)) * vec3(ndc, 1.0);
    gl_Position = vec4(ndc, 0.5, 1.0);
}
