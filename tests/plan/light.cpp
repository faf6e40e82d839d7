#include "rooms.hpp"
#include "support/beams.hpp"
#include "support/other_glass.hpp"

using namespace support;
using mc::Outcome;

namespace {

template <class T>
struct Lights {
    mc::FramePlan<T> plan;
    LightBlocks blocks;

    template <class Mirrors>
    Lights(const mc::Camera<T>& light, const Mirrors& mirrors, const Occluders<T>& walls = {},
           const mc::Budget& budget = {}, const mc::Vec3<T>& origin = {0, 0, 0}) {
        static const auto planner = new_planner<T>();
        planner->reset();
        plan = must(mc::plan_light(*planner, light, mirrors, walls, budget));
        REQUIRE(mc::light_blocks(plan, mirrors, blocks, origin) == Outcome::ok);
    }

    /// How many of them reach the point, if nothing casts a shadow.
    [[nodiscard]] int count_at(const glm::dvec3& point) const {
        int count = 0;
        for (std::size_t index = 0; index < blocks.size(); ++index)
            count += back_to_source(blocks, index, point) ? 1 : 0;
        return count;
    }
};

/// 2 before wall_mirror, 90 degrees wide.
template <class T>
mc::Camera<T> lamp_at(const glm::dvec3& position = {0, 0, 2}) {
    return square_camera<T>(moved(position));
}

struct LightFindings {
    int lit = 0;          ///< Points that the tracer's rays reach by glass.
    int dark = 0;         ///< Of those, the ones that no light claims.
    int claimed = 0;      ///< Points anywhere that a light claims.
    int unreached = 0;    ///< Of those, the ones that no ray reaches by its glass.
    int unshadowed = 0;   ///< Lit points that are outside the cull volume or the shadow map.
    double misplaced = 0; ///< In metres, of an image or of the light's position.
    double mismapped = 0; ///< Texels between where a point is drawn into a shadow map, and where it is looked up.

    void add_claim(bool is_reached) {
        ++claimed;
        unreached += is_reached ? 0 : 1;
    }
};

/// `line` is the last leg of a ray that came by the light's glass.
template <class T>
void examine_light(const Lights<T>& lights, std::size_t index, const Sightline& line, const glm::dvec3& point,
                   const glm::dvec3& image, LightFindings& findings) {
    const mc::MirrorLightUniforms& block = lights.blocks.at(index);
    const mc::MirrorView<T>& view = *lights.plan[index].views[0];
    const glm::dvec4 position(block.position);
    const glm::dvec3 to_light = glm::dvec3(position) - point * position.w;
    const double length = position.w == 0 ? 1 : glm::length(to_light);
    findings.misplaced = std::max({findings.misplaced, glm::distance(to_light, -line.direction * length),
                                   apart(glm::dmat4(block.image_from_world) * glm::dvec4(point, 1), image)});
    const glm::dvec4 drawn = drawn_at(view, view.projection, point);
    const glm::dvec4 looked_up = glm::dmat4(block.shadow_matrix) * glm::dvec4(point, 1);
    const double depth = view.clip.reversed_z ? 1 - looked_up.z / looked_up.w : looked_up.z / looked_up.w;
    findings.mismapped =
        std::max(findings.mismapped,
                 glm::distance(glm::dvec2(looked_up) / looked_up.w * glm::dvec2(view.target_size), glm::dvec2(drawn)));
    // The clip plane stands a few millimetres off the glass.
    const bool has_depth = drawn.z <= 1 && ((drawn.z >= 0 && mc::cull_volume(view).contains(mc::Vec3<T>(point))) ||
                                            glm::dot(point - line.origin, line.normal) < 0.02);
    if (!has_depth || std::abs(depth - drawn.z) > 1e-4 * (1 + std::abs(depth))) ++findings.unshadowed;
}

/// Follows a ray from the source, and asks about a point on each leg.
template <class T>
void trace_light(const Lights<T>& lights, const Tracer& tracer, const PathTracer& images, const Sightline& start,
                 Random& random, LightFindings& findings) {
    Chain chain;
    std::optional<std::size_t> index;
    tracer.follow(start, [&](const Tracer::Hit& hit, const Sightline& line) {
        if (!hit.is_glass || line.is_off_sphere || chain.size() == 2) return false;
        chain.push_back(hit.surface);
        const auto next = tracer.first_hit(line);
        const glm::dvec3 point = line.at(std::min(line.to, next ? next->distance : 8) * random.uniform(0.1, 0.9));
        index = lights.plan.find(index, hit.surface);
        ++findings.lit;
        if (!index || !back_to_source(lights.blocks, *index, point)) {
            ++findings.dark;
            return false;
        }
        examine_light(lights, *index, line, point, images.image_of(point, chain), findings);
        return true;
    });
}

/// Whether a ray of the source meets each pane of the chain on its way to the point, whatever else is in between.
template <class T>
bool can_reach(const mc::Camera<T>& source, const std::vector<Pane>& panes, const Chain& chain,
               const glm::dvec3& image) {
    const glm::dvec4 clip =
        glm::dmat4(source.projection) * glm::inverse(glm::dmat4(source.world)) * glm::dvec4(image, 1);
    if (std::max(std::abs(clip.x), std::abs(clip.y)) > clip.w) return false;
    const glm::dvec2 pixel =
        (glm::dvec2(clip) / clip.w * glm::dvec2(1, row_sign(source.clip)) + 1.0) / 2.0 * glm::dvec2(source.size);
    std::optional<Sightline> line = sightline_through(source, pixel);
    // Light meets glass before the near plane too: as far back as a lamp, or any way for the sun.
    line->from = source.projection[2][3] == 0 ? -100 : -0.2;
    line->to = glm::distance(line->origin, image);
    for (const std::size_t glass : chain) line = line ? bounce(*line, panes[glass]) : line;
    return line.has_value();
}

} // namespace

