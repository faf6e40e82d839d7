#include "rooms.hpp"

#include <map>
#include <set>

// A layer or a texture for each pass, in place of the atlas.
using namespace support;

namespace {

mc::Budget drawn_to(mc::Targets targets, mc::Budget budget = {}) {
    budget.targets = targets;
    return budget;
}

template <class T, std::size_t Eyes>
void check_own_targets(const mc::FramePlan<T, Eyes>& plan, const mc::Budget& budget) {
    std::set<int> layers;
    for (const auto& pass : plan) {
        REQUIRE((pass.layer >= 0 && pass.layer < budget.max_passes && layers.insert(pass.layer).second));
        REQUIRE((pass.viewport.x == 0 && pass.viewport.y == 0));
        REQUIRE(covers({0, 0, static_cast<int>(budget.atlas_size.x), static_cast<int>(budget.atlas_size.y)},
                       pass.viewport));
        const glm::uvec2 size =
            budget.targets == mc::Targets::layers ? budget.atlas_size : glm::uvec2(extent(pass.viewport));
        for (const auto& view : pass.views) REQUIRE((!view || view->target_size == size));
    }
    REQUIRE(plan.pixels() <= budget.max_pixels);
}

} // namespace

TEMPLATE_TEST_CASE("passes with targets of their own are right to the pixel", "[targets]", float, double) {
    using T = TestType;
    const mc::Budget budget = drawn_to(GENERATE(mc::Targets::layers, mc::Targets::textures), budget_of(32, 3, 2048));
    Random random(180);
    PlanFindings findings;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind : every_kind) {
            Room<T> room = random_room<T>(random);
            for (auto& entry : room.entries) entry.options.fit = random.coin() ? mc::Fit::screen : mc::Fit::visible;
            const auto eyes = random_eyes<T, 2>(random, room, kind, clip);
            check_own_targets(examine_plan(eyes, room, budget, 20, random, findings), budget);
        }
    }
    check_pixel_exact<T>(findings, 2000);
}

TEMPLATE_TEST_CASE("passes with targets of their own keep to any budget", "[targets]", float, double) {
    using T = TestType;
    Random random(181);
    PlanFindings findings;
    for (int i = 0; i < 100; ++i) {
        Room<T> room = random_room<T>(random);
        vary_options(room, random);
        mc::Budget budget = drawn_to(i % 2 == 0 ? mc::Targets::layers : mc::Targets::textures, budget_of(6, 3, 700));
        budget.max_pixels = static_cast<std::uint64_t>(std::pow(10, random.uniform(4, 7)));
        const auto eyes = random_eyes<T, 1>(random, room);
        check_own_targets(examine_plan(eyes, room, budget, 40, random, findings), budget);
    }
    check_nothing_lost(findings, 1000);
}

TEMPLATE_TEST_CASE("passes that would crowd an atlas each have a whole layer", "[targets]", float, double) {
    const auto frame = planned(three_patches<TestType>(), drawn_to(mc::Targets::layers, budget_of(3, 1, 300)));
    CHECK(frame.plan.pixels() == 140000);
}

TEMPLATE_TEST_CASE("a pass keeps its target while others come and go, and its texture seldom changes size", "[targets]",
                   float, double) {
    using T = TestType;
    Random random(182);
    Film<T> film;
    std::set<int> layers;
    std::vector<int> widths;
    for (int frame = 0; frame < 100; ++frame) {
        Entries<T> entries{patch<T>({0, 0, 150 + frame + frame % 2 * 5, 100}, 2)};
        for (std::size_t more = random.index(3); more > 0; --more)
            entries.push_back(patch<T>({400, 400, 500, 500}, 3 + static_cast<double>(more)));
        const auto pass = film.next(entries, drawn_to(mc::Targets::textures)).of(0);
        layers.insert(pass.layer);
        if (widths.empty() || widths.back() != pass.viewport.width) widths.push_back(pass.viewport.width);
    }
    CHECK(layers.size() == 1);
    CHECK(widths == std::vector{192, 256});
}

TEMPLATE_TEST_CASE("a texture gives up its spare texels before a reflection is lost", "[targets]", float, double) {
    using T = TestType;
    mc::Budget budget = drawn_to(mc::Targets::textures);
    budget.max_pixels = 128000;
    Entries<T> entries{patch<T>({0, 0, 320, 320}, 2), patch<T>({500, 500, 100, 100}, 3)};
    entries[0].min_resolution_scale = 1;
    Film<T> film;
    REQUIRE(extent(film.next(entries, budget).of(1).viewport) == glm::ivec2(128));
    entries[0].mirror = patch<T>({0, 0, 320, 330}, 2).mirror;
    const auto frame = film.next(entries, budget);
    CHECK(frame.weights() == std::vector{1.0F, 1.0F});
    CHECK(frame.plan.pixels() == 320 * 384 + 64 * 64);
}

TEMPLATE_TEST_CASE("the resolution does not pulse as glass trembles at a texture's size", "[targets]", float, double) {
    using T = TestType;
    mc::Budget budget = drawn_to(mc::Targets::textures);
    budget.max_pixels = 20000;
    Film<T> film;
    std::set<float> scales;
    for (int frame = 0; frame < 120; ++frame)
        scales.insert(film.next(Entries<T>{patch<T>({0, 0, frame % 50 == 0 ? 129 : 128, 128}, 2)}, budget)
                          .plan.resolution_scale());
    CHECK(scales.size() == 1);
}

TEMPLATE_TEST_CASE("a pass keeps its layer while larger coplanar glass joins it and leaves", "[targets]", float,
                   double) {
    using T = TestType;
    Film<T> film;
    for (const int gap : {600, 0, 600}) {
        const Entries<T> entries{patch<T>({0, 0, 100, 200}, 2), patch<T>({100 + gap, 0, 200, 200}, 2)};
        const auto frame = film.next(entries, drawn_to(mc::Targets::layers));
        CHECK(frame.plan.size() == (gap == 0 ? 1 : 2));
        CHECK(frame.of(0).layer == 1);
    }
}

TEMPLATE_TEST_CASE("a size held from an atlas is rounded up for a texture", "[targets]", float, double) {
    using T = TestType;
    const Entries<T> entries{patch<T>({0, 0, 100, 130}, 2)};
    Film<T> film;
    CHECK(film.next(entries, drawn_to(mc::Targets::atlas)).of(0).viewport.width == 100);
    const mc::PixelRect viewport = film.next(entries, drawn_to(mc::Targets::textures)).of(0).viewport;
    CHECK(viewport.width == 128);
    CHECK(viewport.height == 192);
}
