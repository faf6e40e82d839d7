// Plans and culls a frame of each size, for a platform whose whole stack is 64 KB.
#include "crowded_room.hpp"

#include <cstdio>

namespace {

template <class T, std::size_t Eyes>
bool plans() {
    static mc::Planner<T, Eyes> planner;
    const CrowdedRoom<T, Eyes> room;
    const auto& plan = planner.plan(room.eyes, room.mirrors, room.occluders, room.budget);
    if (!plan || plan->empty()) return false;
    std::vector<std::uint32_t> masks(room.boxes.size());
    if (planner.cull(room.boxes, room.occluders, masks) != mc::Outcome::ok) return false;
    std::printf("%zu passes and %d bounces, at %.3f of the resolution\n", plan->size(), (*plan)[0].bounces,
                static_cast<double>(plan->resolution_scale()));
    return true;
}

} // namespace

int main() {
    return plans<float, 1>() && plans<double, 2>() ? 0 : 1;
}
