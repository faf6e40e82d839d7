#include "c_scenes.hpp"

using namespace support;

TEST_CASE("in C, the library's version is the header's, in two digits for each part") {
    CHECK(mirrorcam_version() / 10000 == MIRRORCAM_VERSION_MAJOR);
    CHECK(mirrorcam_version() / 100 % 100 == MIRRORCAM_VERSION_MINOR);
    CHECK(mirrorcam_version() % 100 == MIRRORCAM_VERSION_PATCH);
}
