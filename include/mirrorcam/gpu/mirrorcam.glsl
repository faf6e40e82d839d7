// The shader side of mirrorcam, for Vulkan GLSL, OpenGL 3.3 or later, and GLSL ES 3.00.
#ifndef MIRRORCAM_GLSL
#define MIRRORCAM_GLSL

// On ES all of it is highp, whatever the shader's default. Elsewhere glslang would warn of the word.
#if !defined(GL_ES) && !defined(highp)
#define MIRRORCAM_HIDES_HIGHP
#define highp
#endif

// The twin of mirrorcam::MirrorUniforms, under std140 or std430. Planes are (normal, offset), in world space.
struct MirrorUniforms {
    highp mat4 view_projection;       // Its near plane is the mirror.
    highp mat4 plain_view_projection; // The same pixels, with the source camera's depth.
    highp mat4 view;
    highp mat4 texture_matrix;
    highp mat4 unjittered_texture_matrix;
    highp mat4 view_from_texel;
    highp vec4 clip_plane;
    highp vec4 glass_plane;
    highp vec4 uv_bounds;  // Least u and v, then greatest.
    highp vec4 texel_size; // 1 / width, 1 / height, width and height of the target.
    highp vec4 eye;        // The reflected eye.
};

// The twin of mirrorcam::MirrorPassUniforms: a second block, for fades, history and motion.
struct MirrorPassUniforms {
    highp vec4 planes[24]; // Those of the view's cull volume.
    highp int plane_count;
    highp float weight;
    highp vec2 unused;
    highp mat4 image_from_world; // To where the main camera sees a point of the pass.
};

// The twin of mirrorcam::MirrorAtlasUniforms. Bind an array of 32, one for each pass, to draw a whole bounce at once.
struct MirrorAtlasUniforms {
    MirrorUniforms mirror;
    highp vec4 placement; // From the pass's NDC to the layer's: a scale, then a shift.
    highp vec4 scissor;   // In the pass's NDC: least x and y, then greatest.
    highp float weight;
    highp uint children; // A bit for the pass of each piece of glass that is seen in this one.
    highp int layer;
    highp int unused;
};

// The twin of mirrorcam::MirrorLightUniforms: one bounced light. Bind an array of up to 32, as light_blocks fills it.
struct MirrorLightUniforms {
    highp mat4 shadow_matrix;    // To homogeneous UV and stored depth in its shadow map.
    highp mat4 image_from_world; // To where a lit point would be if the light had gone straight on.
    highp mat4 glass_from_world;
    highp mat4 world_from_glass; // Its third column is the normal on the side that the light comes from.
    highp vec4 position;         // With a w of 0, the direction toward a sun.
    highp vec4 far_plane;
    highp vec4 uv_bounds;
    highp vec4 rim[12];
    highp uint rim_ends;
    highp int parent;            // The light that shines on this one's glass, or -1 for the source.
    highp int layer;
    highp float weight;
};

// For gl_ClipDistance in a mirror pass: negative for what lies behind the glass.
highp float mirror_clip_distance(MirrorUniforms mirror, highp vec4 world_position) {
    return dot(mirror.clip_plane, world_position);
}

// Convex glass keeps its sphere in the third rows of the two texture matrices: see uniform_block.hpp. Flat glass reads
// nothing more than this mark.
bool mirror_detail_is_convex(MirrorUniforms mirror) {
    return mirror.texture_matrix[3].z > 1e30;
}

// The unit direction of the line of sight that a matrix puts at a homogeneous UV. It runs against `facing`.
highp vec3 mirror_detail_sight(highp mat4 to_uv, highp vec4 uv, highp vec3 facing) {
    highp mat4 rows = transpose(to_uv);
    highp vec3 line = normalize(cross((rows[0] * uv.w - rows[3] * uv.x).xyz, (rows[1] * uv.w - rows[3] * uv.y).xyz));
    return faceforward(line, line, facing);
}

// Where a convex pass drew a direction. Where that points behind it, `fitted` stands in.
highp vec4 mirror_detail_drawn(MirrorUniforms mirror, highp vec3 direction, highp vec4 fitted) {
    highp vec4 uv = mirror.unjittered_texture_matrix * vec4(direction, 0.0);
    return uv.w > 0.0 ? uv + vec4(transpose(mirror.unjittered_texture_matrix)[2].xy * uv.w, 0.0, 0.0) : fitted;
}

