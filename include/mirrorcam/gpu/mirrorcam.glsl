// The shader side of mirrorcam, for Vulkan GLSL and for OpenGL 3.3 or later.
#ifndef MIRRORCAM_GLSL
#define MIRRORCAM_GLSL

// The twin of mirrorcam::MirrorUniforms, under std140 or std430. Planes are (normal, offset), in world space.
struct MirrorUniforms {
    mat4 view_projection;       // Its near plane is the mirror.
    mat4 plain_view_projection; // The same pixels, with the source camera's depth.
    mat4 view;
    mat4 texture_matrix;
    mat4 unjittered_texture_matrix;
    mat4 view_from_texel;
    vec4 clip_plane;
    vec4 glass_plane;
    vec4 uv_bounds;  // Least u and v, then greatest.
    vec4 texel_size; // 1 / width, 1 / height, width and height of the target.
    vec4 eye;        // The reflected eye.
};

// The twin of mirrorcam::MirrorPassUniforms: a second block, for fades and history.
struct MirrorPassUniforms {
    vec4 planes[24]; // Those of the view's cull volume.
    int plane_count;
    float weight;
    vec2 unused;
};

// For gl_ClipDistance in a mirror pass: negative for what lies behind the glass.
float mirror_clip_distance(MirrorUniforms mirror, vec4 world_position) {
    return dot(mirror.clip_plane, world_position);
}

// Where a point on the glass finds its reflection, pushed aside by a ripple measured in texels.
// A point off the plane, such as the crest of a wave, is dropped onto it first.
vec2 mirror_uv(MirrorUniforms mirror, vec3 world_position, vec2 ripple) {
    float height = dot(mirror.glass_plane, vec4(world_position, 1.0));
    vec4 uv = mirror.texture_matrix * vec4(world_position - height * mirror.glass_plane.xyz, 1.0);
    return clamp(uv.xy / uv.w + ripple * mirror.texel_size.xy, mirror.uv_bounds.xy, mirror.uv_bounds.zw);
}

vec2 mirror_uv(MirrorUniforms mirror, vec3 world_position) {
    return mirror_uv(mirror, world_position, vec2(0.0));
}

// The colour to reflect while a pass fades in or out. The fallback is what the glass shows when it has no pass.
vec3 mirror_blend(MirrorPassUniforms block, vec3 fallback, vec3 reflection) {
    return mix(fallback, reflection, block.weight);
}

// Whether a point is in the view's cull volume. With last frame's block, a point that is not has no history.
bool mirror_sees(MirrorPassUniforms block, vec3 world_position) {
    for (int i = 0; i < block.plane_count; ++i) {
        if (dot(block.planes[i], vec4(world_position, 1.0)) < 0.0) return false;
    }
    return true;
}

// The view-space position behind a texel of a mirror pass, from gl_FragCoord.xy and the stored depth.
// Its length is the whole way from the viewer, by the glass, to the surface: the distance for fog.
vec3 mirror_view_position(MirrorUniforms mirror, vec2 frag_coord, float depth) {
    vec4 position = mirror.view_from_texel * vec4(frag_coord, depth, 1.0);
    return position.xyz / position.w;
}

// Where last frame's pass drew a reflected point, without its jitter. Pass last frame's block and position.
// The result is not clamped: there is no history outside previous.uv_bounds, or where mirror_sees is false.
vec2 mirror_previous_uv(MirrorUniforms previous, vec3 previous_world_position) {
    vec4 uv = previous.unjittered_texture_matrix * vec4(previous_world_position, 1.0);
    return uv.w > 0.0 ? uv.xy / uv.w : vec2(-1.0);
}

#endif
