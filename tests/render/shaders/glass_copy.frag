#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"
#include "surface.glsl"

layout(location = 0) out vec4 pixel;

void main() {
    pixel = has_reflection ? textureLod(atlas, mirror_uv(reflected_pass, world_position()), 0.0) : vec4(0.0);
}
