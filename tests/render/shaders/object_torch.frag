#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"
#include "lighting.glsl"
#include "torch.glsl"
#include "surface.glsl"

layout(location = 0) out vec4 pixel;

// The torch's irradiance on the flat triangle, in millionths of its colour.
void main() {
    vec3 p = world_position();
    vec3 n = normalize(cross(dFdx(p), dFdy(p)));
    n = faceforward(n, p - this_pass.eye.xyz, n);
    pixel = unpackUnorm4x8(uint(1e6 * torchlight(p, n, n, vec3(1.0), 0.0).r / torch_color.r + 0.5));
}
