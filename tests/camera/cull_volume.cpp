#include "support/toolkit.hpp"

using namespace support;

namespace {

/// A point whose picture is inside the frustum by this much must be kept.
template <class T>
constexpr double cull_inset = 4 * slack<T>;

/// In view space: mostly ahead, at every scale of distance, and on or near the screen.
glm::dvec3 point_near_frustum(const Specimen& specimen, Random& random) {
    const glm::dvec2 ndc = random.in_square(1.3);
    const double depth = std::pow(10, random.uniform(-1.5, 2.5));
    return specimen.point_at(ndc, random.index(8) == 0 ? -depth : depth);
}

} // namespace

TEMPLATE_TEST_CASE("a sphere or a box is kept while any of it reaches the frustum", "", float, double) {
    using T = TestType;
    const auto volume = mc::cull_volume(mc::Mat4<T>(frustum_of({-1, 1, -1, 1}, {}, 1, 100)));
    CHECK(volume.outcome() == mc::Outcome::ok);
    CHECK(volume.planes().size() == 6);
    // Each centre is one unit outside one plane. A cube reaches a slanted one with a half-width of 1 / sqrt(2).
    const T out = 10 + std::sqrt(T(2));
    for (const mc::Vec3<T>& center : {mc::Vec3<T>(-out, 0, -10), mc::Vec3<T>(out, 0, -10), mc::Vec3<T>(0, -out, -10),
                                      mc::Vec3<T>(0, out, -10), mc::Vec3<T>(0, 0, 0), mc::Vec3<T>(0, 0, -101)}) {
        const T half = center.z == -10 ? std::sqrt(T(0.5)) : 1;
        CHECK_FALSE(volume.contains(center));
        for (const T scale : {T(0.99), T(1.01)}) {
            CHECK(volume.intersects(mc::Sphere<T>{center, scale}) == (scale > 1));
            CHECK(volume.intersects(mc::Box<T>{center - half * scale, center + half * scale}) == (scale > 1));
        }
    }
    CHECK(volume.intersects(mc::Box<T>{mc::Vec3<T>(-1000), mc::Vec3<T>(1000)}));
    CHECK(volume.intersects(mc::Box<T>{{-1000, 0, -10}, {1000, 0, -10}}));
}

TEMPLATE_TEST_CASE("what only touches a plane is kept, and so is an object with a NaN", "", float, double) {
    using T = TestType;
    typename mc::CullVolume<T>::Planes planes;
    planes.push_back({{1, 0, 0}, -2});
    const mc::CullVolume<T> volume(planes);
    CHECK(volume.contains({2, 0, 0}));
    CHECK(volume.intersects(mc::Sphere<T>{{1, 0, 0}, 1}));
    CHECK(volume.intersects(mc::Box<T>{{0, 0, 0}, {2, 1, 1}}));

    const T nan = std::numeric_limits<T>::quiet_NaN();
    CHECK(volume.contains({nan, 0, 0}));
    CHECK(volume.intersects(mc::Sphere<T>{{0, 0, 0}, nan}));
    CHECK(volume.intersects(mc::Box<T>{{0, 0, 0}, {nan, 1, 1}}));
}

TEMPLATE_TEST_CASE("a view-projection's volume and a camera's keep just what is drawn", "", float, double) {
    using T = TestType;
    int kept = 0;
    int culled = 0;
    for_each_specimen<T>(24, 2, [&](const Specimen& specimen, const mc::Mat4<T>& projection, Random& random) {
        const glm::dmat4 world = glm::scale(random.pose(0.05), random.coin() ? glm::dvec3(1) : glm::dvec3(-2, 1, 1.5));
        const auto of_matrix = mc::cull_volume(projection * mc::Mat4<T>(glm::inverse(world)), specimen.clip);
        const auto of_camera = mc::cull_volume(camera_of<T>(world, specimen.matrix, specimen.clip));
        for (int i = 0; i < 30; ++i) {
            const glm::dvec3 point = point_near_frustum(specimen, random);
            const double inset = specimen.inset(point);
            if (std::abs(inset) < cull_inset<T>) continue;
            const mc::Vec3<T> placed(world * glm::dvec4(point, 1));
            CHECK(of_matrix.contains(placed) == (inset > 0));
            // A camera's sides stand half a pixel out, for its jitter.
            if (inset > 0 || inset < -1e-3) CHECK(of_camera.contains(placed) == (inset > 0));
            ++(inset > 0 ? kept : culled);
        }
    });
    CHECK(kept > 2000);
    CHECK(culled > 2000);
}

