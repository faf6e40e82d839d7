#pragma once

#include "poses.hpp"
#include "support/strolls.hpp"

namespace bench {

/// Budgets that the walks through each building often exceed.
inline const mirrorcam::Budget hotel_budget{2, 2, {4096, 4096}, 400000};
inline const mirrorcam::Budget hall_budget{6, 8, {4096, 4096}, 1000000, 0, 0.7F};

/// Two eyes are 64 mm apart.
template <std::size_t Eyes>
std::array<mirrorcam::Camera<float>, Eyes> eyes_at(const glm::dmat4& head) {
    std::array<mirrorcam::Camera<float>, Eyes> eyes;
    for (std::size_t eye = 0; eye < Eyes; ++eye)
        eyes[eye] = {glm::translate(head, {0.064 * static_cast<double>(eye), 0, 0}), projection(), screen};
    return eyes;
}

} // namespace bench
