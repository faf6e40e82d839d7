// What surface.vert hands to a fragment shader.
layout(location = 0) in vec4 homogeneous_position; // Endless water has corners on the horizon, with w = 0.
layout(location = 1) in vec3 normal;
layout(location = 2) flat in vec4 color_and_gloss;
layout(location = 3) flat in vec4 finish; // Glow, tile, reflectance and ripple.
layout(location = 4) flat in uint object;
layout(location = 5) flat in float roughness;
#ifdef BY_BOUNCE
layout(location = 6) flat in uint pass_index;
layout(location = 7) flat in ivec2 sampled_passes;
#endif

vec3 world_position() {
    return homogeneous_position.xyz / max(homogeneous_position.w, 1e-12);
}

bool on_dark_tile() {
    return finish.y > 0.0 && mod(dot(floor(world_position().xz / finish.y), vec2(1.0)), 2.0) == 1.0;
}