TEMPLATE_TEST_CASE("a camera's volume holds what any jitter can bring on screen", "", float, double) {
    using T = TestType;
    const auto volume = mc::cull_volume(square_camera<T>(glm::dmat4(1)));
    // A pixel is 0.02 wide at depth 10.
    CHECK(volume.contains({T(10.009), T(-10.009), -10}));
    CHECK_FALSE(volume.contains({T(10.011), 0, -10}));
}

TEMPLATE_TEST_CASE("one volume for two eyes keeps what only one of them sees, wherever they stand", "", float, double) {
    using T = TestType;
    for (const double x : {0.0, 100.0}) {
        const auto volume = mc::cull_volume(headset<T>({x, 0, 0}));
        for (const double side : {-1.0, 1.0}) {
            CHECK(volume.contains(mc::Vec3<T>(x + side * 11, 0, -10)));
            CHECK_FALSE(volume.contains(mc::Vec3<T>(x + side * 11.7, 0, -10)));
            CHECK_FALSE(volume.contains(mc::Vec3<T>(x, side * 10.1, -10)));
        }
        CHECK_FALSE(volume.contains(mc::Vec3<T>(x, 0, -0.09)));
        CHECK_FALSE(volume.contains(mc::Vec3<T>(x, 0, -101)));
    }
}

TEMPLATE_TEST_CASE("a volume for several eyes loses nothing that any of them draws", "", float, double) {
    using T = TestType;
    int drawn = 0;
    for_each_specimen<T>(25, 3, [&](const Specimen& first, const mc::Mat4<T>&, Random& random) {
        const glm::dmat4 head = random.pose(0.05);
        // From canted eyes to the walls of a cave.
        const double spread = std::pow(10, random.uniform(-2, 0.5));
        std::array<Specimen, 3> specimens{first, first, first};
        specimens[2].kind = random.coin() ? first.kind : any_kind(random);
        specimens[2].matrix = projection_of(specimens[2].kind, first.clip, random);
        std::array<mc::Camera<T>, 3> eyes;
        for (std::size_t eye = 0; eye < eyes.size(); ++eye) {
            const glm::dmat4 placed = glm::translate(head, random.in_ball(0.1));
            eyes[eye] =
                camera_of<T>(glm::rotate(placed, spread, random.direction()), specimens[eye].matrix, first.clip);
        }

        const auto volume = mc::cull_volume(eyes);
        CHECK(volume.outcome() == mc::Outcome::ok);
        for (std::size_t i = 0; i < 60; ++i) {
            const glm::dvec3 point = point_near_frustum(specimens[i % 3], random);
            if (specimens[i % 3].inset(point) < cull_inset<T>) continue;
            CHECK(volume.contains(mc::Vec3<T>(glm::dmat4(eyes[i % 3].world) * glm::dvec4(point, 1))));
            ++drawn;
        }
    });
    CHECK(drawn > 5000);
}

TEMPLATE_TEST_CASE("bad input gives a volume that says why and hides nothing", "", float, double) {
    using T = TestType;
    const auto check_open = [](const mc::CullVolume<T>& volume, mc::Outcome cause) {
        CHECK(volume.outcome() == cause);
        CHECK(volume.planes().empty());
        CHECK(volume.contains({0, 0, 1000}));
    };
    check_open({}, mc::Outcome::ok);
    check_open(mc::cull_volume(mc::Mat4<T>(0)), mc::Outcome::invalid_projection);
    check_open(mc::cull_volume(mc::Camera<T>{}), mc::Outcome::invalid_camera);
    auto eyes = headset<T>({0, 0, 0});
    eyes[1].clip.reversed_z = true;
    check_open(mc::cull_volume(eyes), mc::Outcome::invalid_depth_direction);
}
