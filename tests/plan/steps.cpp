#include "patches.hpp"

#include <memory>

// Each step of a frame alone.
using namespace support;
using mc::Outcome;

namespace {

template <class T>
auto gathered(const Entries<T>& entries, const mc::Budget& budget = {},
              const mc::Camera<T>& camera = patch_camera<T>()) {
    return mc::detail::gather(std::array{camera}, entries.data(), entries.size(), budget);
}

/// A tree with one mirror in each node. A node's parent is none, or an earlier node.
template <class T>
mc::detail::Tree<T> tree_of(std::initializer_list<std::pair<std::uint32_t, std::optional<std::size_t>>> nodes) {
    mc::detail::Tree<T> tree;
    for (const auto& [mirror, parent] : nodes) {
        mc::detail::Node<T> node{{0, mirror}, parent, parent ? tree[*parent].bounces + 1 : 1, {}};
        node.mirrors.push_back(mirror);
        tree.push_back(node);
    }
    return tree;
}

} // namespace

TEMPLATE_TEST_CASE("gathering refuses a bad eye or budget, and leaves a bad mirror to its own outcome", "[steps]",
                   float, double) {
    using T = TestType;
    Entries<T> entries = three_patches<T>();
    entries[0].id = 40;
    entries[1].mirror = {};
    entries[2].priority = 0;
    const auto scene = must(gathered(entries));
    CHECK(scene.id(0) == 40);
    CHECK(scene.id(2) == must(gathered(three_patches<T>())).id(2));
    CHECK(scene.id(2) != 2);
    CHECK(mc::detail::check_mirror(scene, 0) == Outcome::ok);
    CHECK(mc::detail::check_mirror(scene, 1) == Outcome::invalid_mirror);
    CHECK(mc::detail::check_mirror(scene, 2) == Outcome::invalid_options);

    CHECK(gathered(entries, budget_of(-1, 1)).outcome() == Outcome::invalid_budget);
    CHECK(gathered(entries, {}, mc::Camera<T>{}).outcome() == Outcome::invalid_camera);
}

TEMPLATE_TEST_CASE("choosing takes the largest glass first, at whatever bounce", "[steps]", float, double) {
    using T = TestType;
    // The corridor's bounces are 500, 167 and 100 pixels wide. The patches, 150 and 50 wide, are beside it.
    Entries<T> entries = corridor<T>();
    entries.push_back(patch<T>({0, 0, 150, 150}, 3));
    entries.push_back(patch<T>({900, 900, 50, 50}, 5));
    const auto memory = std::make_unique<mc::detail::Workspace<T, 1>>();
    Outcomes outcomes(entries.size());
    mc::detail::Tally tally{outcomes.data()};
    const auto& tree = mc::detail::choose(must(gathered(entries, budget_of(4, 3))), mc::detail::NoFilter(),
                                          memory->shortlist, memory->cameras, tally, memory->tree);

    Indices mirrors;
    for (const auto& node : tree) mirrors.push_back(node.mirrors[0]);
    REQUIRE(mirrors == Indices{0, 1, 2, 0});
    CHECK(tree[1].parent == 0U);
    CHECK(tree[3].parent == 1U);
    CHECK(tree[3].rank.weight == Approx(100 * 100).epsilon(1e-4));
    CHECK(outcomes[3] == Outcome::over_pass_budget);
}

TEMPLATE_TEST_CASE("laying out takes the highest quarter octave of resolution that fits", "[steps]", float, double) {
    using T = TestType;
    const Entries<T> entries = three_patches<T>();
    const auto tree = tree_of<T>({{1, {}}, {2, {}}, {0, {}}});
    const auto layout_within = [&](std::uint64_t pixels) {
        mc::Budget budget;
        budget.max_pixels = pixels;
        mc::detail::Layout layout;
        mc::detail::lay_out(must(gathered(entries, budget)), tree, *std::make_unique<mc::detail::TreeCameras<T, 1>>(),
                            layout);
        return layout;
    };
    // Squares of 300, 200 and 100 have 140,000 pixels.
    CHECK(layout_within(140000).scale.all == 1);
    CHECK(layout_within(139999).scale.all == about(std::pow(2, -0.25)));
    const mc::detail::Layout halved = layout_within(35000);
    CHECK(halved.scale.all == 0.5F);
    CHECK(parts(halved.tiles[0].rect) == glm::ivec4(0, 0, 150, 150));
    CHECK(parts(halved.tiles[1].rect) == glm::ivec4(150, 0, 100, 100));
    CHECK(parts(halved.tiles[2].rect) == glm::ivec4(250, 0, 50, 50));
}

TEMPLATE_TEST_CASE("realizing builds the passes that have a place, deepest first", "[steps]", float, double) {
    using T = TestType;
    const auto tree = tree_of<T>({{5, {}}, {3, 0}, {1, {}}});
    mc::detail::FittedCamera<T> camera{};
    camera.size = {10, 20};
    camera.screen_rect = {1, 2, 3, 4};
    const auto cameras = std::make_unique<mc::detail::FittedPasses<T, 1>>();
    cameras->fill({camera});
    mc::detail::Layout layout;
    layout.scale.all = 0.5F;
    layout.admitted = {true, true, false};
    for (const mc::PixelRect& rect : {mc::PixelRect{30, 40, 10, 20}, {50, 60, 10, 20}, {}})
        layout.tiles.push_back({rect});
    Outcomes outcomes(6, Outcome::not_computed);
    mc::detail::Tally tally{outcomes.data()};
    mc::detail::record_fates(tree, layout, tally);
    mc::FramePlan<T> plan;
    mc::detail::realize(tree, *cameras, layout, budget_of(8, 2, 128), mc::detail::PlanAccess::contents_of(plan));

    REQUIRE(plan.size() == 2);
    CHECK(plan.find(std::nullopt, 5) == 1U);
    CHECK(plan.find(1, 3) == 0U);
    CHECK(parts(plan[0].views[0]->viewport) == glm::ivec4(50, 60, 10, 20));
    CHECK(parts(plan[0].views[0]->screen_rect) == glm::ivec4(31, 42, 3, 4));
    CHECK(plan.resolution_scale() == 0.5F);
    CHECK(outcomes[5] == Outcome::ok);
    CHECK(outcomes[1] == Outcome::over_pixel_budget);
}

TEMPLATE_TEST_CASE("a hull has the outermost vertices of its outlines, or else their bounds", "[steps]", float,
                   double) {
    using T = TestType;
    mc::detail::Hull<T> squares;
    for (const T low : {T(1), T(0), T(2)})
        squares.add(mc::detail::outline_of(mc::detail::Rect<T>{{low, low}, {low + 1, low + 1}}));
    // A 3 x 3 square, less two corners of 2 x 2 / 2.
    CHECK(squares.outline().size() == 6);
    CHECK(mc::detail::area_of(squares.outline()) == 5);

    mc::detail::Hull<T> circle;
    for (int i = 0; i < 48; ++i) {
        mc::Outline<T> point;
        point.push_back({std::cos(degrees<T>(7.5 * i)), std::sin(degrees<T>(7.5 * i))});
        circle.add(point);
    }
    CHECK(mc::detail::area_of(circle.outline()) == about(4));
}
