// Counts the pixels and the objects of a mirror's pass, and those of a whole-screen pass. Prints "name total" lines.
#include "poses.hpp"

#include <mirrorcam/camera/batch_cull.hpp>
#include <mirrorcam/mirror/mirror_view.hpp>

#include <algorithm>
#include <iostream>
#include <string>

namespace bench {
namespace {

namespace mc = mirrorcam;

/// The pixels whose centres show the glass, counted row by row with no help from the library.
std::int64_t glass_pixels(const Setting& setting, const CameraPose& pose) {
    // On the glass, s and t run from -1 to 1. The inverse takes NDC (x, y, 1) to (s, t, 1) / view depth.
    const glm::dmat4 to_clip = clip_from_world(pose) * setting.mirror_world;
    const auto xyw = [](const glm::dvec4& clip) { return glm::dvec3(clip.x, clip.y, clip.w); };
    const glm::dvec2 half = setting.mirror_size / 2.0F;
    const glm::dmat3 rows =
        glm::transpose(glm::inverse(glm::dmat3(xyw(to_clip[0]) * half.x, xyw(to_clip[1]) * half.y, xyw(to_clip[3]))));
    const std::array<glm::dvec3, 5> sides{rows[2] + rows[0], rows[2] - rows[0], rows[2] + rows[1], rows[2] - rows[1],
                                          glm::dvec3(0, 0, 1 / near_distance) - rows[2]};

    const glm::dvec2 size(screen);
    std::int64_t count = 0;
    for (unsigned row = 0; row < screen.y; ++row) {
        const double y = (row + 0.5) * 2 / size.y - 1;
        double left = -1;
        double right = 1;
        for (const glm::dvec3& side : sides) {
            const double crossing = -(side.y * y + side.z) / side.x;
            if (std::signbit(side.x)) {
                right = std::min(right, crossing);
            } else {
                left = std::max(left, crossing);
            }
        }
        if (left < right) count += std::lround((right + 1) * size.x / 2) - std::lround((left + 1) * size.x / 2);
    }
    return count;
}

/// The source's frustum, reflected, and cut at the mirror.
mc::CullVolume<float> reflected_frustum(const CameraPose& pose, const mc::Plane<float>& glass) {
    auto planes = mc::cull_volume(clip_from_world(pose) * mc::reflection_matrix(glass)).planes();
    planes.push_back(glass);
    return mc::CullVolume<float>(planes);
}

std::int64_t count_in(const mc::CullVolume<float>& volume, const std::vector<mc::Sphere<float>>& spheres) {
    std::vector<std::uint8_t> visible(spheres.size());
    mc::batch_cull(volume, spheres.data(), spheres.size(), visible.data());
    return std::count(visible.begin(), visible.end(), 1);
}

void report(const std::string& name, const Setting& setting) {
    const auto mirror = mc::Mirror<float>::rectangle(setting.mirror_world, setting.mirror_size);
    std::vector<mc::Sphere<float>> spheres;
    for (const glm::vec3& center : object_centers()) spheres.push_back({center, object_radius});
    std::int64_t drawn = 0;
    std::int64_t whole_screen = 0;
    std::int64_t glass = 0;
    std::int64_t kept = 0;
    std::int64_t in_frustum = 0;
    for (const CameraPose& pose : poses_in(setting)) {
        const auto view = mc::mirror_view(mc::Camera<float>{pose.world, pose.projection, screen}, mirror);
        if (!view) continue;
        drawn += std::int64_t{view->viewport.width} * view->viewport.height;
        whole_screen += std::int64_t{screen.x} * screen.y;
        glass += glass_pixels(setting, pose);
        kept += count_in(mc::cull_volume(*view), spheres);
        in_frustum += count_in(reflected_frustum(pose, *mirror.plane()), spheres);
    }
    std::cout << name << "/drawn " << drawn << '\n'
              << name << "/whole_screen " << whole_screen << '\n'
              << name << "/glass " << glass << '\n'
              << name << "/kept " << kept << '\n'
              << name << "/in_frustum " << in_frustum << '\n';
}

} // namespace
} // namespace bench

int main() {
    const glm::mat4 facing_up = glm::rotate(glm::mat4(1), glm::radians(-90.0F), {1, 0, 0});
    bench::report("wall", bench::wall_mirror);
    bench::report("bathroom",
                  {glm::mat4(1), {1, 0.8}, {-0.3, -0.1, 0.5}, {0.3, 0.2, 1}, {-0.2, -0.2, 0}, {0.2, 0.2, 0}});
    bench::report("floor", {facing_up, {10, 10}, {-3, 1.5, 0}, {3, 1.8, 4}, {-3, 0, -4}, {3, 1.5, -4}});
}
