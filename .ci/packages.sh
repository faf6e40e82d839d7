# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages behind each command of ./run.
build_packages=(g++ make cmake libglm-dev catch2)
render_packages=(libvulkan-dev mesa-vulkan-drivers vulkan-validationlayers glslang-tools libstb-dev libcxxopts-dev
    nlohmann-json3-dev libmeshoptimizer-dev libdraco-dev libglib2.0-dev pkg-config gltfpack draco
    libegl-dev libgl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri)
level_packages=(openarena-081-maps)
play_packages=(libstb-dev emscripten esbuild)
npm_packages=(emscripten zopfli)
display_packages=(xvfb xauth libgl1-mesa-dri libglx-mesa0)
ogre_packages=(libstb-dev libogre-1.12-dev pkg-config "${display_packages[@]}")
engine_packages=(libopenscenegraph-dev libfilament-dev libfilament-tools)
bench_packages=(valgrind libbenchmark-dev libogre-1.12-dev libcglm-dev clang-19 ninja-build jq pkg-config chromium)
