# shellcheck shell=bash
# The ways in to mirrorcam::compiled: see ways.sh.
# shellcheck disable=SC2154

configure_game() {
    cmake -S "$engine" -B build -DCMAKE_BUILD_TYPE=Debug -DGAME="$source/examples/level.cpp" "$@"
}

# The library is optimised, and the game gets nothing but the macro.
expect_debug_flags() {
    command_of mirrorcam.cpp | grep -E ' -DMIRRORCAM_SEPARATE_COMPILATION .* -O2 '
    command_of level.cpp | grep -e ' -DMIRRORCAM_SEPARATE_COMPILATION ' >game-command
    if grep -E ' -[WfO]' game-command; then return 1; fi
}

# The game leaves the planner to the library, and prints what it prints header-only.
expect_game() {
    cmake --build build --target game
    find build -name level.cpp.o -exec nm --demangle --undefined-only {} + | grep mirrorcam::
    expect_as_in_cpp level build/game
}

way_compiled_by_find_package() {
    install_and_move
    configure_game -DCMAKE_PREFIX_PATH="$PWD/moved" -DPACKAGE_VERSION="$version"
    expect_debug_flags
    expect_game
}

# The macro changes the size of a Mirror, so a game that alone defines it must not link.
way_compiled_with_other_glm_macros_fails_to_link() {
    configure_game -DSUBDIRECTORY="$source" -DMIRRORCAM_COMPILED_FLAGS=-UGLM_FORCE_CTOR_INIT \
        -DCMAKE_CXX_FLAGS=-DGLM_FORCE_CTOR_INIT
    if cmake --build build --target game &>log; then return 1; fi
    grep -m 1 'undefined reference.*glm_ctor_init' log
}

way_compiled_by_add_subdirectory_with_own_flags() {
    configure_game -DSUBDIRECTORY="$source" -DOWN_GLM="$own_glm" -DBUILD_SHARED_LIBS=ON
    expect_debug_flags
    configure_game -DMIRRORCAM_COMPILED_FLAGS='-O0;-fwrapv'
    command_of mirrorcam.cpp | grep -e ' -O0 -fwrapv '
    expect_game
    [[ -n $(find build -name libmirrorcam_compiled.a) ]]
}

way_compiled_by_fetch_content() {
    configure_game -DGIT_URL="file://$source"
    expect_debug_flags
    # A release build keeps the level that it asked for.
    configure_game -DCMAKE_BUILD_TYPE=MinSizeRel
    [[ $(command_of mirrorcam.cpp | grep -oE ' -O\w') == ' -Os' ]]
}

# These are CMake's debug flags for MSVC, which refuses /RTC1 beside /O2. Nothing is compiled with them here.
way_compiled_without_msvc_run_time_checks() {
    configure_game -DSUBDIRECTORY="$source"
    configure_game -DCMAKE_CXX_FLAGS_DEBUG='/Zi /Ob0 /Od /RTC1'
    [[ $(command_of mirrorcam.cpp | grep -oE ' /(Zi|Ob0|Od|RTC1)') == ' /Zi' ]]
    command_of level.cpp | grep ' /Zi /Ob0 /Od /RTC1 '
}
