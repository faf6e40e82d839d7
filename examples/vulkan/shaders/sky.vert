#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"

layout(location = 0) out vec3 direction;

// One triangle over the viewport. The sky is infinitely far, so it takes the plain matrix, not the oblique one.
void main() {
    vec2 ndc = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    // The ray lies in the two planes that project to this x and this y. The sky is the same both ways along it.
    mat4 rows = transpose(this_pass.plain_view_projection);
    direction = cross((rows[0] - ndc.x * rows[3]).xyz, (rows[1] - ndc.y * rows[3]).xyz);
    gl_Position = vec4(ndc, 0.5, 1.0);
}
