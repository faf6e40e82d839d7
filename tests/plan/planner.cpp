#include "rooms.hpp"

#include <memory>

using namespace support;
using mc::Outcome;

namespace {

template <class Planner, class = void>
constexpr bool can_plan = false;
template <class Planner>
constexpr bool
    can_plan<Planner, std::void_t<decltype(std::declval<Planner>().plan(mc::Camera<float>{}, Entries<float>{}))>> =
        true;

static_assert(can_plan<mc::Planner<float>&> && !can_plan<mc::Planner<float>>, "a temporary's plan would dangle");
static_assert(!std::is_reference_v<decltype(std::declval<mc::FramePlan<float>>()[0])>);
static_assert(!std::is_reference_v<decltype(mc::CullVolume<float>().planes())>);

template <class T, std::size_t Eyes>
bool same_passes(const mc::FramePlan<T, Eyes>& a, const mc::FramePlan<T, Eyes>& b) {
    const auto same_view = [](const auto& x, const auto& y) {
        return x.outcome() == y.outcome() &&
               (!x || (x->view == y->view && x->projection == y->projection && x->texture_matrix == y->texture_matrix));
    };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](const auto& x, const auto& y) {
        return x.id == y.id && x.parent == y.parent && mirrors_of(x) == mirrors_of(y) &&
               std::equal(x.views.begin(), x.views.end(), y.views.begin(), same_view);
    });
}

/// One planner goes through a room for every kind of camera in every clip space, with a cut before each.
template <class T, std::size_t Eyes>
PlanFindings walk_with_one_planner(std::uint64_t seed) {
    Random random(seed);
    PlanFindings findings;
    PlanFindings with_options;
    const auto planner = std::make_unique<mc::Planner<T, Eyes>>();
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind : every_kind) {
            Room<T> room = random_room<T>(random);
            const auto eyes = random_eyes<T, Eyes>(random, room, kind, clip);
            const unsigned atlas_side = random.coin() ? 16384 : 1000;
            const mc::Budget budget = budget_of(random.coin() ? 32 : 5, 3, atlas_side);
            planner->reset();
            const auto& plan = planner->plan(eyes, room.entries, budget);
            REQUIRE(plan);
            PlanWalk<T, Eyes>(room, *plan, budget.max_bounces, findings).cast(eyes, 40, random);

            vary_options(room, random);
            Outcomes outcomes(room.entries.size());
            planner->reset();
            const auto alone = planned(eyes, room.entries, budget);
            CHECK(same_passes(*planner->plan(eyes, room.entries, budget, outcomes), alone.plan));
            CHECK(outcomes == alone.outcomes);
            Random rays(seed);
            PlanWalk<T, Eyes>(room, *plan, budget.max_bounces, with_options).cast(eyes, 40, rays);
        }
    }
    // Among the fits is the window, whose limit in float is one texel.
    check_nothing_lost(with_options, 1000);
    CHECK(with_options.misplaced <= (std::is_same_v<T, float> ? 1 : texel_tolerance<T>));
    CHECK(with_options.clamped <= 0.5 + texel_tolerance<T>);
    return findings;
}

} // namespace

TEMPLATE_TEST_CASE("after a cut a planner chooses what a new one does, and the oracle agrees", "[planner]", float,
                   double) {
    check_resampled<TestType>(walk_with_one_planner<TestType, 1>(110), 1500);
    check_resampled<TestType>(walk_with_one_planner<TestType, 2>(111), 3000);
}

TEMPLATE_TEST_CASE("a planner's plan outlives the arguments, and a copy of the planner has its own", "[planner]", float,
                   double) {
    using T = TestType;
    const auto planner = std::make_unique<mc::Planner<T>>();
    const auto& plan = planner->plan(patch_camera<T>(), corridor<T>());
    const auto copy = std::make_unique<mc::Planner<T>>(*planner);
    CHECK(copy->plan(patch_camera<T>(), three_patches<T>())->size() == 3);

    REQUIRE(plan->size() == 2);
    CHECK(apart(plan->begin()->views[0]->world[3], {0, 0, 8}) == 0);
    planner->reset();
    CHECK(plan.outcome() == Outcome::not_computed);
}

TEMPLATE_TEST_CASE("a planner names bad input, and plans the next frame as if it had not happened", "[planner]", float,
                   double) {
    using T = TestType;
    const auto planner = std::make_unique<mc::Planner<T>>();
    const Entries<T> entries = three_patches<T>();
    const auto camera = patch_camera<T>();
    CHECK(planner->plan(camera, entries, budget_of(1, 1))->dropped().over_pass_budget == 2);

    Outcomes outcomes(3);
    CHECK(planner->plan(mc::Camera<T>{}, entries, {}, outcomes).outcome() == Outcome::invalid_camera);
    CHECK(outcomes == Outcomes(3, Outcome::invalid_camera));
    CHECK(planner->plan(camera, entries, budget_of(33, 1)).outcome() == Outcome::invalid_budget);
    CHECK(planner->plan(camera, entries, {}, Outcomes(2)).outcome() == Outcome::invalid_argument);

    const auto& plan = planner->plan(camera, entries);
    CHECK(plan->pixels() == 140000);
    CHECK(plan->dropped().over_pass_budget == 0);
    CHECK(planner->plan(camera, Entries<T>{})->empty());
    CHECK(!plan->find(std::nullopt, 0));
}

TEMPLATE_TEST_CASE("the unused places of a plan's lists hold zeros, and nothing of an earlier frame", "[planner]",
                   float, double) {
    using T = TestType;
    const auto planner = std::make_unique<mc::Planner<T>>();
    const Entries<T> shared{patch<T>({0, 0, 50, 50}, 2), patch<T>({50, 20, 50, 50}, 2), patch<T>({100, 0, 50, 50}, 2)};
    REQUIRE(planner->plan(patch_camera<T>(), shared)->begin()->mirrors.size() == 3);

    const mc::Pass<T>& pass = *planner->plan(patch_camera<T>(), Entries<T>{shared[0]})->begin();
    CHECK(mirrors_of(pass) == Indices{0});
    const mc::Outline<T>& outline = pass.views[0]->outline;
    CHECK(std::count(outline.end(), outline.data() + 20, mc::Vec2<T>(0)) == 16);
}
