#include "rooms.hpp"
#include "support/other_glass.hpp"
#include "support/path_checks.hpp"

using namespace support;
using mc::Outcome;

namespace {

using Chains = std::vector<Chain>;

template <class T>
double whole_length(const mc::RayPath<T>& path) {
    double length = 0;
    for (const mc::RayLeg<T>& leg : path) length += leg.length;
    return length;
}

/// 10 x 10, opaque from both sides, in the XY plane of `world`.
template <class T>
mc::Occluder<T> partition_at(const glm::dmat4& world) {
    return flat_through<mc::Occluder, T>(world, {-5, -5, 0}, {5, -5, 0}, {-5, 5, 0});
}

} // namespace

TEMPLATE_TEST_CASE("light goes between two points straight, and by way of a mirror", "[paths][emulated]", float,
                   double) {
    using T = TestType;
    // The image of the start is 6 aside of the end and 8 behind it. The line between them meets the glass at x = 0.5.
    const auto paths = paths_between<T>({-1, 0, 2}, {5, 0, 6}, std::array{wall_mirror<T>()}, {}, 3);
    REQUIRE(paths.size() == 2);
    REQUIRE(paths[0].size() == 1);
    CHECK(paths[0][0].length == about(std::sqrt(52.0)));
    const mc::RayPath<T>& bounced = paths[1];
    REQUIRE(bounced.size() == 2);
    CHECK(bounced[0].mirror == 0U);
    CHECK(apart(bounced[0].ray.origin, {-1, 0, 2}) == 0);
    CHECK(apart(bounced[0].ray.direction, {0.6, 0, -0.8}) < slack<T>);
    CHECK(bounced[0].length == about(2.5));
    CHECK(apart(bounced[1].ray.origin, {0.5, 0, 0}) < slack<T>);
    CHECK(apart(bounced[1].ray.direction, {0.6, 0, 0.8}) < slack<T>);
    CHECK(bounced[1].length == about(7.5));
    CHECK(!bounced[1].mirror);
    CHECK(!bounced[1].occluder);

    CHECK(paths_between<T>({-1, 0, 2}, {5, 0, 6}, std::array{wall_mirror<T>()}, {}, 0).size() == 1);
    CHECK(paths_between<T>({-1, 0, 2}, {8, 0, 6}, std::array{wall_mirror<T>()}, {}, 1).size() == 1);
}

TEMPLATE_TEST_CASE("in the seeded buildings, the paths are those of every image source", "[paths]", float, double) {
    using T = TestType;
    Random random(33);
    for (const Building& building : {hotel(), warren()}) {
        const Tracer tracer = tracer_of(building);
        const std::vector<Pane> glass = glass_in(building);
        const PathTracer all_images(tracer, glass);
        const auto mirrors = from_quads<mc::Mirror<T>, T>(building.mirrors);
        const auto walls = from_quads<mc::Occluder<T>, T>(building.walls);
        PathCounts counts{};
        for (int query = 0; query < 400; ++query) {
            CAPTURE(query);
            const auto any_point = [&] { return glm::dvec3(building.any_head(random)[3]); };
            const int least = query % 8 == 0 ? 3 : query % 3;
            const auto [from, to] =
                least > 0 ? joined_points(tracer, glass, any_point, least, random) : building.any_two_points(random, 9);
            check_paths<T>(all_images, from, to, mirrors, walls, std::max(2, least), 2000 * slack<T>, counts);
        }
        for (std::size_t bounces = 0; bounces <= 3; ++bounces) CHECK(counts.at(bounces) >= 50);
    }
}

