// Plans and culls on a fibre whose stack was painted first, and prints how much of the paint is gone.
#include "crowded_room.hpp"

#include <ucontext.h>

#include <algorithm>
#include <cstdio>

namespace {

std::ptrdiff_t stack_bytes_of(void (*job)()) {
    constexpr unsigned char paint = 0xA5;
    std::vector<unsigned char> stack(std::size_t{1} << 20U, paint);
    ucontext_t caller{};
    ucontext_t fibre{};
    getcontext(&fibre);
    fibre.uc_stack = {stack.data(), 0, stack.size()};
    fibre.uc_link = &caller;
    makecontext(&fibre, job, 0);
    swapcontext(&caller, &fibre);
    return stack.end() - std::find_if(stack.begin(), stack.end(), [](unsigned char byte) { return byte != paint; });
}

template <class T, std::size_t Eyes>
bool fits(const char* name, std::ptrdiff_t limit) {
    static const CrowdedRoom<T, Eyes> room;
    static mc::Planner<T, Eyes> planner;
    static bool worked_hard = false;
    const std::ptrdiff_t used = stack_bytes_of([] {
        planner.plan(room.eyes, room.mirrors, room.occluders, room.budget);
        const auto& plan = planner.plan(room.eyes, room.mirrors, room.occluders, room.budget);
        worked_hard = plan && plan->size() > 8 && (*plan)[0].bounces > 2 && plan->resolution_scale() < 1;
        worked_hard &= planner.latch(room.eyes) == mc::Outcome::ok;
    });
    static std::vector<std::uint32_t> masks(room.boxes.size());
    const std::ptrdiff_t to_cull = stack_bytes_of([] { planner.cull(room.boxes, room.occluders, masks); });
    std::printf("%s: culling takes %td of stack (at most %td), and a Culler holds %zu.\n", name, to_cull, limit * 3 / 2,
                sizeof(mc::Culler<T, Eyes>));
    std::printf("%s: Planner holds %zu bytes and takes %td of stack (at most %td).\n", name, sizeof(planner), used,
                limit);
    return worked_hard && used <= limit && to_cull <= limit * 3 / 2 && masks[0] != 0;
}

/// A search has frames of its own for each bounce.
template <class T>
bool search_fits(const char* name, int bounces, std::ptrdiff_t limit) {
    static const CrowdedRoom<T, 1> room;
    static const std::array facing{mc::Mirror<T>::from_corners({-4, -4, -2}, {4, -4, -2}, {-4, 4, -2}),
                                   room.mirrors[1600].mirror};
    static int most = 0;
    static int paths = 0;
    most = bounces;
    const std::ptrdiff_t used = stack_bytes_of([] {
        mc::for_each_path(mc::Vec3<T>(1, 1, 0), {2, 2, 1}, facing, room.occluders, most,
                          [](const auto& /*path*/) { ++paths; });
    });
    std::printf("%s: %d bounces of for_each_path take %td of stack (at most %td).\n", name, bounces, used, limit);
    return paths > bounces && used <= limit;
}

} // namespace

int main() {
    constexpr std::ptrdiff_t kilobyte = 1024;
    const bool mono = fits<float, 1>("float, one eye", 16 * kilobyte);
    const bool stereo = fits<double, 2>("double, two eyes", 32 * kilobyte);
    const bool searches = search_fits<float>("float", 3, 24 * kilobyte) &&
                          search_fits<double>("double", 3, 32 * kilobyte) &&
                          search_fits<double>("double", mc::max_plan_passes, 64 * kilobyte);
    return mono && stereo && searches ? 0 : 1;
}
