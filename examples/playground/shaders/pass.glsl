// What every shader can read: a block for each pass of the frame, with the main pass last.
layout(std140) uniform Passes { MirrorAtlasUniforms passes[32]; };
#define this_pass passes[pass_index].mirror

// Every target holds colours as the screen takes them.
vec4 encoded(vec3 light) {
    return vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
}
