# The project's own programs: examples, tests and benchmarks.
option(MIRRORCAM_BUILD_RENDERER "With the examples, build the Vulkan demo and its tests" ON)
option(MIRRORCAM_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(MIRRORCAM_BUILD_FUZZER "Define the libFuzzer target (clang, with the sanitizers)" OFF)
option(MIRRORCAM_BUILD_PORTABILITY "Build the headers under engines' flags and macros (g++ or clang, x86-64)" OFF)
option(MIRRORCAM_WARNINGS_AS_ERRORS "Fail on a warning in the tests and examples" OFF)

add_library(mirrorcam_warnings INTERFACE)
if(NOT MSVC)
    target_compile_options(mirrorcam_warnings INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${MIRRORCAM_WARNINGS_AS_ERRORS}>:-Werror>)
    # Catch2 2's TEMPLATE_TEST_CASE leaves a macro's `...` empty. g++ still holds the tests to C++17.
    target_compile_options(mirrorcam_warnings INTERFACE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-c++20-extensions>)
else()
    # The sources have characters such as ° in their tests' names, and a folder of tests is one large object file.
    target_compile_options(mirrorcam_warnings INTERFACE /W4 /utf-8 /bigobj)
    # Tests keep whole plans on the stack, and Windows gives a thread only 1 MB.
    target_link_options(mirrorcam_warnings INTERFACE /STACK:8388608)
endif()

target_link_libraries(mirrorcam_compiled PRIVATE mirrorcam_warnings)

if(MIRRORCAM_BUILD_C AND (MIRRORCAM_BUILD_TESTS OR MIRRORCAM_BUILD_EXAMPLES))
    enable_language(C)
    set(CMAKE_C_STANDARD 99)
    set(CMAKE_C_EXTENSIONS OFF)
    target_link_libraries(mirrorcam_c PRIVATE mirrorcam_warnings)
    target_link_libraries(mirrorcam_c_double PRIVATE mirrorcam_warnings)
endif()

enable_testing()
if(MIRRORCAM_BUILD_TESTS OR MIRRORCAM_BUILD_PORTABILITY)
    include(${CMAKE_CURRENT_LIST_DIR}/catch2.cmake)
endif()

if(MIRRORCAM_BUILD_TESTS OR MIRRORCAM_BUILD_BENCHMARKS)
    include(${CMAKE_CURRENT_LIST_DIR}/arena-maps.cmake)
endif()

if(MIRRORCAM_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(MIRRORCAM_BUILD_TESTS)
    add_subdirectory(tests)
endif()
if(MIRRORCAM_BUILD_PORTABILITY)
    add_subdirectory(tests/portability)
endif()
if(MIRRORCAM_BUILD_FUZZER)
    add_subdirectory(tests/fuzz)
endif()
if(MIRRORCAM_BUILD_BENCHMARKS)
    add_subdirectory(tests/benchmarks)
endif()
