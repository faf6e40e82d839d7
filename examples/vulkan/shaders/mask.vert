#version 450

// Covers one side of a line in NDC, at one depth. After the nearest depth, nothing is shaded there.
layout(push_constant) uniform Mask { vec3 line; float depth; };

void main() {
    vec2 ndc = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    gl_Position = vec4(ndc, depth, 1.0);
    gl_ClipDistance[0] = dot(line, vec3(ndc, 1.0));
}
