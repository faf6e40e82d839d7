#include "user.hpp"

#include <mirrorcam/camera/check_camera.hpp>
#include <mirrorcam/mirror/rounding_error.hpp>

#include <array>
#include <cstring>
#include <vector>

namespace {

static_assert(mc::is_invalid(mc::Outcome::invalid_mesh_indices) && mc::is_invalid(mc::Outcome::invalid_curved_mesh) &&
              mc::is_invalid(mc::Outcome::invalid_ambiguous_mesh));

template <class T>
bool use_content() {
    using Mirror = mc::Mirror<T>;
    const mc::Mat4<T> world(1);
    const std::vector<mc::Vec3<T>> positions{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    const std::array<unsigned short, 6> both_sides{0, 1, 2, 0, 2, 1};
    EXPECT(about(Mirror::from_mesh(world, positions, {0, 1, 2}).plane()->normal.y, 1));
    EXPECT(Mirror::from_mesh(world, positions, both_sides).outcome() == mc::Outcome::invalid_ambiguous_mesh);
    EXPECT(about(Mirror::from_mesh(world, positions, both_sides, {0, -1, 0}).plane()->normal.y, -1));
    EXPECT(Mirror::enclosing(world, {{0, 0}, {1, 0}, {0, 1}, {1, 1}}).corners()->size() == 4);
    EXPECT(Mirror::enclosing(world, std::vector<mc::Vec2<T>>()).outcome() == mc::Outcome::invalid_vertex_count);
    EXPECT(about(Mirror::unbounded({0, 2, 0}, {0, 1, 0}).plane()->offset, -2));

    const mc::Result<T> error = mc::rounding_error(*mc::mirror_view(viewer<T>(), wall<T>()));
    EXPECT(error && *error < 1);
    EXPECT(mc::check_camera(viewer<T>()) == mc::Outcome::ok);
    for (const mc::Outcome guess :
         {mc::Outcome::suspect_transposed_projection, mc::Outcome::suspect_view_projection, mc::Outcome::suspect_y_flip,
          mc::Outcome::suspect_depth_range, mc::Outcome::suspect_view_matrix})
        EXPECT(!mc::is_invalid(guess) && std::strlen(mc::describe(guess)) > 0);
    EXPECT((*mc::perspective_from_angles(mc::FovAngles<T>{1, -1, 1, -1}, 1, 2))[0].x < 0);
    return true;
}

[[maybe_unused]] const bool content_used = use_content<float>() && use_content<double>();

} // namespace
