#version 450
#extension GL_GOOGLE_include_directive : require
#include "surface.glsl"
#include "numbers.glsl"

layout(location = 0) out vec4 pixel;

void main() {
    pixel = unpackUnorm4x8(own_number());
}
