#include "support/toolkit.hpp"

using namespace support;

namespace {

/// Whether the shadow of a point enters the volume, when every plane has moved out by `slack`.
template <class T>
bool shades(const glm::dvec3& point, const glm::dvec4& light, const mc::CullVolume<T>& volume, double slack) {
    const glm::dvec3 away = glm::normalize(point * light.w - glm::dvec3(light));
    double from = 0;
    double to = 1e9;
    for (const mc::Plane<T>& plane : volume.planes()) {
        const double height = glm::dot(glm::dvec3(plane.normal), point) + static_cast<double>(plane.offset) + slack;
        const double climb = glm::dot(glm::dvec3(plane.normal), away);
        if (climb > 0) from = std::max<double>(from, -height / climb);
        if (climb < 0) to = std::min<double>(to, -height / climb);
    }
    return from <= to;
}

} // namespace

TEMPLATE_TEST_CASE("what stands behind a mirror or above its view can shade it", "[shadow_casters]", float, double) {
    using T = TestType;
    // At z the glass shows 1 + z / 2 each way.
    const auto shown = mc::cull_volume(view_of(square_camera<T>(moved({0, 0, 2})), wall_mirror<T>()));
    const auto at_noon = mc::shadow_casters(shown, {0, 1, 0, 0});
    CHECK(at_noon.contains({0, 500, 2}));
    CHECK(!at_noon.contains({2.1, 500, 2}));
    CHECK(!at_noon.contains({0, -2.1, 2}));
    CHECK(!at_noon.contains({0, 5, -0.1}));

    const auto lamp_behind = mc::shadow_casters(shown, {0, 0, -1, 1});
    CHECK(lamp_behind.contains({0.45, 0, -0.5}));
    CHECK(!lamp_behind.contains({0.55, 0, -0.5}));
    CHECK(!lamp_behind.contains({0, 0, -1.1}));
    CHECK(mc::shadow_casters(shown, {0, 0, 3, 1}).planes().size() == shown.planes().size());
}

TEMPLATE_TEST_CASE("the casters' volume holds just the points whose shadows enter the view", "[shadow_casters]", float,
                   double) {
    using T = TestType;
    Random random(400);
    int shading = 0;
    int lost = 0;
    int spare = 0;
    for (int i = 0; i < 400; ++i) {
        Pose<T> pose = random_pose<T>(random, any_kind(random));
        if (random.coin()) pose.pane.outline = random_outline(random, {3, 2});
        const auto view = mc::mirror_view(pose.camera, mirror_from<T>(pose.pane));
        const auto shown = view ? mc::cull_volume(*view) : mc::cull_volume(pose.camera);
        const glm::dvec3 middle(pose.pane.world[3]);
        const glm::dvec3 toward = random.in_ball(10);
        const mc::Vec4<T> light(i % 2 == 0 ? glm::dvec4(toward, 0) : glm::dvec4(middle + toward, 1));
        const auto casters = mc::shadow_casters(shown, light);
        for (int k = 0; k < 200; ++k) {
            const mc::Vec3<T> point(middle + random.in_ball(k % 2 == 0 ? 8 : 60));
            const bool must_keep = shades(point, light, shown, -1e-3);
            shading += must_keep ? 1 : 0;
            lost += must_keep && !casters.contains(point) ? 1 : 0;
            const bool had_room = casters.planes().size() < mc::CullVolume<T>::max_planes;
            spare += had_room && casters.contains(point) && !shades(point, light, shown, 0.01) ? 1 : 0;
        }
    }
    CHECK(shading > 5000);
    CHECK(lost == 0);
    CHECK(spare == 0);
}

TEMPLATE_TEST_CASE("a bad light or a failed volume keeps every caster", "[shadow_casters]", float, double) {
    using T = TestType;
    const auto shown = mc::cull_volume(example_camera<T>());
    for (const T bad : bad_numbers<T>())
        CHECK(mc::shadow_casters(shown, {bad, 1, 0, 0}).outcome() == mc::Outcome::invalid_argument);
    CHECK(mc::shadow_casters(shown, {0, 0, 0, 0}).outcome() == mc::Outcome::invalid_argument);
    CHECK(mc::shadow_casters(shown, {0, 1, 0, -1}).planes().empty());
    CHECK(mc::shadow_casters(mc::cull_volume(mc::Camera<T>{}), {0, 1, 0, 0}).outcome() == mc::Outcome::invalid_camera);

    const auto endless = mc::cull_volume(mc::Mat4<T>(frustum_of({-1, 1, -1, 1}, {}, 0.1, 0)));
    CHECK(mc::shadow_casters(endless, {0, 0, -1, 0}).contains({0, 0, -1e6}));
    CHECK(!mc::shadow_casters(endless, {0, 0, -1, 0}).contains({2, 0, -1}));
}