TEMPLATE_TEST_CASE("a lamp before a mirror makes a light behind it, whose patch is the mirror's", "[light][emulated]",
                   float, double) {
    using T = TestType;
    const Lights<T> lights(lamp_at<T>(), std::array{wall_mirror<T>()});
    REQUIRE(lights.plan.size() == 1);
    const mc::MirrorView<T>& view = *lights.plan[0].views[0];
    CHECK(apart(view.world[3], {0, 0, -2}) < slack<T>);
    CHECK(apart(-view.world[2], {0, 0, 1}) < slack<T>);
    const mc::MirrorLightUniforms& block = lights.blocks[0];
    CHECK(glm::vec4(block.position) == glm::vec4(0, 0, -2, 1));
    CHECK(block.parent == -1);
    CHECK(block.weight == 1);
    // At z = 2 the light has gone twice as far as to the glass, so the patch is twice as wide. A texel is 0.008 there.
    CHECK(apart(back_to_glass(block, {1.999F, -1, 2}).value_or(glm::vec3(9)), {0.9995, -0.5, 0}) < 1e-6);
    CHECK(lights.count_at({2.001, -1, 2}) == 0);
    CHECK(lights.count_at({0, 0, -1}) == 0);
    CHECK(apart(glm::mat4(block.image_from_world) * glm::vec4(1, -1, 2, 1), {1, -1, -2}) < 1e-6);
    CHECK(apart(block.world_from_glass[2], {0, 0, 1}) == 0);
    // The lamp's range of 100 is that of the whole path.
    CHECK(lights.count_at({0, 0, 97.9}) == 1);
    CHECK(lights.count_at({0, 0, 98.1}) == 0);
}

TEMPLATE_TEST_CASE("bounced lights reach what a ray tracer's rays do, and no more", "[light]", float, double) {
    using T = TestType;
    Random random(3300);
    LightFindings findings;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind : every_kind) {
            Room<T> room = random_room<T>(random);
            room.panes[1].outline = random_outline(random, {5, 4});
            room.entries[1].mirror = mirror_from<T>(room.panes[1]);
            Pane other = rectangle_pane(random.pose(3), {2, 3});
            give_optics(other, every_optics[random.index(every_optics.size())], random.pose(3), random);
            room.add(other);
            vary_options(room, random);
            if (random.coin()) scatter_walls(room, random);
            const mc::Camera<T> source = random_eyes<T, 1>(random, room, kind, clip)[0];
            const Lights<T> lights(source, room.entries, room.occluders, budget_of(32, 2, 8192));
            if (lights.plan.dropped().over_pass_budget > 0) continue;

            const Tracer tracer = tracer_of(room.panes, room.walls);
            const PathTracer images(tracer, room.panes);
            for (int ray = 0; ray < 100; ++ray) {
                const glm::dvec2 pixel = (random.in_square(0.5) + 0.5) * glm::dvec2(source.size);
                trace_light(lights, tracer, images, sightline_through(source, pixel), random, findings);
                const glm::dvec3 point(room.placement * glm::dvec4(random.in_cube(6), 1));
                for (std::size_t index = 0; index < lights.plan.size(); ++index) {
                    const Chain chain = chain_of(lights.plan, index);
                    if (back_to_source(lights.blocks, index, point))
                        findings.add_claim(can_reach(source, room.panes, chain, images.image_of(point, chain)));
                }
            }
        }
    }
    CHECK(findings.lit > 2000);
    CHECK(findings.dark == 0);
    CHECK(findings.claimed > 2000);
    CHECK(findings.unreached == 0);
    CHECK(findings.unshadowed == 0);
    CHECK(findings.misplaced < 1e-3);
    CHECK(findings.mismapped < 0.05);
}

