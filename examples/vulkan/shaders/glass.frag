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
    pixel = vec4(painted(), 1.0);
    vec2 ripple = finish.w * waves(world_position().xz, length(way_to_eye()));
    if (has_refraction) {
        vec3 beyond = textureLod(atlas, mirror_uv(refracted_pass, world_position(), ripple), 0.0).rgb;
        pixel.rgb = mix(pixel.rgb, beyond * color_and_gloss.rgb, refracted_fade.weight);
    }
    if (!has_reflection) return; // Past the budget: an engine would fall back to a probe.

    vec3 reflection = roughness > 0.0 ? blurred_reflection(ripple)
                                      : textureLod(atlas, mirror_uv(reflected_pass, world_position(), ripple), 0.0).rgb;
    pixel.rgb = mix(pixel.rgb, reflection, fade.weight * reflected_share());
}
