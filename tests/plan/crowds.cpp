#include "patches.hpp"

#include <numeric>

// Ranges that are too long to rank or to test in one piece.
using namespace support;

namespace {

/// 64 x 48 tiles of 10 pixels, 2 ahead of patch_camera.
template <class T>
Entries<T> wall_of_tiles() {
    Entries<T> entries;
    for (int tile = 0; tile < 3072; ++tile)
        entries.push_back(patch<T>({180 + tile % 64 * 10, 260 + tile / 64 * 10, 10, 10}, 2));
    return entries;
}

} // namespace

TEMPLATE_TEST_CASE("with passes enough, each of 3,072 equal tiles is in exactly one", "[crowds]", float, double) {
    using T = TestType;
    mc::Budget budget = budget_of(32, 1, 8192);
    budget.pass_overhead = 1e6;
    const auto frame = planned(wall_of_tiles<T>(), budget);
    CHECK(frame.plan.size() == 1);
    CHECK(frame.shown().size() == 3072);
    CHECK(frame.outcomes == Outcomes(3072, mc::Outcome::ok));
    CHECK(frame.dropped() == Indices(5, 0));
}

TEMPLATE_TEST_CASE("among tiles that face away, a mirror that faces a pass is found at any index", "[crowds]", float,
                   double) {
    using T = TestType;
    const std::size_t place = GENERATE(0U, 255U, 256U, 1500U, 3071U);
    // The tiles all face away from the camera behind the large mirror.
    Entries<T> entries = wall_of_tiles<T>();
    entries.push_back(patch<T>({300, 300, 400, 400}, 2.5));
    entries[place] = corridor<T>()[1];
    const auto frame = planned(entries, budget_of(32, 2));
    CHECK(frame.plan.find(frame.plan.find(std::nullopt, 3072), place).has_value());
}

TEST_CASE("of 20,000 mirrors, find gives a pass only to the one in view", "[crowds]") {
    Entries<float> entries(20000, corridor<float>()[1]);
    entries[17000] = patch<float>({0, 0, 100, 100}, 2);
    CHECK(planned(entries).shown() == Indices{17000});
}

TEMPLATE_TEST_CASE("a wall of any number of tiles is one pass, in every frame and in any order", "[crowds]", float,
                   double) {
    using T = TestType;
    const auto [side, shuffled] = GENERATE(table<int, bool>({{30, false}, {32, true}, {100, true}, {200, false}}));
    Entries<T> entries;
    for (int tile = 0; tile < side * side; ++tile) {
        const glm::dvec2 place = (glm::dvec2(glm::ivec2(tile % side, tile / side)) + 0.5) * 3.0 / (1.0 * side) - 1.5;
        entries.push_back({rectangle_at<T>(moved({place, 0}), glm::dvec2(3.0 / side))});
    }
    Random random(270);
    for (std::size_t i = 1; shuffled && i < entries.size(); ++i) std::swap(entries[i], entries[random.index(i + 1)]);
    Indices all(entries.size());
    std::iota(all.begin(), all.end(), 0);
    Film<T> film;
    for (int frame = 0; frame < 3; ++frame) {
        CAPTURE(side, frame);
        const auto result = film.next(eyes_at<T>(moved({0, 0, 4})), entries);
        REQUIRE(result.plan.size() == 1);
        // 3 m at 4 m is 701.5 pixels.
        CHECK(extent(result.plan[0].viewport) == glm::ivec2(702, 702));
        CHECK(result.plan[0].weight == 1);
        CHECK((result.shown() == all && Indices(result.plan[0].mirrors.begin(), result.plan[0].mirrors.end()) == all));
    }
}

TEST_CASE("tiles that lie too far apart in the range for one set take a second pass, and none is lost", "[crowds]") {
    const Entries<float> tiles = wall_of_tiles<float>();
    Entries<float> entries(std::size_t{64} * 300);
    for (std::size_t tile = 0; tile < 300; ++tile) entries[64 * tile + tile % 64] = tiles[tile];
    const auto frame = planned(entries);
    REQUIRE(frame.plan.size() == 2);
    CHECK(frame.shown().size() == 300);
    CHECK(frame.plan[0].mirrors[1] == *std::next(frame.plan[0].mirrors.begin()));
}
