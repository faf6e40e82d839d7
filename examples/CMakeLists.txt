foreach(name IN ITEMS quick_start level)
    add_executable(mirrorcam_${name} ${name}.cpp)
    target_link_libraries(mirrorcam_${name} PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)
    if(MIRRORCAM_BUILD_C)
        add_executable(mirrorcam_${name}_c ${name}.c)
        target_link_libraries(mirrorcam_${name}_c PRIVATE mirrorcam::c mirrorcam_warnings)
    endif()
endforeach()
# It compiles a planner of its own, and the package tests run it.
set_target_properties(mirrorcam_level PROPERTIES EXCLUDE_FROM_ALL ON)

if(NOT MIRRORCAM_BUILD_RENDERER)
    return()
endif()

# stb is headers alone, so the host's copy serves a cross compiler too.
find_path(MIRRORCAM_STB_DIR stb_image_write.h PATHS /usr/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH)
if(NOT MIRRORCAM_STB_DIR)
    message(STATUS "No examples that draw: they need libstb-dev")
    return()
endif()

add_subdirectory(common)
if(EMSCRIPTEN)
    add_subdirectory(playground)
    return()
endif()
add_subdirectory(vulkan)
# It needs more packages, which its own command of ./run installs.
add_subdirectory(ogre EXCLUDE_FROM_ALL)
