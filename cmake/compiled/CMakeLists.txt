# Defines mirrorcam::compiled, from the headers in mirrorcam_include_dir. Also installed with the package, which so holds
# no binary. It has a folder of its own, because a configuration's flags can be changed only for a whole folder.
set(MIRRORCAM_COMPILED_FLAGS -O2 CACHE STRING "A list of flags for mirrorcam::compiled, except in a release build")

add_library(mirrorcam_compiled STATIC EXCLUDE_FROM_ALL ${mirrorcam_include_dir}/mirrorcam/mirrorcam.cpp)
target_link_libraries(mirrorcam_compiled PUBLIC mirrorcam::mirrorcam)
target_compile_definitions(mirrorcam_compiled PUBLIC MIRRORCAM_SEPARATE_COMPILATION)
target_compile_options(mirrorcam_compiled PRIVATE
    "$<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:${MIRRORCAM_COMPILED_FLAGS}>")
# A game may be a shared library itself.
set_target_properties(mirrorcam_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)

# This is no alias, because an engine that exports a static library could then not link it.
add_library(mirrorcam::compiled INTERFACE IMPORTED GLOBAL)
set_target_properties(mirrorcam::compiled PROPERTIES INTERFACE_LINK_LIBRARIES mirrorcam_compiled SYSTEM OFF)

# MSVC refuses to optimise beside its run-time checks (/RTC), and /Od and /Ob0 contradict /O2. The other debug flags
# stay, so the library has the game's runtime and asserts. CMake 4 sets the checks by a property.
string(REGEX REPLACE "(^| )[/-](RTC[1csu]+|Od|Ob0)" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
set_target_properties(mirrorcam_compiled PROPERTIES MSVC_RUNTIME_CHECKS "")
