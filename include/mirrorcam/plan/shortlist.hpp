#pragma once

#include "budget.hpp"
#include "sharing.hpp"

#include <algorithm>

namespace mirrorcam::detail {

/// The best mirrors in one pass's view. Its fixed capacity keeps the work linear in the number of mirrors.
template <class T, std::size_t Eyes>
class Shortlist {
public:
    using Item = Contender<T, Eyes>;

    static constexpr auto before = [](const Item& a, const Item& b) {
        return a.large_enough != b.large_enough ? a.large_enough : outranks(a.rank, b.rank);
    };

    void clear() {
        items_.clear();
        overflowed_ = false;
    }
    [[nodiscard]] const Item* begin() const { return items_.begin(); }
    [[nodiscard]] const Item* end() const { return items_.end(); }

    /// Of those kept, the last in rank, if any had to go. It lasts until the list is changed.
    [[nodiscard]] const Item* cut_off() const { return overflowed_ ? items_.begin() : nullptr; }

    /// If the list is full, calls `on_loser` with the mirror that has to go.
    template <class OnLoser>
    void offer(const Item& item, OnLoser on_loser) {
        if (items_.size() < items_.capacity) return items_.push_back(item);
        if (!overflowed_) std::make_heap(items_.begin(), items_.end(), before);
        overflowed_ = true;
        if (!before(item, items_[0])) return on_loser(item);
        on_loser(items_[0]);
        std::pop_heap(items_.begin(), items_.end(), before);
        items_[items_.size() - 1] = item;
        std::push_heap(items_.begin(), items_.end(), before);
    }

    /// Joins coplanar mirrors for as long as that saves pixels, best first. `options_of` takes a mirror's index.
    template <class OptionsOf>
    void share_passes(T pass_overhead, OptionsOf options_of) {
        std::sort(items_.begin(), items_.end(), before);
        // A group that has grown may reach a mirror that it passed over.
        for (bool grew = true; grew;) {
            grew = false;
            for (Item* group = items_.begin(); group != items_.end(); ++group) {
                for (Item* other = group + 1; leads(*group) && other != items_.end(); ++other) {
                    if (!leads(*other) || !are_coplanar(*group, *other)) continue;
                    const ViewOptions options = options_of(group->mirror);
                    if (!can_share(options, options_of(other->mirror))) continue;
                    if (!join_if_cheaper(*group, *other, options, pass_overhead)) continue;
                    change_leader(other->mirror, group->mirror);
                    grew = true;
                }
            }
        }
    }

    static bool leads(const Item& item) { return item.leader == item.mirror; }

    /// Calls `visit(mirror)` for the group that an item of the list leads, best first.
    template <class Visit>
    static void for_each_member(const Item& group, Visit visit) {
        const Item* item = &group;
        for (std::uint32_t found = 0; found < group.members; ++item) {
            if (item->leader != group.mirror) continue;
            visit(item->mirror);
            ++found;
        }
    }

private:
    void change_leader(std::uint32_t from, std::uint32_t to) {
        for (Item& item : items_) {
            if (item.leader == from) item.leader = to;
        }
    }

    FixedList<Item, max_pass_mirrors> items_;
    bool overflowed_ = false;
};

} // namespace mirrorcam::detail
