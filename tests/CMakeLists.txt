# One program for each folder of include/mirrorcam, so that ctest runs them side by side.
# Further arguments go to the program.
function(mirrorcam_unit_tests name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    set(target mirrorcam_${name}_tests)
    add_executable(${target} ${sources})
    target_link_libraries(${target} PRIVATE mirrorcam::mirrorcam mirrorcam_catch mirrorcam_warnings)
    target_compile_definitions(${target} PRIVATE MIRRORCAM_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
    add_test(NAME unit.${name} COMMAND ${target} ${ARGN})
    set_tests_properties(unit.${name} PROPERTIES LABELS unit)
endfunction()

mirrorcam_unit_tests(core .)
foreach(folder IN ITEMS geometry camera mirror gpu)
    mirrorcam_unit_tests(${folder} ${folder})
endforeach()

# It takes longer than all the others together, so its two halves run side by side too.
mirrorcam_unit_tests(plan plan "~*double")
add_test(NAME unit.plan_double COMMAND mirrorcam_plan_tests "*double")
set_tests_properties(unit.plan_double PROPERTIES LABELS unit)

file(GLOB sources CONFIGURE_DEPENDS compatibility/*.cpp)
add_executable(mirrorcam_compatibility ${sources})
target_link_libraries(mirrorcam_compatibility PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)
target_include_directories(mirrorcam_compatibility PRIVATE .)
add_test(NAME compatibility COMMAND mirrorcam_compatibility)

set(brief_targets mirrorcam_geometry_tests mirrorcam_camera_tests mirrorcam_gpu_tests mirrorcam_compatibility)

if(MIRRORCAM_BUILD_C)
    foreach(name IN ITEMS c c_double)
        mirrorcam_unit_tests(${name} c)
        target_link_libraries(mirrorcam_${name}_tests PRIVATE mirrorcam::${name})
        add_executable(mirrorcam_${name}_compatibility compatibility/c_interface.c)
        target_link_libraries(mirrorcam_${name}_compatibility PRIVATE mirrorcam::${name} mirrorcam_warnings)
        # The structs can grow only while they have no padding.
        target_compile_options(mirrorcam_${name}_compatibility PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-Werror=padded>)
        add_test(NAME compatibility.${name} COMMAND mirrorcam_${name}_compatibility)
        list(APPEND brief_targets mirrorcam_${name} mirrorcam_${name}_tests)
    endforeach()
    # clang-tidy reads every exported command, and needs each file once.
    set_target_properties(mirrorcam_c_double mirrorcam_c_double_tests mirrorcam_c_double_compatibility
        PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

# These run for seconds, and compile in a third of the time unoptimised. A release build still optimises them.
# MinGW would lose the gain in linking.
if(NOT WIN32)
    foreach(target IN LISTS brief_targets)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Debug>:-O0>)
    endforeach()
endif()

if(MIRRORCAM_BUILD_EXAMPLES AND MIRRORCAM_BUILD_RENDERER)
    add_subdirectory(render)
endif()
