#version 450

layout(push_constant) uniform Light { mat4 view_projection; vec4 clip_plane; };
layout(location = 0) in vec4 local_position;
layout(location = 2) in mat4 world;

void main() {
    gl_Position = view_projection * world * local_position;
    gl_ClipDistance[0] = dot(clip_plane, world * local_position);
}
