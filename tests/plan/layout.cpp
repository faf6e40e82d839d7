#include "rooms.hpp"

#include <set>

using namespace support;
using mc::Outcome;

namespace {

template <class T, std::size_t Eyes>
void check_order(const mc::FramePlan<T, Eyes>& plan, std::size_t index) {
    const auto& pass = plan[index];
    if (index > 0) REQUIRE(pass.bounces <= plan[index - 1].bounces);
    REQUIRE((pass.layer == 0 || pass.layer == 1));
    REQUIRE(!pass.mirrors.empty());
    for (const std::size_t mirror : pass.mirrors) REQUIRE(plan.find(pass.parent, mirror) == index);
    if (!pass.parent) {
        REQUIRE((pass.bounces == 1 && pass.layer == 0));
        return;
    }
    REQUIRE((*pass.parent > index && *pass.parent < plan.size()));
    const auto& parent = plan[*pass.parent];
    REQUIRE(pass.bounces == parent.bounces + 1);
    REQUIRE(pass.layer != parent.layer);
    REQUIRE((pass.view_mask & ~parent.view_mask) == 0);
    // Nothing draws over it before its parent has sampled it.
    for (std::size_t later = index + 1; later <= *pass.parent; ++later) {
        REQUIRE(!(plan[later].layer == pass.layer && overlap(plan[later].viewport, pass.viewport)));
    }
}

template <class T, std::size_t Eyes>
void check_place(const mc::FramePlan<T, Eyes>& plan, std::size_t index, const mc::Budget& budget, int alignment) {
    const auto& pass = plan[index];
    const glm::ivec2 atlas(budget.atlas_size);
    REQUIRE(covers({0, 0, atlas.x, atlas.y}, pass.viewport));
    REQUIRE((pass.viewport.x % alignment == 0 && pass.viewport.y % alignment == 0));
    for (std::size_t other = 0; other < index; ++other) {
        if (plan[other].bounces == pass.bounces) REQUIRE(!overlap(plan[other].viewport, pass.viewport));
    }
    REQUIRE(pass.view_mask != 0);
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        const auto& view = pass.views[eye];
        REQUIRE(((pass.view_mask >> eye & 1U) != 0) == static_cast<bool>(view));
        if (!view) continue;
        REQUIRE((parts(view->viewport) == parts(pass.viewport) && view->target_size == budget.atlas_size));
        REQUIRE(covers(pass.viewport, view->scissor));
        if (pass.parent) REQUIRE(covers(plan[*pass.parent].viewport, view->screen_rect));
    }
}

template <class T, std::size_t Eyes>
void check_layout(const Planned<T, Eyes>& frame, const Entries<T>& entries, const mc::Budget& budget) {
    const auto& plan = frame.plan;
    std::uint64_t pixels = 0;
    std::set<std::uint64_t> ids;
    for (std::size_t index = 0; index < plan.size(); ++index) {
        const auto& pass = plan[index];
        check_order(plan, index);
        check_place(plan, index, budget, entries[pass.mirrors[0]].options.alignment);
        REQUIRE(pass.bounces <= budget.max_bounces);
        for (const auto& view : pass.views)
            pixels += view ? static_cast<unsigned>(pass.viewport.width * pass.viewport.height) : 0U;
        ids.insert(pass.id);
    }
    REQUIRE(plan.size() <= static_cast<std::size_t>(budget.max_passes));
    REQUIRE(ids.size() == plan.size());
    REQUIRE(pixels == plan.pixels());
    REQUIRE(pixels <= budget.max_pixels);
    REQUIRE(plan.resolution_scale() >= budget.min_resolution_scale);
    for (std::size_t mirror = 0; mirror < entries.size(); ++mirror) {
        REQUIRE((frame.outcomes[mirror] == Outcome::ok) == plan.find(std::nullopt, mirror).has_value());
    }
}

mc::Budget random_budget(Random& random) {
    mc::Budget budget;
    budget.max_passes = 1 + static_cast<int>(random.index(32));
    budget.max_bounces = 1 + static_cast<int>(random.index(5));
    budget.atlas_size = glm::uvec2(glm::exp2(random.in_square(3) + 9.5));
    if (random.coin()) budget.max_pixels = static_cast<std::uint64_t>(std::pow(10, random.uniform(3, 7)));
    budget.min_screen_area = random.coin() ? 0 : 2000;
    budget.min_resolution_scale = std::array{1.0F, 0.4F, 0.0625F}[random.index(3)];
    return budget;
}

} // namespace

