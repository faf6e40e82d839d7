#include "c_scenes.hpp"

#include <set>
#include <string>

using namespace support;

namespace {

template <class Value>
Value* one_byte_on(Value* pointer) {
    using Byte = std::conditional_t<std::is_const_v<Value>, const unsigned char, unsigned char>;
    return reinterpret_cast<Value*>(reinterpret_cast<Byte*>(pointer) + 1);
}

/// Spoils one pointer of a call that is otherwise good, in each way that can be noticed.
template <class Value, class Call>
void check_pointer(Value* good, Call call) {
    CHECK(call(static_cast<Value*>(nullptr)) == MIRRORCAM_INVALID_POINTER);
    CHECK(call(one_byte_on(good)) == MIRRORCAM_INVALID_ALIGNMENT);
    CHECK(mirrorcam_is_invalid(call(good)) == 0);
}

template <class Struct, class Call>
void check_sizes(Struct& good, Call call) {
    for (const std::size_t size : {std::size_t{0}, sizeof(Struct) - 4, sizeof(Struct) + 8}) {
        good.struct_size = static_cast<std::uint32_t>(size);
        CHECK(call(&good) == MIRRORCAM_INVALID_STRUCT_SIZE);
    }
    good.struct_size = sizeof(Struct);
}

template <class Struct, class Call>
void check_struct(Struct& good, Call call) {
    check_sizes(good, call);
    check_pointer(&good, call);
}

/// For a pointer that may be null.
template <class Struct, class Call>
void check_optional_struct(Struct& good, Call call) {
    check_sizes(good, call);
    CHECK(call(one_byte_on(&good)) == MIRRORCAM_INVALID_ALIGNMENT);
    CHECK(mirrorcam_is_invalid(call(&good)) == 0);
    CHECK(mirrorcam_is_invalid(call(static_cast<Struct*>(nullptr))) == 0);
}

} // namespace

TEST_CASE("a null, misaligned or unsized argument of a view gets an outcome") {
    MirrorcamCamera camera = c_camera();
    MirrorcamMirror glass = c_patch(100, 100, 100, 2);
    glass.kind = MIRRORCAM_KIND_PORTAL;
    write_matrix(moved({5, 0, 0}), glass.exit_world);
    auto view = sized<MirrorcamView>();
    check_struct(camera, [&](auto* bad) { return mirrorcam_mirror_view(bad, &glass, nullptr, &view); });
    check_struct(glass, [&](auto* bad) { return mirrorcam_mirror_view(&camera, bad, nullptr, &view); });
    check_struct(view, [&](auto* bad) { return mirrorcam_mirror_view(&camera, &glass, nullptr, bad); });

    // What an earlier call left there must not be drawn.
    CHECK(mirrorcam_mirror_view(nullptr, &glass, nullptr, &view) == view.outcome);
    CHECK(view.viewport[2] == 0);
    CHECK(view.uniforms.clip_plane[3] == -1);

    std::array<Real, std::size_t{3} * MIRRORCAM_MAX_OUTLINE> numbers{};
    Real* point = numbers.data();
    CHECK(c_view(camera, glass, one_byte_on(point)).outcome == MIRRORCAM_INVALID_ALIGNMENT);
    CHECK(c_view(camera, glass, std::array<Real, 3>{NAN, 0, 0}.data()).outcome == MIRRORCAM_INVALID_ARGUMENT);
    check_struct(camera, mirrorcam_check_camera);
    auto step = sized<MirrorcamCrossing>();
    check_pointer(point, [&](auto* bad) { return mirrorcam_sphere_crossing(&glass, bad, 1, &step); });
    check_struct(glass, [&](auto* bad) { return mirrorcam_crossing(bad, point, point, &step); });
    check_pointer(point, [&](auto* bad) { return mirrorcam_crossing(&glass, bad, point, &step); });
    check_pointer(point, [&](auto* bad) { return mirrorcam_crossing(&glass, point, bad, &step); });
    check_struct(step, [&](auto* bad) { return mirrorcam_crossing(&glass, point, point, bad); });
    MirrorcamMirror other = glass;
    check_struct(other, [&](auto* bad) { return mirrorcam_moving_crossing(bad, &glass, point, point, &step); });
    check_struct(other, [&](auto* bad) { return mirrorcam_moving_crossing(&glass, bad, point, point, &step); });
    auto previous = sized<MirrorcamCrossing>();
    check_optional_struct(previous,
                          [&](auto* bad) { return mirrorcam_sphere_crossing_after(&glass, point, 1, bad, &step); });
    check_optional_struct(other, [&](auto* bad) {
        glass.exit_mirror = bad;
        return mirrorcam_mirror_view(&camera, &glass, nullptr, &view);
    });

    std::uint32_t count = 0;
    check_struct(camera, [&](auto* bad) { return mirrorcam_near_cap(bad, &glass, point, &count); });
    check_struct(glass, [&](auto* bad) { return mirrorcam_near_cap(&camera, bad, point, &count); });
    check_pointer(point, [&](auto* bad) { return mirrorcam_near_cap(&camera, &glass, bad, &count); });
    check_pointer(&count, [&](auto* bad) { return mirrorcam_near_cap(&camera, &glass, point, bad); });
}

