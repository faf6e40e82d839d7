#include "layout_report.hpp"

#include "support/catch.hpp"

TEST_CASE("a struct with GLM's aligned layout has another name, so no file can pass it for a packed one") {
    // Four vectors of three floats, which the aligned layout pads to four.
    REQUIRE(packed_report().size == 48);
    REQUIRE(aligned_report().size == 64);
    CHECK(packed_report().name != aligned_report().name);
}

TEST_CASE("files that disagree about GLM's alignment each get the right reflection in one program") {
    for (const LayoutReport& report : {packed_report(), aligned_report()}) {
        CHECK(report.reflected_z == -2);
        // The glass covers the middle half of 1022 pixels, rounded out.
        CHECK(report.width == 512);
    }
}
