// The C99 interface. Compile mirrorcam.cpp, beside this file, as C++17 with GLM, or link the target mirrorcam::c.
//
// Start a mirror and a scene with their _init functions. Start every other struct, those that are filled in for you
// too, as zeros with `struct_size` set to its sizeof. Build the program and the library from the same release.
// Matrices are column-major, with the translation in elements 12 to 14. A member has the meaning and the default that
// it has in C++: see docs/reference.md.
#ifndef MIRRORCAM_C_MIRRORCAM_H
#define MIRRORCAM_C_MIRRORCAM_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C.
#include "../version.hpp"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// A shared library exports the functions with this mark. To build a DLL, define MIRRORCAM_C_EXPORTS, as CMake does.
#if defined(_WIN32) && defined(MIRRORCAM_C_EXPORTS)
#define MIRRORCAM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MIRRORCAM_API __attribute__((visibility("default")))
#else
#define MIRRORCAM_API
#endif

// The functions of the double build have other names, so a program that disagrees with its library fails to link.
#ifdef MIRRORCAM_C_DOUBLE
typedef double MirrorcamReal;
#define mirrorcam_version mirrorcam_version_double
#define mirrorcam_describe mirrorcam_describe_double
#define mirrorcam_is_invalid mirrorcam_is_invalid_double
#define mirrorcam_check_camera mirrorcam_check_camera_double
#define mirrorcam_mirror_init mirrorcam_mirror_init_double
#define mirrorcam_from_mesh mirrorcam_from_mesh_double
#define mirrorcam_panes_of mirrorcam_panes_of_double
#define mirrorcam_occluder_mesh_create mirrorcam_occluder_mesh_create_double
#define mirrorcam_occluder_mesh_destroy mirrorcam_occluder_mesh_destroy_double
#define mirrorcam_mirror_view mirrorcam_mirror_view_double
#define mirrorcam_crossing mirrorcam_crossing_double
#define mirrorcam_moving_crossing mirrorcam_moving_crossing_double
#define mirrorcam_sphere_crossing_after mirrorcam_sphere_crossing_after_double
#define mirrorcam_sphere_crossing mirrorcam_sphere_crossing_double
#define mirrorcam_near_cap mirrorcam_near_cap_double
#define mirrorcam_planner_size mirrorcam_planner_size_double
#define mirrorcam_planner_init mirrorcam_planner_init_double
#define mirrorcam_scene_init mirrorcam_scene_init_double
#define mirrorcam_plan mirrorcam_plan_double
#define mirrorcam_get_pass mirrorcam_get_pass_double
#define mirrorcam_find_pass mirrorcam_find_pass_double
#define mirrorcam_leaves_out mirrorcam_leaves_out_double
#define mirrorcam_visibility_origin mirrorcam_visibility_origin_double
#define mirrorcam_latch mirrorcam_latch_double
#define mirrorcam_cull_boxes mirrorcam_cull_boxes_double
#define mirrorcam_cull_spheres mirrorcam_cull_spheres_double
#define mirrorcam_culler_size mirrorcam_culler_size_double
#define mirrorcam_culler_prepare mirrorcam_culler_prepare_double
#define mirrorcam_culler_boxes mirrorcam_culler_boxes_double
#define mirrorcam_culler_spheres mirrorcam_culler_spheres_double
#define mirrorcam_atlas_blocks mirrorcam_atlas_blocks_double
#define mirrorcam_glass_table mirrorcam_glass_table_double
#define mirrorcam_bounce_mask mirrorcam_bounce_mask_double
#define mirrorcam_child_mask mirrorcam_child_mask_double
#define mirrorcam_plan_light mirrorcam_plan_light_double
#define mirrorcam_light_blocks mirrorcam_light_blocks_double
#define mirrorcam_for_each_path mirrorcam_for_each_path_double
#define mirrorcam_follow_ray mirrorcam_follow_ray_double
#else
typedef float MirrorcamReal;
#endif

// The constants are macros of plain numbers, which a binding generator reads alike for every target. The size and the
// sign of an enum depend on the compiler.

/// No index: the main pass, no pass or no occluder.
#define MIRRORCAM_NONE 0xFFFFFFFFU
/// Its top bit is clear, since bindgen would take a larger number for a negative one.
#define MIRRORCAM_NO_ID 0x7FFFFFFFFFFFFFFFULL

