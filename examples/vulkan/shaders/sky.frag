#version 450
#extension GL_GOOGLE_include_directive : require
#include "lighting.glsl"

layout(location = 0) in vec3 direction;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = vec4(tone_mapped(mix(zenith.rgb, haze.rgb, exp(-7.0 * abs(normalize(direction).y)))), 1.0);
}
