#include "rooms.hpp"

#include <map>

using namespace support;

namespace {

/// What was chosen: for each pass's id, the ids of its mirrors.
template <class T, std::size_t Eyes>
std::map<std::uint64_t, Indices> choice_of(const mc::FramePlan<T, Eyes>& plan, const Entries<T>& entries) {
    std::map<std::uint64_t, Indices> choice;
    for (const auto& pass : plan) {
        Indices& ids = choice[pass.id];
        for (const std::size_t mirror : pass.mirrors) ids.push_back(entries[mirror].id.value_or(mirror));
        std::sort(ids.begin(), ids.end());
    }
    return choice;
}

template <class T>
void shuffle_entries(Entries<T>& entries, Random& random) {
    for (std::size_t i = entries.size(); i > 1; --i) std::swap(entries[i - 1], entries[random.index(i)]);
}

} // namespace

TEMPLATE_TEST_CASE("the order of the input changes nothing in the plan", "[invariance]", float, double) {
    using T = TestType;
    Random random(70);
    int contested = 0;
    for (int i = 0; i < 150; ++i) {
        CAPTURE(i);
        Room<T> room = random_room<T>(random);
        if (random.coin()) vary_options(room, random);
        for (std::size_t mirror = 0; mirror < room.entries.size(); ++mirror) room.entries[mirror].id = 100 + mirror;
        const auto eyes = random_eyes<T, 2>(random, room);
        const mc::Budget budget = budget_of(2 + static_cast<int>(random.index(8)), 3, 2048);
        Entries<T> shuffled = room.entries;
        shuffle_entries(shuffled, random);

        const auto first = planned(eyes, room.entries, budget);
        const auto second = planned(eyes, shuffled, budget);
        REQUIRE(choice_of(first.plan, room.entries) == choice_of(second.plan, shuffled));
        REQUIRE(first.dropped() == second.dropped());
        for (std::size_t index = 0; index < first.plan.size(); ++index) {
            REQUIRE(first.plan[index].id == second.plan[index].id);
            REQUIRE(parts(first.plan[index].viewport) == parts(second.plan[index].viewport));
        }
        contested += first.plan.dropped().over_pass_budget > 0 ? 1 : 0;
    }
    CHECK(contested > 75);
}

TEMPLATE_TEST_CASE("an exact tie goes to the same mirror in any order", "[invariance]", float, double) {
    using T = TestType;
    // Each fills the screen.
    Entries<T> entries;
    for (unsigned i = 0; i < 6; ++i)
        entries.push_back({mc::Mirror<T>::unbounded(mc::Mat4<T>(moved({0, 0, -2.0 - i}))), {}, 1, i});
    const auto expected = choice_of(planned(entries, budget_of(3, 1)).plan, entries);
    REQUIRE(expected.size() == 3);
    Random random(71);
    for (int i = 0; i < 10; ++i) {
        shuffle_entries(entries, random);
        CHECK(choice_of(planned(entries, budget_of(3, 1)).plan, entries) == expected);
    }
}

TEMPLATE_TEST_CASE("the world's origin does not change what is chosen", "[invariance]", float, double) {
    using T = TestType;
    // Positions round to 0.06 mm in float at 1 km.
    const double distance = std::is_same_v<T, float> ? 1e3 : 5e6;
    Random places(72);
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        const auto choice_at = [seed](const glm::dmat4& placement) {
            Random random(seed);
            Room<T> room = random_room<T>(random, placement);
            for (auto& entry : room.entries) entry.priority = static_cast<float>(random.uniform(0.5, 2));
            return choice_of(planned(random_eyes<T, 2>(random, room), room.entries, budget_of(6, 3)).plan,
                             room.entries);
        };
        const glm::dvec3 position = places.direction() * distance;
        CHECK(choice_at(places.pose(position, places.direction())) == choice_at(glm::dmat4(1)));
    }
}

TEMPLATE_TEST_CASE("a plan sees what mirror_view sees, with the eye within rounding of the glass", "[invariance]",
                   float, double) {
    using T = TestType;
    constexpr double position_step = 32 * static_cast<double>(std::numeric_limits<T>::epsilon());
    Random random(73);
    int seen = 0;
    for (int i = 0; i < 2000; ++i) {
        CAPTURE(i);
        const glm::dmat4 world = random.pose(25);
        const glm::dvec3 eye(world * glm::dvec4(random.in_square(0.1), random.uniform(-2, 4) * position_step, 1));
        const Kind kind = any_kind(random);
        const auto camera = camera_of<T>(random.pose(eye, random.direction()), projection_of(kind, {}, random));
        const Entries<T> entries{{rectangle_at<T>(world, {8, 8})}};

        const bool visible = static_cast<bool>(mc::mirror_view(camera, entries[0].mirror));
        const auto frame = planned(std::array{camera}, entries, budget_of(1, 1));
        // From so near, the glass is most often edge-on, and covers no texel.
        REQUIRE((frame.outcomes[0] == mc::Outcome::ok || frame.outcomes[0] == mc::Outcome::too_small) == visible);
        seen += visible ? 1 : 0;
    }
    CHECK(seen > 200);
}
