#include "patches.hpp"
#include "support/meshes.hpp"
#include "support/other_glass.hpp"

#include <thread>

// Planner::cull and Culler, in scenes that can be worked out by hand.
using namespace support;

namespace {

using Masks = std::vector<std::uint32_t>;
template <class T>
using Boxes = std::vector<mc::Box<T>>;

template <class T>
Boxes<T> cubes_at(const std::vector<glm::dvec3>& middles, double half = 0.01) {
    Boxes<T> boxes;
    boxes.reserve(middles.size());
    for (const glm::dvec3& middle : middles) boxes.push_back({middle - half, middle + half});
    return boxes;
}

/// Faces the wall mirror, from x = `left` to `right`, and is 20 high.
template <class T>
mc::Occluder<T> wall_across(double left, double right, double z) {
    return flat_through<mc::Occluder, T>(moved({0, 0, z}), {right, -10, 0}, {left, -10, 0}, {right, 10, 0});
}

/// The 2 x 2 wall mirror, seen from (0, 0, 2). Its eye is at (0, 0, -2), so at z it shows x and y up to 1 + z / 2.
template <class T>
struct BeforeMirror : Film<T> {
    Entries<T> entries{{wall_mirror<T>()}};
    mc::Camera<T> camera = square_camera<T>(moved({0, 0, 2}));
    mc::Budget budget;

    Masks masks_of(const Boxes<T>& boxes) {
        this->next({camera}, entries, budget);
        Masks masks(boxes.size(), 7);
        REQUIRE(this->planner->cull(boxes, this->occluders, masks) == mc::Outcome::ok);
        return masks;
    }
};

/// The same objects in every layout.
template <class T>
struct Layouts {
    Boxes<T> boxes;
    std::vector<mc::Sphere<T>> spheres;
    std::array<std::vector<T>, 10> columns;

    explicit Layouts(Boxes<T> given) : boxes(std::move(given)) {
        for (const auto& [low, high] : boxes) {
            const auto& [middle, radius] = spheres.emplace_back(mc::Sphere<T>{(low + high) / T(2), high.x - low.x});
            const std::array numbers{low.x, low.y, low.z, high.x, high.y, high.z, middle.x, middle.y, middle.z, radius};
            for (std::size_t i = 0; i < numbers.size(); ++i) columns[i].push_back(numbers[i]);
        }
    }

    [[nodiscard]] std::array<const T*, 3> axes(std::size_t first) const {
        return {columns[first].data(), columns[first + 1].data(), columns[first + 2].data()};
    }
    [[nodiscard]] mc::BoxArrays<T> box_arrays() const { return {axes(0), axes(3)}; }
    [[nodiscard]] mc::SphereArrays<T> sphere_arrays() const { return {axes(6), columns[9].data()}; }
};

/// A view in the hotel that has several passes, some of them nested.
template <class T>
struct BusyView {
    Building building = hotel();
    Occluders<T> walls = from_quads<mc::Occluder<T>, T>(building.walls);
    std::unique_ptr<mc::Planner<T>> planner = new_planner<T>();
    const mc::FramePlan<T>* plan = nullptr;

    BusyView() {
        Random random(431);
        while (plan == nullptr || plan->size() < 5 || (*plan)[0].bounces < 2) {
            planner->reset();
            plan = &*planner->plan(camera_of<T>(building.any_head(random)), entries_in<T>(building), walls);
        }
    }

    template <class Object>
    [[nodiscard]] Masks in_volumes(const std::vector<Object>& objects) const {
        Masks masks(objects.size());
        for (std::size_t pass = 0; pass < plan->size(); ++pass) {
            const mc::CullVolume<T> volume = mc::cull_volume((*plan)[pass]);
            for (std::size_t i = 0; i < objects.size(); ++i) masks[i] |= volume.intersects(objects[i]) ? 1U << pass : 0;
        }
        return masks;
    }

    template <class Objects>
    [[nodiscard]] Masks culled(const Objects& objects, std::size_t count, const Occluders<T>& occluders) const {
        Masks masks(count, 0xFFFFFFFF);
        REQUIRE(planner->cull(objects, occluders, masks) == mc::Outcome::ok);
        return masks;
    }
};

} // namespace

TEMPLATE_TEST_CASE("a wall hides what is behind it in a reflection, and not what is before, on or beside it",
                   "[culling][emulated]", float, double) {
    BeforeMirror<TestType> scene;
    const auto boxes =
        cubes_at<TestType>({{-1, 0, 3}, {-1, 0, 4.005}, {-1, 0, 4.1}, {-3, 2, 20}, {2, 0, 20}, {4, 0, 3}});
    CHECK(scene.masks_of(boxes) == Masks{1, 1, 1, 1, 1, 0});
    scene.occluders = {wall_across<TestType>(-10, 0, 4)};
    CHECK(scene.masks_of(boxes) == Masks{1, 1, 0, 0, 1, 0});
}

