// What a vertex shader adds to draw a whole bounce at once. Each instance belongs to one pass.
layout(location = 9) in uint pass_index;

// Call it last, with gl_Position in the pass's own clip space. Clip distance 0 is left to the caller.
void move_into_atlas() {
    vec4 distances = mirror_scissor_distances(passes[pass_index], gl_Position);
    gl_ClipDistance[1] = distances.x;
    gl_ClipDistance[2] = distances.y;
    gl_ClipDistance[3] = distances.z;
    gl_ClipDistance[4] = distances.w;
    gl_Position = mirror_atlas_position(passes[pass_index], gl_Position);
}
