#include "user.hpp"

#include <cstring>
#include <type_traits>

// Under GLM_FORCE_CTOR_INIT, GLM 0.9.9's own types are not trivially copyable.
#if !defined(GLM_FORCE_CTOR_INIT) || GLM_VERSION_MAJOR >= 1
static_assert(std::is_trivially_copyable_v<mc::Result<mc::MirrorView<float>>>);
static_assert(std::is_trivially_copyable_v<mc::Result<mc::FramePlan<double, 2>>>);
#endif
static_assert(std::is_same_v<mc::Vec2<float>, glm::vec2> && std::is_same_v<mc::Vec3<double>, glm::dvec3> &&
              std::is_same_v<mc::Vec4<float>, glm::vec4> && std::is_same_v<mc::Mat4<double>, glm::dmat4>);

// Capacities may grow, and never shrink.
static_assert(mc::max_viewport_size >= 32768 && mc::max_plan_passes >= 32 && mc::max_pass_mirrors >= 128);
static_assert(mc::Mirror<float>::max_vertices >= 12 && mc::Outline<float>::capacity >= 20);
static_assert(mc::CullVolume<float>::max_planes >= 24);

void use_results() {
    mc::Result<mc::PixelRect> result;
    EXPECT(!result && result.outcome() == mc::Outcome::not_computed);
    result = mc::PixelRect{1, 2, 3, 4};
    EXPECT(result && result->width == 3 && (*result).height == 4);
    result = mc::Outcome::no_hit;
    EXPECT(!result);

    using mc::Outcome;
    for (const Outcome outcome : {Outcome::ok,
                                  Outcome::not_computed,
                                  Outcome::behind_mirror,
                                  Outcome::out_of_view,
                                  Outcome::beyond_max_distance,
                                  Outcome::corner_behind_eye,
                                  Outcome::at_infinity,
                                  Outcome::no_hit,
                                  Outcome::too_small,
                                  Outcome::over_pass_budget,
                                  Outcome::over_bounce_budget,
                                  Outcome::over_pixel_budget,
                                  Outcome::invalid_camera,
                                  Outcome::invalid_camera_layout,
                                  Outcome::invalid_projection,
                                  Outcome::invalid_depth_direction,
                                  Outcome::invalid_jitter,
                                  Outcome::invalid_mirror,
                                  Outcome::invalid_mirror_layout,
                                  Outcome::invalid_vertex_count,
                                  Outcome::invalid_concave_outline,
                                  Outcome::invalid_degenerate_outline,
                                  Outcome::invalid_options,
                                  Outcome::invalid_target,
                                  Outcome::invalid_fit,
                                  Outcome::invalid_budget,
                                  Outcome::invalid_clip_plane,
                                  Outcome::invalid_look_distance,
                                  Outcome::invalid_up_hint,
                                  Outcome::invalid_argument}) {
        EXPECT(std::strlen(mc::describe(outcome)) > 0);
    }

    mc::FixedList<int, 3> list;
    list.push_back(7);
    list.push_back(8);
    list.pop_back();
    EXPECT(list.size() == 1 && list[0] == 7 && *list.data() == 7 && list.end() == list.begin() + 1);
    list.clear();
    EXPECT(list.empty());
}
