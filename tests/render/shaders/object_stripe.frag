#version 450
#extension GL_GOOGLE_include_directive : require
#include "surface.glsl"

layout(location = 0) out vec4 pixel;

// Every other object is white.
void main() {
    pixel = vec4(object % 2u);
}
