#include <mirrorcam/geometry/fixed_list.hpp>

#include "support/catch.hpp"

#include <array>
#include <new>
#include <type_traits>
#include <vector>

static_assert(std::is_trivially_copyable_v<mirrorcam::FixedList<int, 3>>);

TEST_CASE("a fixed list holds what was pushed, in order, up to its capacity") {
    mirrorcam::FixedList<int, 3> list;
    CHECK(list.empty());
    CHECK(list.begin() == list.end());
    for (const int value : {4, 5, 6}) list.push_back(value);
    CHECK(list.size() == decltype(list)::capacity);

    list[0] = 3;
    const auto copy = list;
    list.pop_back();
    CHECK(std::vector<int>(list.begin(), list.end()) == std::vector<int>{3, 5});
    list.clear();
    CHECK(list.empty());

    CHECK(std::vector<int>(copy.begin(), copy.end()) == std::vector<int>{3, 5, 6});
    CHECK(copy.data() + 2 == &copy[2]);
}

TEST_CASE("a fixed list's unused places hold zeros, whatever its memory held before") {
    using List = mirrorcam::FixedList<int, 3>;
    alignas(List) std::array<unsigned char, sizeof(List)> memory{};
    for (volatile unsigned char& place : memory) place = 0xAB;
    auto* list = new (memory.data()) List;
    list->push_back(7);
    CHECK(std::vector<int>(list->data(), list->data() + 3) == std::vector<int>{7, 0, 0});
}