// Where the pass drew the viewer's ray off the sphere.
highp vec4 mirror_detail_off_sphere(MirrorUniforms mirror, highp vec3 world_position) {
    highp vec4 fitted = mirror.texture_matrix * vec4(world_position, 1.0);
    highp vec3 sight = mirror_detail_sight(mirror.texture_matrix, fitted, mirror.glass_plane.xyz);
    highp vec3 aside = world_position * mirror.unjittered_texture_matrix[3].z - transpose(mirror.texture_matrix)[2].xyz;
    aside -= sight * dot(aside, sight);
    highp vec3 normal = aside - sight * sqrt(max(0.0, 1.0 - dot(aside, aside)));
    return mirror_detail_drawn(mirror, reflect(sight, normal), fitted);
}

// The homogeneous UV at which a point of any glass samples.
highp vec4 mirror_detail_sample(MirrorUniforms mirror, highp vec3 world_position) {
    if (mirror_detail_is_convex(mirror)) return mirror_detail_off_sphere(mirror, world_position);
    highp float height = dot(mirror.glass_plane, vec4(world_position, 1.0));
    return mirror.texture_matrix * vec4(world_position - height * mirror.glass_plane.xyz, 1.0);
}

// Where a point on the glass finds its reflection, pushed aside by the texels of mirror_ripple. A point off the plane
// of flat glass, such as the crest of a wave, is dropped onto it first. Convex glass follows the point's true ray.
highp vec2 mirror_uv(MirrorUniforms mirror, highp vec3 world_position, highp vec2 ripple) {
    highp vec4 uv = mirror_detail_sample(mirror, world_position);
    return clamp(uv.xy / uv.w + ripple * mirror.texel_size.xy, mirror.uv_bounds.xy, mirror.uv_bounds.zw);
}

highp vec2 mirror_uv(MirrorUniforms mirror, highp vec3 world_position) {
    return mirror_uv(mirror, world_position, vec2(0.0));
}

// The colour to reflect while a pass fades in or out. The fallback is what the glass shows when it has no pass.
highp vec3 mirror_blend(MirrorPassUniforms block, highp vec3 fallback, highp vec3 reflection) {
    return mix(fallback, reflection, block.weight);
}

// Whether a point is in the view's cull volume. With last frame's block, a point that is not has no history.
bool mirror_sees(MirrorPassUniforms block, highp vec3 world_position) {
    for (int i = 0; i < block.plane_count; ++i) {
        if (dot(block.planes[i], vec4(world_position, 1.0)) < 0.0) return false;
    }
    return true;
}

// Whether a box may touch the view's cull volume, for culling in a compute shader.
bool mirror_sees_box(MirrorPassUniforms block, highp vec3 low, highp vec3 high) {
    for (int i = 0; i < block.plane_count; ++i) {
        highp vec4 plane = block.planes[i];
        if (dot(plane, vec4(mix(high, low, lessThan(plane.xyz, vec3(0.0))), 1.0)) < 0.0) return false;
    }
    return true;
}

// The view-space position behind a texel of a mirror pass, from gl_FragCoord.xy and the stored depth.
// Its length is the whole way from the viewer, by the glass, to the surface: the distance for fog.
highp vec3 mirror_view_position(MirrorUniforms mirror, highp vec2 frag_coord, highp float depth) {
    highp vec4 position = mirror.view_from_texel * vec4(frag_coord, depth, 1.0);
    return position.xyz / position.w;
}

// Where last frame's pass drew a reflected point, without its jitter. Pass last frame's block and position.
// The result is not clamped: there is no history outside previous.uv_bounds, or where mirror_sees is false.
highp vec2 mirror_previous_uv(MirrorUniforms previous, highp vec3 previous_world_position) {
    highp vec4 uv = previous.unjittered_texture_matrix * vec4(previous_world_position, 1.0);
    return uv.w > 0.0 ? uv.xy / uv.w : vec2(-1.0);
}

