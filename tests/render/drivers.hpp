#pragma once

#include "renderer/no_device.hpp"
#include "support/catch.hpp"

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace render {

/// Gives what `open` makes. With no driver it ends the program with the code that CTest reports as a skip, but in CI
/// the test fails.
template <class Open>
auto open_or_skip(const Open& open) try {
    return open();
} catch (const demo::NoDevice& error) {
    const char* const ci = std::getenv("CI");
    if (ci && std::string_view(ci) == "true") throw;
    std::printf("Render tests skipped. %s\n", error.what());
    std::exit(77);
}

/// Any message from the validation layer fails the test. Declare it before the device, to hear that close too.
struct Validation {
    std::vector<std::string> messages;

    ~Validation() {
        for (const std::string& message : messages) FAIL_CHECK(message);
    }
};

} // namespace render
