// The shader side of mirrorcam, for WGSL. Put this text before your shader's own.

// The twin of mirrorcam::MirrorUniforms. Planes are (normal, offset), in world space.
struct MirrorUniforms {
    view_projection: mat4x4f,       // Its near plane is the mirror.
    plain_view_projection: mat4x4f, // The same pixels, with the source camera's depth.
    view: mat4x4f,
    texture_matrix: mat4x4f,
    unjittered_texture_matrix: mat4x4f,
    view_from_texel: mat4x4f,
    clip_plane: vec4f,
    glass_plane: vec4f,
    uv_bounds: vec4f,  // Least u and v, then greatest.
    texel_size: vec4f, // 1 / width, 1 / height, width and height of the target.
    eye: vec4f,        // The reflected eye.
}

// The twin of mirrorcam::MirrorPassUniforms: a second block, for fades, history and motion.
struct MirrorPassUniforms {
    planes: array<vec4f, 24>, // Those of the view's cull volume.
    plane_count: i32,
    weight: f32,
    unused: vec2f,
    image_from_world: mat4x4f, // To where the main camera sees a point of the pass.
}

// The twin of mirrorcam::MirrorAtlasUniforms. Bind an array of 32, one for each pass, to draw a whole bounce at once.
struct MirrorAtlasUniforms {
    mirror: MirrorUniforms,
    placement: vec4f, // From the pass's NDC to the layer's: a scale, then a shift.
    scissor: vec4f,   // In the pass's NDC: least x and y, then greatest.
    weight: f32,
    children: u32, // A bit for the pass of each piece of glass that is seen in this one.
    layer: i32,
    unused: i32,
}

// The twin of mirrorcam::MirrorLightUniforms: one bounced light. Bind an array of up to 32, as light_blocks fills it.
struct MirrorLightUniforms {
    shadow_matrix: mat4x4f,    // To homogeneous UV and stored depth in its shadow map.
    image_from_world: mat4x4f, // To where a lit point would be if the light had gone straight on.
    glass_from_world: mat4x4f,
    world_from_glass: mat4x4f, // Its third column is the normal on the side that the light comes from.
    position: vec4f,           // With a w of 0, the direction toward a sun.
    far_plane: vec4f,
    uv_bounds: vec4f,
    rim: array<vec4f, 12>,
    rim_ends: u32,
    parent: i32,               // The light that shines on this one's glass, or -1 for the source.
    layer: i32,
    weight: f32,
}

// For clip_distances, or a discard, in a mirror pass: negative for what lies behind the glass.
fn mirror_clip_distance(mirror: MirrorUniforms, world_position: vec4f) -> f32 {
    return dot(mirror.clip_plane, world_position);
}

// Convex glass keeps its sphere in the third rows of the two texture matrices: see uniform_block.hpp. Flat glass reads
// nothing more than this mark.
fn mirror_detail_is_convex(mirror: MirrorUniforms) -> bool {
    return mirror.texture_matrix[3].z > 1e30;
}

// The unit direction of the line of sight that a matrix puts at a homogeneous UV. It runs against `facing`.
fn mirror_detail_sight(to_uv: mat4x4f, uv: vec4f, facing: vec3f) -> vec3f {
    let rows = transpose(to_uv);
    let sight = normalize(cross((rows[0] * uv.w - rows[3] * uv.x).xyz, (rows[1] * uv.w - rows[3] * uv.y).xyz));
    return faceForward(sight, sight, facing);
}

// Where a convex pass drew a direction. Where that points behind it, `fitted` stands in.
fn mirror_detail_drawn(mirror: MirrorUniforms, direction: vec3f, fitted: vec4f) -> vec4f {
    let uv = mirror.unjittered_texture_matrix * vec4f(direction, 0.0);
    return select(fitted, uv + vec4f(transpose(mirror.unjittered_texture_matrix)[2].xy * uv.w, 0.0, 0.0), uv.w > 0.0);
}

