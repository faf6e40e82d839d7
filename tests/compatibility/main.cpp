// The compatibility promise: this program uses every public name as a user would, and later versions only add to it.
#include "user.hpp"

#include <cstdio>

#if MIRRORCAM_VERSION < 100
#error "This program needs mirrorcam 0.1.0 or later."
#endif

namespace {
int failures = 0;
} // namespace

void expect(bool holds, const char* file, int line) {
    if (holds) return;
    std::printf("%s:%d: the expectation failed\n", file, line);
    ++failures;
}

int main() {
    use_results();
    use_toolkit<float>();
    use_toolkit<double>();
    use_mirrors<float>();
    use_mirrors<double>();
    use_plans<float>();
    use_plans<double>();
    MIRRORCAM_ASSERT(failures >= 0);
    std::printf("mirrorcam %d.%d.%d: %d failures\n", MIRRORCAM_VERSION_MAJOR, MIRRORCAM_VERSION_MINOR,
                MIRRORCAM_VERSION_PATCH, failures);
    return failures == 0 ? 0 : 1;
}
