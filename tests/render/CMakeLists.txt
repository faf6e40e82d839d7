# Registers a test that stands for ones that could not be built. It is reported as skipped, but fails in CI.
function(mirrorcam_unbuilt_test name packages)
    message(STATUS "No ${name} tests: they need ${packages}")
    add_test(NAME render.${name} COMMAND sh -c
        "echo 'Render tests skipped. Install ${packages}, and configure again.' && test \"$CI\" != true && exit 77")
    set_tests_properties(render.${name} PROPERTIES LABELS render SKIP_RETURN_CODE 77)
endfunction()

function(mirrorcam_render_test name)
    add_test(NAME render.${name} COMMAND mirrorcam_render_tests ${ARGN})
    set_tests_properties(render.${name} PROPERTIES LABELS render SKIP_RETURN_CODE 77)
endfunction()

if(NOT TARGET mirrorcam_renderer)
    mirrorcam_unbuilt_test(vulkan "libvulkan-dev glslang-tools libstb-dev libcxxopts-dev nlohmann-json3-dev \
libmeshoptimizer-dev libdraco-dev libglib2.0-dev pkg-config")
    return()
endif()

add_library(mirrorcam_ray_tracer STATIC comparison.cpp traced_scene.cpp)
target_include_directories(mirrorcam_ray_tracer PUBLIC ..)
mirrorcam_shaders(mirrorcam_ray_tracer BY_BOUNCE shaders/object_number.frag shaders/glass_number.frag)
target_compile_definitions(mirrorcam_ray_tracer PRIVATE MIRRORCAM_FAILURE_DIR="${CMAKE_CURRENT_BINARY_DIR}/failures")
# Tens of millions of rays are too slow for an unoptimised build.
target_compile_options(mirrorcam_ray_tracer PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O2>)
target_link_libraries(mirrorcam_ray_tracer PUBLIC mirrorcam_renderer PRIVATE mirrorcam_warnings)

foreach(name IN ITEMS bench wall_bench)
    add_executable(mirrorcam_render_${name} ${name}.cpp)
    target_link_libraries(mirrorcam_render_${name} PRIVATE mirrorcam_ray_tracer mirrorcam_warnings)
endforeach()

add_executable(mirrorcam_render_tests
    bounce_test.cpp convex_test.cpp gltf_format_test.cpp gltf_test.cpp in_place_test.cpp layout_test.cpp light_test.cpp
    other_glass_test.cpp plan_test.cpp portal_walk_test.cpp rough_glass_test.cpp sabotage_test.cpp
    shader_function_test.cpp single_view_test.cpp)
mirrorcam_shaders(mirrorcam_render_tests shaders/probe.comp shaders/probe.comp.hlsl BY_BOUNCE shaders/object_distance.frag
    shaders/object_stripe.frag shaders/object_torch.frag shaders/glass_blur.frag shaders/glass_copy.frag shaders/glass_last.frag)
target_link_libraries(mirrorcam_render_tests PRIVATE mirrorcam_ray_tracer mirrorcam_catch mirrorcam_warnings)
target_compile_definitions(mirrorcam_render_tests PRIVATE MIRRORCAM_GLTF_DIR="${CMAKE_CURRENT_BINARY_DIR}/gltf")
mirrorcam_render_test(spirv "[spirv]")
mirrorcam_render_test(gltf "[gltf]")
mirrorcam_render_test(vulkan "~[spirv]~[gltf]~[opengl]")

find_program(MIRRORCAM_GLTFPACK gltfpack)
find_program(MIRRORCAM_DRACO_TRANSCODER draco_transcoder)
if(MIRRORCAM_GLTFPACK AND MIRRORCAM_DRACO_TRANSCODER)
    target_sources(mirrorcam_render_tests PRIVATE gltf_compressed_test.cpp)
    target_compile_definitions(mirrorcam_render_tests PRIVATE
        MIRRORCAM_GLTFPACK="${MIRRORCAM_GLTFPACK}" MIRRORCAM_DRACO_TRANSCODER="${MIRRORCAM_DRACO_TRANSCODER}")
else()
    mirrorcam_unbuilt_test(compressed_gltf "gltfpack draco")
endif()

if(TARGET mirrorcam::arena_maps)
    target_sources(mirrorcam_render_tests PRIVATE arena_test.cpp)
    target_link_libraries(mirrorcam_render_tests PRIVATE mirrorcam::arena_maps)
    add_executable(mirrorcam_render_arena_picture EXCLUDE_FROM_ALL arena_picture.cpp)
    target_link_libraries(mirrorcam_render_arena_picture PRIVATE
        mirrorcam_ray_tracer mirrorcam::arena_maps mirrorcam_warnings)
else()
    mirrorcam_unbuilt_test(levels openarena-081-maps)
endif()

add_subdirectory(../apis ${CMAKE_CURRENT_BINARY_DIR}/apis EXCLUDE_FROM_ALL)
add_subdirectory(../engines ${CMAKE_CURRENT_BINARY_DIR}/engines EXCLUDE_FROM_ALL)
add_subdirectory(../three ${CMAKE_CURRENT_BINARY_DIR}/three EXCLUDE_FROM_ALL)

find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
if(TARGET OpenGL::OpenGL AND TARGET OpenGL::EGL)
    target_sources(mirrorcam_render_tests PRIVATE opengl_test.cpp)
    target_compile_definitions(mirrorcam_render_tests PRIVATE MIRRORCAM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(mirrorcam_render_tests PRIVATE OpenGL::OpenGL OpenGL::EGL)
    mirrorcam_render_test(opengl "[opengl]")
else()
    mirrorcam_unbuilt_test(opengl "libegl-dev libgl-dev libopengl-dev")
endif()
