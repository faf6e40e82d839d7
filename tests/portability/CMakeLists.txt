# The headers under the warnings, macros and floating-point flags of engines. For g++ and clang on x86-64.
add_library(mirrorcam_strict INTERFACE)
target_link_libraries(mirrorcam_strict INTERFACE mirrorcam::mirrorcam)
target_include_directories(mirrorcam_strict INTERFACE ..)
target_compile_options(mirrorcam_strict INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Werror -fno-exceptions -fno-rtti)

# Each header alone, and twice.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp)
add_library(mirrorcam_headers OBJECT)
target_link_libraries(mirrorcam_headers PRIVATE mirrorcam_strict)
set_target_properties(mirrorcam_headers PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <${header}>\n#include <${header}>\n")
    target_sources(mirrorcam_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp)
endforeach()

add_library(mirrorcam_after_engine_macros OBJECT after_engine_macros.cpp)
target_link_libraries(mirrorcam_after_engine_macros PRIVATE mirrorcam_strict)

# A template warns only once it is used, so each setting builds the program that uses every public name. It also
# builds results.cpp, whose numbers must match those of the plain build: to the bit (exact), or within rounding.
file(GLOB every_name CONFIGURE_DEPENDS ../compatibility/*.cpp)
function(mirrorcam_setting name match)
    add_executable(mirrorcam_names_${name} ${every_name})
    add_executable(mirrorcam_results_${name} results.cpp)
    foreach(target IN ITEMS mirrorcam_names_${name} mirrorcam_results_${name})
        target_link_libraries(${target} PRIVATE mirrorcam_strict)
        target_compile_options(${target} PRIVATE ${ARGN})
        set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endforeach()
    add_test(NAME names.${name} COMMAND mirrorcam_names_${name})
    if(NOT name STREQUAL "plain")
        add_test(NAME results.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same-results ${match}
            $<TARGET_FILE:mirrorcam_results_plain> $<TARGET_FILE:mirrorcam_results_${name}>)
    endif()
endfunction()

mirrorcam_setting(plain exact)
mirrorcam_setting(glm_conventions exact -DGLM_FORCE_DEPTH_ZERO_TO_ONE -DGLM_FORCE_LEFT_HANDED
    -DGLM_FORCE_EXPLICIT_CTOR -DGLM_FORCE_XYZW_ONLY -DGLM_FORCE_CTOR_INIT)
mirrorcam_setting(glm_simd rounding -DGLM_FORCE_INTRINSICS -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES -msse4.2)
# GLM aligns its types only with the compiler's extensions on.
set_target_properties(mirrorcam_names_glm_simd mirrorcam_results_glm_simd PROPERTIES CXX_EXTENSIONS ON)
# Some of g++'s warnings come from its optimiser.
target_compile_options(mirrorcam_names_plain PRIVATE $<$<CXX_COMPILER_ID:GNU>:-O2>)
# clang-tidy reads every exported command, and needs each file once.
set_target_properties(mirrorcam_results_plain PROPERTIES EXPORT_COMPILE_COMMANDS ON)

# One program, with one file built each way.
foreach(layout IN ITEMS packed aligned)
    add_library(mirrorcam_layout_${layout} OBJECT one_layout.cpp)
    target_link_libraries(mirrorcam_layout_${layout} PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)
    target_compile_definitions(mirrorcam_layout_${layout} PRIVATE REPORT=${layout}_report)
endforeach()
target_compile_definitions(mirrorcam_layout_aligned PRIVATE GLM_FORCE_INTRINSICS GLM_FORCE_DEFAULT_ALIGNED_GENTYPES)
set_target_properties(mirrorcam_layout_aligned PROPERTIES CXX_EXTENSIONS ON EXPORT_COMPILE_COMMANDS OFF)
add_executable(mirrorcam_mixed_layouts mixed_layouts.cpp)
target_link_libraries(mirrorcam_mixed_layouts PRIVATE
    mirrorcam_layout_packed mirrorcam_layout_aligned mirrorcam_catch mirrorcam_warnings)
add_test(NAME mixed_layouts COMMAND mirrorcam_mixed_layouts)

foreach(level IN ITEMS O0 O2)
    add_executable(mirrorcam_stack_${level} stack.cpp)
    target_link_libraries(mirrorcam_stack_${level} PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)
    target_compile_options(mirrorcam_stack_${level} PRIVATE -${level})
    # A lazy binding of the C library would run on the measured stack.
    target_link_options(mirrorcam_stack_${level} PRIVATE LINKER:-z,now)
    add_test(NAME stack.${level} COMMAND mirrorcam_stack_${level})
endforeach()
set_target_properties(mirrorcam_stack_O2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(mirrorcam_small_stack OBJECT EXCLUDE_FROM_ALL small_stack.cpp) # The wasm stage runs it. Here it is linted.
target_link_libraries(mirrorcam_small_stack PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)

function(mirrorcam_float_test name)
    add_executable(mirrorcam_${name} ${name}.cpp)
    target_link_libraries(mirrorcam_${name} PRIVATE mirrorcam::mirrorcam mirrorcam_catch mirrorcam_warnings)
    target_compile_options(mirrorcam_${name} PRIVATE -O2 ${ARGN})
    # Linking with -ffast-math also flushes denormals to zero.
    target_link_options(mirrorcam_${name} PRIVATE ${ARGN})
    add_test(NAME ${name} COMMAND mirrorcam_${name})
endfunction()

mirrorcam_float_test(fast_math -ffast-math)
mirrorcam_float_test(traps $<$<CXX_COMPILER_ID:Clang>:-ffp-exception-behavior=maytrap>)