// block.image_from_world times a point of the pass, for motion vectors. For convex glass, where that matrix is a fit,
// this puts the image behind the very point of the glass whose mirror_uv finds it.
highp vec4 mirror_image(MirrorUniforms mirror, MirrorPassUniforms block, highp vec4 world_position) {
    if (!mirror_detail_is_convex(mirror)) return block.image_from_world * world_position;
    highp mat4 rows = transpose(mirror.unjittered_texture_matrix);
    highp vec4 center = vec4(transpose(mirror.texture_matrix)[2].xyz, rows[2].w);
    highp vec3 offset = world_position.xyz - mirror.eye.xyz * world_position.w;
    highp vec3 onward = normalize(offset);
    // Alhazen's problem: the way back to the viewer from the point of the sphere that sends a ray onward.
    highp vec3 axis = mirror_detail_sight(mirror.texture_matrix, mirror.texture_matrix * center, -mirror.glass_plane.xyz);
    highp vec3 away = axis * dot(onward, axis) - onward;
    away *= inversesqrt(dot(away, away) + 1e-30);
    highp vec3 back = axis;
    for (int i = 0; i < 20; ++i) {
        highp float lean = min(1.0, rows[2].z * distance(onward, back) * 0.5);
        back = axis * sqrt(1.0 - lean * lean) + away * lean;
    }
    highp vec4 on_sight = rows[2].z > 0.0 ? vec4(-back, 0.0) : center + vec4(normalize(onward + back), 0.0);
    highp vec4 uv = mirror.texture_matrix * on_sight;
    uv.xy -= rows[2].xy * uv.w;
    highp vec3 fitted = mirror_detail_sight(mirror.unjittered_texture_matrix, uv, -rows[3].xyz) * length(offset);
    return block.image_from_world * (vec4(fitted, 0.0) + mirror.eye * world_position.w);
}

// The ripple for mirror_uv where a wave tilts the glass to `normal`, a unit vector in world space. The picture keeps its
// look at any resolution. It is exact for what lies `reach` world units from flat glass, or far from convex glass.
highp vec2 mirror_ripple(MirrorUniforms mirror, highp vec3 world_position, highp vec3 normal, highp float reach) {
    highp vec4 calm = mirror_detail_sample(mirror, world_position);
    highp vec4 rippled;
    if (mirror_detail_is_convex(mirror)) {
        highp vec4 fitted = mirror.texture_matrix * vec4(world_position, 1.0);
        highp vec3 sight = mirror_detail_sight(mirror.texture_matrix, fitted, mirror.glass_plane.xyz);
        rippled = mirror_detail_drawn(mirror, reflect(sight, normal), calm);
    } else {
        // Along the ray w grows, unless the camera is orthographic.
        highp vec3 ahead = transpose(mirror.texture_matrix)[3].xyz;
        highp vec3 ray = mirror_detail_sight(mirror.texture_matrix, calm, ahead == vec3(0.0) ? -mirror.clip_plane.xyz : -ahead);
        rippled = calm + mirror.texture_matrix * vec4(reflect(reflect(ray, mirror.glass_plane.xyz), normal) * reach, 0.0);
    }
    return rippled.w > 0.0 ? (rippled.xy / rippled.w - calm.xy / calm.w) * mirror.texel_size.zw : vec2(0.0);
}

// How many texels, along x and y, rough glass blurs by at a point on it. It scatters each ray into a cone of
// `half_angle` radians. `depth` is what the pass stored at the point's mirror_uv.
highp vec2 mirror_blur_radius(MirrorUniforms mirror, highp vec3 world_position, highp float depth,
                              highp float half_angle) {
    highp vec4 glass = mirror_detail_sample(mirror, world_position);
    glass /= glass.w;
    // What the ray meets, over its view depth, so that the sky is a point like any other.
    highp vec4 seen = mirror.view_from_texel * vec4(glass.xy * mirror.texel_size.zw, depth, 1.0);
    seen.w = max(seen.w, 0.0);
    seen.xyz = (seen.xyz - mirror.view[3].xyz * seen.w) * mat3(mirror.view);
    // The planes of the glass's u, v and depth. The first two meet in the ray.
    highp mat4 rows = transpose(mirror.unjittered_texture_matrix);
    highp vec3 per_u = rows[0].xyz - glass.x * rows[3].xyz;
    highp vec3 per_v = rows[1].xyz - glass.y * rows[3].xyz;
    highp vec4 level = mirror_detail_is_convex(mirror) ? mirror.glass_plane : rows[2] - glass.z * rows[3];
    highp float way = abs(dot(level, seen) / dot(level.xyz, normalize(cross(per_u, per_v))));
    return tan(half_angle) * way * vec2(length(per_u), length(per_v)) * mirror.texel_size.zw;
}