typedef uint32_t MirrorcamOutcome;
#define MIRRORCAM_OK 0U
#define MIRRORCAM_NOT_COMPUTED 1U
#define MIRRORCAM_BEHIND_MIRROR 2U
#define MIRRORCAM_OUT_OF_VIEW 3U
#define MIRRORCAM_BEYOND_MAX_DISTANCE 4U
#define MIRRORCAM_OCCLUDED 5U
#define MIRRORCAM_TOO_SMALL 6U
#define MIRRORCAM_OVER_PASS_BUDGET 7U
#define MIRRORCAM_OVER_BOUNCE_BUDGET 8U
#define MIRRORCAM_OVER_PIXEL_BUDGET 9U
#define MIRRORCAM_FIELD_TOO_WIDE 10U
#define MIRRORCAM_PAST_LATCH_MARGIN 11U
#define MIRRORCAM_AT_INFINITY 13U
#define MIRRORCAM_NO_HIT 14U
#define MIRRORCAM_SUSPECT_TRANSPOSED_PROJECTION 15U
#define MIRRORCAM_SUSPECT_VIEW_PROJECTION 16U
#define MIRRORCAM_SUSPECT_Y_FLIP 17U
#define MIRRORCAM_SUSPECT_DEPTH_RANGE 18U
#define MIRRORCAM_SUSPECT_VIEW_MATRIX 19U
#define MIRRORCAM_INVALID_CAMERA 20U
#define MIRRORCAM_INVALID_CAMERA_LAYOUT 21U
#define MIRRORCAM_INVALID_DEPTH_DIRECTION 23U
#define MIRRORCAM_INVALID_JITTER 24U
#define MIRRORCAM_INVALID_MIRROR 25U
#define MIRRORCAM_INVALID_MIRROR_LAYOUT 26U
#define MIRRORCAM_INVALID_VERTEX_COUNT 27U
#define MIRRORCAM_INVALID_CONCAVE_OUTLINE 28U
#define MIRRORCAM_INVALID_DEGENERATE_OUTLINE 29U
#define MIRRORCAM_INVALID_MESH_INDICES 30U
#define MIRRORCAM_INVALID_CURVED_MESH 31U
#define MIRRORCAM_INVALID_AMBIGUOUS_MESH 32U
#define MIRRORCAM_INVALID_MESH_SIZE 33U
#define MIRRORCAM_INVALID_EXIT 34U
#define MIRRORCAM_INVALID_RADIUS 35U
#define MIRRORCAM_INVALID_OPTIONS 37U
#define MIRRORCAM_INVALID_TARGET 38U
#define MIRRORCAM_INVALID_FIT 39U
#define MIRRORCAM_INVALID_BUDGET 40U
#define MIRRORCAM_INVALID_ARGUMENT 44U
#define MIRRORCAM_TOO_MANY_BEAMS 45U
// Only the C interface returns these.
#define MIRRORCAM_INVALID_POINTER 256U
#define MIRRORCAM_INVALID_ALIGNMENT 257U
#define MIRRORCAM_INVALID_STRUCT_SIZE 258U
#define MIRRORCAM_INVALID_MEMORY_SIZE 259U
#define MIRRORCAM_INVALID_PLANNER 260U
#define MIRRORCAM_INVALID_EYE_COUNT 261U
#define MIRRORCAM_INVALID_INDEX 262U
#define MIRRORCAM_INVALID_CONSTANT 263U
#define MIRRORCAM_INVALID_CULLER 264U

/// A preset, or any mix of the four bits. Zero suits Vulkan with a negative viewport height, Direct3D, Metal and
/// WebGPU.
typedef uint32_t MirrorcamClipSpace;
#define MIRRORCAM_CLIP_MINUS_ONE_TO_ONE 1U
#define MIRRORCAM_CLIP_REVERSED_Z 2U
#define MIRRORCAM_CLIP_FIRST_ROW_NDC_BOTTOM 4U
#define MIRRORCAM_CLIP_NDC_Y_DOWN 8U
#define MIRRORCAM_CLIP_OPENGL (MIRRORCAM_CLIP_MINUS_ONE_TO_ONE | MIRRORCAM_CLIP_FIRST_ROW_NDC_BOTTOM)
/// With glClipControl, for depth in [0, 1].
#define MIRRORCAM_CLIP_OPENGL_REVERSED (MIRRORCAM_CLIP_FIRST_ROW_NDC_BOTTOM | MIRRORCAM_CLIP_REVERSED_Z)
#define MIRRORCAM_CLIP_VULKAN_POSITIVE_VIEWPORT (MIRRORCAM_CLIP_FIRST_ROW_NDC_BOTTOM | MIRRORCAM_CLIP_NDC_Y_DOWN)

