// From the point to the eye of this pass. In a mirror pass that is the reflected eye, so highlights and fog are right.
vec3 way_to_eye() {
    return this_pass.eye.xyz - world_position();
}

// The surface's own colour, as the eye sees it.
vec3 painted() {
    vec3 color = color_and_gloss.rgb * (on_dark_tile() ? vec3(0.03, 0.045, 0.055) : vec3(1.0));
    vec3 light = shade(world_position(), normalize(normal), normalize(way_to_eye()), color, color_and_gloss.a);
    return tone_mapped(fogged(light + finish.x * color, length(way_to_eye())));
}

// Of the light that glass sends to the eye. It is more at a slant.
float reflected_share() {
    float grazing = 1.0 - min(abs(dot(normalize(normal), normalize(way_to_eye()))), 1.0);
    return mix(finish.z, 1.0, pow(grazing, 5.0));
}