// For gl_Position, with the whole layer as the viewport. `clip` is the position in the pass's own clip space.
highp vec4 mirror_atlas_position(MirrorAtlasUniforms block, highp vec4 clip) {
    return vec4(clip.xy * block.placement.xy + block.placement.zw * clip.w, clip.zw);
}

// Four clip distances that keep a triangle inside its own pass's part of the layer. `clip` is as above.
highp vec4 mirror_scissor_distances(MirrorAtlasUniforms block, highp vec4 clip) {
    return vec4(clip.xy - block.scissor.xy * clip.w, block.scissor.zw * clip.w - clip.xy);
}

// The same test for gl_FragCoord.xy. Where there are no clip distances, discard a fragment that fails it.
bool mirror_in_scissor(MirrorAtlasUniforms block, highp vec2 frag_coord) {
    highp vec4 centers = block.mirror.uv_bounds * block.mirror.texel_size.zwzw;
    return all(greaterThan(frag_coord, centers.xy - 0.5)) && all(lessThan(frag_coord, centers.zw + 0.5));
}

// The pass that glass samples, or -1, from the children of the pass being drawn and the glass's GlassPasses::sampled.
highp int mirror_sampled_pass(highp uint children, highp uint sampled) {
    // At most one bit is in both, and its place is a float's exponent.
    return max((floatBitsToInt(float(children & sampled)) >> 23) - 127, -1);
}

// Whether the glass's true outline holds a point: by its winding number or, with no corners, as an ellipse.
bool mirror_detail_in_rim(MirrorLightUniforms light, highp vec2 point) {
    if (light.rim_ends == 0u) return length(point * light.rim[0].xy) <= 1.0;
    highp int winding = 0;
    highp vec2 first = light.rim[0].xy - point;
    highp vec2 from = first;
    for (int i = 1; i <= 24 && (light.rim_ends >> (i - 1)) != 0u; ++i) {
        highp vec4 pair = light.rim[min(i / 2, 11)];
        highp vec2 next = ((i & 1) == 0 ? pair.xy : pair.zw) - point;
        bool closes = ((light.rim_ends >> (i - 1)) & 1u) != 0u;
        highp vec2 to = closes ? first : next;
        bool rises = to.y > 0.0;
        if ((from.y > 0.0) != rises && (from.x * to.y > from.y * to.x) == rises) winding += rises ? 1 : -1;
        from = next;
        if (closes) first = next;
    }
    return winding > 0;
}

// Whether a point is in the beam that leaves the light's own glass. If so, `on_glass` is where its ray met that glass.
// Ask the same of that point and the light's parent, and so on back to the source, with each one's shadow map.
bool mirror_in_beam(MirrorLightUniforms light, highp vec3 world_position, out highp vec3 on_glass) {
    highp vec4 point = vec4(world_position, 1.0);
    highp vec4 glass = light.glass_from_world * point;
    highp vec4 uv = light.shadow_matrix * point;
    on_glass = world_position;
    if (min(glass.z, glass.w) <= 0.0 || dot(light.far_plane, point) < 0.0) return false;
    if (any(lessThan(vec4(uv.xy, light.uv_bounds.zw * uv.w), vec4(light.uv_bounds.xy * uv.w, uv.xy)))) return false;
    on_glass = (light.world_from_glass * vec4(glass.xy / glass.w, 0.0, 1.0)).xyz;
    return mirror_detail_in_rim(light, glass.xy / glass.w);
}

#ifdef MIRRORCAM_HIDES_HIGHP
#undef highp
#endif

#endif