// Where the pass drew the viewer's ray off the sphere.
fn mirror_detail_off_sphere(mirror: MirrorUniforms, world_position: vec3f) -> vec4f {
    let fitted = mirror.texture_matrix * vec4f(world_position, 1.0);
    let sight = mirror_detail_sight(mirror.texture_matrix, fitted, mirror.glass_plane.xyz);
    var aside = world_position * mirror.unjittered_texture_matrix[3].z - transpose(mirror.texture_matrix)[2].xyz;
    aside -= sight * dot(aside, sight);
    let normal = aside - sight * sqrt(max(0.0, 1.0 - dot(aside, aside)));
    return mirror_detail_drawn(mirror, reflect(sight, normal), fitted);
}

// The homogeneous UV at which a point of any glass samples.
fn mirror_detail_sample(mirror: MirrorUniforms, world_position: vec3f) -> vec4f {
    if (mirror_detail_is_convex(mirror)) { return mirror_detail_off_sphere(mirror, world_position); }
    let height = dot(mirror.glass_plane, vec4f(world_position, 1.0));
    return mirror.texture_matrix * vec4f(world_position - height * mirror.glass_plane.xyz, 1.0);
}

// Where a point on the glass finds its reflection, pushed aside by the texels of mirror_ripple. A point off the plane
// of flat glass, such as the crest of a wave, is dropped onto it first. Convex glass follows the point's true ray.
// WGSL has no overloads, so give vec2f() for no ripple.
fn mirror_uv(mirror: MirrorUniforms, world_position: vec3f, ripple: vec2f) -> vec2f {
    let uv = mirror_detail_sample(mirror, world_position);
    return clamp(uv.xy / uv.w + ripple * mirror.texel_size.xy, mirror.uv_bounds.xy, mirror.uv_bounds.zw);
}

// The colour to reflect while a pass fades in or out. The fallback is what the glass shows when it has no pass.
fn mirror_blend(block: MirrorPassUniforms, fallback: vec3f, reflection: vec3f) -> vec3f {
    return mix(fallback, reflection, block.weight);
}

// Whether a point is in the view's cull volume. With last frame's block, a point that is not has no history.
fn mirror_sees(block: MirrorPassUniforms, world_position: vec3f) -> bool {
    var planes = block.planes; // Some compilers index only a variable by a number that is not constant.
    for (var i = 0; i < block.plane_count; i++) {
        if (dot(planes[i], vec4f(world_position, 1.0)) < 0.0) { return false; }
    }
    return true;
}

// Whether a box may touch the view's cull volume, for culling in a compute shader.
fn mirror_sees_box(block: MirrorPassUniforms, low: vec3f, high: vec3f) -> bool {
    var planes = block.planes;
    for (var i = 0; i < block.plane_count; i++) {
        if (dot(planes[i], vec4f(select(high, low, planes[i].xyz < vec3f()), 1.0)) < 0.0) { return false; }
    }
    return true;
}

// The view-space position behind a texel of a mirror pass, from the built-in position's xy and the stored depth.
// Its length is the whole way from the viewer, by the glass, to the surface: the distance for fog.
fn mirror_view_position(mirror: MirrorUniforms, frag_coord: vec2f, depth: f32) -> vec3f {
    let position = mirror.view_from_texel * vec4f(frag_coord, depth, 1.0);
    return position.xyz / position.w;
}

// Where last frame's pass drew a reflected point, without its jitter. Pass last frame's block and position.
// The result is not clamped: there is no history outside previous.uv_bounds, or where mirror_sees is false.
fn mirror_previous_uv(previous: MirrorUniforms, previous_world_position: vec3f) -> vec2f {
    let uv = previous.unjittered_texture_matrix * vec4f(previous_world_position, 1.0);
    return select(vec2f(-1.0), uv.xy / uv.w, uv.w > 0.0);
}

