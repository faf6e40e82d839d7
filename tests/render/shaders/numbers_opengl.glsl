// Both stages of the OpenGL test. The version line and mirrorcam.glsl come before it.
layout(std140) uniform ThisPass { MirrorUniforms this_pass; };
layout(std140) uniform ReflectedPass { MirrorUniforms reflected_pass; };
uniform mat4 world;
uniform uint object;
uniform float tile;
uniform bool has_reflection;
uniform usampler2D atlas;

#ifdef VERTEX
layout(location = 0) in vec4 local_position;
out vec4 position;

void main() {
    position = world * local_position;
    gl_Position = this_pass.view_projection * position;
    gl_ClipDistance[0] = mirror_clip_distance(this_pass, position);
}
#else
in vec4 position;
out uint number;

void main() {
    bool dark = tile > 0.0 && mod(dot(floor(position.xz / tile), vec2(1.0)), 2.0) == 1.0;
    number = 2u * object + (dark ? 3u : 2u);
    if (has_reflection) number += 65599u * textureLod(atlas, mirror_uv(reflected_pass, position.xyz), 0.0).r;
}
#endif