TEMPLATE_TEST_CASE("the sun off a floor mirror is a sun from below, in a shaft as wide as the glass", "[light]", float,
                   double) {
    using T = TestType;
    // Its box ends just past the glass, and the shaft goes on for 25.
    const glm::dmat4 parallel = in_clip_space(glm::orthoRH_NO(-9.0, 9.0, -9.0, 9.0, 48.0, 52.0), {});
    const Lights<T> lights(camera_of<T>(aimed({0, 30, 40}, {0, 0, 0}), parallel),
                           std::array{rectangle_at<T>(floor_pose(), {2, 2})});
    REQUIRE(lights.plan.size() == 1);
    CHECK(glm::distance(glm::vec4(lights.blocks[0].position), glm::vec4(0, -0.6F, 0.8F, 0)) < 1e-6F);
    CHECK(lights.count_at({0.99, 15, -20.99}) == 1);
    CHECK(lights.count_at({1.01, 15, -20}) == 0);
    CHECK(lights.count_at({0, 15, -21.01}) == 0);
}

TEMPLATE_TEST_CASE("a patch has the true outline of an ellipse, a frame, or tiles with a gap", "[light]", float,
                   double) {
    using T = TestType;
    // Each point at z = 2 is lit by way of half its x and y on the glass.
    const mc::Mat4<T> here(1);
    const Lights<T> oval(lamp_at<T>(), std::array{mc::Mirror<T>::ellipse(here, {2, 1})});
    CHECK(oval.count_at({1.99 * 0.9659, 0.995 * 0.2588, 2}) == 1);
    CHECK(oval.count_at({2.01 * 0.9659, 1.005 * 0.2588, 2}) == 0);

    const auto ring = mc::Mirror<T>::from_mesh(
        here, {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {0, 0, 0}, {0.5, 0, 0}, {0.5, 0.5, 0}, {0, 0.5, 0}},
        {0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7});
    const Lights<T> holed(lamp_at<T>(), std::array{ring});
    CHECK(holed.count_at({0.99, 0.5, 2}) == 0);
    CHECK(holed.count_at({1.01, 0.5, 2}) == 1);
    CHECK(holed.count_at({-0.5, 0.5, 2}) == 1);

    const Lights<T> tiled(lamp_at<T>(), std::array{rectangle_at<T>(moved({-0.51, 0, 0}), {1, 1}),
                                                   rectangle_at<T>(moved({0.51, 0, 0}), {1, 1})});
    CHECK(tiled.count_at({0.019, 0, 2}) == 0);
    CHECK(tiled.count_at({0.021, 0, 2}) == 1);
    CHECK(tiled.count_at({-0.021, 0, 2}) == 1);
}

TEMPLATE_TEST_CASE("the shadow maps of every bounce lie apart on one layer, even when they must shrink", "[light]",
                   float, double) {
    using T = TestType;
    const unsigned side = GENERATE(4096U, 300U);
    const Lights<T> lights(patch_camera<T>(), corridor<T>(), {}, budget_of(8, 6, side));
    REQUIRE(lights.plan.size() == 6);
    CHECK((lights.plan.resolution_scale() < 1) == (side == 300));
    for (const mc::Pass<T>& pass : lights.plan) {
        CHECK(pass.layer == 0);
        for (const mc::Pass<T>& other : lights.plan)
            CHECK((&pass == &other) == mc::detail::overlaps(pass.viewport, other.viewport));
    }
    // Bounce n has gone 4 n at z = 0, and is as wide as the glass after 4 n - 2.
    CHECK(lights.count_at({1.09, 0, 0}) == 6);
    CHECK(lights.count_at({1.21, 0, 0}) == 2);
}

TEMPLATE_TEST_CASE("an atlas that a light's margins would fill still holds its beam", "[light]", float, double) {
    using T = TestType;
    const unsigned side = GENERATE(3U, 4U, 5U);
    const Lights<T> lights(lamp_at<T>(), std::array{wall_mirror<T>()}, {}, budget_of(1, 1, side));
    REQUIRE(lights.plan.size() == 1);
    const mc::MirrorView<T>& view = *lights.plan[0].views[0];
    // The glass lies within the viewport, and is not squeezed to a line.
    const double left = ndc_in(view, {1, 0, 0}).x;
    const double right = ndc_in(view, {-1, 0, 0}).x;
    CHECK(left >= -1.001);
    CHECK(right <= 1.001);
    CHECK(right - left > 0.1);
}

