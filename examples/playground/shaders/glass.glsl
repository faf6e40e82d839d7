// The fragment stage of objects and glass. Each name in capitals is a member of the Variant in programs.hpp.
uniform highp sampler2D atlas;
out vec4 pixel;

vec2 uv_in(int index, float reach) {
    MirrorUniforms pass = passes[index].mirror;
    // A cap is off the glass, and with no plane mirror_uv does not drop it there.
    if (IS_CAP) pass.glass_plane = vec4(0.0);
    return mirror_uv(pass, position, SHOWS_PATHS ? vec2(0.0) : ripple_in(pass, reach));
}

vec3 light_from(int index, float reach) {
    return pow(textureLod(atlas, uv_in(index, reach), 0.0).rgb, vec3(2.2));
}

vec3 with_passes(vec3 light) {
    int reflected = sampled_passes.x, refracted = sampled_passes.y;
    if (HAS_WATER && refracted >= 0) light = mix(light, light_from(refracted, refracted_reach), passes[refracted].weight);
    if (reflected >= 0) return mix(light, light_from(reflected, reflected_reach), passes[reflected].weight * reflected_share());
    return MARKS && fract((gl_FragCoord.x + gl_FragCoord.y) / 8.0) < 0.3 ? mix(light, vec3(1.0), 0.4) : light;
}

vec4 lit() {
    return encoded(through_water(IS_GLASS ? with_passes(painted()) : painted()));
}

// The render tests' number for a path, times a constant that spreads small numbers over the colours.
vec4 path() {
    uint number = (2u * object + (on_dark_tile() ? 3u : 2u)) * 0x3779B1u;
    int next = sampled_passes.y >= 0 ? sampled_passes.y : sampled_passes.x;
    if (IS_GLASS && next >= 0) {
        vec3 texel = texelFetch(atlas, ivec2(uv_in(next, 0.0) * passes[next].mirror.texel_size.zw), 0).rgb;
        number += 65599u * uint(dot(round(texel * 255.0), vec3(1.0, 256.0, 65536.0)));
    }
    return vec4(uvec3(number, number >> 8, number >> 16) & 255u, 255.0) / 255.0;
}

void main() {
    // The clip plane matters only to a pass with a plain projection. An oblique one has its near plane there.
    if (IS_MIRRORED && (!mirror_in_scissor(passes[pass_index], gl_FragCoord.xy) || clip_distance < 0.0)) discard;
    if (SHOWS_EDGES) pixel = vec4(0.05, 0.06, 0.08, 1.0);
    else pixel = SHOWS_PATHS ? path() : lit();
}
