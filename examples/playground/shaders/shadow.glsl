#ifdef VERTEX
uniform mat4 view_projection, world;
uniform vec4 clip_plane;
layout(location = 0) in vec4 local_position;
out float clip_distance;

void main() {
    gl_Position = view_projection * world * local_position;
    clip_distance = dot(clip_plane, world * local_position);
}
#else
in float clip_distance;

void main() {
    if (clip_distance < 0.0) discard;
}
#endif
