// Draws the instances of bounces_test.cpp, in GLSL ES 3.00, which has no clip distances.
precision highp float;
precision highp int;
layout(std140) uniform Passes { MirrorAtlasUniforms passes[32]; };

#ifdef VERTEX
layout(location = 0) in vec4 corner;
layout(location = 1) in uvec3 instance; // Its pass, its colour and its glass's passes.
out vec3 position;
flat out uvec3 own;

void main() {
    position = corner.xyz;
    own = instance;
    gl_Position = mirror_atlas_position(passes[instance.x], passes[instance.x].mirror.view_projection * corner);
}
#else
uniform highp sampler2D atlas;
in vec3 position;
flat in uvec3 own;
out vec4 pixel;

void main() {
    if (!mirror_in_scissor(passes[own.x], gl_FragCoord.xy)) discard;
    int sampled = mirror_sampled_pass(passes[own.x].children, own.z);
    pixel = vec4(float(own.y) / 255.0, 0.0, 0.0, 0.0);
    if (sampled >= 0) pixel = textureLod(atlas, mirror_uv(passes[sampled].mirror, position), 0.0);
}
#endif