TEST_CASE("defaults are written only to a struct of the library's size") {
    auto mirror = sized<MirrorcamMirror>();
    auto scene = sized<MirrorcamScene>();
    check_pointer(&mirror, [&](auto* bad) { return mirrorcam_mirror_init(bad, sizeof(mirror)); });
    check_pointer(&scene, [&](auto* bad) { return mirrorcam_scene_init(bad, sizeof(scene)); });
    CHECK(mirrorcam_mirror_init(&mirror, sizeof(mirror) - 4) == MIRRORCAM_INVALID_STRUCT_SIZE);
    CHECK(mirrorcam_scene_init(&scene, sizeof(scene) + 8) == MIRRORCAM_INVALID_STRUCT_SIZE);
}

TEST_CASE("a null, misaligned or unsized argument of a mesh gets an outcome") {
    const std::array<float, 9> positions{0, 0, 0, 1, 0, 0, 0, 1, 0};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    MirrorcamMesh mesh{sizeof(mesh), {0, 0, 0}, positions.data(), nullptr, indices.data(), 0, 3, 3, 0};
    auto glass = sized<MirrorcamMirror>();
    check_struct(mesh, [&](auto* bad) { return mirrorcam_from_mesh(bad, &glass); });
    check_struct(glass, [&](auto* bad) { return mirrorcam_from_mesh(&mesh, bad); });
    const auto through = [&](auto& member) {
        check_pointer(member, [&](auto* bad) {
            member = bad;
            return mirrorcam_from_mesh(&mesh, &glass);
        });
    };
    through(mesh.positions);
    through(mesh.indices32);

    std::uint32_t count = 0;
    check_struct(mesh, [&](auto* bad) { return mirrorcam_panes_of(bad, &glass, 1, &count, nullptr); });
    check_struct(glass, [&](auto* bad) { return mirrorcam_panes_of(&mesh, bad, 1, &count, nullptr); });
    check_pointer(&count, [&](auto* bad) { return mirrorcam_panes_of(&mesh, &glass, 1, bad, nullptr); });
    std::array<std::uint32_t, 2> numbers{};
    CHECK(mirrorcam_panes_of(&mesh, &glass, 1, &count, one_byte_on(numbers.data())) == MIRRORCAM_INVALID_ALIGNMENT);
    CHECK(count == 0);
    std::array unlike{glass, MirrorcamMirror{}};
    CHECK(mirrorcam_panes_of(&mesh, unlike.data(), 2, &count, nullptr) == MIRRORCAM_INVALID_STRUCT_SIZE);
    mesh.positions = nullptr;
    CHECK(mirrorcam_panes_of(&mesh, &glass, 1, &count, nullptr) == MIRRORCAM_INVALID_POINTER);
}