TEMPLATE_TEST_CASE("walls and the budget choose among lights", "[light]", float, double) {
    using T = TestType;
    const auto mirrors_of = [](const Lights<T>& lights) {
        Indices mirrors;
        for (const mc::Pass<T>& pass : lights.plan) mirrors.push_back(pass.mirrors[0]);
        return mirrors;
    };
    CHECK(mirrors_of({patch_camera<T>(), three_patches<T>(), {}, budget_of(2, 1)}) == Indices{1, 2});
    CHECK(mirrors_of({patch_camera<T>(), three_patches<T>(), {screen<T>({550, 0}, {1000, 500}, 1)}, budget_of(2, 1)}) ==
          Indices{2, 0});
}

TEMPLATE_TEST_CASE("a wall that is flush with the glass casts no shadow in its beam, and its back stays dark",
                   "[light]", float, double) {
    using T = TestType;
    Random random(3301);
    for (int scene = 0; scene < 100; ++scene) {
        const mc::ClipSpace clip = every_clip_space()[random.index(8)];
        const glm::dmat4 entry = random.pose(100);
        const glm::dmat4 exit = scene % 2 == 0 ? entry : random.pose(100);
        const auto glass = rectangle_at<T>(entry, {1, 1});
        const glm::dmat4 world = entry * aimed({random.in_square(2), random.uniform(1, 6)}, {0, 0, 0});
        const Lights<T> lights(camera_of<T>(world, wide_projection(clip), clip),
                               std::array{scene % 2 == 0 ? glass : glass.portal_to(mc::Mat4<T>(exit))}, {},
                               budget_of(8, 1));
        REQUIRE(lights.plan.size() == 1);
        const mc::MirrorView<T>& view = *lights.plan[0].views[0];
        const glm::vec4 clip_plane(view.clip_plane.normal, view.clip_plane.offset);
        const glm::dvec2 place = random.in_square(0.4);
        const glm::vec3 on_wall(exit * glm::dvec4(place, 0, 1));
        CHECK(glm::dot(clip_plane, glm::vec4(on_wall, 1)) < 0);
        CHECK(lights.count_at(on_wall) == 0);
        const glm::vec3 near_wall(exit * glm::dvec4(place, 0.005, 1));
        CHECK(glm::dot(clip_plane, glm::vec4(near_wall, 1)) > 0);
        CHECK(lights.count_at(near_wall) == 1);
    }
}

TEMPLATE_TEST_CASE("a bounced shadow map has the source's own depths, however near and slanted the glass", "[light]",
                   float, double) {
    using T = TestType;
    // With a near plane at 0.1 and a far one at 100, a point 10 ahead has the depth 100 / 99.9 x (1 - 0.1 / 10).
    const Lights<T> lights(square_camera<T>(aimed({0.03, 0, 0.04}, {0, 0, 0})), std::array{wall_portal<T>()});
    REQUIRE(lights.plan.size() == 1);
    for (const double aside : {-3.0, 0.0, 4.0}) {
        const glm::vec4 point(far_exit() * glm::dvec4(0.6 * 9.95, aside, 0.8 * 9.95, 1));
        const glm::vec4 stored = glm::mat4(lights.blocks[0].shadow_matrix) * point;
        CHECK(stored.z / stored.w == Approx(0.990991).margin(2e-6));
    }
}

TEMPLATE_TEST_CASE("a torch that is pushed up to a mirror keeps its beam, though the glass is inside its near plane",
                   "[light]", float, double) {
    using T = TestType;
    const double gap = GENERATE(0.11, 0.09, 0.005);
    const Lights<T> lights(square_camera<T>(aimed({0, 0, gap}, {0.2 * gap, 0, 0})),
                           std::array{wall_mirror<T>(), rectangle_at<T>(facing({0, 0, 3}, {0, 0, -1}), {2, 2})});
    for (const double x : {-0.5, 0.0, 1.0}) CHECK(lights.count_at({x, 0.3, 1}) >= 1);
    CHECK(lights.plan.size() == 2);
}