TEMPLATE_TEST_CASE("any plan is in drawing order, within its budget, and packed without overlap", "[layout]", float,
                   double) {
    using T = TestType;
    Random random(60);
    std::size_t passes = 0;
    std::size_t short_of_pixels = 0;
    for (int i = 0; i < 300; ++i) {
        CAPTURE(i);
        Room<T> room = random_room<T>(random);
        vary_options(room, random);
        const mc::Budget budget = random_budget(random);
        const auto eyes = random_eyes<T, 2>(random, room, any_kind(random));
        const auto stereo = planned(eyes, room.entries, budget);
        check_layout(stereo, room.entries, budget);
        check_layout(planned(std::array{eyes[0]}, room.entries, budget), room.entries, budget);
        passes += stereo.plan.size();
        short_of_pixels += stereo.plan.dropped().over_pixel_budget > 0 ? 1U : 0U;
    }
    CHECK(passes > 1000);
    CHECK(short_of_pixels > 50);
}

TEMPLATE_TEST_CASE("passes come deepest first, on two layers in turn, and each knows its parent", "[layout]", float,
                   double) {
    const auto plan = planned(corridor<TestType>(), budget_of(8, 4)).plan;
    REQUIRE(plan.size() == 4);
    for (std::size_t index = 0; index < 4; ++index) {
        const auto parent = index < 3 ? std::optional(index + 1) : std::nullopt;
        const std::size_t mirror = 1 - index % 2;
        CHECK(plan[index].bounces == 4 - static_cast<int>(index));
        CHECK(plan[index].layer == static_cast<int>(mirror));
        CHECK(plan[index].parent == parent);
        CHECK(mirrors_of(plan[index]) == Indices{mirror});
        CHECK(plan.find(parent, mirror) == index);
        CHECK(!plan.find(parent, 1 - mirror));
    }
    CHECK(!plan.find(0, 0));
    CHECK(!plan.find(4, 0));
    CHECK(!plan.find(std::nullopt, 2));
}

TEMPLATE_TEST_CASE("passes with their margins fill an atlas exactly, at full resolution", "[layout]", float, double) {
    using T = TestType;
    Entries<T> entries;
    for (int i = 0; i < 16; ++i) {
        entries.push_back(patch<T>({20 + i % 4 * 200, 20 + i / 4 * 200, 120, 120}, 2 + i));
        entries.back().options.margin = 4;
    }
    const auto frame = planned(entries, budget_of(16, 1, 512));
    check_layout(frame, entries, budget_of(16, 1, 512));
    CHECK(frame.plan.pixels() == 512 * 512);
    CHECK(frame.plan.resolution_scale() == 1);
    CHECK(planned(entries, budget_of(16, 1, 511)).plan.resolution_scale() < 1);
}

TEMPLATE_TEST_CASE("a margin keeps its texels round the glass when resolution falls", "[layout]", float, double) {
    using T = TestType;
    auto entries = three_patches<T>();
    for (auto& entry : entries) entry.options.margin = 12;
    const auto frame = planned(entries, budget_of(8, 1, GENERATE(4096U, 400U, 150U, 90U)));
    for (std::size_t mirror = 0; mirror < entries.size(); ++mirror) {
        const auto& view = *frame.of(mirror).views[0];
        const glm::dvec2 half = glm::dvec2(extent(view.scissor)) / 2.0;
        for (const auto& corner : *entries[mirror].mirror.corners()) {
            const glm::dvec2 texel = sampled_at(view, glm::dvec3(corner)) - glm::dvec2(view.scissor.x, view.scissor.y);
            const glm::dvec2 room = half - glm::abs(texel - half);
            CHECK(std::min<double>(room.x, room.y) >= 12);
        }
    }
}

TEMPLATE_TEST_CASE("a pass keeps its id while the camera moves and other mirrors come and go", "[layout]", float,
                   double) {
    using T = TestType;
    auto entries = corridor<T>();
    const auto before = planned(entries, budget_of(8, 3));
    entries.push_back(patch<T>({0, 0, 900, 900}, 30));
    mc::Budget tighter = budget_of(32, 3);
    tighter.max_pixels = 200000;
    const auto after = planned(std::array{square_camera<T>(aimed({0.2, 0.1, 0.5}, {0, 0, -2}))}, entries, tighter);
    REQUIRE(after.plan.size() > before.plan.size());

    std::optional<std::size_t> then;
    std::optional<std::size_t> now;
    for (const std::size_t mirror : {0U, 1U, 0U}) {
        then = before.plan.find(then, mirror);
        now = after.plan.find(now, mirror);
        REQUIRE((then && now));
        CHECK(before.plan[*then].id == after.plan[*now].id);
    }
}

TEMPLATE_TEST_CASE("an id belongs to a chain of mirrors, in its order", "[layout]", float, double) {
    using T = TestType;
    std::set<std::uint64_t> ids;
    for (const double toward : {-1, 1}) {
        const std::array eyes{square_camera<T>(aimed({0, 0, 0}, {0, 0, toward}))};
        for (const auto& pass : planned(eyes, corridor<T>(), budget_of(32, 20)).plan) ids.insert(pass.id);
    }
    CHECK(ids.size() == 40);
}