typedef uint32_t MirrorcamShape;
#define MIRRORCAM_SHAPE_RECTANGLE 0U
#define MIRRORCAM_SHAPE_ELLIPSE 1U
#define MIRRORCAM_SHAPE_POLYGON 2U
#define MIRRORCAM_SHAPE_UNBOUNDED 3U
#define MIRRORCAM_SHAPE_PANE 4U

typedef uint32_t MirrorcamKind;
#define MIRRORCAM_KIND_MIRROR 0U
#define MIRRORCAM_KIND_PORTAL 1U
#define MIRRORCAM_KIND_SEE_THROUGH 2U
#define MIRRORCAM_KIND_CONVEX 3U

typedef uint32_t MirrorcamFit;
#define MIRRORCAM_FIT_VISIBLE 0U
#define MIRRORCAM_FIT_SCREEN 1U
#define MIRRORCAM_FIT_WINDOW 2U

typedef uint32_t MirrorcamTargets;
#define MIRRORCAM_TARGETS_ATLAS 0U
#define MIRRORCAM_TARGETS_LAYERS 1U
#define MIRRORCAM_TARGETS_TEXTURES 2U

typedef uint32_t MirrorcamRedraw;
#define MIRRORCAM_REDRAW_DUE 0U
#define MIRRORCAM_REDRAW_UNCOVERED 1U
#define MIRRORCAM_REDRAW_SKIP 2U

#define MIRRORCAM_MAX_VERTICES 12
#define MIRRORCAM_MAX_RIM 24
#define MIRRORCAM_MAX_OUTLINE 20
#define MIRRORCAM_MAX_PLANES 24
#define MIRRORCAM_PLANNER_ALIGNMENT 8

typedef struct MirrorcamCamera {
    uint32_t struct_size;
    MirrorcamClipSpace clip;
    MirrorcamReal world[16];      ///< View space to world: the inverse of the view matrix.
    MirrorcamReal projection[16]; ///< What the main pass draws with, without `jitter`.
    uint32_t size[2];             ///< Of the viewport, in pixels.
    int32_t origin[2];            ///< The viewport's first column and row in its target.
    MirrorcamReal jitter[2];      ///< In pixels, right and down.
} MirrorcamCamera;

/// Glass in the local XY plane of `world`, facing local +Z, with its options.
typedef struct MirrorcamMirror {
    uint32_t struct_size;
    MirrorcamShape shape;
    uint64_t id; ///< Unique, to keep its history when the array is reordered, or MIRRORCAM_NO_ID.
    MirrorcamReal world[16];
    MirrorcamReal size[2];   ///< The full width and height of a rectangle or an ellipse.
    MirrorcamReal center[3]; ///< The middle of a rectangle or an ellipse, in local space.
    /// A polygon's local XY points: convex, and in order either way round.
    MirrorcamReal vertices[MIRRORCAM_MAX_VERTICES][2];
    /// Moves the shape out of the XY plane, within local space. mirrorcam_from_mesh sets it.
    MirrorcamReal placement[16];
    /// The true edge of a MIRRORCAM_SHAPE_PANE, inside its `vertices`: closed loops, anticlockwise round glass and
    /// clockwise round a hole. Crossings and rays use it. mirrorcam_from_mesh sets these four.
    MirrorcamReal rim[MIRRORCAM_MAX_RIM][2];
    uint32_t rim_count;     ///< Zero if the glass fills its `vertices`.
    uint32_t rim_loop_ends; ///< A bit for each corner of `rim` that is the last of its loop.
    MirrorcamReal relief;   ///< How far the mesh's triangles stand off the pane's plane. They do not hide it.
    /// For MIRRORCAM_KIND_PORTAL: the glass at its exit or, if this is null, the same glass placed by `exit_world`.
    const struct MirrorcamMirror* exit_mirror;
    MirrorcamReal exit_world[16];
    MirrorcamReal up[3];  ///< The local direction about which a portal makes its half turn.
    MirrorcamReal radius; ///< For MIRRORCAM_KIND_CONVEX.
    uint32_t vertex_count;
    MirrorcamKind kind;
    uint32_t two_sided; ///< Not zero: the glass works from behind too.

    // ViewOptions
    MirrorcamFit fit;
    uint32_t oblique_clip; ///< Zero: `projection` is `plain_projection`, and you clip by `clip_plane`.
    float clip_offset;
    float max_distance;
    float resolution_scale;
    int32_t margin;
    int32_t alignment;
    uint32_t target_size[2]; ///< A texture that you keep. With zeros, the view says what to allocate.
    int32_t target_rect[4];  ///< x, y, width and height, as in every rectangle here.

    // SceneMirror: only a planner reads these.
    float priority;
    float min_resolution_scale;
    int32_t max_bounces;
    uint32_t tags;
    uint32_t shows;
    int32_t redraw_interval;
} MirrorcamMirror;

