// Rough glass: the mean of the reflection over a cone of rays.
vec2 blur_radius_at(vec2 uv) {
    return mirror_blur_radius(reflected_pass, world_position(), textureLod(atlas_depth, uv, 0.0).r, roughness);
}

vec3 blurred_reflection(vec2 ripple) {
    const int taps = 24;
    vec2 radius = blur_radius_at(mirror_uv(reflected_pass, world_position(), ripple));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < taps; ++i) {
        vec2 way = sqrt((i + 0.5) / taps) * vec2(cos(2.4 * i), sin(2.4 * i));
        // A ray strays less by the time that it reaches something nearer. Without this, that would have a halo.
        vec2 reach = min(radius, blur_radius_at(mirror_uv(reflected_pass, world_position(), ripple + way * radius)));
        sum += textureLod(atlas, mirror_uv(reflected_pass, world_position(), ripple + way * reach), 0.0).rgb;
    }
    return sum / taps;
}