// block.image_from_world times a point of the pass, for motion vectors. For convex glass, where that matrix is a fit,
// this puts the image behind the very point of the glass whose mirror_uv finds it.
fn mirror_image(mirror: MirrorUniforms, block: MirrorPassUniforms, world_position: vec4f) -> vec4f {
    if (!mirror_detail_is_convex(mirror)) { return block.image_from_world * world_position; }
    let rows = transpose(mirror.unjittered_texture_matrix);
    let center = vec4f(transpose(mirror.texture_matrix)[2].xyz, rows[2].w);
    let offset = world_position.xyz - mirror.eye.xyz * world_position.w;
    let onward = normalize(offset);
    // Alhazen's problem: the way back to the viewer from the point of the sphere that sends a ray onward.
    let axis = mirror_detail_sight(mirror.texture_matrix, mirror.texture_matrix * center, -mirror.glass_plane.xyz);
    var away = axis * dot(onward, axis) - onward;
    away *= inverseSqrt(dot(away, away) + 1e-30);
    var back = axis;
    for (var i = 0; i < 20; i++) {
        let lean = min(1.0, rows[2].z * distance(onward, back) * 0.5);
        back = axis * sqrt(1.0 - lean * lean) + away * lean;
    }
    let on_sight = select(center + vec4f(normalize(onward + back), 0.0), vec4f(-back, 0.0), rows[2].z > 0.0);
    var uv = mirror.texture_matrix * on_sight;
    uv -= vec4f(rows[2].xy * uv.w, 0.0, 0.0);
    let fitted = mirror_detail_sight(mirror.unjittered_texture_matrix, uv, -rows[3].xyz) * length(offset);
    return block.image_from_world * (vec4f(fitted, 0.0) + mirror.eye * world_position.w);
}

// The ripple for mirror_uv where a wave tilts the glass to `normal`, a unit vector in world space. The picture keeps its
// look at any resolution. It is exact for what lies `reach` world units from flat glass, or far from convex glass.
fn mirror_ripple(mirror: MirrorUniforms, world_position: vec3f, normal: vec3f, reach: f32) -> vec2f {
    let calm = mirror_detail_sample(mirror, world_position);
    var rippled: vec4f;
    if (mirror_detail_is_convex(mirror)) {
        let fitted = mirror.texture_matrix * vec4f(world_position, 1.0);
        let sight = mirror_detail_sight(mirror.texture_matrix, fitted, mirror.glass_plane.xyz);
        rippled = mirror_detail_drawn(mirror, reflect(sight, normal), calm);
    } else {
        // Along the ray w grows, unless the camera is orthographic.
        let ahead = transpose(mirror.texture_matrix)[3].xyz;
        let ray = mirror_detail_sight(mirror.texture_matrix, calm, -select(ahead, mirror.clip_plane.xyz, all(ahead == vec3f())));
        rippled = calm + mirror.texture_matrix * vec4f(reflect(reflect(ray, mirror.glass_plane.xyz), normal) * reach, 0.0);
    }
    return select(vec2f(), (rippled.xy / rippled.w - calm.xy / calm.w) * mirror.texel_size.zw, rippled.w > 0.0);
}

// How many texels, along x and y, rough glass blurs by at a point on it. It scatters each ray into a cone of
// `half_angle` radians. `depth` is what the pass stored at the point's mirror_uv.
fn mirror_blur_radius(mirror: MirrorUniforms, world_position: vec3f, depth: f32, half_angle: f32) -> vec2f {
    var glass = mirror_detail_sample(mirror, world_position);
    glass /= glass.w;
    // What the ray meets, over its view depth, so that the sky is a point like any other.
    let in_view = mirror.view_from_texel * vec4f(glass.xy * mirror.texel_size.zw, depth, 1.0);
    let w = max(in_view.w, 0.0);
    let seen = vec4f((vec4f(in_view.xyz - mirror.view[3].xyz * w, 0.0) * mirror.view).xyz, w);
    // The planes of the glass's u, v and depth. The first two meet in the ray.
    let rows = transpose(mirror.unjittered_texture_matrix);
    let per_u = rows[0].xyz - glass.x * rows[3].xyz;
    let per_v = rows[1].xyz - glass.y * rows[3].xyz;
    let level = select(rows[2] - glass.z * rows[3], mirror.glass_plane, mirror_detail_is_convex(mirror));
    let way = abs(dot(level, seen) / dot(level.xyz, normalize(cross(per_u, per_v))));
    return tan(half_angle) * way * vec2f(length(per_u), length(per_v)) * mirror.texel_size.zw;
}