TEST_CASE("a null, misaligned or unsized argument of a planner gets an outcome") {
    CLevel level({c_patch(100, 100, 100, 2), c_patch(300, 100, 100, 3)}, {c_camera(), c_camera()});
    level.add_wall(moved({0, 0, 5}));
    CPass pass = level.planned_pass(0);
    MirrorcamPass& head = pass;
    MirrorcamPlanner* planner = level.planner();
    const auto plan = [&] { return mirrorcam_plan(planner, &level.scene, &level.summary); };
    check_pointer(planner, [&](auto* bad) { return mirrorcam_plan(bad, &level.scene, &level.summary); });
    check_struct(level.scene, [&](auto* bad) { return mirrorcam_plan(planner, bad, &level.summary); });
    check_struct(level.summary, [&](auto* bad) { return mirrorcam_plan(planner, &level.scene, bad); });
    const auto through = [&](auto& member) {
        return [&](auto* bad) {
            member = bad;
            return plan();
        };
    };
    check_struct(level.eyes[0], through(level.scene.eyes));
    check_struct(level.mirrors[0], through(level.scene.mirrors));
    check_pointer(level.occluders.data(), through(level.scene.occluders));
    CHECK(through(level.scene.outcomes)(one_byte_on(level.outcomes.data())) == MIRRORCAM_INVALID_ALIGNMENT);
    level.scene.outcomes = nullptr;
    REQUIRE(plan() == MIRRORCAM_OK);

    check_pointer(planner, [&](auto* bad) { return mirrorcam_get_pass(bad, 0, nullptr, &head, pass.views.data()); });
    check_struct(head, [&](auto* bad) { return mirrorcam_get_pass(planner, 0, nullptr, bad, pass.views.data()); });
    CHECK(mirrorcam_get_pass(planner, 0, nullptr, &head, nullptr) == MIRRORCAM_OK);
    CHECK(mirrorcam_get_pass(planner, 0, nullptr, &head, one_byte_on(pass.views.data())) ==
          MIRRORCAM_INVALID_ALIGNMENT);
    CHECK(mirrorcam_get_pass(planner, 0, std::array<Real, 3>{NAN, 0, 0}.data(), &head, nullptr) ==
          MIRRORCAM_INVALID_ARGUMENT);
    std::array unlike{sized<MirrorcamView>(), MirrorcamView{}};
    CHECK(mirrorcam_get_pass(planner, 0, nullptr, &head, unlike.data()) == MIRRORCAM_INVALID_STRUCT_SIZE);
    CHECK(mirrorcam_get_pass(planner, 2, nullptr, &head, pass.views.data()) == MIRRORCAM_INVALID_INDEX);

    std::uint32_t index = 0;
    check_pointer(planner, [&](auto* bad) { return mirrorcam_find_pass(bad, 0, 0, &index); });
    check_pointer(&index, [&](auto* bad) { return mirrorcam_find_pass(planner, 0, 0, bad); });
    CHECK(mirrorcam_find_pass(planner, 2, 0, &index) == MIRRORCAM_INVALID_INDEX);
    CHECK(mirrorcam_find_pass(planner, 0, 2, &index) == MIRRORCAM_INVALID_INDEX);

    std::int32_t answer = 0;
    check_pointer(planner, [&](auto* bad) { return mirrorcam_leaves_out(bad, 0, 0, &answer); });
    check_pointer(&answer, [&](auto* bad) { return mirrorcam_leaves_out(planner, 0, 0, bad); });
    CHECK(mirrorcam_leaves_out(planner, 2, 0, &answer) == MIRRORCAM_INVALID_INDEX);
    CHECK(mirrorcam_leaves_out(planner, 0, 2, &answer) == MIRRORCAM_INVALID_INDEX);

    check_pointer(planner, [&](auto* bad) { return mirrorcam_latch(bad, level.eyes.data()); });
    check_struct(level.eyes[0], [&](auto* bad) { return mirrorcam_latch(planner, bad); });

    auto exit = sized<MirrorcamMirror>();
    level.mirrors[1].kind = MIRRORCAM_KIND_PORTAL;
    check_optional_struct(exit, through(level.mirrors[1].exit_mirror));

    // A failure leaves no passes of an earlier frame.
    level.mirrors[1].struct_size = 0;
    CHECK(plan() == MIRRORCAM_INVALID_STRUCT_SIZE);
    CHECK(level.summary.pass_count == 0);
    CHECK(mirrorcam_get_pass(planner, 0, nullptr, &head, pass.views.data()) == MIRRORCAM_NOT_COMPUTED);
    CHECK(mirrorcam_find_pass(planner, MIRRORCAM_NONE, 0, &index) == MIRRORCAM_NOT_COMPUTED);
    CHECK(mirrorcam_leaves_out(planner, MIRRORCAM_NONE, 0, &answer) == MIRRORCAM_NOT_COMPUTED);
    CHECK(mirrorcam_latch(planner, level.eyes.data()) == MIRRORCAM_NOT_COMPUTED);
}

