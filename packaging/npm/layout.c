// Prints, as TypeScript, the C interface's constants, and where its structs' members lie in WebAssembly's memory.
#include <mirrorcam/c/mirrorcam.h>

#include <stdio.h>

#define CONSTANT(name) printf("    " #name " = %u,\n", (unsigned)MIRRORCAM_##name)
#define AT(member) printf("    " #member " = %zu,\n", offsetof(Struct, member))
#define STRUCT(name, ...)                                                                                              \
    {                                                                                                                  \
        typedef Mirrorcam##name Struct;                                                                                \
        printf("export const enum C" #name " {\n    bytes = %zu,\n", sizeof(Struct));                                  \
        __VA_ARGS__;                                                                                                   \
        puts("}");                                                                                                     \
    }

int main(void) {
    puts("export const enum C {");
    CONSTANT(NONE), CONSTANT(OK), CONSTANT(INVALID_CAMERA), CONSTANT(CLIP_OPENGL), CONSTANT(CLIP_OPENGL_REVERSED);
    CONSTANT(KIND_PORTAL), CONSTANT(KIND_CONVEX), CONSTANT(FIT_SCREEN), CONSTANT(TARGETS_TEXTURES);
    CONSTANT(FIELD_TOO_WIDE), CONSTANT(INVALID_OPTIONS), CONSTANT(INVALID_BUDGET);
    puts("}");

    STRUCT(Camera, AT(clip), AT(world), AT(projection), AT(size))
    STRUCT(Mirror, AT(id), AT(world), AT(size), AT(center), AT(exit_mirror), AT(radius), AT(kind), AT(two_sided),
           AT(fit), AT(resolution_scale), AT(margin), AT(alignment), AT(priority), AT(min_resolution_scale), AT(tags),
           AT(shows))
    STRUCT(Mesh, AT(positions), AT(indices32), AT(position_count), AT(index_count), AT(clockwise))
    STRUCT(MeshOccluder, AT(two_sided), AT(mesh), AT(world))
    STRUCT(Scene, AT(eyes), AT(mirrors), AT(mesh_occluders), AT(outcomes), AT(eye_count), AT(mirror_count),
           AT(mesh_occluder_count), AT(max_passes), AT(max_pixels), AT(max_bounces), AT(atlas_size),
           AT(min_screen_area), AT(targets))
    STRUCT(Plan, AT(pass_count), AT(resolution_scale), AT(too_small), AT(over_pass_budget), AT(over_bounce_budget),
           AT(over_pixel_budget))
    STRUCT(Pass, AT(parent), AT(layer), AT(weight), AT(mirror_count))
    STRUCT(View, AT(outcome), AT(world), AT(projection), AT(texture_matrix), AT(target_size), AT(viewport), AT(scissor),
           AT(lod_scale), AT(uniforms))
    STRUCT(Uniforms, AT(texture_matrix), AT(unjittered_texture_matrix), AT(glass_plane), AT(uv_bounds), AT(texel_size))
    STRUCT(GlassPasses, AT(sampled), AT(left_out_of))
    STRUCT(Crossing, AT(exit_from_entry))
    return 0;
}
