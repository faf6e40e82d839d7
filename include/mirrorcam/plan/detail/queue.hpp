#pragma once

#include "tally.hpp"
#include "tree.hpp"

#include <algorithm>

// The nodes that wait for a pass while a tree is chosen.
namespace MIRRORCAM_NAMESPACE::detail {

/// One mirror can tie with itself in two passes. The pass that was chosen first then wins.
template <class T>
bool outranks(const Node<T>& a, const Node<T>& b) {
    if (a.rank.weight != b.rank.weight) return a.rank.weight > b.rank.weight;
    return a.rank.id != b.rank.id ? a.rank.id < b.rank.id : a.parent < b.parent;
}

template <class T>
Outcome refusal_of(const Node<T>& node) {
    if (!node.is_worth_a_pass) return Outcome::too_small;
    return node.turn == Turn::refused ? Outcome::over_pixel_budget : Outcome::over_pass_budget;
}

/// They stand in the tree, behind the chosen ones. A node is large, so only their places are kept in order.
template <class T>
class Queue {
public:
    Queue(Tree<T>& tree, Tally& tally) : tree_(tree), tally_(tally) {}

    /// Lets `node` wait in a new place or in that of a worse node. The tally gets whichever is left out.
    void add(const Node<T>& node) {
        std::size_t place = tree_.size();
        if (place == tree_.capacity) {
            place = places_[places_.size() - 1];
            if (!comes_first(node, tree_[place])) return tally_.record_all(node, refusal_of(node));
            tally_.record_all(tree_[place], refusal_of(tree_[place]));
            places_.pop_back();
        }
        tree_.resize(greater(tree_.size(), place + 1));
        tree_[place] = node;
        line_up(place);
    }

    /// Makes the best that has not been refused the last of the chosen. False if there is none.
    bool advance() {
        if (places_.empty() || tree_[places_[0]].turn == Turn::refused) return false;
        const std::size_t next = chosen();
        if (places_[0] != next) std::swap(tree_[next], tree_[places_[0]]);
        std::iter_swap(places_.begin(), std::find(places_.begin(), places_.end(), next));
        std::copy(places_.begin() + 1, places_.end(), places_.begin());
        places_.pop_back();
        return true;
    }

    /// Puts back the last of the chosen.
    void refuse() {
        tree_[chosen() - 1].turn = Turn::refused;
        tree_[chosen() - 1].lacks_room = true;
        line_up(chosen() - 1);
    }

    [[nodiscard]] std::size_t chosen() const { return tree_.size() - places_.size(); }

private:
    static bool comes_first(const Node<T>& a, const Node<T>& b) {
        return a.turn != b.turn ? a.turn < b.turn : outranks(a, b);
    }

    void line_up(std::size_t place) {
        std::uint8_t* after = std::partition_point(places_.begin(), places_.end(), [&](std::uint8_t other) {
            return comes_first(tree_[other], tree_[place]);
        });
        places_.resize(places_.size() + 1);
        std::copy_backward(after, places_.end() - 1, places_.end());
        *after = static_cast<std::uint8_t>(place);
    }

    Tree<T>& tree_;
    Tally& tally_;
    ScratchList<std::uint8_t, Tree<T>::capacity> places_; ///< Best first.
};

} // namespace MIRRORCAM_NAMESPACE::detail
