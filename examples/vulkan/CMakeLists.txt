find_package(Vulkan 1.3 QUIET)
find_package(cxxopts CONFIG QUIET)
find_package(nlohmann_json 3.10 CONFIG QUIET)
find_package(meshoptimizer CONFIG QUIET)
find_package(draco CONFIG QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(glib QUIET IMPORTED_TARGET glib-2.0)
endif()
find_program(MIRRORCAM_GLSLANG glslangValidator HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)
if(NOT (Vulkan_FOUND AND cxxopts_FOUND AND MIRRORCAM_GLSLANG AND nlohmann_json_FOUND AND meshoptimizer_FOUND
        AND TARGET draco::draco AND glib_FOUND))
    message(STATUS "No Vulkan demo: it needs libvulkan-dev, glslang-tools, libcxxopts-dev, nlohmann-json3-dev, "
        "libmeshoptimizer-dev, libdraco-dev, libglib2.0-dev and pkg-config")
    return()
endif()

# Compiles each shader to spirv/NAME.spv when `target` is built. A name that ends in .hlsl is HLSL. Those after BY_BOUNCE
# are also compiled with that macro, to spirv/bounce.NAME.spv.
function(mirrorcam_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" BY_BOUNCE)
    # Not a depfile: CMake 3.25's Makefiles can ignore one after configuring again, and leave a shader stale.
    file(GLOB includes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/mirrorcam/gpu/*.?lsl
        ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shaders/*.glsl ${CMAKE_CURRENT_SOURCE_DIR}/shaders/*.glsl
        ${PROJECT_SOURCE_DIR}/examples/common/*.glsl)
    macro(compile_shader prefix)
        cmake_path(GET source FILENAME name)
        set(spirv ${PROJECT_BINARY_DIR}/spirv/${prefix}${name}.spv)
        add_custom_command(OUTPUT ${spirv}
            COMMAND ${MIRRORCAM_GLSLANG} --quiet --target-env vulkan1.1 -e main -o ${spirv} ${ARGN}
                -I${PROJECT_SOURCE_DIR}/include -I${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shaders
                -I${PROJECT_SOURCE_DIR}/examples/common ${CMAKE_CURRENT_SOURCE_DIR}/${source}
            DEPENDS ${source} ${includes} VERBATIM)
        target_sources(${target} PRIVATE ${spirv})
    endmacro()
    foreach(source IN LISTS given_UNPARSED_ARGUMENTS given_BY_BOUNCE)
        compile_shader("")
    endforeach()
    foreach(source IN LISTS given_BY_BOUNCE)
        compile_shader(bounce. -DBY_BOUNCE)
    endforeach()
endfunction()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/spirv)

add_library(mirrorcam_renderer STATIC renderer/renderer.cpp
    gltf/compression.cpp gltf/file.cpp gltf/framing.cpp gltf/glass.cpp gltf/import.cpp gltf/report.cpp)
# The slow files compile beside the others.
set_source_files_properties(renderer/renderer.cpp gltf/file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# An error in a file then says where in the JSON it is.
target_compile_definitions(mirrorcam_renderer PRIVATE JSON_DIAGNOSTICS=1)
mirrorcam_shaders(mirrorcam_renderer shaders/glass_over.frag shaders/depth.frag shaders/shadow.vert
    shaders/shadow.frag BY_BOUNCE shaders/mask.vert shaders/blank.frag shaders/sky.vert shaders/sky.frag
    shaders/surface.vert shaders/object.frag shaders/glass.frag)
target_compile_definitions(mirrorcam_renderer PUBLIC MIRRORCAM_SPIRV_DIR="${PROJECT_BINARY_DIR}/spirv")
target_include_directories(mirrorcam_renderer INTERFACE .)
target_include_directories(mirrorcam_renderer SYSTEM PRIVATE ${MIRRORCAM_STB_DIR})
target_link_libraries(mirrorcam_renderer
    PUBLIC mirrorcam_pictures Vulkan::Vulkan ${CMAKE_DL_LIBS}
    PRIVATE nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer draco::draco PkgConfig::glib mirrorcam_warnings)

add_executable(mirrorcam_demo main.cpp floor_plan.cpp)
target_compile_definitions(mirrorcam_demo PRIVATE CXXOPTS_NO_REGEX)
target_link_libraries(mirrorcam_demo PRIVATE mirrorcam_renderer cxxopts::cxxopts mirrorcam_warnings)
