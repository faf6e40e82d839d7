// The fragment stage of objects and glass. An object is glass with no passes.
uniform bvec2 has_passes; // A reflection, and a refraction.
uniform bool shows_paths;
uniform bool discards; // The projection is plain, so its near plane is not on the glass.
uniform uint object;
out vec4 pixel;

vec3 light_from(MirrorUniforms pass, vec2 ripple) {
    return pow(textureLod(atlas, mirror_uv(pass, position, ripple), 0.0).rgb, vec3(2.2));
}

vec4 lit() {
    vec3 light = painted();
    vec2 ripple = finish.w * waves(position.xz, length(way_to_eye()));
    if (has_passes.y)
        light = mirror_blend(refracted_fade, light, light_from(refracted_pass, ripple) * color_and_gloss.rgb);
    if (has_passes.x)
        light = mix(light, mirror_blend(fade, light, light_from(reflected_pass, ripple)), reflected_share());
    return encoded(light);
}

uint path_from(MirrorUniforms pass) {
    vec3 texel = texelFetch(atlas, ivec2(mirror_uv(pass, position) * pass.texel_size.zw), 0).rgb;
    return uint(dot(round(texel * 255.0), vec3(1.0, 256.0, 65536.0)));
}

// The render tests' number for a path, times a constant that spreads small numbers over the colours.
vec4 path() {
    uint number = (2u * object + (on_dark_tile() ? 3u : 2u)) * 0x3779B1u;
    if (has_passes.y) number += 65599u * path_from(refracted_pass);
    else if (has_passes.x) number += 65599u * path_from(reflected_pass);
    return vec4(uvec3(number, number >> 8, number >> 16) & 255u, 255.0) / 255.0;
}

void main() {
    if (discards && mirror_clip_distance(this_pass, vec4(position, 1.0)) < 0.0) discard;
    if (shows_paths) pixel = path();
    else pixel = lit();
}
