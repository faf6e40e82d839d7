#include "patches.hpp"

using namespace support;

namespace {

/// A pass of each size: a window fills its fixed target.
template <class T>
Entries<T> passes_of(const std::vector<glm::ivec2>& sizes) {
    Entries<T> entries;
    for (const glm::ivec2& size : sizes) {
        entries.push_back(patch<T>({0, 0, 100, 100}, 2 + static_cast<double>(entries.size())));
        entries.back().options.fit = mc::Fit::window;
        entries.back().options.target_size = size;
    }
    return entries;
}

/// Whether the sizes fit a square, by trying every corner that sums of the other sides give.
bool can_be_packed(const std::vector<glm::ivec2>& sizes, int side, std::vector<mc::PixelRect>& placed) {
    if (placed.size() == sizes.size()) return true;
    const glm::ivec2 size = sizes[placed.size()];
    const unsigned subsets = 1U << sizes.size();
    const auto sum = [&](unsigned subset, int axis) {
        int total = 0;
        for (std::size_t i = 0; i < sizes.size(); ++i) total += (subset >> i & 1U) != 0 ? sizes[i][axis] : 0;
        return total;
    };
    for (unsigned pair = 0; pair < subsets * subsets; ++pair) {
        const mc::PixelRect rect{sum(pair % subsets, 0), sum(pair / subsets, 1), size.x, size.y};
        const auto is_in_the_way = [&](const mc::PixelRect& other) { return overlap(rect, other); };
        if (!covers({0, 0, side, side}, rect) || std::any_of(placed.begin(), placed.end(), is_in_the_way)) continue;
        placed.push_back(rect);
        if (can_be_packed(sizes, side, placed)) return true;
        placed.pop_back();
    }
    return false;
}

} // namespace

TEMPLATE_TEST_CASE("two tall and two wide passes share an atlas at full resolution, in any order", "[packing]", float,
                   double) {
    std::vector<glm::ivec2> sizes{{800, 1000}, {800, 1000}, {1200, 700}, {1200, 700}};
    const auto narrower = [](const glm::ivec2& a, const glm::ivec2& b) { return a.x < b.x; };
    do {
        const auto plan = planned(passes_of<TestType>(sizes), budget_of(8, 1, 2048)).plan;
        CHECK(plan.pixels() == 2 * 800 * 1000 + 2 * 1200 * 700);
    } while (std::next_permutation(sizes.begin(), sizes.end(), narrower));
}

TEST_CASE("four passes are shrunk only if no arrangement holds them", "[packing]") {
    Random random(171);
    int fitting = 0;
    for (int i = 0; i < 400; ++i) {
        std::vector<glm::ivec2> sizes(4);
        for (glm::ivec2& size : sizes) size = glm::ivec2(random.in_square(500) + 900.0);
        std::vector<mc::PixelRect> placed;
        const bool fits = can_be_packed(sizes, 2048, placed);
        fitting += fits ? 1 : 0;
        CAPTURE(i);
        CHECK((planned(passes_of<float>(sizes), budget_of(8, 1, 2048)).plan.resolution_scale() == 1) == fits);
    }
    CHECK(fitting > 100);
    CHECK(fitting < 300);
}
