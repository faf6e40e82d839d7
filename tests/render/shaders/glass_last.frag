#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"
#include "surface.glsl"
#include "numbers.glsl"

layout(location = 0) out vec4 pixel;

// The number of the last surface on the path, which is all that a pass in place can leave.
void main() {
    pixel = unpackUnorm4x8(own_number());
    if (has_reflection) pixel = textureLod(atlas, mirror_uv(reflected_pass, world_position()), 0.0);
    if (has_refraction) pixel = textureLod(atlas, mirror_uv(refracted_pass, world_position()), 0.0);
}
