#include "support/catch.hpp"
#include "support/random.hpp"

#include <mirrorcam/camera/batch_cull.hpp>

#include <algorithm>
#include <vector>

namespace batch_cull_tests {
namespace {

using namespace mirrorcam;
using Flags = std::vector<std::uint8_t>;
using support::Random;

/// Every plane is 5 from the origin, and faces it.
template <class T>
CullVolume<T> random_volume(Random& random, std::size_t plane_count) {
    typename CullVolume<T>::Planes planes;
    while (planes.size() < plane_count) planes.push_back({Vec3<T>(random.direction()), 5});
    return CullVolume<T>(planes);
}

/// The cube within ±1.
template <class T>
CullVolume<T> unit_cube() {
    typename CullVolume<T>::Planes planes;
    for (const Vec3<T>& axis : {Vec3<T>(1, 0, 0), Vec3<T>(0, 1, 0), Vec3<T>(0, 0, 1)}) {
        planes.push_back({axis, 1});
        planes.push_back({-axis, 1});
    }
    return CullVolume<T>(planes);
}

template <class T>
std::array<T, 4> numbers_of(const Sphere<T>& sphere) {
    return {sphere.center.x, sphere.center.y, sphere.center.z, sphere.radius};
}
template <class T>
std::array<T, 6> numbers_of(const Box<T>& box) {
    return {box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z};
}

template <class T>
SphereArrays<T> arrays_of(const std::array<const T*, 4>& columns) {
    return {{columns[0], columns[1], columns[2]}, columns[3]};
}
template <class T>
BoxArrays<T> arrays_of(const std::array<const T*, 6>& columns) {
    return {{columns[0], columns[1], columns[2]}, {columns[3], columns[4], columns[5]}};
}

template <class T, class Objects>
void check_flags(const CullVolume<T>& volume, const Objects& objects, Flags expected) {
    constexpr std::uint8_t untouched = 0xAB;
    const std::size_t count = expected.size();
    expected.insert(expected.begin(), untouched);
    expected.push_back(untouched);
    Flags flags(count + 2, untouched);
    batch_cull(volume, objects, count, flags.data() + 1);
    CHECK(flags == expected);
}

/// Each column starts one number past an aligned address, and ends where its allocation does.
template <class T, class Object>
void check_both_layouts(const CullVolume<T>& volume, const std::vector<Object>& objects, const Flags& expected) {
    check_flags(volume, objects.data(), expected);

    constexpr std::size_t width = std::tuple_size_v<decltype(numbers_of(Object{}))>;
    std::array<std::vector<T>, width> storage;
    std::array<const T*, width> columns{};
    for (std::size_t column = 0; column < width; ++column) {
        storage[column].resize(objects.size() + 1);
        for (std::size_t i = 0; i < objects.size(); ++i) storage[column][i + 1] = numbers_of(objects[i])[column];
        columns[column] = storage[column].data() + 1;
    }
    check_flags(volume, arrays_of(columns), expected);
}

/// Returns the share that is visible.
template <class T, class Object>
double check_against_single_test(const CullVolume<T>& volume, const std::vector<Object>& objects) {
    Flags expected;
    for (const Object& object : objects) expected.push_back(volume.intersects(object) ? 1 : 0);
    check_both_layouts(volume, objects, expected);
    return static_cast<double>(std::count(expected.begin(), expected.end(), 1)) /
           static_cast<double>(std::max<std::size_t>(objects.size(), 1));
}

/// Repeats the cases until they have been through the single test, short blocks and long blocks.
template <class T, class Object>
void check_in_cube(const std::vector<std::pair<Object, bool>>& cases) {
    std::vector<Object> objects;
    Flags expected;
    while (objects.size() < 300) {
        for (const auto& [object, visible] : cases) {
            objects.push_back(object);
            expected.push_back(visible ? 1 : 0);
        }
        check_both_layouts(unit_cube<T>(), objects, expected);
    }
}

template <class T>
struct Crowd {
    std::vector<Sphere<T>> spheres;
    std::vector<Box<T>> boxes;

    /// Returns the shares of spheres and of boxes that are visible.
    [[nodiscard]] std::array<double, 2> check(const CullVolume<T>& volume) const {
        return {check_against_single_test(volume, spheres), check_against_single_test(volume, boxes)};
    }
};

template <class T>
Crowd<T> scattered(Random& random, std::size_t count) {
    Crowd<T> crowd;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3<T> center(random.in_cube(9));
        const Vec3<T> half(glm::abs(random.in_cube(1)));
        crowd.spheres.push_back({center, half.x});
        crowd.boxes.push_back({center - half, center + half});
    }
    return crowd;
}

void check_mixed(const std::array<double, 2>& shares) {
    for (const double share : shares) CHECK((share > 0.05 && share < 0.95));
}

} // namespace