/// Triangles in local space.
typedef struct MirrorcamMesh {
    uint32_t struct_size;
    /// Zeros, or the local direction from which the glass looks largest. Only mirrorcam_from_mesh reads it.
    float facing[3];
    const float* positions;    ///< x, y and z.
    const uint16_t* indices16; ///< Give either `indices16` or `indices32`, and leave the other null.
    const uint32_t* indices32;
    size_t position_stride; ///< In bytes: a multiple of 4, from 12 on. Zero means 12.
    size_t position_count;
    size_t index_count;
    uint32_t clockwise; ///< Not zero: the triangles run clockwise from the front, as Winding::clockwise says.
} MirrorcamMesh;

/// Opaque triangles, prepared by mirrorcam_occluder_mesh_create.
typedef struct MirrorcamOccluderMesh MirrorcamOccluderMesh;

/// One placing of an occluder mesh.
typedef struct MirrorcamMeshOccluder {
    uint32_t struct_size;
    uint32_t two_sided;                ///< Not zero: the triangles hide from behind too.
    const MirrorcamOccluderMesh* mesh; ///< If it is null, the occluder is invalid and hides nothing.
    MirrorcamReal world[16];
} MirrorcamMeshOccluder;

/// The shader files' MirrorUniforms: upload it as it is.
typedef struct MirrorcamUniforms {
    float view_projection[16];
    float plain_view_projection[16];
    float view[16];
    float texture_matrix[16];
    float unjittered_texture_matrix[16];
    float view_from_texel[16];
    float clip_plane[4];
    float glass_plane[4];
    float uv_bounds[4];
    float texel_size[4];
    float eye[4];
} MirrorcamUniforms;

/// The shader files' MirrorPassUniforms: upload it as it is.
typedef struct MirrorcamPassUniforms {
    float planes[MIRRORCAM_MAX_PLANES][4];
    int32_t plane_count;
    float weight;
    float unused[2];
    float image_from_world[16];
} MirrorcamPassUniforms;

/// The shader files' MirrorAtlasUniforms: upload an array of them as it is.
typedef struct MirrorcamAtlasUniforms {
    MirrorcamUniforms mirror;
    float placement[4];
    float scissor[4];
    float weight;
    uint32_t children;
    int32_t layer;
    int32_t unused;
} MirrorcamAtlasUniforms;

/// The shader files' MirrorLightUniforms: upload an array of them as it is.
typedef struct MirrorcamLightUniforms {
    float shadow_matrix[16];
    float image_from_world[16];
    float glass_from_world[16];
    float world_from_glass[16];
    float position[4];
    float far_plane[4];
    float uv_bounds[4];
    float rim[MIRRORCAM_MAX_RIM][2];
    uint32_t rim_ends;
    int32_t parent;
    int32_t layer;
    float weight;
} MirrorcamLightUniforms;

/// A straight part of a path or a ray.
typedef struct MirrorcamLeg {
    MirrorcamReal origin[3];
    MirrorcamReal direction[3]; ///< A unit vector.
    MirrorcamReal length;       ///< FLT_MAX, or DBL_MAX in double, for a ray that meets nothing.
    uint32_t mirror;            ///< The glass that ends it, or MIRRORCAM_NONE.
    uint32_t occluder;          ///< The occluder that ends it, and the ray too, or MIRRORCAM_NONE.
} MirrorcamLeg;

/// Gets one path, whose legs last until it returns. It returns 0 to end the search.
typedef int32_t (*MirrorcamPathVisitor)(const MirrorcamLeg* legs, uint32_t leg_count, void* user);

/// One mirror's passes, with bit i for pass i.
typedef struct MirrorcamGlassPasses {
    uint32_t sampled;     ///< Its own passes.
    uint32_t left_out_of; ///< Those that must not draw its glass.
} MirrorcamGlassPasses;

