#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"
#include "surface.glsl"

layout(location = 0) out vec4 pixel;

// The distance for fog, from the depth alone, in tenths of a millimetre.
void main() {
    pixel = unpackUnorm4x8(uint(1e4 * length(mirror_view_position(this_pass, gl_FragCoord.xy, gl_FragCoord.z)) + 0.5));
}
