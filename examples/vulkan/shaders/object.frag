#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"
#include "lighting.glsl"
#include "torch.glsl"
#include "surface.glsl"
#include "painted.glsl"

layout(location = 0) out vec4 pixel;

void main() {
    pixel = vec4(through_water(painted()), 1.0);
}