/// All that a renderer needs to draw one reflection and to sample it.
typedef struct MirrorcamView {
    uint32_t struct_size;
    /// If it is not MIRRORCAM_OK, the two blocks clip everything and the rest is zeros.
    MirrorcamOutcome outcome;
    MirrorcamReal world[16];
    MirrorcamReal view[16];
    MirrorcamReal projection[16];
    MirrorcamReal plain_projection[16];
    MirrorcamReal unjittered_projection[16];
    MirrorcamReal texture_matrix[16]; ///< From a world point on the glass to homogeneous UV in the target.
    uint32_t target_size[2];
    int32_t viewport[4];
    int32_t scissor[4];
    int32_t screen_rect[4];
    MirrorcamReal uv_bounds[4];
    MirrorcamReal clip_plane[4]; ///< The normal, then the offset, as in every plane here.
    MirrorcamReal glass_plane[4];
    MirrorcamReal lod_scale;
    MirrorcamReal visibility_origin[3]; ///< Just before the visible glass, or a portal's exit.
    uint32_t outline_count;
    uint32_t plane_count;
    MirrorcamReal outline[MIRRORCAM_MAX_OUTLINE][2];
    /// The cull volume. A sphere is outside if dot(normal, center) + offset < -radius for any plane.
    MirrorcamReal planes[MIRRORCAM_MAX_PLANES][4];
    MirrorcamUniforms uniforms;
    MirrorcamPassUniforms pass_uniforms;
} MirrorcamView;

typedef struct MirrorcamCrossing {
    uint32_t struct_size;
    MirrorcamOutcome outcome;
    MirrorcamReal exit_from_entry[16]; ///< Takes a pose to the other side.
    MirrorcamReal entry_plane[4];      ///< A clip plane that keeps the part of an object that has not gone in yet.
    MirrorcamReal exit_plane[4];       ///< A clip plane that keeps the part that has come out.
} MirrorcamCrossing;

/// What a filter is asked: may this mirror be seen in this view?
typedef struct MirrorcamVisibilityQuery {
    uint32_t mirror;
    uint32_t seen_in;        ///< The mirror that the view looks through, or MIRRORCAM_NONE for the main pass.
    uint64_t pass_id;        ///< The `id` of the view's pass, or MIRRORCAM_NO_ID for the main pass.
    int32_t bounces;         ///< What the mirror's own pass would have.
    MirrorcamReal origin[3]; ///< At the camera, just before the glass of `seen_in`, or just past a portal's exit.
} MirrorcamVisibilityQuery;

/// Returns 0 to leave the mirror out of that view. It must not call the planner that is asking.
typedef int32_t (*MirrorcamFilter)(const MirrorcamVisibilityQuery* query, void* user);

/// What to plan, and the budget. An array may be null where its count is zero.
typedef struct MirrorcamScene {
    uint32_t struct_size;
    uint32_t after_cut; ///< Not zero: the planner first forgets the last frame.
    const MirrorcamCamera* eyes;
    const MirrorcamMirror* mirrors;
    /// Nine numbers for each parallelogram: its bottom left, bottom right and top left corners, in world space.
    const MirrorcamReal* occluders;
    const MirrorcamMeshOccluder* mesh_occluders; ///< Their indices, and their room in a planner, follow `occluders`.
    MirrorcamOutcome* outcomes;                  ///< Null, or room for each mirror's outcome in the main pass.
    MirrorcamFilter filter;                      ///< Null, or the engine's own visibility. Only mirrorcam_plan asks it.
    void* filter_user;                           ///< Is passed to `filter`.
    uint32_t eye_count;
    uint32_t mirror_count;
    uint32_t occluder_count;
    uint32_t mesh_occluder_count;

    // Budget
    int32_t max_passes;
    uint64_t max_pixels;
    int32_t max_bounces;
    uint32_t atlas_size[2];
    float min_screen_area;
    float min_resolution_scale;
    float pass_overhead;
    MirrorcamTargets targets;
    float latch_margin;
} MirrorcamScene;

typedef struct MirrorcamPlan {
    uint32_t struct_size;
    uint32_t pass_count; ///< Draw the passes in order, and all before the main pass.
    float resolution_scale;
    uint32_t invalid_occluder; ///< The index of the first occluder that was left out, or MIRRORCAM_NONE.
    uint64_t pixels;
    uint64_t occlusion_overflows; ///< How often the walls were too intricate to work out in full.
    // How often a mirror got no pass, by cause.
    uint64_t too_small;
    uint64_t over_pass_budget;
    uint64_t over_bounce_budget;
    uint64_t over_pixel_budget;
    uint64_t invalid;
} MirrorcamPlan;