TEMPLATE_TEST_CASE("walls hide together, and a gap of a tenth of a pixel between them does not", "[culling]", float,
                   double) {
    using T = TestType;
    BeforeMirror<T> scene;
    const auto boxes = cubes_at<T>({{0.6, 0, 10}, {2, 0, 10}});
    scene.occluders = {wall_across<T>(-10, 0.3, 4), wall_across<T>(0.3, 10, 4)};
    CHECK(scene.masks_of(boxes) == Masks{0, 0});
    // A pixel is 6 / 500 wide there.
    scene.occluders = {wall_across<T>(-10, 0.3, 4), wall_across<T>(0.3012, 10, 4)};
    CHECK(scene.masks_of(boxes) == Masks{1, 0});
}

TEMPLATE_TEST_CASE("a floor that runs on under a wall does not let what stands behind that wall be drawn", "[culling]",
                   float, double) {
    using T = TestType;
    BeforeMirror<T> scene;
    scene.occluders = {flat_through<mc::Occluder, T>(moved({0, -1, 0}), {-50, 0, -50}, {50, 0, -50}, {-50, 0, 50})};
    // The slats are narrower than a cell of the depth grid, so none covers one by itself.
    for (int slat = -15; slat < 15; ++slat) scene.occluders.push_back(wall_across<T>(slat / 4.0, (slat + 1) / 4.0, 4));
    CHECK(scene.masks_of(cubes_at<T>({{0, -0.9, 3}, {0, -0.9, 6}, {1, -0.9, 12}}, 0.1)) == Masks{1, 0, 0});
}

TEMPLATE_TEST_CASE("the wall that a mirror is set into hides nothing in it, whether or not the plan had walls",
                   "[culling]", float, double) {
    using T = TestType;
    BeforeMirror<T> scene;
    const Occluders<T> walls{wall_across<T>(-10, 10, 0.0001), wall_across<T>(-10, 10, -1), wall_across<T>(-10, 0, 4)};
    const auto boxes = cubes_at<T>({{2, 0, 9}, {-2, 0, 9}});
    scene.occluders = walls;
    CHECK(scene.masks_of(boxes) == Masks{1, 0});
    scene.occluders.clear();
    Masks masks = scene.masks_of(boxes);
    REQUIRE(scene.planner->cull(boxes, walls, masks) == mc::Outcome::ok);
    CHECK(masks == Masks{1, 0});
}

TEMPLATE_TEST_CASE("a pillar before a mirror hides what only the glass behind it shows, but for its margin",
                   "[culling]", float, double) {
    using T = TestType;
    BeforeMirror<T> scene;
    // It hides the glass out to x = 0.4, which is 100 pixels. The light that misses it there goes on to x = 2.4 at z
    // = 10.
    scene.occluders = {wall_across<T>(-0.05, 0.05, 1.75)};
    const auto boxes = cubes_at<T>({{1.2, 0, 10}, {2.5, 0, 10}});
    CHECK(scene.masks_of(boxes) == Masks{0, 1});
    scene.entries[0].options.margin = 60;
    CHECK(scene.masks_of(boxes) == Masks{1, 1});
}

TEMPLATE_TEST_CASE("a late eye may look round a wall's edge, or through a gap that the planned one does not see",
                   "[culling]", float, double) {
    using T = TestType;
    BeforeMirror<T> scene;
    // The edges overlap by 2 pixels. A step of 0.1 to the right slides the far one past the near one by 6.
    scene.occluders = {wall_across<T>(-10, 0, 4), wall_across<T>(-0.088, 20, 20)};
    const auto boxes = cubes_at<T>({{-0.5, 0, 30}, {-8, 0, 30}});
    CHECK(scene.masks_of(boxes) == Masks{0, 0});
    scene.budget.latch_margin = 48;
    CHECK(scene.masks_of(boxes) == Masks{1, 0});
    CHECK(scene.planner->latch(square_camera<T>(moved({0.1, 0, 2}))) == mc::Outcome::ok);
}

