// The shader side of mirrorcam, for HLSL. Multiply as mul(matrix, vector).
#ifndef MIRRORCAM_HLSL
#define MIRRORCAM_HLSL

// The twin of mirrorcam::MirrorUniforms, whatever the compiler's default matrix order.
// Planes are (normal, offset), in world space.
struct MirrorUniforms {
    column_major float4x4 view_projection;       // Its near plane is the mirror.
    column_major float4x4 plain_view_projection; // The same pixels, with the source camera's depth.
    column_major float4x4 view;
    column_major float4x4 texture_matrix;
    column_major float4x4 unjittered_texture_matrix;
    column_major float4x4 view_from_texel;
    float4 clip_plane;
    float4 glass_plane;
    float4 uv_bounds;  // Least u and v, then greatest.
    float4 texel_size; // 1 / width, 1 / height, width and height of the target.
    float4 eye;        // The reflected eye.
};

// The twin of mirrorcam::MirrorPassUniforms: a second block, for fades, history and motion.
struct MirrorPassUniforms {
    float4 planes[24]; // Those of the view's cull volume.
    int plane_count;
    float weight;
    float2 unused;
    column_major float4x4 image_from_world; // To where the main camera sees a point of the pass.
};

// The twin of mirrorcam::MirrorAtlasUniforms. Bind an array of 32, one for each pass, to draw a whole bounce at once.
struct MirrorAtlasUniforms {
    MirrorUniforms mirror;
    float4 placement; // From the pass's NDC to the layer's: a scale, then a shift.
    float4 scissor;   // In the pass's NDC: least x and y, then greatest.
    float weight;
    uint children; // A bit for the pass of each piece of glass that is seen in this one.
    int layer;
    int unused;
};

// The twin of mirrorcam::MirrorLightUniforms: one bounced light. Bind an array of up to 32, as light_blocks fills it.
struct MirrorLightUniforms {
    column_major float4x4 shadow_matrix;    // To homogeneous UV and stored depth in its shadow map.
    column_major float4x4 image_from_world; // To where a lit point would be if the light had gone straight on.
    column_major float4x4 glass_from_world;
    column_major float4x4 world_from_glass; // Its third column is the normal on the side that the light comes from.
    float4 position;                        // With a w of 0, the direction toward a sun.
    float4 far_plane;
    float4 uv_bounds;
    float4 rim[12];
    uint rim_ends;
    int parent;                             // The light that shines on this one's glass, or -1 for the source.
    int layer;
    float weight;
};

// For SV_ClipDistance in a mirror pass: negative for what lies behind the glass.
float mirror_clip_distance(MirrorUniforms mirror, float4 world_position) {
    return dot(mirror.clip_plane, world_position);
}

// Convex glass keeps its sphere in the third rows of the two texture matrices: see uniform_block.hpp. Flat glass reads
// nothing more than this mark.
bool mirror_detail_is_convex(MirrorUniforms mirror) {
    return mirror.texture_matrix[2].w > 1e30;
}

// The unit direction of the line of sight that a matrix puts at a homogeneous UV. It runs against `facing`.
float3 mirror_detail_sight(float4x4 to_uv, float4 uv, float3 facing) {
    float3 sight = normalize(cross((to_uv[0] * uv.w - to_uv[3] * uv.x).xyz, (to_uv[1] * uv.w - to_uv[3] * uv.y).xyz));
    return dot(sight, facing) < 0.0 ? sight : -sight;
}

// Where a convex pass drew a direction. Where that points behind it, `fitted` stands in.
float4 mirror_detail_drawn(MirrorUniforms mirror, float3 direction, float4 fitted) {
    float4 uv = mul(mirror.unjittered_texture_matrix, float4(direction, 0.0));
    return uv.w > 0.0 ? uv + float4(mirror.unjittered_texture_matrix[2].xy * uv.w, 0.0, 0.0) : fitted;
}