typedef struct MirrorcamPass {
    uint32_t struct_size;
    uint32_t parent; ///< The pass in which its mirrors are seen, or MIRRORCAM_NONE for the main pass.
    uint64_t id;
    int32_t viewport[4];
    int32_t layer;
    int32_t bounces;
    uint32_t view_mask;
    MirrorcamRedraw redraw;
    float weight;
    float resolution_scale;
    uint32_t mirror_count;
    uint32_t plane_count;
    const uint32_t* mirrors;                       ///< Ascending, in the planner's memory, until its next plan.
    MirrorcamReal planes[MIRRORCAM_MAX_PLANES][4]; ///< One cull volume for all the eyes.
} MirrorcamPass;

/// Memory of yours, once mirrorcam_planner_init has prepared it. Do not move it. To end it, just free it.
typedef struct MirrorcamPlanner MirrorcamPlanner;

/// Memory of yours, once mirrorcam_culler_prepare has filled it. Do not move it. To end it, just free it.
typedef struct MirrorcamCuller MirrorcamCuller;

/// The MIRRORCAM_VERSION that the library was built with: 1.2.3 is 10203. The library suits a program whose own
/// differs only in the last two digits.
MIRRORCAM_API uint32_t mirrorcam_version(void);

/// The cause and the cure, in a sentence that lasts as long as the program.
MIRRORCAM_API const char* mirrorcam_describe(MirrorcamOutcome outcome);

/// 1 if the input is at fault. Any other failure means only that there is nothing to draw.
MIRRORCAM_API int32_t mirrorcam_is_invalid(MirrorcamOutcome outcome);

/// For use while you set up: MIRRORCAM_OK, what is wrong with the camera, or a MIRRORCAM_SUSPECT_ guess at a mistake.
MIRRORCAM_API MirrorcamOutcome mirrorcam_check_camera(const MirrorcamCamera* camera);

/// Fills in the defaults: a rectangle with no size yet, and identity matrices. `struct_size` is `sizeof *mirror`.
MIRRORCAM_API MirrorcamOutcome mirrorcam_mirror_init(MirrorcamMirror* mirror, size_t struct_size);

/// Makes the mirror's shape the mesh's one pane. It calls malloc, so call it once: it holds for any `world`. After a
/// failure the mirror is unchanged.
MIRRORCAM_API MirrorcamOutcome mirrorcam_from_mesh(const MirrorcamMesh* mesh, MirrorcamMirror* mirror);

/// The same for every pane of the mesh, largest first. It sets the shapes of up to `max_panes` mirrors, which must have
/// been started with mirrorcam_mirror_init, and sets `pane_count` to how many the mesh has, which may be more.
/// `pane_of_triangle` is null, or gets each triangle's pane: MIRRORCAM_NONE for one with no area.
MIRRORCAM_API MirrorcamOutcome mirrorcam_panes_of(const MirrorcamMesh* mesh, MirrorcamMirror* panes, uint32_t max_panes,
                                                  uint32_t* pane_count, uint32_t* pane_of_triangle);

/// Prepares a mesh's triangles to hide glass, in memory from malloc. It keeps no pointer to `mesh`. After a failure,
/// `made` is null.
MIRRORCAM_API MirrorcamOutcome mirrorcam_occluder_mesh_create(const MirrorcamMesh* mesh, MirrorcamOccluderMesh** made);

/// `mesh` may be null.
MIRRORCAM_API void mirrorcam_occluder_mesh_destroy(MirrorcamOccluderMesh* mesh);

/// The reflection that the camera sees in the mirror. `block_origin` is null or, for a large world, the world point
/// from which the positions in the view's two uniform blocks are measured.
MIRRORCAM_API MirrorcamOutcome mirrorcam_mirror_view(const MirrorcamCamera* camera, const MirrorcamMirror* mirror,
                                                     const MirrorcamReal block_origin[3], MirrorcamView* view);

/// Whether a step between two world points goes into the portal; MIRRORCAM_NO_HIT if not.
MIRRORCAM_API MirrorcamOutcome mirrorcam_crossing(const MirrorcamMirror* portal, const MirrorcamReal from[3],
                                                  const MirrorcamReal to[3], MirrorcamCrossing* crossing);

/// The same while the portal moves too. `portal_before` and `from` are last frame's.
MIRRORCAM_API MirrorcamOutcome mirrorcam_moving_crossing(const MirrorcamMirror* portal_before,
                                                         const MirrorcamMirror* portal_now, const MirrorcamReal from[3],
                                                         const MirrorcamReal to[3], MirrorcamCrossing* crossing);

/// Whether an object's bounding sphere is going into the portal, with its middle still in front; MIRRORCAM_NO_HIT if
/// not.
MIRRORCAM_API MirrorcamOutcome mirrorcam_sphere_crossing(const MirrorcamMirror* portal, const MirrorcamReal center[3],
                                                         MirrorcamReal radius, MirrorcamCrossing* crossing);

