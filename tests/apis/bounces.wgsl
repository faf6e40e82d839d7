// Draws the instances of bounces_test.cpp, with no clip distances.
struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) @interpolate(flat, either) instance: vec3u, // Its pass, its colour and its glass's passes.
}

@group(0) @binding(0) var<uniform> passes: array<MirrorAtlasUniforms, 32>;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;

@vertex
fn place(@location(0) corner: vec4f, @location(1) instance: vec3u) -> Corner {
    let block = passes[instance.x];
    return Corner(mirror_atlas_position(block, block.mirror.view_projection * corner), corner.xyz, instance);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    let block = passes[corner.instance.x];
    if (!mirror_in_scissor(block, corner.clip.xy)) { discard; }
    let sampled = mirror_sampled_pass(block.children, corner.instance.z);
    if (sampled < 0) { return vec4f(f32(corner.instance.y) / 255.0, 0.0, 0.0, 0.0); }
    return textureSampleLevel(atlas, nearest, mirror_uv(passes[sampled].mirror, corner.world, vec2f()), 0.0);
}
