# shellcheck shell=bash
# The ways in by a package manager: see ways.sh. They use no network, so stand-ins/ has a GLM for each.
# shellcheck disable=SC2154

way_vcpkg() {
    cp -r "$engine" consumer
    echo '{"dependencies": ["mirrorcam"]}' >consumer/vcpkg.json
    export OWN_GLM=$own_glm VCPKG_ROOT=$managers/share/vcpkg
    export VCPKG_FORCE_SYSTEM_BINARIES=1 VCPKG_DISABLE_METRICS=1 VCPKG_BINARY_SOURCES=clear
    cmake -S consumer -B build --toolchain "$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake" -DPACKAGE_VERSION="$version" \
        -DVCPKG_OVERLAY_PORTS="$source/packaging/vcpkg;$here/stand-ins/vcpkg"
    cmake --build build
    expect_view 1.0
    # The port's manifest cannot read version.hpp.
    [[ -f build/vcpkg_installed/vcpkg/info/mirrorcam_${version}_x64-linux.list ]]
}

way_conan() {
    export CONAN_HOME=$PWD/home OWN_GLM=$own_glm
    local conan=$managers/bin/conan
    "$conan" profile detect
    "$conan" create --no-remote "$here/stand-ins/conan"
    "$conan" create --no-remote "$source/packaging/conan"
    "$conan" install --no-remote --requires="mirrorcam/$version" -g CMakeDeps -g CMakeToolchain --output-folder=build
    cp -r "$engine" consumer
    # Conan's profile, and not the target, sets the standard.
    sed -i '/CMAKE_CXX_STANDARD/d' consumer/CMakeLists.txt
    cmake -S consumer -B build --toolchain "$PWD/build/conan_toolchain.cmake" -DCMAKE_BUILD_TYPE=Release \
        -DPACKAGE_VERSION="$version"
    cmake --build build
    expect_view 1.0
}