// Where the pass drew the viewer's ray off the sphere.
float4 mirror_detail_off_sphere(MirrorUniforms mirror, float3 world_position) {
    float4 fitted = mul(mirror.texture_matrix, float4(world_position, 1.0));
    float3 sight = mirror_detail_sight(mirror.texture_matrix, fitted, mirror.glass_plane.xyz);
    float3 aside = world_position * mirror.unjittered_texture_matrix[2].w - mirror.texture_matrix[2].xyz;
    aside -= sight * dot(aside, sight);
    float3 normal = aside - sight * sqrt(max(0.0, 1.0 - dot(aside, aside)));
    return mirror_detail_drawn(mirror, reflect(sight, normal), fitted);
}

// The homogeneous UV at which a point of any glass samples.
float4 mirror_detail_sample(MirrorUniforms mirror, float3 world_position) {
    float height = dot(mirror.glass_plane, float4(world_position, 1.0));
    float4 uv = mul(mirror.texture_matrix, float4(world_position - height * mirror.glass_plane.xyz, 1.0));
    [branch] if (mirror_detail_is_convex(mirror)) uv = mirror_detail_off_sphere(mirror, world_position);
    return uv;
}

// Where a point on the glass finds its reflection, pushed aside by the texels of mirror_ripple. A point off the plane
// of flat glass, such as the crest of a wave, is dropped onto it first. Convex glass follows the point's true ray.
float2 mirror_uv(MirrorUniforms mirror, float3 world_position, float2 ripple) {
    float4 uv = mirror_detail_sample(mirror, world_position);
    return clamp(uv.xy / uv.w + ripple * mirror.texel_size.xy, mirror.uv_bounds.xy, mirror.uv_bounds.zw);
}

float2 mirror_uv(MirrorUniforms mirror, float3 world_position) {
    return mirror_uv(mirror, world_position, float2(0.0, 0.0));
}

// The colour to reflect while a pass fades in or out. The fallback is what the glass shows when it has no pass.
float3 mirror_blend(MirrorPassUniforms block, float3 fallback, float3 reflection) {
    return lerp(fallback, reflection, block.weight);
}

// Whether a point is in the view's cull volume. With last frame's block, a point that is not has no history.
bool mirror_sees(MirrorPassUniforms block, float3 world_position) {
    for (int i = 0; i < block.plane_count; ++i) {
        if (dot(block.planes[i], float4(world_position, 1.0)) < 0.0) return false;
    }
    return true;
}

// Whether a box may touch the view's cull volume, for culling in a compute shader.
bool mirror_sees_box(MirrorPassUniforms block, float3 low, float3 high) {
    for (int i = 0; i < block.plane_count; ++i) {
        float4 plane = block.planes[i];
        float3 reach = max(plane.xyz * low, plane.xyz * high);
        if (reach.x + reach.y + reach.z + plane.w < 0.0) return false;
    }
    return true;
}

// The view-space position behind a texel of a mirror pass, from SV_Position.xy and the stored depth.
// Its length is the whole way from the viewer, by the glass, to the surface: the distance for fog.
float3 mirror_view_position(MirrorUniforms mirror, float2 frag_coord, float depth) {
    float4 position = mul(mirror.view_from_texel, float4(frag_coord, depth, 1.0));
    return position.xyz / position.w;
}

// Where last frame's pass drew a reflected point, without its jitter. Pass last frame's block and position.
// The result is not clamped: there is no history outside previous.uv_bounds, or where mirror_sees is false.
float2 mirror_previous_uv(MirrorUniforms previous, float3 previous_world_position) {
    float4 uv = mul(previous.unjittered_texture_matrix, float4(previous_world_position, 1.0));
    return uv.w > 0.0 ? uv.xy / uv.w : float2(-1.0, -1.0);
}

