// Objects and glass: the vertex stage, and what painted.glsl reads. An instance is one object in one pass.
#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif
VARYING vec3 position;
VARYING vec3 normal;
VARYING float clip_distance;
flat VARYING vec4 color_and_gloss;
flat VARYING vec4 finish; // Glow, tile, reflectance and ripple.
flat VARYING uint pass_index;
flat VARYING uint object;
flat VARYING ivec2 sampled_passes; // For the reflection, and for what lies behind clear glass, or -1.

#ifdef VERTEX
layout(location = 0) in vec4 local_position;
layout(location = 1) in vec3 local_normal;
layout(location = 2) in mat4 world;
layout(location = 6) in mat2x4 material;
layout(location = 8) in uvec4 indices; // The rest of a PassInstance.

void main() {
    position = (world * local_position).xyz;
    normal = mat3(world) * local_normal;
    color_and_gloss = material[0];
    finish = material[1];
    pass_index = indices.x;
    object = indices.y;
    uint children = passes[pass_index].children;
    sampled_passes = ivec2(mirror_sampled_pass(children, indices.z), mirror_sampled_pass(children, indices.w));
    clip_distance = mirror_clip_distance(this_pass, vec4(position, 1.0));
    gl_Position = mirror_atlas_position(passes[pass_index], this_pass.view_projection * vec4(position, 1.0));
}
#else
vec3 world_position() {
    return position;
}

bool on_dark_tile() {
    return finish.y > 0.0 && mod(dot(floor(position.xz / finish.y), vec2(1.0)), 2.0) == 1.0;
}
#endif