TEMPLATE_TEST_CASE("among any glass and walls, the paths are those of every image source", "[paths]", float, double) {
    using T = TestType;
    Random random(34);
    PathCounts counts{};
    for (int scene = 0; scene < 60; ++scene) {
        CAPTURE(scene);
        Room<T> room = random_room<T>(random);
        // The tracer's ellipse is a 48-gon, so the library gets a shape that both have exactly.
        room.panes[1].outline = random_outline(random, {5, 4});
        room.entries[1].mirror = mirror_from<T>(room.panes[1]);
        for (int extra = 0; extra < 2; ++extra) {
            Pane pane{random.pose(3), random_outline(random, {3, 3}), random.coin()};
            give_optics(pane, every_optics[random.index(every_optics.size())], random.pose(3), random);
            room.add(pane);
        }
        if (scene % 2 == 0) scatter_walls(room, random);
        const Tracer tracer = tracer_of(room.panes, room.walls);
        const PathTracer all_images(tracer, room.panes);
        for (int query = 0; query < 8; ++query) {
            CAPTURE(query);
            const glm::dvec3 from(room.placement * glm::dvec4(random.in_cube(2.5), 1));
            const glm::dvec3 to(room.placement * glm::dvec4(random.in_cube(2.5), 1));
            check_paths<T>(all_images, from, to, room.entries, room.occluders, 4, 2000 * slack<T>, counts);
        }
    }
    for (const int count : counts) CHECK(count > 200);
}

TEMPLATE_TEST_CASE("a box of mirrors gives each image of its lattice once, even by way of its very edges", "[paths]",
                   float, double) {
    using T = TestType;
    // Allen and Berkley: the images of n bounces are the 4 n² + 2 cells that are n steps from the room.
    const auto [from, to] = GENERATE(
        std::pair(glm::dvec3(0.3, -1.1, 0.7), glm::dvec3(-1.4, 0.9, 1.6)), std::pair(glm::dvec3(0), glm::dvec3(0)),
        std::pair(glm::dvec3(-1, 0, 0), glm::dvec3(1, 0, 0)), std::pair(glm::dvec3(1), glm::dvec3(1)));
    constexpr std::size_t bounces = 12;
    std::array<std::size_t, bounces + 1> counts{};
    double shortest_echo = 100;
    for (const auto& path : paths_between<T>(from, to, mirror_cube<T>(glm::dmat4(1)), {}, bounces)) {
        ++counts.at(path.size() - 1);
        if (path.size() == 4 && from == glm::dvec3(0)) shortest_echo = std::min(shortest_echo, whole_length(path));
    }
    CHECK(counts[0] == 1);
    for (std::size_t n = 1; n <= bounces; ++n) CHECK(counts.at(n) == 4 * n * n + 2);
    if (from == glm::dvec3(0)) CHECK(shortest_echo == about(4 * std::sqrt(3.0)));
}

TEMPLATE_TEST_CASE("one sees oneself once in the corner of two mirrors that are set into walls", "[paths]", float,
                   double) {
    using T = TestType;
    const glm::dmat4 place = moved(GENERATE(glm::dvec3(0), glm::dvec3(40, 2, -30)));
    const glm::dmat4 side = place * facing({0, 0, 0}, {1, 0, 0});
    const std::array mirrors{rectangle_at<T>(place * moved({2, 0, 0}), {4, 2}),
                             rectangle_at<T>(side * moved({-2, 0, 0}), {4, 2})};
    const std::array walls{partition_at<T>(place), partition_at<T>(side)};
    const glm::dvec3 eye(place * glm::dvec4(1.5, 0, 2, 1));
    const auto paths = paths_between<T>(eye, eye, mirrors, walls, 4);
    std::vector<double> lengths;
    lengths.reserve(paths.size());
    for (const auto& path : paths) lengths.push_back(std::round(whole_length(path) * 1000) / 1000);
    std::sort(lengths.begin(), lengths.end());
    CHECK(lengths == std::vector<double>{0, 3, 4, 5});
}

TEMPLATE_TEST_CASE("a path onto the seam of two tiles is found once", "[paths]", float, double) {
    using T = TestType;
    Random random(35);
    for (int scene = 0; scene < 200; ++scene) {
        // Rounding to float parts tiles that are turned off the axes.
        const glm::dmat4 place = std::is_same_v<T, double> ? random.pose(50) : moved(random.in_cube(50));
        const std::array tiles{flat_through<mc::Mirror, T>(place, {-1, -1, 0}, {0, -1, 0}, {-1, 1, 0}),
                               flat_through<mc::Mirror, T>(place, {0, -1, 0}, {1, -1, 0}, {0, 1, 0})};
        const glm::dvec3 from(place * glm::dvec4(-1, 0, 1, 1));
        const std::size_t count = paths_between<T>(from, place * glm::dvec4(1, 0, 1, 1), tiles, {}, 2).size();
        CHECK(count == 2);
    }
}

