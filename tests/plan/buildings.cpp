#include "patches.hpp"
#include "support/plan_audit.hpp"

// Whole levels, against a ray tracer.
using namespace support;

namespace {

/// `camera_at(head, random)` gives the eyes of a frame.
template <class T, std::size_t Eyes, class CameraAt>
Audit walk_through(const Building& building, int frames, int bounces, CameraAt camera_at) {
    const Tracer tracer = tracer_of(building);
    const auto occluders = from_quads<mc::Occluder<T>, T>(building.walls);
    const Entries<T> entries = entries_in<T>(building);
    Random random(140);
    Audit audit;
    for (int frame = 0; frame < frames; ++frame) {
        const std::array<mc::Camera<T>, Eyes> eyes = camera_at(building.any_head(random), random);
        const auto plan = planned_past(occluders, eyes, entries, budget_of(32, bounces, 8192)).plan;
        REQUIRE(plan.dropped().over_pass_budget == 0);
        audit_plan(tracer, eyes, plan, bounces, 30, random, audit);
    }
    check_nothing_lost(audit, 100 * frames);
    CHECK(audit.clamped <= 0.05);
    CHECK(audit.past_outline <= 0.05);
    CHECK(audit.rays_by_bounce[2] > 100);
    return audit;
}

template <class T>
std::array<mc::Camera<T>, 1> full_hd(const glm::dmat4& head, Random& /*random*/) {
    return {camera_of<T>(head)};
}

/// Two eyes with any kind of projection and clip space, and jitter.
template <class T>
std::array<mc::Camera<T>, 2> any_two_eyes(const glm::dmat4& head, Random& random) {
    const mc::ClipSpace clip = every_clip_space()[random.index(8)];
    const Kind kind = any_kind(random);
    auto left = camera_of<T>(head, projection_of(kind, clip, random), clip, {960, 540});
    left.jitter = mc::Vec2<T>(random.in_square(0.5));
    auto right = left;
    right.world = mc::Mat4<T>(head * moved({0.064, 0, 0}));
    return {left, right};
}

} // namespace

// The rays are sparse, so a thin pass that shows something can count as idle.
TEMPLATE_TEST_CASE("in a hotel, a plan loses nothing and draws little else", "[buildings]", float, double) {
    const Audit audit = walk_through<TestType, 1>(hotel(), 80, 2, full_hd<TestType>);
    CHECK(audit.idle_share() <= 0.1);
    CHECK(audit.overdraw() <= 1.25);
}

TEMPLATE_TEST_CASE("among pillars, screens and mirror floors, a plan loses nothing and draws little else",
                   "[buildings]", float, double) {
    const Audit audit = walk_through<TestType, 1>(warren(), 80, 2, full_hd<TestType>);
    CHECK(audit.idle_share() <= 0.2);
    CHECK(audit.overdraw() <= 1.4);
}

TEMPLATE_TEST_CASE("a building loses nothing for two eyes of any kind, through three bounces", "[buildings]", float,
                   double) {
    CHECK(walk_through<TestType, 2>(warren(), 80, 3, any_two_eyes<TestType>).rays_by_bounce[3] > 20);
}

TEMPLATE_TEST_CASE("picking in a building meets the mirrors and the wall that the ray tracer does", "[buildings]",
                   float, double) {
    using T = TestType;
    const Building building = warren();
    const Tracer tracer = tracer_of(building);
    const auto mirrors = from_quads<mc::Mirror<T>, T>(building.mirrors);
    const auto occluders = from_quads<mc::Occluder<T>, T>(building.walls);
    Random random(141);
    std::size_t bounces = 0;
    for (int i = 0; i < 2500; ++i) {
        CAPTURE(i);
        const Sightline line{glm::dvec3(building.any_head(random)[3]), random.direction(), 0, 1000};
        const mc::Ray<T> ray{mc::Vec3<T>(line.origin), mc::Vec3<T>(line.direction)};
        const auto path = must(mc::follow_ray(ray, mirrors, occluders, 8));
        std::size_t legs = 0;
        tracer.follow(line, [&](const Tracer::Hit& hit, const Sightline& /*next*/) {
            const mc::RayLeg<T>& leg = path[legs];
            REQUIRE(leg.mirror == (hit.is_glass ? std::optional(hit.surface) : std::nullopt));
            REQUIRE(leg.occluder.has_value() == !hit.is_glass);
            REQUIRE(leg.length == Approx(hit.distance).margin(2e-3));
            bounces += hit.is_glass ? 1U : 0U;
            return ++legs < path.size();
        });
        REQUIRE(legs == path.size());
    }
    CHECK(bounces > 200);
}
