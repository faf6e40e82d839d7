#pragma once

#include "budget.hpp"
#include "contender.hpp"

#include <algorithm>

namespace mirrorcam::detail {

/// Mirrors that wait for a pass.
template <class T>
struct Candidate {
    Rank<T> rank;
    std::optional<std::size_t> parent;
    FixedList<std::uint32_t, max_pass_mirrors> mirrors;
};

/// Candidates, best first. They are large, so they stay in place and only their order changes.
template <class T>
class Queue {
public:
    Queue() {
        for (std::size_t place = 0; place < order_.size(); ++place) order_[place] = place;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Candidate<T>& worst() const { return places_[order_[size_ - 1]]; }
    void drop_worst() { --size_; }

    /// The new candidate has no mirrors yet.
    Candidate<T>& add(const Rank<T>& rank, std::optional<std::size_t> parent) {
        Candidate<T>& added = places_[order_[size_]];
        added.rank = rank;
        added.parent = parent;
        added.mirrors.clear();
        for (std::size_t i = size_++; i > 0 && outranks(rank, places_[order_[i - 1]].rank); --i) {
            std::swap(order_[i], order_[i - 1]);
        }
        return added;
    }

    /// The reference lasts until the next add().
    const Candidate<T>& take_best() {
        std::rotate(order_.data(), order_.data() + 1, order_.data() + size_);
        return places_[order_[--size_]];
    }

private:
    std::array<Candidate<T>, max_plan_passes> places_;
    std::array<std::size_t, max_plan_passes> order_{}; ///< The places in use, then the free ones.
    std::size_t size_ = 0;
};

} // namespace mirrorcam::detail