TEMPLATE_TEST_CASE("no path slips under a wall that stands on a mirror floor", "[paths]", float, double) {
    using T = TestType;
    Random random(36);
    for (int scene = 0; scene < 200; ++scene) {
        const glm::dmat4 place = scene == 0 ? glm::dmat4(1) : random.pose(30);
        const std::array floor{rectangle_at<T>(place * floor_pose(), {8, 8})};
        const std::array wall{flat_through<mc::Occluder, T>(place, {-5, 0, 0}, {5, 0, 0}, {-5, 3, 0})};
        const glm::dvec3 from(place * glm::dvec4(0, 1, 2, 1));
        CHECK(paths_between<T>(from, place * glm::dvec4(0, 1, -2, 1), floor, wall, 2).empty());
    }
}

TEMPLATE_TEST_CASE("a point on a wall or on glass is not hidden by it", "[paths]", float, double) {
    using T = TestType;
    Random random(37);
    for (int scene = 0; scene < 200; ++scene) {
        const glm::dmat4 place = random.pose(30);
        const auto at = [&](const glm::dvec3& point) { return glm::dvec3(place * glm::dvec4(point, 1)); };
        const std::array mirrors{rectangle_at<T>(place, {2, 2})};
        const std::array walls{partition_at<T>(place * moved({0, 0, 3}))};
        CHECK(chains_of(paths_between<T>(at({0.5, 0, 3}), at({0, 0.5, 1}), mirrors, walls, 2)) == Chains{{}, {0}});
        CHECK(chains_of(paths_between<T>(at({0, 0.5, 1}), at({0.5, 0, 3}), mirrors, walls, 2)) == Chains{{}, {0}});
        CHECK(chains_of(paths_between<T>(at({0, 0.5, 1}), at({0.5, 0, 0}), mirrors, walls, 2)) == Chains{{}});
        CHECK(chains_of(paths_between<T>(at({0.5, 0, 0}), at({0, 0.5, 1}), mirrors, walls, 2)) == Chains{{}});
    }
}

TEMPLATE_TEST_CASE("a point on a solid does not see through it, but one on a sheet sees both ways", "[paths]", float,
                   double) {
    using T = TestType;
    const std::vector<glm::vec3> corners{{-5, -5, 0},     {5, -5, 0},     {0, 5, 0},
                                         {-5, -5, -0.25}, {5, -5, -0.25}, {0, 5, -0.25}};
    const mc::OccluderMesh<T> slab(corners, {0, 1, 2, 5, 4, 3});
    const mc::OccluderMesh<T> doubled(corners, {0, 1, 2, 2, 1, 0});
    Random random(39);
    for (int scene = 0; scene < 100; ++scene) {
        const glm::dmat4 place = scene == 0 ? glm::dmat4(1) : random.pose(30);
        const auto sees = [&](const mc::OccluderMesh<T>& mesh, const glm::dvec3& to) {
            const std::array walls{mc::Occluder<T>::from_mesh(mc::Mat4<T>(place), mesh)};
            return !paths_between<T>(place[3], place * glm::dvec4(to, 1), Entries<T>(), walls, 0).empty();
        };
        CHECK(sees(slab, {1, 0, 2}));
        CHECK_FALSE(sees(slab, {1, 0, -2}));
        CHECK_FALSE(sees(slab, {0.1, 0, -0.25}));
        CHECK(sees(doubled, {1, 0, 2}));
        CHECK(sees(doubled, {1, 0, -2}));
        CHECK(paths_between<T>(place[3], place * glm::dvec4(1, 0, -2, 1), std::array{rectangle_at<T>(place, {2, 2})},
                               {}, 1)
                  .empty());
    }
}

