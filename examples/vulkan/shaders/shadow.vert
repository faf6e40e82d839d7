#version 450
#extension GL_GOOGLE_include_directive : require
#include "lighting.glsl"

layout(location = 0) in vec4 local_position;
layout(location = 2) in mat4 world;

void main() {
    gl_Position = shadow_from_world * world * local_position;
}
