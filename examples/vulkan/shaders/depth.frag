#version 450
#extension GL_GOOGLE_include_directive : require
#include "surface.glsl"

layout(location = 0) out vec4 pixel;

// For a surface that writes depth and stencil alone.
void main() {
    pixel = vec4(0.0);
}
