# shellcheck shell=bash
# Each way_* function is one test. It runs in an empty folder, and any command that fails ends it.
# From tests/package/run: $root, $source (a copy of it, as a git repository), $engine, $own_glm and $version.
# shellcheck disable=SC2154

# The worked example's size in pixels, by hand. $1 is the GLM version that the engine should have got.
expect_view() {
    build/engine | grep -xE "mirrorcam $version on GLM ${1:-[0-9.]+} draws 259 x 590"
}

# follow PAGE WORD [SED_SCRIPT]: runs the block of commands that has WORD, as that page of the manual prints it.
follow() {
    awk -v RS='```' -v word="$2" '/^sh\n/ && index($0, word) { print substr($0, 4) }' "$root/docs/$1" |
        sed -E -e "s|\bMIRRORCAM\b|$source|g; s|\bDIR\b|$PWD/first|g" -e "${3:-}" >commands
    [[ -s commands ]]
    bash -ex commands
}

compile_engine() {
    mkdir build
    "${CXX:-g++}" -std=c++17 "$@" "$engine/main.cpp" -o build/engine
}

# command_of FILE: how the project in build/ compiles the source file of that name.
command_of() {
    grep -E "\"command\": .*/$1\"" build/compile_commands.json
}

# Also checks that the engine got no test and no flag of ours, and compiled no library that it did not link.
build_engine() {
    cmake -S "$engine" -B build "$@"
    cmake --build build
    ctest --test-dir build --show-only | grep 'Total Tests: 0'
    command_of main.cpp >engine-command
    if grep -E ' -[WfDO]' engine-command; then return 1; fi
    [[ -z $(find build -name 'mirrorcam.cpp.o') ]]
}

install_and_move() {
    follow install.md 'cmake --install'
    mv first moved
    rm -r mirrorcam-build
    diff -r "$source/include" moved/include
}

# Makes git take the engine's GLM, with the pinned tag, for GLM's own repository.
stand_in_for_glm_upstream() {
    cp -r "$own_glm" upstream
    commit_folder upstream
    git -C upstream tag 1.0.3
    export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$PWD/upstream.insteadOf"
    export GIT_CONFIG_VALUE_0=https://github.com/g-truc/glm.git
}

way_copied_headers() {
    cp -r "$source/include" third_party
    compile_engine -Ithird_party
    expect_view
}

# Every header that the program names leads to the one file, and no other is in reach.
way_single_header() {
    cp -r "$source" checkout
    checkout/run single-header
    mkdir one
    mv checkout/build/mirrorcam.hpp one
    local header
    while read -r header; do
        install -D <(echo '#include <mirrorcam.hpp>') "one/$header"
    done < <(grep -rohP '(?<=#include <)mirrorcam/.*hpp' "$source"/tests/{portability,support} | sort -u)
    g++ -std=c++17 -Wall -Wextra -Werror -Ione -I"$source/tests" "$source/tests/portability/everything.cpp" -o everything
    ./everything >/dev/null
}

way_add_subdirectory_beside_own_glm() {
    build_engine -DSUBDIRECTORY="$source" -DOWN_GLM="$own_glm"
    expect_view 1.0
    cmake --install build --prefix "$PWD/unasked"
    [[ ! -e unasked ]]

    # An engine that does ask can install mirrorcam, though its own GLM is in no export set.
    cmake build -DMIRRORCAM_INSTALL=ON
    cmake --install build --prefix "$PWD/asked"
    [[ -f asked/share/cmake/mirrorcam/mirrorcam-config.cmake ]]
}

way_fetch_content() {
    build_engine -DGIT_URL="file://$source"
    expect_view
    [[ $(echo build/_deps/*-src) == build/_deps/mirrorcam-src ]]
}

way_find_package_after_a_move() {
    install_and_move
    build_engine -DCMAKE_PREFIX_PATH="$PWD/moved" -DPACKAGE_VERSION="$version"
    expect_view
}

way_find_package_beside_own_glm() {
    install_and_move
    build_engine -DCMAKE_PREFIX_PATH="$PWD/moved" -DPACKAGE_VERSION="$version" -DOWN_GLM="$own_glm"
    expect_view 1.0
}

way_find_package_of_the_same_minor_version_only() {
    install_and_move
    cmake -S "$engine" -B build -DCMAKE_PREFIX_PATH="$PWD/moved" -DWANTED_VERSION="${version%.*}"
    local other
    for other in 0.2 "$version.1"; do
        if cmake build -DCMAKE_PREFIX_PATH="$PWD/moved" -DWANTED_VERSION="$other" 2>refusal; then return 1; fi
        grep "version: $version" refusal
    done
}

way_pkg_config() {
    install_and_move
    export PKG_CONFIG_PATH=$PWD/moved/share/pkgconfig
    pkg-config --exact-version="$version" mirrorcam
    read -ra flags <<<"$(pkg-config --cflags --libs mirrorcam)"
    compile_engine "${flags[@]}"
    expect_view
}

way_cpack_archive() {
    cmake -S "$source" -B mirrorcam-build --preset install
    cmake --build mirrorcam-build --target package
    cmake -E tar xf "mirrorcam-build/mirrorcam-$version.tar.gz"
    rm -r mirrorcam-build
    diff "$source/LICENSE" "mirrorcam-$version/share/doc/mirrorcam/LICENSE"
    build_engine -DCMAKE_PREFIX_PATH="$PWD/mirrorcam-$version" -DPACKAGE_VERSION="$version"
    expect_view
}

way_glm_is_downloaded_only_when_asked() {
    stand_in_for_glm_upstream
    local without_glm=(-DSUBDIRECTORY="$source" -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON)
    if cmake -S "$engine" -B refused "${without_glm[@]}" 2>refusal; then return 1; fi
    grep MIRRORCAM_FETCH refusal
    [[ ! -e refused/_deps ]]

    build_engine "${without_glm[@]}" -DMIRRORCAM_FETCH=ON
    expect_view 1.0
}
