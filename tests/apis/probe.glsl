// Calls each function of mirrorcam.glsl as GLSL ES 3.00. The fragment stage shows that it needs no default precision.
#ifndef VERTEX
void main() {}
#else
uniform vec4 question[9];
out vec4 answer0, answer1, answer2, answer3, answer4, answer5, answer6, answer7, answer8;

#ifdef LOOSE
uniform mat4 view, texture_matrix, unjittered_texture_matrix, view_from_texel, image_from_world;
uniform vec4 eye, clip_plane, glass_plane, uv_bounds, texel_size, planes[24], placement, scissor;
uniform int plane_count;
uniform float weight;
uniform uint children;
uniform MirrorLightUniforms light;
#define TAKE(block, member) block.member = member
#else
layout(std140) uniform Blocks { MirrorUniforms current; MirrorPassUniforms current_pass; MirrorAtlasUniforms atlas; MirrorLightUniforms light; };
#define TAKE(block, member)
#endif

// With loose uniforms, each call gets only the members that the manual lists for it.
void main() {
    vec4 point = question[0], ripple = question[1], texel = question[2];
#ifdef LOOSE
    MirrorUniforms for_uv, for_position, for_clip, for_history, for_blur, for_motion, for_ripple;
    MirrorPassUniforms for_sight, for_blend, for_image;
    MirrorAtlasUniforms for_atlas;
#else
    MirrorUniforms for_uv = current, for_position = current, for_clip = current, for_history = current, for_blur = current;
    MirrorUniforms for_motion = current, for_ripple = current;
    MirrorPassUniforms for_sight = current_pass, for_blend = current_pass, for_image = current_pass;
    MirrorAtlasUniforms for_atlas = atlas;
#endif
    TAKE(for_uv, texture_matrix); TAKE(for_uv, glass_plane); TAKE(for_uv, uv_bounds); TAKE(for_uv, texel_size);
    if (mirror_detail_is_convex(for_uv)) { TAKE(for_uv, unjittered_texture_matrix); }
    answer0 = vec4(mirror_uv(for_uv, point.xyz), mirror_uv(for_uv, point.xyz, ripple.xy));

    TAKE(for_position, view_from_texel);
    TAKE(for_clip, clip_plane);
    answer1 = vec4(mirror_view_position(for_position, texel.xy, texel.z), mirror_clip_distance(for_clip, point));

    TAKE(for_history, unjittered_texture_matrix);
    TAKE(for_sight, planes); TAKE(for_sight, plane_count);
    TAKE(for_blend, weight);
    answer2 = vec4(mirror_previous_uv(for_history, point.xyz), mirror_sees(for_sight, point.xyz),
                   mirror_blend(for_blend, vec3(10.0), vec3(20.0)).x);

    TAKE(for_image, image_from_world);
    TAKE(for_motion, texture_matrix); TAKE(for_motion, unjittered_texture_matrix); TAKE(for_motion, glass_plane); TAKE(for_motion, eye);
    answer3 = mirror_image(for_motion, for_image, question[3]);

    TAKE(for_blur, view); TAKE(for_blur, texture_matrix); TAKE(for_blur, unjittered_texture_matrix);
    TAKE(for_blur, view_from_texel); TAKE(for_blur, glass_plane); TAKE(for_blur, texel_size);
    TAKE(for_atlas, children);
    answer4 = vec4(mirror_blur_radius(for_blur, point.xyz, texel.z, ripple.z),
                   mirror_sees_box(for_sight, question[4].xyz, question[5].xyz),
                   mirror_sampled_pass(for_atlas.children, uint(question[6].w)));

    TAKE(for_atlas, placement); TAKE(for_atlas, scissor); TAKE(for_atlas.mirror, uv_bounds); TAKE(for_atlas.mirror, texel_size);
    answer5 = vec4(mirror_atlas_position(for_atlas, vec4(1, -2, 3, 4)).xyw, mirror_in_scissor(for_atlas, question[6].xy));
    answer6 = mirror_scissor_distances(for_atlas, vec4(1, -2, 3, 4));

    vec3 on_glass;
    bool in_beam = mirror_in_beam(light, question[7].xyz, on_glass);
    answer7 = vec4(on_glass, in_beam);

    TAKE(for_ripple, texture_matrix); TAKE(for_ripple, glass_plane); TAKE(for_ripple, clip_plane); TAKE(for_ripple, texel_size);
    if (mirror_detail_is_convex(for_ripple)) { TAKE(for_ripple, unjittered_texture_matrix); }
    answer8 = vec4(mirror_ripple(for_ripple, point.xyz, question[8].xyz, question[8].w), 0.0, 0.0);
}
#endif