/// The same, given last frame's answer for the object, which keeps it going through once its middle is behind.
/// `previous` may be null, or the same struct as `crossing`.
MIRRORCAM_API MirrorcamOutcome mirrorcam_sphere_crossing_after(const MirrorcamMirror* portal,
                                                               const MirrorcamReal center[3], MirrorcamReal radius,
                                                               const MirrorcamCrossing* previous,
                                                               MirrorcamCrossing* crossing);

/// A fan of world points on the pixels where the near plane cuts the portal; MIRRORCAM_OUT_OF_VIEW if there are none.
MIRRORCAM_API MirrorcamOutcome mirrorcam_near_cap(const MirrorcamCamera* camera, const MirrorcamMirror* portal,
                                                  MirrorcamReal corners[MIRRORCAM_MAX_OUTLINE * 3],
                                                  uint32_t* corner_count);

/// The bytes that a planner needs for 1 or 2 eyes: a multiple of MIRRORCAM_PLANNER_ALIGNMENT. Zero for another number
/// of eyes, or if size_t cannot hold it.
MIRRORCAM_API size_t mirrorcam_planner_size(uint32_t eye_count, uint32_t max_mirrors, uint32_t max_occluders);

/// Makes a planner in `size` bytes at a multiple of MIRRORCAM_PLANNER_ALIGNMENT, as malloc gives them.
MIRRORCAM_API MirrorcamOutcome mirrorcam_planner_init(MirrorcamPlanner* planner, size_t size, uint32_t eye_count,
                                                      uint32_t max_mirrors, uint32_t max_occluders);

/// Fills in the default budget, and empty arrays. `struct_size` is `sizeof *scene`.
MIRRORCAM_API MirrorcamOutcome mirrorcam_scene_init(MirrorcamScene* scene, size_t struct_size);

/// Plans a frame, and keeps no pointer to the scene. After a failure there are no passes.
MIRRORCAM_API MirrorcamOutcome mirrorcam_plan(MirrorcamPlanner* planner, const MirrorcamScene* scene,
                                              MirrorcamPlan* plan);

/// Reads a pass of the last plan. `views` is null, or an array with one for each eye. `block_origin` is as in
/// mirrorcam_mirror_view.
MIRRORCAM_API MirrorcamOutcome mirrorcam_get_pass(const MirrorcamPlanner* planner, uint32_t index,
                                                  const MirrorcamReal block_origin[3], MirrorcamPass* pass,
                                                  MirrorcamView* views);

/// The pass to sample for `mirror` inside the pass `parent` (MIRRORCAM_NONE: the main pass). Where there is none, the
/// call succeeds and `index` is MIRRORCAM_NONE.
MIRRORCAM_API MirrorcamOutcome mirrorcam_find_pass(const MirrorcamPlanner* planner, uint32_t parent, uint32_t mirror,
                                                   uint32_t* index);

/// Sets `is_left_out` to 1 if the glass of `mirror` must not be drawn inside `pass` (MIRRORCAM_NONE: the main pass),
/// which looks through it, and otherwise to 0.
MIRRORCAM_API MirrorcamOutcome mirrorcam_leaves_out(const MirrorcamPlanner* planner, uint32_t pass, uint32_t mirror,
                                                    int32_t* is_left_out);

/// The point from which to look up rooms for one of a pass's `mirrors`, which may hang in different rooms. For a pass
/// of one mirror, the view's `visibility_origin` serves. An eye that does not see the pass gives its view's outcome.
MIRRORCAM_API MirrorcamOutcome mirrorcam_visibility_origin(const MirrorcamPlanner* planner, uint32_t pass, uint32_t eye,
                                                           uint32_t mirror, MirrorcamReal origin[3]);

/// Gives the last plan the views of newer eyes, one for each of the planner's. Then read its passes again.
MIRRORCAM_API MirrorcamOutcome mirrorcam_latch(MirrorcamPlanner* planner, const MirrorcamCamera* eyes);

/// Sets bit i of masks[k] if pass i of the last plan may show box k, past that plan's occluders, whose meshes must
/// still exist. A box is six numbers: its least x, y and z, and then its greatest. The boxes lie `stride` bytes apart
/// or, for 0, end to end. Several threads may call it at once.
MIRRORCAM_API MirrorcamOutcome mirrorcam_cull_boxes(const MirrorcamPlanner* planner, const MirrorcamReal* boxes,
                                                    size_t stride, uint32_t count, uint32_t* masks);

