// Calls each function of mirrorcam.wgsl.
struct Blocks { view: MirrorUniforms, more: MirrorPassUniforms, atlas: MirrorAtlasUniforms, light: MirrorLightUniforms }

@group(0) @binding(0) var<uniform> blocks: Blocks;
@group(0) @binding(1) var<storage, read_write> probe: array<vec4f, 9>;

@compute @workgroup_size(1)
fn main() {
    let point = probe[0];
    let ripple = probe[1];
    let texel = probe[2];
    let view = blocks.view;
    probe[0] = vec4f(mirror_uv(view, point.xyz, vec2f()), mirror_uv(view, point.xyz, ripple.xy));
    probe[1] = vec4f(mirror_view_position(view, texel.xy, texel.z), mirror_clip_distance(view, point));
    probe[2] = vec4f(mirror_previous_uv(view, point.xyz), f32(mirror_sees(blocks.more, point.xyz)),
                     mirror_blend(blocks.more, vec3f(10.0), vec3f(20.0)).x);
    probe[3] = mirror_image(blocks.view, blocks.more, probe[3]);
    probe[4] = vec4f(mirror_blur_radius(view, point.xyz, texel.z, ripple.z),
                     f32(mirror_sees_box(blocks.more, probe[4].xyz, probe[5].xyz)),
                     f32(mirror_sampled_pass(blocks.atlas.children, u32(probe[6].w))));
    probe[5] = vec4f(mirror_atlas_position(blocks.atlas, vec4f(1, -2, 3, 4)).xyw, f32(mirror_in_scissor(blocks.atlas, probe[6].xy)));
    probe[6] = mirror_scissor_distances(blocks.atlas, vec4f(1, -2, 3, 4));
    var on_glass: vec3f;
    let in_beam = mirror_in_beam(blocks.light, probe[7].xyz, &on_glass);
    probe[7] = vec4f(on_glass, f32(in_beam));
    probe[8] = vec4f(mirror_ripple(view, point.xyz, probe[8].xyz, probe[8].w), 0.0, 0.0);
}
