// What a frame's mirror passes cost, and what the same passes would cost with ordinary reflection cameras.
#pragma once

#include "level.hpp"

namespace playground {

struct Cost {
    double pixels = 0;
    int objects = 0; ///< Glass too, once for each pass that draws it.
    int draws = 0;
};

/// `draws` is the renderer's count.
inline Cost planned_cost(const Sight& sight, int draws) {
    Cost cost{static_cast<double>(sight.plan.pixels()), 0, draws};
    for (const demo::Pass& pass : sight.frame.mirror_passes)
        cost.objects += static_cast<int>(pass.objects.size() + pass.glass.size());
    return cost;
}

/// Each pass has the screen's size and the same margin, and one draw for each object in its frustum before the glass.
inline Cost ordinary_cost(const Sight& sight, bool has_sky) {
    Cost cost;
    for (std::size_t index = 0; index < sight.plan.size(); ++index) {
        const mc::Pass<float>& pass = sight.plan[index];
        const glm::dvec2 size =
            glm::dvec2(sight.camera.size) + 2.0 * sight.mirrors.all()[pass.mirrors[0]].options.margin;
        cost.pixels += size.x * size.y;

        mc::Camera<float> camera = sight.camera;
        camera.world = pass.views[0]->world;
        const mc::CullVolume<float> frustum = mc::cull_volume(camera);
        const mc::CullVolume<float> with_margin = mc::cull_volume(*pass.views[0]);
        const mc::Plane<float>& plane = pass.views[0]->clip_plane;
        const auto is_drawn = [&](const mc::Box<float>& box) {
            return with_margin.intersects(box) || (frustum.intersects(box) && !lies_behind(box, plane));
        };
        demo::Pass drawn;
        sight.mirrors.gather(drawn, is_drawn, [&](std::size_t glass) { return sight.plan.leaves_out(index, glass); });
        cost.objects += static_cast<int>(drawn.objects.size() + drawn.glass.size());
    }
    cost.draws = cost.objects + (has_sky ? static_cast<int>(sight.plan.size()) : 0);
    return cost;
}

struct MirrorCount {
    int facing = 0; ///< They face the eye, inside its frustum.
    int drawn = 0;  ///< Those of them that have a pass.
};

inline MirrorCount count_mirrors(const Sight& sight) {
    MirrorCount count;
    for (std::size_t mirror = 0; mirror < sight.mirrors.glass_bounds().size(); ++mirror) {
        if (!mc::mirror_view(sight.camera, sight.mirrors.all()[mirror].mirror)) continue;
        ++count.facing;
        if (sight.plan.find(std::nullopt, mirror)) ++count.drawn;
    }
    return count;
}

} // namespace playground