TEST_CASE("memory that is too small, misaligned, moved or never prepared gets an outcome") {
    CLevel level({});
    CHECK(level.plan() == MIRRORCAM_OK);
    const std::size_t size = level.memory.size();
    CHECK(mirrorcam_planner_size(1, 3, 1) % MIRRORCAM_PLANNER_ALIGNMENT == 0);
    SECTION("too small for the planner") {
        CHECK(mirrorcam_planner_init(level.planner(), size - 1, 1, 8, 40) == MIRRORCAM_INVALID_MEMORY_SIZE);
        CHECK(level.plan() == MIRRORCAM_INVALID_PLANNER);
        for (const auto& [mirrors, occluders] : {std::pair{9U, 40U}, {8U, 41U}, {UINT32_MAX, UINT32_MAX}})
            CHECK(mirrorcam_planner_init(level.planner(), size, 1, mirrors, occluders) ==
                  MIRRORCAM_INVALID_MEMORY_SIZE);
    }
    SECTION("too small for the scene") {
        level.mirrors.resize(9, c_patch(0, 0, 10, 1));
        CHECK(level.plan() == MIRRORCAM_INVALID_MEMORY_SIZE);
        level.mirrors.resize(8);
        level.occluders.resize(std::size_t{9} * 40);
        CHECK(level.plan() == MIRRORCAM_OK);
        level.add_wall(glm::dmat4(1));
        CHECK(level.plan() == MIRRORCAM_INVALID_MEMORY_SIZE);
    }
    SECTION("misaligned") {
        check_pointer(level.planner(), [&](auto* bad) { return mirrorcam_planner_init(bad, size, 1, 8, 40); });
        auto* halfway = reinterpret_cast<MirrorcamPlanner*>(level.memory.data() + MIRRORCAM_PLANNER_ALIGNMENT / 2);
        CHECK(mirrorcam_planner_init(halfway, size - 4, 1, 0, 0) == MIRRORCAM_INVALID_ALIGNMENT);
    }
    SECTION("moved") {
        CLevel copy = level;
        CHECK(copy.plan() == MIRRORCAM_INVALID_PLANNER);
    }
    SECTION("for other eyes") {
        level.eyes.push_back(c_camera());
        CHECK(level.plan() == MIRRORCAM_INVALID_EYE_COUNT);
        for (const std::uint32_t eyes : {0U, 3U}) {
            CHECK(mirrorcam_planner_size(eyes, 0, 0) == 0);
            CHECK(mirrorcam_planner_init(level.planner(), size, eyes, 0, 0) == MIRRORCAM_INVALID_EYE_COUNT);
        }
    }
}

TEST_CASE("a number that is no constant of its kind is refused, and not wrapped round") {
    const auto outcome_with = [](auto spoil) {
        MirrorcamCamera camera = c_camera();
        MirrorcamMirror mirror = c_mirror(rectangle_pane(moved({0, 0, -2}), {1, 1}));
        spoil(camera, mirror);
        return c_view(camera, mirror).outcome;
    };
    CHECK(outcome_with([](auto& camera, auto&) { camera.clip = 16; }) == MIRRORCAM_INVALID_CONSTANT);
    CHECK(outcome_with([](auto&, auto& mirror) { mirror.shape = 5; }) == MIRRORCAM_INVALID_CONSTANT);
    CHECK(outcome_with([](auto&, auto& mirror) { mirror.kind = 4; }) == MIRRORCAM_INVALID_CONSTANT);
    CHECK(outcome_with([](auto&, auto& mirror) { mirror.placement[0] = NAN; }) == MIRRORCAM_INVALID_MIRROR);
    CHECK(outcome_with([](auto&, auto& mirror) { mirror.vertex_count = 13; }) == MIRRORCAM_INVALID_VERTEX_COUNT);
    CHECK(outcome_with([](auto&, auto& mirror) { mirror.fit = 256; }) == MIRRORCAM_INVALID_OPTIONS);
    CHECK(outcome_with([](auto&, auto& mirror) { mirror.max_distance = NAN; }) == MIRRORCAM_INVALID_OPTIONS);

    CLevel level({c_patch(0, 0, 10, 1)});
    level.scene.targets = 256;
    CHECK(level.plan() == MIRRORCAM_INVALID_BUDGET);
    CHECK(level.outcomes[0] == MIRRORCAM_INVALID_BUDGET);
}

