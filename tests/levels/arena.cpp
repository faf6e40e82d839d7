#include "support/arena.hpp"
#include "plan/patches.hpp"
#include "support/path_checks.hpp"
#include "support/plan_audit.hpp"
#include "support/seen_points.hpp"

// Levels that others made, given as their triangles, against the ray tracer.
using namespace support;

namespace {

template <class T>
struct Level {
    Arena arena;
    Tracer tracer = arena.tracer();
    std::vector<mc::Mirror<T>> mirrors = arena.mirrors<mc::Mirror<T>, T>();
    mc::OccluderMesh<T> mesh{arena.file.positions, arena.file.indices, mc::Winding::clockwise};
    std::array<mc::Occluder<T>, 1> walls{mc::Occluder<T>::from_mesh(mc::Mat4<T>(1), mesh)};

    explicit Level(const std::string& name) : arena(name) {}

    /// Every fourth head stands before some of the authors' own glass.
    [[nodiscard]] glm::dmat4 head(int frame, Random& random) const {
        while (frame % 4 == 0) {
            const glm::dmat4& glass = arena.glass[random.index(arena.authors_glass)].world;
            const glm::dvec3 eye(glass * glm::dvec4(random.in_square(90), random.uniform(30, 150), 1));
            if (arena.file.is_inside(eye)) return aimed(eye, glass[3], {0, 0, 1});
        }
        return arena.any_head(random);
    }
};

Audit in_units_of_3_cm() {
    Audit audit;
    audit.unit = 32;
    return audit;
}

/// Whether a line beside the leg ends where it does. They are four steps of a float apart, at the far side of a map.
template <class T>
bool grazes_its_wall(const Tracer& tracer, const mc::RayLeg<T>& leg) {
    for (int side = 0; side < 6; ++side) {
        Sightline line{leg.ray.origin, leg.ray.direction, 0.05, 1e6};
        line.origin[side / 2] += side % 2 == 0 ? 0.001 : -0.001;
        const auto hit = tracer.first_hit(line);
        if (hit && std::abs(hit->distance - leg.length) < 0.05) return true;
    }
    return false;
}

} // namespace

TEST_CASE("the maps have the glass that their authors placed") {
    CHECK(Arena("oa_dm1", 0).glass.size() == 1);
    CHECK(Arena("oa_dm2", 0).glass.size() == 6);
    const Arena portals("oa_dm3", 0);
    REQUIRE(portals.glass.size() == 2);
    CHECK(glm::dvec3(portals.glass[0].exit.value_or(glm::dmat4(1))[3]) == glm::dvec3(1328, 608, 104));
}

TEMPLATE_TEST_CASE("in a real level, a plan loses nothing and draws little else", "", float, double) {
    using T = TestType;
    const auto planner = new_planner<T>();
    // Sharing a pass wastes pixels on purpose, so here only glass that is side by side shares one.
    mc::Budget budget = budget_of(32, 2, 8192);
    budget.pass_overhead = 0;
    Audit anywhere = in_units_of_3_cm();
    anywhere.is_thorough = true;
    Audit before_glass = anywhere;
    for (const char* name : arena_names) {
        const Level<T> level(name);
        Random random(410);
        for (int frame = 0; frame < 160; ++frame) {
            const std::array eyes{camera_of<T>(level.head(frame, random), Arena::projection())};
            planner->reset();
            const auto& plan = planner->plan(eyes, level.mirrors, level.walls, budget);
            REQUIRE(plan->occlusion_overflows() == 0);
            audit_plan(level.tracer, eyes, *plan, 2, 30, random, frame % 4 == 0 ? before_glass : anywhere);
        }
    }
    for (const Audit& audit : {anywhere, before_glass}) {
        check_nothing_lost(audit, 5000);
        CHECK(audit.clamped <= 0.05);
        CHECK(audit.past_outline <= 0.05);
        CHECK(audit.idle_share() <= 0.1);
    }
    // Close by, a square on the floor can look like a diamond, which fills only half of any viewport.
    CHECK(anywhere.overdraw() <= 1.2);
}

TEMPLATE_TEST_CASE("in a real level, two late eyes in any clip space lose nothing through three bounces", "", float,
                   double) {
    using T = TestType;
    const auto planner = new_planner<T, 2>();
    Random random(411);
    Audit audit = in_units_of_3_cm();
    for (const char* name : arena_names) {
        const Level<T> level(name);
        for (int frame = 0; frame < 24; ++frame) {
            const mc::ClipSpace clip = every_clip_space()[random.index(8)];
            const auto eyes_at = [&](const glm::dmat4& head) {
                const glm::dmat4 projection = wide_projection(clip, 8192);
                return std::array{camera_of<T>(head, projection, clip),
                                  camera_of<T>(head * moved({2, 0, 0}), projection, clip)};
            };
            const glm::dmat4 head = level.head(frame, random);
            mc::Budget budget = budget_of(32, 3, 8192);
            budget.latch_margin = 16;
            planner->reset();
            const auto& plan = planner->plan(eyes_at(head), level.mirrors, level.walls, budget);
            const auto late = eyes_at(glm::rotate(head * moved(random.direction() * 0.06), 0.003, random.direction()));
            if (planner->latch(late) == mc::Outcome::ok) audit_plan(level.tracer, late, *plan, 3, 30, random, audit);
        }
    }
    CHECK(audit.frames > 60);
    CHECK(audit.rays > 5000);
    CHECK(audit.missing_views == 0);
    CHECK(audit.clamped <= 0.05);
}

