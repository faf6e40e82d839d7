#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"
#include "lighting.glsl"
#include "torch.glsl"
#include "surface.glsl"
#include "painted.glsl"
#include "blur.glsl"

layout(location = 0) out vec4 pixel;

void main() {
    vec3 light = painted();
    if (has_refraction) {
        vec2 uv = mirror_uv(refracted_pass, world_position(), ripple_in(refracted_pass, refracted_reach));
        light = mix(light, textureLod(atlas, uv, 0.0).rgb, refracted_fade.weight);
    }
    // Past the budget there is no reflection, and an engine would fall back to a probe.
    if (has_reflection) {
        vec2 ripple = ripple_in(reflected_pass, reflected_reach);
        vec3 reflection = roughness > 0.0 ? blurred_reflection(ripple)
                                          : textureLod(atlas, mirror_uv(reflected_pass, world_position(), ripple), 0.0).rgb;
        light = mix(light, reflection, fade.weight * reflected_share());
    }
    pixel = vec4(through_water(light), 1.0);
}
