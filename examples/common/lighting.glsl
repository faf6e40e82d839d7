// Ordinary lighting. All that it knows of mirrors is that the eye comes from the pass.
struct Lamp { vec4 position, color; };
struct Dimmer { vec4 center_and_rounding, half_size; };

// GLSL ES 3.00 binds by name, and takes these two constants as macros.
#ifdef VULKAN
layout(constant_id = 0) const bool HAS_TORCH = true;
layout(constant_id = 1) const bool HAS_WATER = true;
layout(binding = 4) uniform sampler2DShadow shadow_map;
layout(binding = 3) uniform Lighting {
#else
uniform highp sampler2DShadow shadow_map;
layout(std140) uniform Lighting {
#endif
    mat4 shadow_from_world;
    vec4 to_sun, sun, ambient_above, ambient_below, zenith, haze, water;
    Lamp lamps[4];
    Dimmer dimmers[16];
    int dimmer_count;
    float seconds;
};

float sunlit(vec3 p, vec3 n) {
    vec3 at = (shadow_from_world * vec4(p + 0.03 * n, 1.0)).xyz;
    if (any(greaterThan(abs(at), vec3(1.0))) || at.z < 0.0) return 1.0;
    float sum = 0.0;
    for (float i = 0.0; i < 8.0; ++i) {
        vec2 spiral = sqrt((i + 0.5) / 8.0) * vec2(cos(2.4 * i), sin(2.4 * i));
        sum += textureLod(shadow_map, vec3(at.xy * 0.5 + 0.5 + 0.0009 * spiral, at.z - 0.001), 0.0);
    }
    return sum / 8.0;
}

// A point is in the open if probes above it are as far from every dimmer as from the point.
float openness(vec3 p, vec3 n) {
    const vec3 reach = vec3(0.06, 0.22, 0.7);
    float open = 1.0;
    for (int i = 0; i < dimmer_count; ++i) {
        vec4 box = dimmers[i].center_and_rounding;
        vec3 core = dimmers[i].half_size.xyz - box.w;
        vec3 room;
        for (int k = 0; k < 3; ++k) room[k] = length(max(abs(p + reach[k] * n - box.xyz) - core, 0.0)) - box.w;
        vec3 crowding = 1.0 - clamp(room / reach, 0.0, 1.0);
        open *= 1.0 - dot(crowding * crowding, vec3(0.2, 0.22, 0.22));
    }
    return open;
}

vec3 lit_by(vec3 light, vec3 to_light, vec3 n, vec3 to_eye, vec3 color, float gloss) {
    float highlight = gloss * gloss * 2.5 * pow(max(dot(n, normalize(to_light + to_eye)), 0.0), 8.0 + 120.0 * gloss);
    return light * max(dot(n, to_light), 0.0) * (color + highlight);
}

vec3 shade(vec3 p, vec3 n, vec3 to_eye, vec3 color, float gloss) {
    float sheen = gloss * (0.03 + 0.6 * pow(1.0 - clamp(dot(n, to_eye), 0.0, 1.0), 4.0));
    vec3 light = mix(ambient_below.rgb, ambient_above.rgb, 0.5 + 0.5 * n.y) * (color + sheen);
    for (int i = 0; i < 4; ++i) {
        vec3 way = lamps[i].position.xyz - p;
        light += lit_by(lamps[i].color.rgb / (0.5 + dot(way, way)), normalize(way), n, to_eye, color, gloss);
    }
    return light * openness(p, n) + lit_by(sun.rgb * sunlit(p, n), to_sun.xyz, n, to_eye, color, gloss);
}

vec3 fogged(vec3 light, float path_length) {
    return mix(haze.rgb, light, exp(-haze.w * path_length));
}

vec3 tone_mapped(vec3 light) {
    return pow(1.0 - exp(-1.55 * light), vec3(1.3));
}

// It lies in the two planes that project to this x and this y. The sky is the same both ways along it.
vec3 line_of_sight(mat4 view_projection, vec2 ndc) {
    mat4 rows = transpose(view_projection);
    return cross((rows[0] - ndc.x * rows[3]).xyz, (rows[1] - ndc.y * rows[3]).xyz);
}

vec3 sky_toward(vec3 direction) {
    return tone_mapped(mix(zenith.rgb, haze.rgb, exp(-7.0 * abs(normalize(direction).y))));
}