TEST_CASE("each outcome in C has its twin's number and text, or a text of its own") {
    using mc::Outcome;
    const std::initializer_list<std::pair<MirrorcamOutcome, Outcome>> twins{
        {MIRRORCAM_OK, Outcome::ok},
        {MIRRORCAM_BEHIND_MIRROR, Outcome::behind_mirror},
        {MIRRORCAM_OUT_OF_VIEW, Outcome::out_of_view},
        {MIRRORCAM_BEYOND_MAX_DISTANCE, Outcome::beyond_max_distance},
        {MIRRORCAM_AT_INFINITY, Outcome::at_infinity},
        {MIRRORCAM_NO_HIT, Outcome::no_hit},
        {MIRRORCAM_TOO_SMALL, Outcome::too_small},
        {MIRRORCAM_OVER_PASS_BUDGET, Outcome::over_pass_budget},
        {MIRRORCAM_OVER_BOUNCE_BUDGET, Outcome::over_bounce_budget},
        {MIRRORCAM_OVER_PIXEL_BUDGET, Outcome::over_pixel_budget},
        {MIRRORCAM_FIELD_TOO_WIDE, Outcome::field_too_wide},
        {MIRRORCAM_INVALID_CAMERA, Outcome::invalid_camera},
        {MIRRORCAM_INVALID_CAMERA_LAYOUT, Outcome::invalid_camera_layout},
        {MIRRORCAM_INVALID_DEPTH_DIRECTION, Outcome::invalid_depth_direction},
        {MIRRORCAM_INVALID_JITTER, Outcome::invalid_jitter},
        {MIRRORCAM_INVALID_MIRROR, Outcome::invalid_mirror},
        {MIRRORCAM_INVALID_MIRROR_LAYOUT, Outcome::invalid_mirror_layout},
        {MIRRORCAM_INVALID_VERTEX_COUNT, Outcome::invalid_vertex_count},
        {MIRRORCAM_INVALID_CONCAVE_OUTLINE, Outcome::invalid_concave_outline},
        {MIRRORCAM_INVALID_DEGENERATE_OUTLINE, Outcome::invalid_degenerate_outline},
        {MIRRORCAM_INVALID_OPTIONS, Outcome::invalid_options},
        {MIRRORCAM_INVALID_TARGET, Outcome::invalid_target},
        {MIRRORCAM_INVALID_FIT, Outcome::invalid_fit},
        {MIRRORCAM_INVALID_BUDGET, Outcome::invalid_budget},
        {MIRRORCAM_INVALID_ARGUMENT, Outcome::invalid_argument},
        {MIRRORCAM_TOO_MANY_BEAMS, Outcome::too_many_beams},
        {MIRRORCAM_OCCLUDED, Outcome::occluded},
        {MIRRORCAM_PAST_LATCH_MARGIN, Outcome::past_latch_margin},
        {MIRRORCAM_INVALID_MESH_INDICES, Outcome::invalid_mesh_indices},
        {MIRRORCAM_INVALID_CURVED_MESH, Outcome::invalid_curved_mesh},
        {MIRRORCAM_INVALID_AMBIGUOUS_MESH, Outcome::invalid_ambiguous_mesh},
        {MIRRORCAM_INVALID_MESH_SIZE, Outcome::invalid_mesh_size},
        {MIRRORCAM_INVALID_EXIT, Outcome::invalid_exit},
        {MIRRORCAM_INVALID_RADIUS, Outcome::invalid_radius},
        {MIRRORCAM_SUSPECT_TRANSPOSED_PROJECTION, Outcome::suspect_transposed_projection},
        {MIRRORCAM_SUSPECT_VIEW_PROJECTION, Outcome::suspect_view_projection},
        {MIRRORCAM_SUSPECT_Y_FLIP, Outcome::suspect_y_flip},
        {MIRRORCAM_SUSPECT_DEPTH_RANGE, Outcome::suspect_depth_range},
        {MIRRORCAM_SUSPECT_VIEW_MATRIX, Outcome::suspect_view_matrix},
    };
    for (const auto& [in_c, twin] : twins) {
        CHECK(in_c == static_cast<MirrorcamOutcome>(twin));
        CHECK(std::string(mirrorcam_describe(in_c)) == mc::describe(twin));
        CHECK((mirrorcam_is_invalid(in_c) == 1) == mc::is_invalid(twin));
    }
    std::set<std::string> texts{mirrorcam_describe(1000), mirrorcam_describe(MIRRORCAM_NOT_COMPUTED)};
    CHECK(texts.size() == 2);
    for (MirrorcamOutcome outcome = MIRRORCAM_INVALID_POINTER; outcome <= MIRRORCAM_INVALID_CULLER; ++outcome) {
        CHECK(texts.insert(mirrorcam_describe(outcome)).second);
        CHECK(mirrorcam_is_invalid(outcome) == 1);
    }
}
