#pragma once

#include "plan_audit.hpp"

#include <map>

// Seeded walks at 60 frames a second, and what a player would notice of their plans.
namespace support {

/// Two 2 x 2 mirrors that face each other at z = 0 and z = 4, at the ends of a room. Heads are at y = 0.
inline Building hall() {
    const glm::dvec3 low(-1.5, -1.6, 0);
    const glm::dvec3 x(3, 0, 0);
    const glm::dvec3 up(0, storey, 0);
    const glm::dvec3 z(0, 0, 4);
    return {{{low, x, up}, {low + z, x, up}, {low, z, up}, {low + x, z, up}},
            {{{-1, -1, 0}, {2, 0, 0}, {0, 2, 0}}, {{1, -1, 4}, {-2, 0, 0}, {0, 2, 0}}},
            {{low, z, x}}};
}

/// A head that sways by 2 mm. Every second it chooses anew whether to stand, walk or turn. It turns away from walls.
class Stroll {
public:
    /// The tracer must outlive it.
    Stroll(const Building& building, const Tracer& tracer, std::uint64_t seed)
        : tracer_(tracer), random_(seed), head_(building.any_head(random_)) {}

    glm::dmat4 next_head() {
        if (frame_++ % 60 == 0) {
            step_ = random_.index(3) == 0 ? 0 : 1.4 / 60;
            turn_ = random_.coin() ? 0 : glm::radians(random_.uniform(-90, 90)) / 60;
        }
        const glm::dvec3 position(head_[3]);
        const glm::dvec3 ahead = glm::normalize(-glm::dvec3(head_[2]) * glm::dvec3(1, 0, 1));
        const bool blocked = step_ > 0 && tracer_.first_hit({position, ahead, 0, 1});
        head_ = glm::rotate(glm::dmat4(1), blocked ? glm::radians(2.0) : turn_, {0, 1, 0}) * head_;
        head_[3] = {position + ahead * (blocked ? 0 : step_), 1};
        return glm::translate(head_, random_.in_ball(0.002));
    }

private:
    const Tracer& tracer_;
    Random random_;
    glm::dmat4 head_;
    int frame_ = 0;
    double step_ = 0;
    double turn_ = 0;
};

/// Counts what changes from each frame to the next, in the glass that rays meet in both.
class Steadiness {
public:
    int swaps = 0; ///< Times that glass began to lose its reflection, other than with the glass that shows it.
    int resolution_changes = 0; ///< Of the plan's resolution_scale().
    int pops = 0;               ///< Times that the weight of glass moved by more than a quarter.
    int frames_over_budget = 0;

    /// The next frame starts another walk.
    void cut() {
        trends_.clear();
        scale_ = 0;
    }

    template <class T, std::size_t Eyes>
    void add(const mc::FramePlan<T, Eyes>& plan, const mc::Budget& budget, const Weights& weights) {
        std::map<Chain, Trend> trends;
        for (const auto& [chain, weight] : weights) {
            const auto before = trends_.find(chain);
            const float change = before == trends_.end() ? 0 : weight - before->second.weight;
            pops += std::abs(change) > 0.25F ? 1 : 0;
            const auto parent = trends.find(Chain(chain.begin(), chain.end() - 1));
            const bool goes_with_parent = parent != trends.end() && parent->second.change < 0;
            swaps += change < 0 && before->second.change >= 0 && !goes_with_parent ? 1 : 0;
            trends[chain] = {weight, change};
        }
        trends_ = trends;
        resolution_changes += scale_ > 0 && plan.resolution_scale() != scale_ ? 1 : 0;
        scale_ = plan.resolution_scale();

        std::uint64_t pixels = 0;
        for (const auto& pass : plan) {
            for (const auto& view : pass.views) {
                if (view && pass.redraw != mc::Redraw::skip)
                    pixels += static_cast<std::uint64_t>(view->viewport.width * view->viewport.height);
            }
        }
        frames_over_budget += pixels > budget.max_pixels || static_cast<int>(plan.size()) > budget.max_passes ? 1 : 0;
    }

private:
    struct Trend {
        float weight;
        float change;
    };

    std::map<Chain, Trend> trends_;
    float scale_ = 0;
};

} // namespace support
