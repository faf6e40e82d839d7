// An engine's own assert, defined before the library as a user would. The other tests keep the standard one.
namespace {
struct FailedAssert {};
} // namespace
#define MIRRORCAM_ASSERT(condition) ((condition) ? void() : throw FailedAssert{})

#include <mirrorcam/geometry/fixed_list.hpp>
#include <mirrorcam/result.hpp>

#include "support/catch.hpp"

#include <array>
#include <set>
#include <string>
#include <type_traits>

namespace mc = mirrorcam;

namespace {

// Local to this file, so that no other file instantiates the same templates with another assert.
struct Digits {
    std::array<int, 3> values{};

    [[nodiscard]] const int* begin() const { return values.data(); }
    [[nodiscard]] const int* end() const { return values.data() + values.size(); }
};

constexpr mc::Result<Digits> some_digits() {
    return Digits{{1, 2, 3}};
}

constexpr int outcome_count = static_cast<int>(mc::Outcome::too_many_beams) + 1;

} // namespace

static_assert(std::is_trivially_copyable_v<mc::Result<Digits>>);
static_assert(!std::is_convertible_v<mc::Result<Digits>, bool>, "a Result must not pass for a number");
static_assert(std::is_same_v<decltype(*some_digits()), Digits>, "a temporary gives a value, not a reference");
static_assert(some_digits()->values[2] == 3);

TEST_CASE("a result made from a value is ok and gives it back") {
    mc::Result<Digits> result = some_digits();
    REQUIRE(result);
    CHECK(result.outcome() == mc::Outcome::ok);
    CHECK(result->values[0] == 1);

    result->values[1] = 7;
    (*result).values[2] = 8;
    const mc::Result<Digits> copy = result;
    CHECK((*copy).values == std::array<int, 3>{1, 7, 8});
}

TEST_CASE("a result made from an outcome is false and names it") {
    const mc::Result<Digits> result = mc::Outcome::behind_mirror;
    CHECK_FALSE(result);
    CHECK(result.outcome() == mc::Outcome::behind_mirror);
}

TEST_CASE("a result that was never assigned says so") {
    const mc::Result<Digits> result;
    CHECK_FALSE(result);
    CHECK(result.outcome() == mc::Outcome::not_computed);
}

TEST_CASE("a result takes on whatever is assigned to it") {
    mc::Result<Digits> result;
    result = some_digits();
    CHECK(result);
    result = mc::Outcome::out_of_view;
    CHECK(result.outcome() == mc::Outcome::out_of_view);
    mc::detail::refill(result, [](Digits& digits) {
        digits.values[0] = 5;
        return mc::Outcome::ok;
    });
    CHECK(result->values == std::array<int, 3>{5, 0, 0});
}

TEST_CASE("a loop over a temporary result does not dangle") {
    int sum = 0;
    for (const int& digit : *some_digits()) sum += digit;
    CHECK(sum == 6);
}

TEST_CASE("reading a failed result trips the user's own assert") {
    mc::Result<Digits> failed = mc::Outcome::no_hit;
    const mc::Result<Digits>& constant = failed;
    CHECK_THROWS_AS(failed->values, FailedAssert);
    CHECK_THROWS_AS(*failed, FailedAssert);
    CHECK_THROWS_AS(constant->values, FailedAssert);
    CHECK_THROWS_AS(*constant, FailedAssert);
    CHECK_THROWS_AS(*mc::Result<Digits>(), FailedAssert);
}

TEST_CASE("a result that claims to be ok without a value trips the assert") {
    CHECK_THROWS_AS(mc::Result<Digits>(mc::Outcome::ok), FailedAssert);
}

TEST_CASE("reaching outside a fixed list trips the assert") {
    mc::FixedList<Digits, 1> list;
    const auto& constant = list;
    CHECK_THROWS_AS(list.pop_back(), FailedAssert);
    list.push_back({});
    CHECK_THROWS_AS(list.push_back({}), FailedAssert);
    CHECK_THROWS_AS(list[1], FailedAssert);
    CHECK_THROWS_AS(constant[1], FailedAssert);
    CHECK(list.size() == 1);
}

TEST_CASE("no two outcomes share a sentence, and none has the one for a byte that is no outcome") {
    std::set<std::string> sentences{mc::describe(static_cast<mc::Outcome>(255))};
    for (int value = 0; value < outcome_count; ++value) {
        CAPTURE(value);
        CHECK(sentences.insert(mc::describe(static_cast<mc::Outcome>(value))).second);
    }
}
