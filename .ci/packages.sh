# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages behind each command of ./run.
build_packages=(g++ make cmake libglm-dev catch2)
render_packages=(libvulkan-dev mesa-vulkan-drivers vulkan-validationlayers glslang-tools libstb-dev libcxxopts-dev
    libtinygltf-dev libegl-dev libgl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri)
bench_packages=(git libbenchmark-dev libogre-1.12-dev libcglm-dev clang-19 ninja-build jq pkg-config)
