// From the point to the eye of this pass. In a mirror pass that is the reflected eye, so highlights and fog are right.
vec3 way_to_eye() {
    return this_pass.eye.xyz - world_position();
}

// The surface's own colour, as the eye sees it.
vec3 painted() {
    vec3 color = color_and_gloss.rgb * (on_dark_tile() ? vec3(0.03, 0.045, 0.055) : vec3(1.0));
    vec3 p = world_position(), n = normalize(normal), to_eye = normalize(way_to_eye());
    vec3 light = shade(p, n, to_eye, color, color_and_gloss.a) + torchlight(p, n, to_eye, color, color_and_gloss.a);
    return tone_mapped(fogged(light + finish.x * color, length(way_to_eye())));
}

// Of the light that glass sends to the eye. It is more at a slant. From under water it is all, past the critical angle.
float reflected_share() {
    float cosine = min(abs(dot(normalize(normal), normalize(way_to_eye()))), 1.0);
    if (HAS_WATER && water.w > 0.0 && way_to_eye().y < 0.0) cosine = sqrt(max(0.0, 1.0 - 1.333 * 1.333 * (1.0 - cosine * cosine)));
    return mix(finish.z, 1.0, pow(1.0 - cosine, 5.0));
}

// A pass adds the water on its own leg of the path, which in a mirror pass starts at the glass. Red goes first.
vec3 through_water(vec3 color) {
    if (!HAS_WATER) return color;
    vec3 p = world_position(), eye = this_pass.eye.xyz;
    vec2 heights = vec2(dot(this_pass.glass_plane, vec4(eye, 1.0)), dot(this_pass.glass_plane, vec4(p, 1.0)));
    vec3 start = heights.x == heights.y ? eye : mix(eye, p, clamp(heights.x / (heights.x - heights.y), 0.0, 1.0));
    float share = clamp(-min(start.y, p.y) / max(abs(start.y - p.y), 1e-6), 0.0, 1.0);
    return mix(water.rgb, color, exp(-water.w * share * distance(start, p) * vec3(2.5, 1.0, 0.8)));
}

// The texels by which waves move this point's sample in a pass.
vec2 ripple_in(MirrorUniforms pass, float reach) {
    if (!HAS_WATER || finish.w == 0.0) return vec2(0.0);
    vec2 p = world_position().xz;
    vec2 swell = sin(vec2(7.0, 5.3) * p.y + 1.7 * sin(vec2(1.3, 1.9) * p.x + p.y) + vec2(1.9, -1.4) * seconds);
    vec2 chop = sin(vec2(17.0, 13.0) * p.y + vec2(3.1, -4.3) * p.x + vec2(-3.1, 2.6) * seconds);
    // Waves that are smaller than a pixel would sparkle, so far water is calmer.
    vec2 slope = finish.w * (0.49 * swell + 0.21 * chop) / (1.0 + 0.006 * dot(way_to_eye(), way_to_eye()));
    return mirror_ripple(pass, world_position(), normalize(vec3(slope.x, 1.0, slope.y)), reach);
}

// How far from the water the things in each of its pictures are taken to be.
const float reflected_reach = 4.0, refracted_reach = 1.5;
