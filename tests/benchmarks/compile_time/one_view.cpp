#include <mirrorcam/mirror/mirror_view.hpp>

namespace mc = mirrorcam;

mc::Result<mc::MirrorView<float>> reflected(const mc::Camera<float>& camera, const mc::Mirror<float>& mirror) {
    return mc::mirror_view(camera, mirror);
}