TEMPLATE_TEST_CASE("where glass overlaps in one plane, the first in the range takes the light", "[paths]", float,
                   double) {
    using T = TestType;
    const auto large = rectangle_at<T>(glm::dmat4(1), {6, 6});
    const std::array portal_on_mirror{wall_portal<T>(), large};
    CHECK(chains_of(paths_between<T>({0, 0, 1}, {0.5, 0, 1}, portal_on_mirror, {}, 1)) == Chains{{}});
    CHECK(chains_of(paths_between<T>({2, 0, 1}, {2.5, 0, 1}, portal_on_mirror, {}, 1)) == Chains{{}, {1}});
    CHECK(chains_of(paths_between<T>({0, 0, 1}, {0.5, 0, 1}, std::array{wall_mirror<T>(), large}, {}, 2)) ==
          Chains{{}, {0}});
    // The back of the first does not.
    const std::array back_to_back{rectangle_at<T>(facing({0, 0, 0}, {0, 0, -1}), {2, 2}), large};
    CHECK(chains_of(paths_between<T>({0, 0, 1}, {0.5, 0, 1}, back_to_back, {}, 2)) == Chains{{}, {1}});
}

TEMPLATE_TEST_CASE("in a cube whose mirrors just meet, no two points of a grid lose a path in its corners", "[paths]",
                   float, double) {
    using T = TestType;
    const auto point = [](int index) { return glm::dvec3(glm::ivec3(index % 3, index / 3 % 3, index / 9) - 1); };
    const Entries<T> cube = mirror_cube<T>(glm::dmat4(1), 4);
    for (int pair = 0; pair < 27 * 27; ++pair)
        CHECK(paths_between<T>(point(pair % 27), point(pair / 27), cube, {}, 4).size() == 1 + 6 + 18 + 38 + 66);
}

TEMPLATE_TEST_CASE("a beam passes the back of a triangle, and is stopped by its front", "[paths]", float, double) {
    using T = TestType;
    const mc::OccluderMesh<T> sheet({{-9, -9, 1}, {9, -9, 1}, {0, 9, 1}}, {0, 1, 2});
    const std::array walls{mc::Occluder<T>::from_mesh(mc::Mat4<T>(1), sheet)};
    // The sheet faces the mirror at z = 2, and has its back to that at z = -2.
    CHECK(chains_of(paths_between<T>({0, 0, 0}, {0.1, 0, 1.5}, corridor<T>(), walls, 2)) ==
          Chains{{}, {0}, {0, 1}, {1}});
    CHECK(chains_of(paths_between<T>({0.1, 0, 1.5}, {0, 0, 0}, corridor<T>(), walls, 2)).empty());
}

TEMPLATE_TEST_CASE("the lit outline of glass runs anticlockwise, from either side", "[paths]", float, double) {
    using T = TestType;
    namespace steps = mc::detail;
    const auto mirror = wall_mirror<T>().two_sided();
    for (const double height : {2.0, -2.0}) {
        const steps::ImageSource<T> source{{{0, 0, height}, {0, 0, 0}}};
        const steps::GlassScreen screen = steps::screen_of(*steps::glass_of(mirror), source.position.exact, height);
        steps::Rect<double> bounds;
        const auto outline = steps::lit_outline(source, {}, *steps::glass_of(mirror), screen, bounds);
        // The screen's unit is the glass's radius, so the square's sides are the root of 2 long.
        CHECK(steps::wedge(outline[1] - outline[0], outline[2] - outline[1]) == about(2));
    }
}

TEMPLATE_TEST_CASE("a path takes the true outline of its glass", "[paths]", float, double) {
    using T = TestType;
    const auto is_seen_at = [](const mc::Mirror<T>& mirror, double x, double y) {
        return paths_between<T>({x, y, 1}, {x, y, 2}, std::array{mirror}, {}, 1).size() == 2;
    };
    const auto ellipse = mc::Mirror<T>::ellipse(mc::Mat4<T>(1), {2, 2});
    // The 12-gon round the circle has a corner at 15 degrees, 1.035 from the middle.
    CHECK(is_seen_at(ellipse, 0.99 * 0.9659, 0.99 * 0.2588));
    CHECK_FALSE(is_seen_at(ellipse, 1.01 * 0.9659, 1.01 * 0.2588));
    const auto notched =
        mc::Mirror<T>::from_mesh(mc::Mat4<T>(1), {{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}},
                                 {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5});
    CHECK(is_seen_at(notched, 0.9, 1.2));
    CHECK_FALSE(is_seen_at(notched, 1.1, 1.2));
}