TEST_CASE("a level whose triangles are each split in 16 is planned as it was") {
    Level<float> level("oa_dm1");
    auto positions = level.arena.file.positions;
    auto indices = level.arena.file.indices;
    for (int i = 0; i < 2; ++i) split_in_four(positions, indices);
    const mc::OccluderMesh<float> fine(positions, indices, mc::Winding::clockwise);
    const std::array fine_walls{mc::Occluder<float>::from_mesh(glm::mat4(1), fine)};
    const auto planner = new_planner<float>();
    Random random(412);
    for (int frame = 0; frame < 200; ++frame) {
        const auto camera = camera_of<float>(level.head(frame, random), Arena::projection());
        const auto pixels_past = [&](const auto& walls) {
            planner->reset();
            return static_cast<double>(planner->plan(camera, level.mirrors, walls)->pixels());
        };
        const double plain = pixels_past(level.walls);
        CHECK(pixels_past(fine_walls) == Approx(plain).epsilon(0.02).margin(100));
    }
}

TEMPLATE_TEST_CASE("picking in a real level meets the glass and the wall that the ray tracer does", "", float, double) {
    using T = TestType;
    Random random(413);
    int bounces = 0;
    for (const char* name : arena_names) {
        const Level<T> level(name);
        for (int i = 0; i < 2000; ++i) {
            CAPTURE(name, i);
            const glm::dmat4 head = level.head(i, random);
            const mc::Ray<T> ray{mc::Vec3<T>(head[3]), mc::Vec3<T>(random.in_ball(0.5) - glm::dvec3(head[2]))};
            const auto path = must(mc::follow_ray(ray, level.mirrors, level.walls, 4));
            std::size_t legs = 0;
            const Sightline line{ray.origin, glm::normalize(glm::dvec3(ray.direction)), 0, 1e6};
            level.tracer.follow(line, [&](const Tracer::Hit& hit, const Sightline& /*next*/) {
                const mc::RayLeg<T>& leg = path[legs];
                if (std::is_same_v<T, float> && leg.occluder && leg.length < hit.distance - 0.05) {
                    REQUIRE(grazes_its_wall(level.tracer, leg));
                    legs = path.size();
                    return false;
                }
                REQUIRE(leg.mirror == (hit.is_glass ? std::optional(hit.surface) : std::nullopt));
                REQUIRE(leg.length == Approx(hit.distance).margin(0.05));
                bounces += hit.is_glass ? 1 : 0;
                return ++legs < path.size();
            });
            // The last leg may leave by a gap in the level.
            REQUIRE((legs == path.size() || !path[legs].occluder));
        }
    }
    CHECK(bounces > 500);
}

TEST_CASE("a pass's eye is mostly outside the level, and the origin of its sight is inside") {
    const auto planner = new_planner<float>();
    Random random(414);
    int passes = 0;
    int eyes_inside = 0;
    int origins_inside = 0;
    for (const char* name : arena_names) {
        const Level<float> level(name);
        for (int frame = 0; frame < 300; ++frame) {
            const auto camera = camera_of<float>(level.head(frame, random), Arena::projection());
            planner->reset();
            for (const auto& pass : *planner->plan(camera, level.mirrors, level.walls)) {
                ++passes;
                eyes_inside += level.arena.file.is_inside(pass.views[0]->world[3]) ? 1 : 0;
                const auto origin = pass.mirrors.size() == 1
                                        ? mc::visibility_origin(*pass.views[0])
                                        : mc::visibility_origin(*pass.views[0], level.mirrors[*pass.mirrors.begin()]);
                origins_inside += level.arena.file.is_inside(must(origin)) ? 1 : 0;
            }
        }
    }
    CAPTURE(passes, eyes_inside, origins_inside);
    CHECK(eyes_inside < passes / 2);
    // Some glass runs into a wall or a floor, and then its middle may be there too.
    CHECK(origins_inside >= passes * 99 / 100);
}

TEMPLATE_TEST_CASE("in a real level, culling keeps all that is seen, and under half of the faces in the volumes", "",
                   float, double) {
    using T = TestType;
    const auto planner = new_planner<T>();
    for (const char* name : arena_names) {
        CAPTURE(name);
        const Level<T> level(name);
        const auto faces = level.arena.template face_boxes<mc::Box<T>>();
        Random random(430);
        KeptShare kept;
        std::size_t points = 0;
        for (int frame = 0; frame < 100; ++frame) {
            const std::array eyes{camera_of<T>(level.head(frame, random), Arena::projection())};
            planner->reset();
            const auto& plan = planner->plan(eyes, level.mirrors, level.walls);
            const SeenPoints<T> seen = seen_points(level.tracer, eyes, *plan, 300, random, 32);
            std::vector<std::uint32_t> masks(seen.boxes.size());
            REQUIRE(planner->cull(seen.boxes, level.walls, masks) == mc::Outcome::ok);
            REQUIRE(seen.lost_in(masks) == 0);
            points += masks.size();
            kept.add(*planner, *plan, faces, level.walls);
        }
        CHECK(points > 10000);
        CHECK(kept.share() <= 0.5);
    }
}

TEMPLATE_TEST_CASE("in a real level, the paths between two points are those of every image source", "", float, double) {
    using T = TestType;
    PathCounts counts{};
    for (const char* name : arena_names) {
        const Level<T> level(name);
        const PathTracer all_images(level.tracer, level.arena.glass);
        Random random(430);
        for (int query = 0; query < 200; ++query) {
            CAPTURE(name, query);
            const auto any_point = [&] { return glm::dvec3(level.head(query, random)[3]); };
            const auto [from, to] = joined_points(level.tracer, level.arena.glass, any_point, query % 2, random);
            check_paths<T>(all_images, from, to, level.mirrors, level.walls, 3, 32 * 2000 * slack<T>, counts);
        }
    }
    CHECK(counts[0] >= 300);
    CHECK(counts[1] >= 300);
    CHECK(counts[2] > 0);
}