// block.image_from_world times a point of the pass, for motion vectors. For convex glass, where that matrix is a fit,
// this puts the image behind the very point of the glass whose mirror_uv finds it.
float4 mirror_image(MirrorUniforms mirror, MirrorPassUniforms block, float4 world_position) {
    [branch] if (mirror_detail_is_convex(mirror)) {
        float4x4 to_uv = mirror.unjittered_texture_matrix;
        float4 center = float4(mirror.texture_matrix[2].xyz, to_uv[2].w);
        float3 offset = world_position.xyz - mirror.eye.xyz * world_position.w;
        float3 onward = normalize(offset);
        // Alhazen's problem: the way back to the viewer from the point of the sphere that sends a ray onward.
        float3 axis = mirror_detail_sight(mirror.texture_matrix, mul(mirror.texture_matrix, center), -mirror.glass_plane.xyz);
        float3 away = axis * dot(onward, axis) - onward;
        away *= rsqrt(dot(away, away) + 1e-30);
        float3 back = axis;
        for (int i = 0; i < 20; ++i) {
            float lean = min(1.0, to_uv[2].z * distance(onward, back) * 0.5);
            back = axis * sqrt(1.0 - lean * lean) + away * lean;
        }
        float4 on_sight = to_uv[2].z > 0.0 ? float4(-back, 0.0) : center + float4(normalize(onward + back), 0.0);
        float4 uv = mul(mirror.texture_matrix, on_sight);
        uv.xy -= to_uv[2].xy * uv.w;
        float3 fitted = mirror_detail_sight(to_uv, uv, -to_uv[3].xyz) * length(offset);
        world_position = float4(fitted, 0.0) + mirror.eye * world_position.w;
    }
    return mul(block.image_from_world, world_position);
}

// The ripple for mirror_uv where a wave tilts the glass to `normal`, a unit vector in world space. The picture keeps its
// look at any resolution. It is exact for what lies `reach` world units from flat glass, or far from convex glass.
float2 mirror_ripple(MirrorUniforms mirror, float3 world_position, float3 normal, float reach) {
    float4 calm = mirror_detail_sample(mirror, world_position);
    float4 rippled;
    [branch] if (mirror_detail_is_convex(mirror)) {
        float4 fitted = mul(mirror.texture_matrix, float4(world_position, 1.0));
        float3 sight = mirror_detail_sight(mirror.texture_matrix, fitted, mirror.glass_plane.xyz);
        rippled = mirror_detail_drawn(mirror, reflect(sight, normal), calm);
    } else {
        // Along the ray w grows, unless the camera is orthographic.
        float3 ahead = mirror.texture_matrix[3].xyz;
        float3 ray = mirror_detail_sight(mirror.texture_matrix, calm, any(ahead != 0.0) ? -ahead : -mirror.clip_plane.xyz);
        rippled = calm + mul(mirror.texture_matrix, float4(reflect(reflect(ray, mirror.glass_plane.xyz), normal) * reach, 0.0));
    }
    return rippled.w > 0.0 ? (rippled.xy / rippled.w - calm.xy / calm.w) * mirror.texel_size.zw : float2(0.0, 0.0);
}

// How many texels, along x and y, rough glass blurs by at a point on it. It scatters each ray into a cone of
// `half_angle` radians. `depth` is what the pass stored at the point's mirror_uv.
float2 mirror_blur_radius(MirrorUniforms mirror, float3 world_position, float depth, float half_angle) {
    float4 glass = mirror_detail_sample(mirror, world_position);
    glass /= glass.w;
    // What the ray meets, over its view depth, so that the sky is a point like any other.
    float4 seen = mul(mirror.view_from_texel, float4(glass.xy * mirror.texel_size.zw, depth, 1.0));
    seen.w = max(seen.w, 0.0);
    seen.xyz = mul(float4(seen.xyz - mul(mirror.view, float4(0.0, 0.0, 0.0, seen.w)).xyz, 0.0), mirror.view).xyz;
    // The planes of the glass's u, v and depth. The first two meet in the ray.
    float3 per_u = mul(float4(1.0, 0.0, 0.0, -glass.x), mirror.unjittered_texture_matrix).xyz;
    float3 per_v = mul(float4(0.0, 1.0, 0.0, -glass.y), mirror.unjittered_texture_matrix).xyz;
    float4 level = mul(float4(0.0, 0.0, 1.0, -glass.z), mirror.unjittered_texture_matrix);
    if (mirror_detail_is_convex(mirror)) level = mirror.glass_plane;
    float way = abs(dot(level, seen) / dot(level.xyz, normalize(cross(per_u, per_v))));
    return tan(half_angle) * way * float2(length(per_u), length(per_v)) * mirror.texel_size.zw;
}