TEMPLATE_TEST_CASE("max_distance ends objects by the length of the light's path, however the head turns", "[culling]",
                   float, double) {
    using T = TestType;
    BeforeMirror<T> scene;
    scene.entries[0].options.max_distance = 10;
    for (const double turn : {0.0, 20.0, 40.0}) {
        scene.camera = square_camera<T>(glm::rotate(moved({0, 0, 2}), glm::radians(turn), {0, 1, 0}));
        CHECK(scene.masks_of(cubes_at<T>({{0, 0, 7.9}, {0, 0, 8.1}, {0, 4, 7.1}, {0, 4, 7.3}})) == Masks{1, 0, 1, 0});
        const std::array spheres{mc::Sphere<T>{{0, 0, 8.4}, 0.5}, mc::Sphere<T>{{0, 0, 8.6}, 0.5}};
        Masks masks(2);
        scene.planner->cull(spheres, {}, masks);
        CHECK(masks == Masks{1, 0});
    }
}

TEMPLATE_TEST_CASE("a mirror's max_distance holds for the mirrors in it, and a portal's is on its entry's side",
                   "[culling]", float, double) {
    using T = TestType;
    BeforeMirror<T> scene;
    // By way of both mirrors, the point (0, y, z) is 10 - z along the axis from the eye.
    scene.entries = facing_pair<T>();
    scene.entries[0].options.max_distance = 8;
    CHECK(scene.masks_of(cubes_at<T>({{0, 1, 2.15}, {0, 1, 2.02}})) == Masks{3, 2});

    // The exit is at x = 10, and twice as large. Its eye is at x = 6, and sees 16 far.
    scene.entries = {{wall_portal<T>(glm::scale(far_exit(), glm::dvec3(2)))}};
    scene.entries[0].options.max_distance = 8;
    CHECK(scene.masks_of(cubes_at<T>({{20.7, 6, 0}, {21, 6, 0}})) == Masks{1, 0});

    // Convex glass shows the axis by a path of 6 + z. Its limit may be late by the glass's diagonal.
    scene.entries = {{wall_mirror<T>().convex(3)}};
    scene.camera = square_camera<T>(moved({0, 0, 6}));
    scene.entries[0].options.max_distance = 16;
    CHECK(scene.masks_of(cubes_at<T>({{0, 0, 9.9}, {0, 0, 13}})) == Masks{1, 0});
}

TEMPLATE_TEST_CASE("a pass whose picture is kept gets no objects", "[culling]", float, double) {
    BeforeMirror<TestType> scene;
    scene.entries[0].redraw_interval = 2;
    for (const std::uint32_t mask : {1U, 0U, 1U}) CHECK(scene.masks_of(cubes_at<TestType>({{0, 0, 5}})) == Masks{mask});
}

TEMPLATE_TEST_CASE("with no occluders, masks are the passes' volumes, for any count in any layout",
                   "[culling][emulated]", float, double) {
    using T = TestType;
    const BusyView<T> view;
    for (const std::size_t count : {0U, 1U, 31U, 32U, 77U, 128U, 129U, 3001U}) {
        CAPTURE(count);
        const Layouts<T> objects(props_in<mc::Box<T>>(view.building, count));
        CHECK(view.culled(objects.boxes, count, {}) == view.in_volumes(objects.boxes));
        CHECK(view.culled(objects.box_arrays(), count, {}) == view.in_volumes(objects.boxes));
        CHECK(view.culled(objects.spheres, count, {}) == view.in_volumes(objects.spheres));
        CHECK(view.culled(objects.sphere_arrays(), count, {}) == view.in_volumes(objects.spheres));
    }
}

TEMPLATE_TEST_CASE("with walls, neither the layout nor the ranges that threads take change a mask", "[culling]", float,
                   double) {
    using T = TestType;
    const BusyView<T> view;
    constexpr std::size_t count = 4000;
    const Layouts<T> objects(props_in<mc::Box<T>>(view.building, count));
    const Masks whole = view.culled(objects.boxes, count, view.walls);
    CHECK(whole != view.in_volumes(objects.boxes));
    CHECK(view.culled(objects.box_arrays(), count, view.walls) == whole);
    CHECK(view.culled(objects.sphere_arrays(), count, view.walls) == view.culled(objects.spheres, count, view.walls));

    const auto culler = std::make_unique<mc::Culler<T>>();
    REQUIRE(culler->prepare(*view.planner, view.walls) == mc::Outcome::ok);
    Masks by_planner(count);
    Masks by_culler(count);
    std::vector<std::thread> threads;
    for (std::size_t first = 0; first < count; first += 1000) {
        threads.emplace_back([&, first] {
            view.planner->cull(&objects.boxes[first], 1000, view.walls, &by_planner[first]);
            culler->cull(&objects.boxes[first], 1000, &by_culler[first]);
        });
    }
    for (std::thread& thread : threads) thread.join();
    CHECK(by_planner == whole);
    CHECK(by_culler == whole);

    // Neither a Culler nor a copy of the planner depends on the planner.
    const auto copy = std::make_unique<mc::Planner<T>>(*view.planner);
    Random random(436);
    for (int frame = 0; frame < 10; ++frame)
        view.planner->plan(camera_of<T>(view.building.any_head(random)), entries_in<T>(view.building), view.walls);
    CHECK(culler->cull(objects.box_arrays(), by_culler) == mc::Outcome::ok);
    CHECK(by_culler == whole);
    CHECK(copy->cull(objects.boxes, view.walls, by_planner) == mc::Outcome::ok);
    CHECK(by_planner == whole);
}

