# The headers under the warnings, macros and floating-point flags of engines. For g++ and clang on x86-64.
add_library(mirrorcam_strict INTERFACE)
target_link_libraries(mirrorcam_strict INTERFACE mirrorcam::mirrorcam)
target_include_directories(mirrorcam_strict INTERFACE ..)
target_compile_options(mirrorcam_strict INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Werror -fno-exceptions -fno-rtti)

# One optimised build of the heavy code serves every test that needs no flag of its own there. Some of g++'s warnings
# come from its optimiser.
set(may_trap $<$<CXX_COMPILER_ID:Clang>:-ffp-exception-behavior=maytrap>)
target_link_libraries(mirrorcam_compiled PRIVATE mirrorcam_strict)
target_compile_options(mirrorcam_compiled PRIVATE ${may_trap})

add_library(mirrorcam_after_engine_macros OBJECT after_engine_macros.cpp)
target_link_libraries(mirrorcam_after_engine_macros PRIVATE mirrorcam_strict)

# Builds everything.cpp with the further arguments as flags. The numbers that it prints must match those of the plain
# build: to the bit (exact), or within rounding.
function(mirrorcam_setting name match)
    set(target mirrorcam_everything_${name})
    add_executable(${target} everything.cpp)
    target_link_libraries(${target} PRIVATE mirrorcam_strict)
    target_compile_options(${target} PRIVATE ${ARGN})
    # clang-tidy reads every exported command, and needs each file once.
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    add_test(NAME everything.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same-results ${match}
        $<TARGET_FILE:mirrorcam_everything_plain> $<TARGET_FILE:${target}>)
endfunction()

add_executable(mirrorcam_everything_plain everything.cpp)
target_link_libraries(mirrorcam_everything_plain PRIVATE mirrorcam_strict)

mirrorcam_setting(glm_conventions exact -DGLM_FORCE_DEPTH_ZERO_TO_ONE -DGLM_FORCE_LEFT_HANDED
    -DGLM_FORCE_EXPLICIT_CTOR -DGLM_FORCE_XYZW_ONLY -DGLM_FORCE_CTOR_INIT)
mirrorcam_setting(glm_simd rounding -DGLM_FORCE_INTRINSICS -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES -msse4.2)
# GLM aligns its types only with the compiler's extensions on.
set_target_properties(mirrorcam_everything_glm_simd PROPERTIES CXX_EXTENSIONS ON)
mirrorcam_setting(compiled rounding $<$<CXX_COMPILER_ID:GNU>:-O2>)
target_link_libraries(mirrorcam_everything_compiled PRIVATE mirrorcam::compiled)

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
target_link_libraries(mirrorcam_stack_O2 PRIVATE mirrorcam::compiled)
set_target_properties(mirrorcam_stack_O2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(mirrorcam_small_stack OBJECT EXCLUDE_FROM_ALL small_stack.cpp) # The wasm stage runs it. Here it is linted.
target_link_libraries(mirrorcam_small_stack PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)

add_executable(mirrorcam_allocations allocations.cpp ../benchmarks/allocations.cpp)
target_link_libraries(mirrorcam_allocations PRIVATE mirrorcam::compiled mirrorcam_catch mirrorcam_warnings)
add_test(NAME allocations COMMAND mirrorcam_allocations)

function(mirrorcam_float_test name source)
    add_executable(mirrorcam_${name} ${source})
    target_link_libraries(mirrorcam_${name} PRIVATE mirrorcam::mirrorcam mirrorcam_catch mirrorcam_warnings)
    target_compile_options(mirrorcam_${name} PRIVATE -O2 ${ARGN})
    # Linking with -ffast-math also flushes denormals to zero.
    target_link_options(mirrorcam_${name} PRIVATE ${ARGN})
    add_test(NAME ${name} COMMAND mirrorcam_${name})
endfunction()

mirrorcam_float_test(fast_math fast_math.cpp -ffast-math)
# With fused multiply-adds, two copies of one expression can round differently.
include(CheckCXXSourceRuns)
check_cxx_source_runs("int main() { return !__builtin_cpu_supports(\"fma\"); }" MIRRORCAM_CPU_HAS_FMA)
if(MIRRORCAM_CPU_HAS_FMA)
    mirrorcam_float_test(fast_math_fma fast_math.cpp -ffast-math -mfma)
    set_target_properties(mirrorcam_fast_math_fma PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

mirrorcam_float_test(traps traps.cpp ${may_trap})
target_link_libraries(mirrorcam_traps PRIVATE mirrorcam::compiled)
