#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"
#include "lighting.glsl"
#include "surface.glsl"
#include "painted.glsl"
#include "blur.glsl"

layout(location = 0) out vec4 pixel;

// Within -1 to 1 on each axis, and calmer with distance.
vec2 waves(vec2 p, float range) {
    vec2 swell = sin(vec2(7.0, 5.3) * p.y + 1.7 * sin(vec2(1.3, 1.9) * p.x + p.y));
    vec2 chop = sin(vec2(17.0, 13.0) * p.y + vec2(3.1, -4.3) * p.x);
    return (0.7 * swell + 0.3 * chop) / (1.0 + 0.006 * range * range);
}

void main() {
    pixel = vec4(painted(), 1.0);
    vec2 ripple = finish.w * waves(world_position().xz, length(way_to_eye()));
    if (has_refraction) {
        vec3 beyond = textureLod(atlas, mirror_uv(refracted_pass, world_position(), ripple), 0.0).rgb;
        pixel.rgb = mirror_blend(refracted_fade, pixel.rgb, beyond * color_and_gloss.rgb);
    }
    if (!has_reflection) return; // Past the budget: an engine would fall back to a probe.

    vec3 reflection = roughness > 0.0 ? blurred_reflection(ripple)
                                      : textureLod(atlas, mirror_uv(reflected_pass, world_position(), ripple), 0.0).rgb;
    pixel.rgb = mix(pixel.rgb, mirror_blend(fade, pixel.rgb, reflection), reflected_share());
}