TEMPLATE_TEST_CASE("water that both reflects and is seen through gives a path on either side", "[paths]", float,
                   double) {
    using T = TestType;
    const auto water = mc::Mirror<T>::unbounded({0, 0, 0}, {0, 1, 0});
    const std::array both{water, water.see_through()};
    CHECK(chains_of(paths_between<T>({0, 1, 0}, {3, 2, 0}, both, {}, 3)) == Chains{{}, {0}});
    CHECK(chains_of(paths_between<T>({0, 1, 0}, {3, -2, 0}, both, {}, 3)) == Chains{{1}});
    // Convex glass blocks, and gives no path of its own.
    const std::array convex{wall_mirror<T>().convex(5)};
    CHECK(chains_of(paths_between<T>({0, 0, 1}, {0, 0, 2}, convex, {}, 3)) == Chains{{}});
    CHECK(paths_between<T>({0, 0, 1}, {0, 0, -2}, convex, {}, 3).empty());
}

TEMPLATE_TEST_CASE("between facing mirrors there are two paths for each bounce, up to the limit", "[paths]", float,
                   double) {
    using T = TestType;
    const auto paths = paths_between<T>({0, 0, 1}, {0.5, 0, 1}, corridor<T>(), {}, mc::max_plan_passes);
    CHECK(paths.size() == 1 + 2 * mc::max_plan_passes);
    for (const auto& path : paths) {
        if (path.size() == path.capacity)
            CHECK(whole_length(path) == about(std::hypot(0.5, 4.0 * mc::max_plan_passes)));
    }
}

TEST_CASE("a visitor that returns false ends the search", "[paths]") {
    int visits = 0;
    const auto three = [&](const mc::RayPath<float>& /*path*/) { return ++visits < 3; };
    CHECK(mc::for_each_path(glm::vec3(0, 0, 1), {0.5, 0, 1}, corridor<float>(), {}, 8, three) == Outcome::ok);
    CHECK(visits == 3);
}

TEST_CASE("a search with too many beams says so", "[paths]") {
    // No beam narrows at a whole plane, so their number grows eightfold with each bounce.
    Random random(38);
    std::vector<mc::Mirror<float>> planes(9);
    for (auto& plane : planes) plane = mc::Mirror<float>::unbounded(glm::mat4(random.pose(5))).two_sided();
    CHECK(mc::for_each_path(glm::vec3(0), {1, 0, 0}, planes, {}, 32, [](const auto& /*path*/) {}) ==
          Outcome::too_many_beams);
}

TEMPLATE_TEST_CASE("a search refuses bad arguments, and passes over bad mirrors and walls", "[paths]", float, double) {
    using T = TestType;
    int visits = 0;
    const auto count = [&](const mc::RayPath<T>& /*path*/) { ++visits; };
    const mc::Vec3<T> here(0, 0, 1);
    for (const T bad : bad_numbers<T>()) {
        CHECK(mc::for_each_path(mc::Vec3<T>(bad, 0, 0), here, corridor<T>(), {}, 1, count) ==
              Outcome::invalid_argument);
        CHECK(mc::for_each_path(here, {0, bad, 0}, corridor<T>(), {}, 1, count) == Outcome::invalid_argument);
    }
    for (const int bounces : {-1, 33})
        CHECK(mc::for_each_path(here, here, corridor<T>(), {}, bounces, count) == Outcome::invalid_budget);
    CHECK(visits == 0);
    const std::array mirrors{mc::Mirror<T>(), wall_mirror<T>()};
    CHECK(chains_of(paths_between<T>({0, 0, 1}, {0, 0, 2}, mirrors, std::array{mc::Occluder<T>()}, 2)) ==
          Chains{{}, {1}});
}
