#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"
#include "surface.glsl"
#include "blur.glsl"

layout(location = 0) out vec4 pixel;

void main() {
    pixel = vec4(blurred_reflection(vec2(0.0)), 1.0);
}
