#include "rooms.hpp"
#include "support/meshes.hpp"

// Glass ranks by what other glass leaves of it.
using namespace support;
using mc::Outcome;

TEMPLATE_TEST_CASE("mirrors that stand behind another never take the pass of one in sight", "[cover][emulated]", float,
                   double) {
    using T = TestType;
    const auto [count, spacing] = GENERATE(table<int, double>({{8, 0.25}, {60, 0.05}, {400, 0.01}}));
    const bool small_one_first = GENERATE(false, true);
    Entries<T> entries;
    for (int i = 0; i < count; ++i) entries.push_back({rectangle_at<T>(moved({0, 0, -2 - spacing * i}), {1, 2})});
    entries.insert(small_one_first ? entries.begin() : entries.end(),
                   {rectangle_at<T>(moved({2, 0, -4.001}), {0.6, 0.9})});
    const std::size_t front = small_one_first ? 1 : 0;
    const std::size_t aside = small_one_first ? 0 : entries.size() - 1;
    Film<T, 2> film;
    for (int frame = 0; frame < 3; ++frame) {
        const auto result = film.next(eyes_at<T, 2>(glm::dmat4(1)), entries);
        CHECK(result.of(front).weight == 1);
        CHECK(result.of(aside).weight == 1);
        // Glass may be translucent, so the spare passes go to what is covered.
        CHECK(result.plan.size() == 8);
    }
}

TEMPLATE_TEST_CASE("glass that is partly covered ranks by the rest, whatever covers it", "[cover]", float, double) {
    using T = TestType;
    // Two mirrors in planes of their own leave 100 of its 400 columns: 40,000 pixels.
    const Entries<T> covered{patch<T>({0, 0, 400, 400}, 9), patch<T>({0, 0, 151, 700}, 2),
                             patch<T>({150, 0, 150, 700}, 3)};
    for (const int side : {190, 210}) {
        Entries<T> entries = covered;
        entries.push_back(patch<T>({700, 700, side, side}, 4));
        CHECK(planned(entries, budget_of(3, 1)).shown() == (side == 190 ? Indices{0, 1, 2} : Indices{1, 2, 3}));
    }
}

TEMPLATE_TEST_CASE("tiles cover what is behind them, but not what shows between two panes or through a hole", "[cover]",
                   float, double) {
    using T = TestType;
    const auto wins_behind = [](Entries<T> entries) {
        entries.insert(entries.begin(), {patch<T>({450, 450, 100, 100}, 9), patch<T>({900, 900, 50, 50}, 5)});
        mc::Budget budget = budget_of(2, 1);
        budget.pass_overhead = 1e6;
        return planned(entries, budget).outcomes[0] == Outcome::ok;
    };
    for (const int side : {2, 20}) {
        Entries<T> tiles;
        for (int tile = 0; tile < side * side; ++tile)
            tiles.push_back(
                patch<T>({300 + tile % side * 400 / side, 300 + tile / side * 400 / side, 400 / side, 400 / side}, 2));
        CHECK(!wins_behind(tiles));
    }
    CHECK(wins_behind({patch<T>({200, 300, 200, 400}, 2), patch<T>({600, 300, 200, 400}, 2)}));
    const Model ring = Model().band({0.5, 0.5, -2}, {0.8, 0.8, -2});
    CHECK(wins_behind({{mc::Mirror<T>::from_mesh(mc::Mat4<T>(1), ring.positions, ring.indices)}}));
}

TEMPLATE_TEST_CASE("water that is given twice does not cover itself", "[cover]", float, double) {
    using T = TestType;
    const auto water = mc::Mirror<T>::unbounded({0, -1, 0}, {0, 1, 0});
    const Entries<T> entries{{water}, {water.see_through()}, patch<T>({0, 0, 300, 300}, 2)};
    CHECK(planned(entries, budget_of(2, 1)).shown() == Indices{0, 1});
}

TEST_CASE("mirrors behind a wall of many tiles hold still as the head sways", "[cover]") {
    Random random(280);
    for (int scene = 0; scene < 12; ++scene) {
        const glm::dmat4 level = glm::rotate(glm::dmat4(1), 0.3 * scene, {0, 1, 0});
        Entries<float> entries;
        for (int tile = 0; tile < 1600; ++tile) {
            const glm::dvec2 place = (glm::dvec2(glm::ivec2(tile % 40, tile / 40)) - 19.5) * 0.1;
            entries.push_back({rectangle_at<float>(level * moved({place, 0}), {0.097, 0.097})});
        }
        for (int i = 0; i < 300; ++i)
            entries.push_back(
                {rectangle_at<float>(level * moved({random.in_square(6), random.uniform(-30, -1)}), {0.5, 0.5})});
        Film<float> film;
        for (int frame = 0; frame < 25; ++frame) {
            const auto eyes =
                nudged(eyes_at<float>(level * aimed({0.3 * scene - 1.5, 0.5, 3}, {0, 0.6, 0})), 0.1, 0.002, random);
            const auto result = film.next(eyes, entries);
            for (const auto& pass : result.plan) REQUIRE((frame < 10 || pass.weight == 1));
        }
    }
}
