// One triangle over a pass's viewport, at the far plane.
#ifdef VERTEX
uniform uint pass_index;
out vec3 direction;

void main() {
    vec2 ndc = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    direction = line_of_sight(this_pass.plain_view_projection, ndc);
    gl_Position = mirror_atlas_position(passes[pass_index], vec4(ndc, 1.0, 1.0));
}
#else
in vec3 direction;
out vec4 pixel;

void main() {
    pixel = encoded(sky_toward(direction));
}
#endif