/// The same for spheres of four numbers: the centre, and then the radius.
MIRRORCAM_API MirrorcamOutcome mirrorcam_cull_spheres(const MirrorcamPlanner* planner, const MirrorcamReal* spheres,
                                                      size_t stride, uint32_t count, uint32_t* masks);

/// The bytes that a culler needs for a planner of 1 or 2 eyes. Zero for another number.
MIRRORCAM_API size_t mirrorcam_culler_size(uint32_t eye_count);

/// Traces the walls of the last plan once, into `size` bytes at a multiple of MIRRORCAM_PLANNER_ALIGNMENT. The culler
/// then needs neither the planner nor its meshes. `overflows` is null, or gets the number of passes whose walls were
/// too intricate to trace in full. After a failure the memory holds no culler.
MIRRORCAM_API MirrorcamOutcome mirrorcam_culler_prepare(MirrorcamCuller* culler, size_t size,
                                                        const MirrorcamPlanner* planner, uint32_t* overflows);

/// As mirrorcam_cull_boxes, but it does not trace the walls again.
MIRRORCAM_API MirrorcamOutcome mirrorcam_culler_boxes(const MirrorcamCuller* culler, const MirrorcamReal* boxes,
                                                      size_t stride, uint32_t count, uint32_t* masks);

/// The same for mirrorcam_cull_spheres.
MIRRORCAM_API MirrorcamOutcome mirrorcam_culler_spheres(const MirrorcamCuller* culler, const MirrorcamReal* spheres,
                                                        size_t stride, uint32_t count, uint32_t* masks);

/// Writes one eye's block for each pass of the last plan, so `blocks` needs room for `pass_count`. `block_origin` is as
/// in mirrorcam_mirror_view.
MIRRORCAM_API MirrorcamOutcome mirrorcam_atlas_blocks(const MirrorcamPlanner* planner, uint32_t eye,
                                                      const MirrorcamReal block_origin[3],
                                                      MirrorcamAtlasUniforms* blocks);

/// Writes a row for each mirror of the last plan's scene.
MIRRORCAM_API MirrorcamOutcome mirrorcam_glass_table(const MirrorcamPlanner* planner, MirrorcamGlassPasses* table);

/// Sets bit i of `mask` if pass i of the last plan has that many `bounces`, and must be drawn in this frame.
MIRRORCAM_API MirrorcamOutcome mirrorcam_bounce_mask(const MirrorcamPlanner* planner, int32_t bounces, uint32_t* mask);

/// Sets bit i of `mask` if the glass of pass i is seen in the pass `parent` (MIRRORCAM_NONE: the main pass).
MIRRORCAM_API MirrorcamOutcome mirrorcam_child_mask(const MirrorcamPlanner* planner, uint32_t parent, uint32_t* mask);

/// Plans the lights that glass makes of a spot light or the sun, which is the scene's one eye. Each pass is a light.
MIRRORCAM_API MirrorcamOutcome mirrorcam_plan_light(MirrorcamPlanner* planner, const MirrorcamScene* scene,
                                                    MirrorcamPlan* plan);

/// Writes a block for each light of the last plan, and no more, so `blocks` needs room for `pass_count`. `block_origin`
/// is as in mirrorcam_mirror_view.
MIRRORCAM_API MirrorcamOutcome mirrorcam_light_blocks(const MirrorcamPlanner* planner,
                                                      const MirrorcamReal block_origin[3],
                                                      MirrorcamLightUniforms* blocks);

/// Calls `visit` for each way that light can go between two points. The planner lends its memory to the scene's mirrors
/// and occluders, and loses its plan. With a null `scene` it keeps its plan and searches the last scene that it was
/// given, which is faster, and which several threads may do at once. That scene's occluder meshes must still exist.
MIRRORCAM_API MirrorcamOutcome mirrorcam_for_each_path(MirrorcamPlanner* planner, const MirrorcamScene* scene,
                                                       const MirrorcamReal from[3], const MirrorcamReal to[3],
                                                       int32_t max_bounces, MirrorcamPathVisitor visit, void* user);

/// Follows a ray by way of at most `max_bounces` (0 to 32) pieces of glass, until an occluder stops it. `legs` needs
/// room for `max_bounces` + 1. `scene` is as in mirrorcam_for_each_path.
MIRRORCAM_API MirrorcamOutcome mirrorcam_follow_ray(MirrorcamPlanner* planner, const MirrorcamScene* scene,
                                                    const MirrorcamReal origin[3], const MirrorcamReal direction[3],
                                                    int32_t max_bounces, MirrorcamLeg* legs, uint32_t* leg_count);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