TEMPLATE_TEST_CASE("the six faces of a point light share a mirror's patch, edge to edge", "[light]", float, double) {
    using T = TestType;
    const glm::dvec3 bulb(0.1, 0.2, 0.6);
    std::vector<Lights<T>> faces;
    for (int face = 0; face < 6; ++face) {
        glm::dvec3 ahead(0);
        ahead[face / 2] = face % 2 == 0 ? 1 : -1;
        faces.emplace_back(square_camera<T>(aimed(bulb, bulb + ahead, {ahead.y, ahead.z, ahead.x})),
                           std::array{wall_mirror<T>()});
    }
    Random random(3302);
    for (int sample = 0; sample < 2000; ++sample) {
        const glm::dvec2 on_glass = random.in_square(1.1);
        int count = 0;
        for (const Lights<T>& face : faces) count += face.count_at({on_glass * 2.0 - glm::dvec2(bulb), bulb.z});
        REQUIRE(count == (std::max(std::abs(on_glass.x), std::abs(on_glass.y)) < 1 ? 1 : 0));
    }
}

TEST_CASE("far from the origin, a light's blocks are as exact as near it", "[light]") {
    const glm::dvec3 far_away(3e7, -2e7, 1e7);
    const Lights<double> lights(lamp_at<double>(far_away + glm::dvec3(0, 0, 2)),
                                std::array{rectangle_at<double>(moved(far_away), {2, 2})}, {}, {}, far_away);
    CHECK(lights.count_at({1.999, 0, 2}) == 1);
    CHECK(lights.count_at({2.001, 0, 2}) == 0);
}

TEMPLATE_TEST_CASE("a light that loses its place in the budget fades out", "[light]", float, double) {
    using T = TestType;
    const auto planner = new_planner<T>();
    Entries<T> mirrors{patch<T>({50, 50, 100, 100}, 2)};
    REQUIRE(mc::plan_light(*planner, patch_camera<T>(), mirrors, {}, budget_of(1, 1)));
    mirrors.push_back(patch<T>({500, 500, 400, 400}, 3));
    LightBlocks blocks;
    REQUIRE(mc::light_blocks(*mc::plan_light(*planner, patch_camera<T>(), mirrors, {}, budget_of(1, 1)), mirrors,
                             blocks) == Outcome::ok);
    CHECK(blocks[0].weight == 0.75F);
}

TEMPLATE_TEST_CASE("bad input to a light names its cause, and lights nothing", "[light]", float, double) {
    using T = TestType;
    const auto planner = new_planner<T>();
    const std::array mirrors{mc::Mirror<T>(), wall_mirror<T>(),
                             rectangle_at<T>(moved({1.5, 0, 0}), {0.5, 0.5}).convex(3)};
    CHECK(mc::plan_light(*planner, mc::Camera<T>(), mirrors, {}).outcome() == Outcome::invalid_camera);
    CHECK(mc::plan_light(*planner, lamp_at<T>(), mirrors, {}, budget_of(33, 1)).outcome() == Outcome::invalid_budget);
    Outcomes outcomes(3);
    const auto plan = must(mc::plan_light(*planner, lamp_at<T>(), mirrors, {}, {}, outcomes));
    CHECK(outcomes == Outcomes{Outcome::invalid_mirror, Outcome::ok, Outcome::occluded});
    CHECK(planner->latch(lamp_at<T>()) == Outcome::invalid_argument);

    const auto refusal = [&](const mc::FramePlan<T>& given, const auto& glass, const mc::Vec3<T>& origin) {
        LightBlocks blocks;
        REQUIRE(mc::light_blocks(plan, mirrors, blocks) == Outcome::ok);
        const Outcome outcome = mc::light_blocks(given, glass, blocks, origin);
        CHECK_FALSE(back_to_glass(blocks[0], {0, 0, 1}));
        return outcome;
    };
    const mc::Vec3<T> zero(0);
    CHECK(refusal(must(planner->plan(lamp_at<T>(), mirrors)), mirrors, zero) == Outcome::invalid_argument);
    CHECK(refusal(plan, std::array{wall_mirror<T>()}, zero) == Outcome::invalid_argument);
    CHECK(refusal(plan, std::array<mc::Mirror<T>, 3>(), zero) == Outcome::invalid_mirror);
    CHECK(refusal(plan, std::array{mirrors[0], rectangle_at<T>(moved({0, 0, 0.1}), {2, 2})}, zero) ==
          Outcome::invalid_argument);
    for (const T bad : bad_numbers<T>()) CHECK(refusal(plan, mirrors, {bad, 0, 0}) == Outcome::invalid_argument);
    CHECK(mc::light_blocks(plan, mirrors, std::vector<mc::MirrorLightUniforms>()) == Outcome::invalid_argument);
}
