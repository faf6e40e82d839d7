#include "rooms.hpp"
#include "support/other_glass.hpp"

#include <map>
#include <numeric>

// Mirrors with no ids are known by their glass.
using namespace support;

namespace {

/// Mirror 0 is behind the eye, and twelve of different sizes are in view, each in its own plane.
template <class T>
mc::SceneMirror<T> numbered_mirror(std::size_t number, const glm::dmat4& carriage) {
    const auto i = static_cast<double>(number);
    const glm::dvec3 place(std::fmod(i - 1, 4) - 1.5, std::floor((i - 1) / 4) - 1, number == 0 ? 5 : -4 - 0.01 * i);
    return {rectangle_at<T>(carriage * moved(place), glm::dvec2(0.5 + 0.03 * static_cast<double>(number * 5 % 12)))};
}

} // namespace

TEMPLATE_TEST_CASE("erasing or reordering mirrors that have no ids changes no weight and no pass's id",
                   "[steady][emulated]", float, double) {
    using T = TestType;
    const double speed = GENERATE(0.0, 0.02, 1.5);
    Film<T> film;
    std::vector<std::size_t> order(13);
    std::iota(order.begin(), order.end(), 0);
    std::map<std::size_t, std::uint64_t> first_ids;
    Random random(260);
    for (int frame = 0; frame < 20; ++frame) {
        CAPTURE(speed, frame);
        if (frame == 3) order.erase(order.begin());
        if (frame == 15) order.insert(order.begin() + 5, 0);
        if (frame > 6) std::swap(order[random.index(order.size())], order[random.index(order.size())]);
        if (frame == 12) std::rotate(order.begin(), order.begin() + 1, order.end());
        const glm::dmat4 carriage = moved({speed * frame, 0, 0});
        Entries<T> entries;
        for (const std::size_t number : order) entries.push_back(numbered_mirror<T>(number, carriage));

        const auto result = film.next(eyes_at<T>(carriage), entries);
        std::map<std::size_t, std::uint64_t> ids;
        for (const std::size_t mirror : result.shown()) {
            ids[order[mirror]] = result.of(mirror).id;
            CHECK(result.of(mirror).weight == 1);
        }
        if (frame == 0) first_ids = ids;
        CHECK(ids.size() == 8);
        CHECK(ids == first_ids);
    }
}

TEMPLATE_TEST_CASE("a mirror that takes an erased one's index gets a pass id of its own", "[steady]", float, double) {
    using T = TestType;
    const Entries<T> all = three_patches<T>();
    Film<T> film;
    const std::uint64_t id = film.next({all[0], all[1]}).of(1).id;
    const auto later = film.next({all[1], all[2]});
    CHECK(later.of(0).id == id);
    CHECK(later.of(1).id != id);
    CHECK(film.next({all[1], all[2]}).of(1).id == later.of(1).id);
}

TEMPLATE_TEST_CASE("a mirror that jumps about keeps its pass id while its index stays", "[steady]", float, double) {
    using T = TestType;
    Film<T> film;
    const auto still = patch<T>({450, 450, 100, 100}, 5);
    const std::uint64_t id = film.next({still, patch<T>({0, 0, 50, 50}, 2)}).of(1).id;
    for (const int column : {900, 100, 600}) CHECK(film.next({still, patch<T>({column, 0, 50, 50}, 2)}).of(1).id == id);
}

TEMPLATE_TEST_CASE("past a portal, mirrors have their reflections at once with no reset", "[steady]", float, double) {
    using T = TestType;
    // Both ends lie on a line toward the mirror, and face opposite ways. The eye steps sideways through them.
    const auto portal = wall_portal<T>(facing({0, 0, -4}, {0, 0, -1}));
    const Entries<T> entries{{portal}, {rectangle_at<T>(facing({-20, 0, 0}, {1, 0, 0}), {1, 1})}};
    Film<T> film;
    const auto weights_at = [&](double z) {
        return film.next(eyes_at<T>(aimed({0, 0, z}, {-1, 0, z})), entries, budget_of(1, 1)).weights();
    };
    REQUIRE(weights_at(0.01) == std::vector{1.0F, 0.0F});
    CHECK(weights_at(-4.01) == std::vector{0.0F, 1.0F});
}
