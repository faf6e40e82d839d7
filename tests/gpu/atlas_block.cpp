#include "plan/glass_rooms.hpp"

using namespace support;

namespace {

/// The texel, counted from row 0, of a position in the clip space of a viewport.
glm::dvec2 texel_in(const glm::dvec4& clip, const mc::PixelRect& viewport, mc::ClipSpace space) {
    const glm::dvec2 ndc = glm::dvec2(clip) / clip.w * glm::dvec2(1, row_sign(space));
    return glm::dvec2(viewport.x, viewport.y) + (ndc + 1.0) / 2.0 * glm::dvec2(extent(viewport));
}

} // namespace

TEMPLATE_TEST_CASE(
    "with the whole layer as the viewport, a block puts each point on the texel that its own viewport does",
    "[atlas_block]", float, double) {
    using T = TestType;
    Random random(440);
    int checked = 0;
    for (const mc::ClipSpace clip : every_clip_space()) {
        Room<T> room = random_room<T>(random);
        vary_options(room, random);
        mc::Budget budget = budget_of(16, 2);
        budget.targets = std::array{mc::Targets::atlas, mc::Targets::layers, mc::Targets::textures}[random.index(3)];
        const auto plan = planned(random_eyes<T, 2>(random, room, Kind::off_centre, clip), room.entries, budget).plan;
        for (std::size_t i = 0; i < 2 * plan.size(); ++i) {
            const auto& view = plan[i / 2].views[i % 2];
            const mc::MirrorAtlasUniforms block = mc::atlas_block(plan, i / 2, i % 2);
            CHECK(block.weight == (view ? plan[i / 2].weight : 0));
            if (!view) continue;
            ++checked;
            CHECK(block.layer == plan[i / 2].layer);
            CHECK(block.mirror.view_projection == mc::uniform_block(view).view_projection);
            const glm::dvec4 placement(block.placement);
            const glm::dvec2 ndc = random.in_square(1);
            const glm::dvec4 moved(ndc * glm::dvec2(placement) + glm::dvec2(placement.z, placement.w), 0, 1);
            const glm::ivec2 layer(view->target_size);
            CHECK(glm::distance(texel_in(moved, {0, 0, layer.x, layer.y}, clip),
                                texel_in({ndc, 0, 1}, view->viewport, clip)) < 1e-3);

            const glm::dvec2 a = texel_in({block.scissor.x, block.scissor.y, 0, 1}, view->viewport, clip);
            const glm::dvec2 b = texel_in({block.scissor.z, block.scissor.w, 0, 1}, view->viewport, clip);
            CHECK(glm::distance(glm::min(a, b), glm::dvec2(view->scissor.x, view->scissor.y)) < 1e-3);
            CHECK(glm::distance(glm::abs(a - b), glm::dvec2(extent(view->scissor))) < 1e-3);
        }
    }
    CHECK(checked > 40);
}

TEMPLATE_TEST_CASE("the table gives the pass that find does, and leaves out the glass that leaves_out does",
                   "[atlas_block]", float, double) {
    using T = TestType;
    Random random(441);
    int found = 0;
    for (int i = 0; i < 10; ++i) {
        Room<T> room = i % 2 == 0 ? room_of_other_glass<T>(random) : random_room<T>(random);
        if (const auto exit = room.panes[0].exit) room.entries.push_back({rectangle_at<T>(*exit, {4, 3})});
        const auto plan = planned(random_eyes<T, 1>(random, room), room.entries, budget_of(32, 3)).plan;
        std::vector<mc::GlassPasses> table(room.entries.size(), {7, 7});
        REQUIRE(mc::glass_table(plan, table) == mc::Outcome::ok);
        for (std::size_t pass = 0; pass <= plan.size(); ++pass) {
            const auto inside = pass < plan.size() ? std::optional(pass) : std::nullopt;
            if (inside) CHECK(mc::atlas_block(plan, pass).children == mc::child_mask(plan, inside));
            for (std::size_t mirror = 0; mirror < table.size(); ++mirror) {
                const auto sampled = plan.find(inside, mirror);
                found += sampled ? 1 : 0;
                CHECK((mc::child_mask(plan, inside) & table[mirror].sampled) == (sampled ? 1U << *sampled : 0));
                if (inside) CHECK(((table[mirror].left_out_of >> pass & 1U) != 0) == plan.leaves_out(inside, mirror));
            }
        }
    }
    CHECK(found > 50);
}

TEMPLATE_TEST_CASE("a bounce's mask has its passes, but for those whose picture is kept", "[atlas_block]", float,
                   double) {
    Film<TestType> film;
    const auto deep = film.next(corridor<TestType>(), budget_of(8, 3)).plan;
    CHECK(std::array{mc::bounce_mask(deep, 3), mc::bounce_mask(deep, 2), mc::bounce_mask(deep, 1),
                     mc::bounce_mask(deep, 0)} == std::array{1U, 2U, 4U, 0U});
    Entries<TestType> entries = three_patches<TestType>();
    entries[1].redraw_interval = 100;
    film.planner->reset();
    CHECK(mc::bounce_mask(film.next(entries).plan, 1) == 7);
    const auto later = film.next(entries).plan;
    CHECK(mc::bounce_mask(later, 1) == (7 & ~(1U << later.find(std::nullopt, 1).value_or(0))));
}

TEMPLATE_TEST_CASE("a pass, an eye or a row that is not there is no fault of the others", "[atlas_block]", float,
                   double) {
    const auto plan = planned(three_patches<TestType>()).plan;
    for (const auto& block : {mc::atlas_block(plan, 3), mc::atlas_block(plan, 0, 1),
                              mc::atlas_block(plan, 0, 0, mc::Vec3<TestType>(bad_numbers<TestType>()[0]))}) {
        CHECK(block.weight == 0);
        CHECK(block.scissor.x > block.scissor.z);
    }
    std::array<mc::GlassPasses, 2> table;
    CHECK(mc::glass_table(plan, table) == mc::Outcome::invalid_argument);
    CHECK(table[1].sampled == 1U << plan.find(std::nullopt, 1).value_or(31));
}