TEMPLATE_TEST_CASE("a batch keeps the spheres that touch a cube, and those with a NaN", "[batch_cull][emulated]", float,
                   double) {
    using T = TestType;
    constexpr T nan = std::numeric_limits<T>::quiet_NaN();
    check_in_cube<T, Sphere<T>>({{{{0, 0, 0}, 0}, true},
                                 {{{0, 0, 0}, 50}, true},
                                 {{{3, 0, 0}, 2}, true},
                                 {{{3, 0, 0}, std::nextafter(T(2), T(0))}, false},
                                 {{{0, -3, 0}, 1}, false},
                                 {{{0, 0, -1}, 0}, true},
                                 {{{0, 0, 3}, 1}, false},
                                 {{{nan, 9, 9}, 1}, true},
                                 {{{9, 9, 9}, nan}, true}});
}

TEMPLATE_TEST_CASE("a batch keeps the boxes that touch a cube", "[batch_cull][emulated]", float, double) {
    using T = TestType;
    constexpr T nan = std::numeric_limits<T>::quiet_NaN();
    check_in_cube<T, Box<T>>({{{{0, 0, 0}, {0, 0, 0}}, true},
                              {{{-9, -9, -9}, {9, 9, 9}}, true},
                              {{{1, 0, 0}, {2, 1, 1}}, true},
                              {{{std::nextafter(T(1), T(2)), 0, 0}, {2, 1, 1}}, false},
                              {{{0, -3, 0}, {1, -2, 1}}, false},
                              {{{0, 0, -2}, {1, 1, -1}}, true},
                              {{{0, 0, 2}, {1, 1, 3}}, false},
                              {{{0, nan, 0}, {1, nan, 1}}, true},
                              {{{nan, nan, nan}, {nan, nan, nan}}, true}});
}

TEMPLATE_TEST_CASE("a batch of any length agrees with the single test", "[batch_cull][emulated]", float, double) {
    Random random(1);
    const auto volume = random_volume<TestType>(random, 6);
    for (const std::size_t count : {0U, 1U, 31U, 32U, 33U, 63U, 64U, 127U, 128U, 129U, 255U, 256U, 257U, 1001U}) {
        CAPTURE(count);
        const auto shares = scattered<TestType>(random, count).check(volume);
        if (count > 100) check_mixed(shares);
    }
}

TEMPLATE_TEST_CASE("a batch agrees with the single test for any number of planes", "[batch_cull][emulated]", float,
                   double) {
    Random random(1);
    const auto crowd = scattered<TestType>(random, 300);
    for (std::size_t planes = 1; planes <= CullVolume<TestType>::max_planes; ++planes) {
        CAPTURE(planes);
        check_mixed(crowd.check(random_volume<TestType>(random, planes)));
    }
}

TEMPLATE_TEST_CASE("a volume made from bad input keeps the whole batch", "[batch_cull][emulated]", float, double) {
    Random random(1);
    const auto crowd = scattered<TestType>(random, 200);
    const auto volume = cull_volume(Mat4<TestType>(0));
    REQUIRE(volume.outcome() == Outcome::invalid_projection);
    check_both_layouts(volume, crowd.spheres, Flags(200, 1));
    check_both_layouts(volume, crowd.boxes, Flags(200, 1));
}

TEMPLATE_TEST_CASE("a batch rounds as the single test does on objects that graze a plane", "[batch_cull][emulated]",
                   float, double) {
    using T = TestType;
    Random random(2);
    for (int round = 0; round < 20; ++round) {
        const auto volume = random_volume<TestType>(random, 1);
        const Plane<T> plane = volume.planes()[0];
        Crowd<T> crowd;
        for (int i = 0; i < (round % 2 == 0 ? 100 : 300); ++i) {
            const Vec3<T> point(random.in_cube(30));
            const Vec3<T> contact = point - plane.normal * (glm::dot(plane.normal, point) + plane.offset);
            const Vec3<T> across = contact - glm::sign(plane.normal);
            crowd.spheres.push_back({contact - plane.normal, 1});
            crowd.boxes.push_back({(glm::min)(contact, across), (glm::max)(contact, across)});
        }
        check_mixed(crowd.check(volume));
    }
}

TEMPLATE_TEST_CASE("a batch agrees with the single test on NaN, infinity and inside-out objects",
                   "[batch_cull][emulated]", float, double) {
    using T = TestType;
    using Limits = std::numeric_limits<T>;
    const std::array<T, 6> extremes{Limits::quiet_NaN(), Limits::infinity(), unlimited<T>, Limits::denorm_min(), 0, 1};
    Random random(2);
    const auto number = [&] {
        if (random.index(3) != 0) return static_cast<T>(random.uniform(-6, 6));
        const T extreme = extremes[random.index(extremes.size())];
        return random.coin() ? extreme : -extreme;
    };
    Crowd<T> crowd;
    for (int i = 0; i < 2000; ++i) {
        crowd.spheres.push_back({{number(), number(), number()}, number()});
        crowd.boxes.push_back({{number(), number(), number()}, {number(), number(), number()}});
    }
    check_mixed(crowd.check(random_volume<TestType>(random, 6)));
    check_mixed(crowd.check(unit_cube<T>()));
}

} // namespace batch_cull_tests
