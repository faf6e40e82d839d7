#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"
#include "lighting.glsl"
#include "torch.glsl"
#include "surface.glsl"
#include "painted.glsl"

layout(location = 0) out vec4 pixel;

// The glass's own colour, to blend over a reflection that was drawn in place.
void main() {
    pixel = vec4(painted(), 1.0 - fade.weight * reflected_share());
}