// For the built-in position, with the whole layer as the viewport. `clip` is the position in the pass's own clip space.
fn mirror_atlas_position(block: MirrorAtlasUniforms, clip: vec4f) -> vec4f {
    return vec4f(clip.xy * block.placement.xy + block.placement.zw * clip.w, clip.zw);
}

// Four clip distances that keep a triangle inside its own pass's part of the layer. `clip` is as above.
fn mirror_scissor_distances(block: MirrorAtlasUniforms, clip: vec4f) -> vec4f {
    return vec4f(clip.xy - block.scissor.xy * clip.w, block.scissor.zw * clip.w - clip.xy);
}

// The same test for a fragment's position. Where there are no clip distances, discard a fragment that fails it.
fn mirror_in_scissor(block: MirrorAtlasUniforms, frag_coord: vec2f) -> bool {
    let centers = block.mirror.uv_bounds * block.mirror.texel_size.zwzw;
    return all(frag_coord > centers.xy - 0.5) && all(frag_coord < centers.zw + 0.5);
}

// The pass that glass samples, or -1, from the children of the pass being drawn and the glass's GlassPasses::sampled.
fn mirror_sampled_pass(children: u32, sampled: u32) -> i32 {
    return i32(firstTrailingBit(children & sampled));
}

// Whether the glass's true outline holds a point: by its winding number or, with no corners, as an ellipse.
fn mirror_detail_in_rim(light: MirrorLightUniforms, point: vec2f) -> bool {
    if (light.rim_ends == 0u) { return length(point * light.rim[0].xy) <= 1.0; }
    var winding = 0;
    var first = light.rim[0].xy - point;
    var start = first;
    for (var i = 1u; i <= 24u && (light.rim_ends >> (i - 1u)) != 0u; i++) {
        let pair = light.rim[min(i / 2u, 11u)];
        let next = select(pair.zw, pair.xy, (i & 1u) == 0u) - point;
        let closes = ((light.rim_ends >> (i - 1u)) & 1u) != 0u;
        let end = select(next, first, closes);
        let rises = end.y > 0.0;
        if ((start.y > 0.0) != rises && (start.x * end.y > start.y * end.x) == rises) { winding += select(-1, 1, rises); }
        start = next;
        if (closes) { first = next; }
    }
    return winding > 0;
}

// Whether a point is in the beam that leaves the light's own glass. If so, `on_glass` is where its ray met that glass.
// Ask the same of that point and the light's parent, and so on back to the source, with each one's shadow map.
fn mirror_in_beam(light: MirrorLightUniforms, world_position: vec3f, on_glass: ptr<function, vec3f>) -> bool {
    let point = vec4f(world_position, 1.0);
    let glass = light.glass_from_world * point;
    let uv = light.shadow_matrix * point;
    *on_glass = world_position;
    if (min(glass.z, glass.w) <= 0.0 || dot(light.far_plane, point) < 0.0) { return false; }
    if (any(uv.xy < light.uv_bounds.xy * uv.w) || any(uv.xy > light.uv_bounds.zw * uv.w)) { return false; }
    *on_glass = (light.world_from_glass * vec4f(glass.xy / glass.w, 0.0, 1.0)).xyz;
    return mirror_detail_in_rim(light, glass.xy / glass.w);
}