// For SV_Position, with the whole layer as the viewport. `clip` is the position in the pass's own clip space.
float4 mirror_atlas_position(MirrorAtlasUniforms block, float4 clip) {
    return float4(clip.xy * block.placement.xy + block.placement.zw * clip.w, clip.zw);
}

// Four clip distances that keep a triangle inside its own pass's part of the layer. `clip` is as above.
float4 mirror_scissor_distances(MirrorAtlasUniforms block, float4 clip) {
    return float4(clip.xy - block.scissor.xy * clip.w, block.scissor.zw * clip.w - clip.xy);
}

// The same test for a pixel's SV_Position.xy. Where there are no clip distances, discard a pixel that fails it.
bool mirror_in_scissor(MirrorAtlasUniforms block, float2 frag_coord) {
    float4 centers = block.mirror.uv_bounds * block.mirror.texel_size.zwzw;
    return all(frag_coord > centers.xy - 0.5) && all(frag_coord < centers.zw + 0.5);
}

// The pass that glass samples, or -1, from the children of the pass being drawn and the glass's GlassPasses::sampled.
int mirror_sampled_pass(uint children, uint sampled) {
    // At most one bit is in both, and its place is a float's exponent.
    return max((asint(float(children & sampled)) >> 23) - 127, -1);
}

// Whether the glass's true outline holds a point: by its winding number or, with no corners, as an ellipse.
bool mirror_detail_in_rim(MirrorLightUniforms light, float2 place) {
    if (light.rim_ends == 0u) return length(place * light.rim[0].xy) <= 1.0;
    int winding = 0;
    float2 first = light.rim[0].xy - place;
    float2 from = first;
    for (uint i = 1u; i <= 24u && (light.rim_ends >> (i - 1u)) != 0u; ++i) {
        float4 pair = light.rim[min(i / 2u, 11u)];
        float2 next = ((i & 1u) == 0u ? pair.xy : pair.zw) - place;
        bool closes = ((light.rim_ends >> (i - 1u)) & 1u) != 0u;
        float2 to = closes ? first : next;
        bool rises = to.y > 0.0;
        if ((from.y > 0.0) != rises && (from.x * to.y > from.y * to.x) == rises) winding += rises ? 1 : -1;
        from = next;
        if (closes) first = next;
    }
    return winding > 0;
}

// Whether a point is in the beam that leaves the light's own glass. If so, `on_glass` is where its ray met that glass.
// Ask the same of that point and the light's parent, and so on back to the source, with each one's shadow map.
bool mirror_in_beam(MirrorLightUniforms light, float3 world_position, out float3 on_glass) {
    float4 place = float4(world_position, 1.0);
    float4 glass = mul(light.glass_from_world, place);
    float4 uv = mul(light.shadow_matrix, place);
    on_glass = world_position;
    if (min(glass.z, glass.w) <= 0.0 || dot(light.far_plane, place) < 0.0) return false;
    if (any(uv.xy < light.uv_bounds.xy * uv.w) || any(uv.xy > light.uv_bounds.zw * uv.w)) return false;
    on_glass = mul(light.world_from_glass, float4(glass.xy / glass.w, 0.0, 1.0)).xyz;
    return mirror_detail_in_rim(light, glass.xy / glass.w);
}

#endif
