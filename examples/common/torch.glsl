// A spot light or a sun, with the lights that glass makes of it. See docs/light.md.
#ifdef VULKAN
layout(binding = 9) uniform sampler2DShadow torch_maps;
layout(binding = 8) uniform Torch {
#else
uniform highp sampler2DShadow torch_maps;
layout(std140) uniform Torch {
#endif
    mat4 torch_shadow_matrix;
    vec4 torch_position; // With a w of 0, the direction toward a sun.
    vec3 torch_color;
    float torch_texel;   // The width of a shadow map's texel, where its matrix gives a w of 1.
    ivec4 bounced_count;
    MirrorLightUniforms bounced[8];
};

vec3 toward(vec4 light, vec3 p) {
    return normalize(light.xyz - p * light.w);
}

// `part` is 0 for the bounced lights' atlas, and 1 for the torch's own map, which lies below it in the same texture.
// The point moves toward the light, and so keeps its texel, until it is two texels off its surface.
float unshadowed(mat4 shadow_matrix, vec4 light, float part, vec3 p, vec3 n) {
    float texel = torch_texel * (shadow_matrix * vec4(p, 1.0)).w;
    vec3 way = toward(light, p);
    vec4 at = shadow_matrix * vec4(p + way * (2.0 * texel / max(dot(way, n), 0.02)), 1.0);
    at /= at.w;
    return textureLod(torch_maps, vec3(at.x, 0.5 * (at.y + part), at.z), 0.0);
}

// What the torch would give to a point with nothing in the way: its cone, over the square of the distance.
float torch_strength(vec3 p) {
    vec4 at = torch_shadow_matrix * vec4(p, 1.0);
    if (at.w <= 0.0) return 0.0;
    float cone = 1.0 - smoothstep(0.35, 0.5, length(at.xy / at.w - 0.5));
    vec3 way = torch_position.xyz - p * torch_position.w;
    return cone / dot(way, way);
}

// The share of a bounced light that reaches a point. It goes back along the ray, from glass to glass.
float reaching(int index, vec3 p, vec3 n) {
    float share = 1.0;
    for (; index >= 0; index = bounced[index].parent) {
        vec3 on_glass;
        if (!mirror_in_beam(bounced[index], p, on_glass)) return 0.0;
        share *= unshadowed(bounced[index].shadow_matrix, bounced[index].position, 0.0, p, n);
        p = on_glass;
        n = bounced[index].world_from_glass[2].xyz;
    }
    return share * unshadowed(torch_shadow_matrix, torch_position, 1.0, p, n);
}

vec3 torchlight(vec3 p, vec3 n, vec3 to_eye, vec3 color, float gloss) {
    if (!HAS_TORCH) return vec3(0.0);
    vec3 to_torch = toward(torch_position, p);
    vec3 sum = lit_by(torch_color * torch_strength(p) * reaching(-1, p, n), to_torch, n, to_eye, color, gloss);
    for (int i = 0; i < bounced_count.x; ++i) {
        float share = bounced[i].weight * reaching(i, p, n);
        if (share == 0.0) continue;
        vec3 image = (bounced[i].image_from_world * vec4(p, 1.0)).xyz;
        vec3 to_light = toward(bounced[i].position, p);
        sum += lit_by(torch_color * torch_strength(image) * share, to_light, n, to_eye, color, gloss);
    }
    return sum;
}