TEMPLATE_TEST_CASE("culling names what is wrong, and keeps an object that it cannot place", "[culling][emulated]",
                   float, double) {
    using T = TestType;
    BeforeMirror<T> scene;
    Boxes<T> boxes = cubes_at<T>({{0, 0, 9}, {0, 0, 9}, {0, 0, 9}});
    Masks masks(3, 7);
    const auto culler = std::make_unique<mc::Culler<T>>();
    CHECK(scene.planner->cull(boxes, {}, masks) == mc::Outcome::not_computed);
    CHECK(masks == Masks{0, 0, 0});
    CHECK(culler->cull(boxes, masks) == mc::Outcome::not_computed);
    CHECK(culler->prepare(*scene.planner, {}) == mc::Outcome::not_computed);

    scene.occluders = {mc::Occluder<T>(), wall_across<T>(-10, 10, 4)};
    boxes[1].low.z = std::numeric_limits<T>::quiet_NaN();
    boxes[2] = {mc::Vec3<T>(-mc::unlimited<T>), mc::Vec3<T>(mc::unlimited<T>)};
    CHECK(scene.masks_of(boxes) == Masks{0, 1, 1});

    masks.assign(2, 7);
    CHECK(scene.planner->cull(boxes, {}, masks) == mc::Outcome::invalid_argument);
    CHECK(culler->cull(boxes, masks) == mc::Outcome::invalid_argument);
    CHECK(masks == Masks{7, 7});
}

TEMPLATE_TEST_CASE("a wall of a thousand loose tiles hides as one does, and a fence hides nothing that shows between",
                   "[culling]", float, double) {
    using T = TestType;
    BeforeMirror<T> scene;
    const auto boxes = cubes_at<T>({{0.09, 0, 10}, {-4, 3, 10}, {0, 0, 3}}, 0.001);
    Random random(432);
    for (int tile = 0; tile < 1024; ++tile) {
        const glm::dvec2 low = glm::dvec2(glm::ivec2(tile % 32, tile / 32) - 16) / 4.0;
        const glm::dmat4 world = moved({low, random.uniform(4, 4.02)});
        scene.occluders.push_back(flat_through<mc::Occluder, T>(world, {0, 0, 0}, {0.27, 0, 0}, {0, 0.27, 0}));
    }
    CHECK(scene.masks_of(boxes) == Masks{0, 0, 1});

    scene.occluders.clear();
    for (int slat = -400; slat < 400; ++slat)
        scene.occluders.push_back(wall_across<T>(slat / 100.0 - 0.002, slat / 100.0 + 0.002, 4));
    CHECK(scene.masks_of(boxes)[0] == 1);
}

TEMPLATE_TEST_CASE("a wall that is too finely carved to trace is counted, and a plain one inside it still hides",
                   "[culling]", float, double) {
    using T = TestType;
    BeforeMirror<T> scene;
    const Model carved = Model().sheet(120, [](double u, double v) {
        return glm::dvec3(4 * u, 4 * v, 4 + 0.01 * std::sin(900 * u * u + 700 * u * v));
    });
    const mc::OccluderMesh<T> mesh(carved.positions, carved.indices);
    const auto boxes = cubes_at<T>({{0, 0, 3.9}, {-5, -5, 10}, {5, 5, 10}});
    const auto culler = std::make_unique<mc::Culler<T>>();
    scene.occluders = {wall_across<T>(-10, 10, 4.1)};
    CHECK(scene.masks_of(boxes) == Masks{1, 0, 0});
    culler->prepare(*scene.planner, scene.occluders);
    CHECK(culler->overflows() == 0);

    scene.occluders.push_back(mc::Occluder<T>::from_mesh(mc::Mat4<T>(1), mesh).two_sided());
    CHECK(scene.masks_of(boxes) == Masks{1, 0, 0});
    culler->prepare(*scene.planner, scene.occluders);
    CHECK(culler->overflows() == 1);
}
