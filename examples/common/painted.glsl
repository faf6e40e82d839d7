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

// Of the light that glass sends to the eye. It is more at a slant.
float reflected_share() {
    float grazing = 1.0 - min(abs(dot(normalize(normal), normalize(way_to_eye()))), 1.0);
    return mix(finish.z, 1.0, pow(grazing, 5.0));
}

// Within -1 to 1 on each axis, and calmer with distance.
vec2 waves(vec2 p, float range) {
    vec2 swell = sin(vec2(7.0, 5.3) * p.y + 1.7 * sin(vec2(1.3, 1.9) * p.x + p.y));
    vec2 chop = sin(vec2(17.0, 13.0) * p.y + vec2(3.1, -4.3) * p.x);
    return (0.7 * swell + 0.3 * chop) / (1.0 + 0.006 * range * range);
}
