# shellcheck shell=bash
# The ways in by a package manager: see ways.sh. They use no network, so stand-ins/ has a GLM for each.
# shellcheck disable=SC2154

# Makes this folder the engine's project, with a checkout of its own that the test may change.
start_project() {
    cp -r "$source" checkout
    source=$PWD/checkout
    cp "$engine/main.cpp" .
    # The engine asks for no standard, and so has the package manager's.
    sed "s/^set(CMAKE_CXX_STANDARD .*/set(PACKAGE_VERSION $version)/" "$engine/CMakeLists.txt" >CMakeLists.txt
    export OWN_GLM=$own_glm
}

# expect_changes_to_arrive WORD: after a header has changed, that block of the manual installs the new one.
expect_changes_to_arrive() {
    echo '#error The header has changed.' >>"$source/include/mirrorcam/plan/budget.hpp"
    follow install.md "$1"
    if cmake --build build &>log; then return 1; fi
    grep 'The header has changed' log
}

way_vcpkg() {
    start_project
    echo '{"dependencies": ["mirrorcam"]}' >vcpkg.json
    mkdir cache
    export VCPKG_ROOT=$managers/share/vcpkg VCPKG_DEFAULT_BINARY_CACHE=$PWD/cache VCPKG_BINARY_SOURCES=
    export VCPKG_FORCE_SYSTEM_BINARIES=1 VCPKG_DISABLE_METRICS=1 VCPKG_OVERLAY_PORTS=$here/stand-ins/vcpkg
    follow install.md VCPKG_ROOT
    cmake --build build
    expect_view 1.0
    # The port's manifest cannot read version.hpp.
    [[ -f build/vcpkg_installed/vcpkg/info/mirrorcam_${version}_x64-linux.list ]]

    # The cache still serves a checkout that has not changed.
    rm -r build
    follow install.md VCPKG_ROOT >log
    grep 'Restored 4 package' log
    expect_changes_to_arrive VCPKG_ROOT
}

# The profile has MSVC's default standard, and there is no binary of GLM for it.
way_conan() {
    start_project
    export CONAN_HOME=$PWD/home PATH=$PATH:$managers/bin
    conan profile detect
    sed -i 's/^compiler.cppstd=.*/compiler.cppstd=14/' home/profiles/default
    conan remote remove conancenter
    conan export "$here/stand-ins/conan"
    follow install.md 'conan create'
    cmake --build build
    expect_view 1.0

    # The package has the compiled mode too.
    cmake build -DGAME="$source/examples/level.cpp"
    command_of mirrorcam.cpp | grep -e ' -DMIRRORCAM_SEPARATE_COMPILATION .* -std=c++17 '
    cmake build -DGAME=
    expect_changes_to_arrive 'conan create'
}
