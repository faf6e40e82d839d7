#include "user.hpp"

#include <mirrorcam/camera/shadow_casters.hpp>
#include <mirrorcam/mirror/blur_margin.hpp>
#include <mirrorcam/mirror/image.hpp>
#include <mirrorcam/mirror/in_place.hpp>
#include <mirrorcam/mirror/shown_depths.hpp>

#include <cstddef>

namespace {

static_assert(offsetof(mc::MirrorPassUniforms, image_from_world) == 400);

template <class T>
bool use_renderer() {
    const mc::MirrorView<T> view = *mc::mirror_view(viewer<T>(), wall<T>());
    const mc::Mat4<T> to_image = mc::image_from_world(view);
    EXPECT(about(to_image * mc::Vec4<T>(1, 2, 3, 1), 1, 2, -3));
    EXPECT(about(mc::pass_block(view).image_from_world[2].z, -1));

    const mc::Result<mc::Frame<T>> sprites = mc::billboard_frame(view);
    EXPECT(about(sprites->up, 0, 1, 0) && about(mc::billboard_frame(view, {1, 0, 0})->up, 1, 0, 0));

    const mc::Result<mc::MirrorView<T>> placed = mc::in_place(view);
    EXPECT(placed->flips_winding && !view.flips_winding);

    const mc::Result<mc::Depths<T>> depths = mc::shown_depths(view);
    EXPECT(about(depths->nearest, 2) && depths->farthest > 2);
    const mc::CullVolume<T> casters = mc::shadow_casters(mc::cull_volume(view), {0, 1, 0, 0});
    EXPECT(casters.contains({0, 100, 1}));

    const mc::Result<int> margin = mc::blur_margin(viewer<T>(), T(0.01));
    EXPECT(*margin > 0);
    return true;
}

[[maybe_unused]] const bool renderer_used = use_renderer<float>() && use_renderer<double>();

} // namespace
