#pragma once

#include "fit_pass.hpp"
#include "survey.hpp"

// The second step of a frame: which mirrors get passes. While the tree grows, the nodes that are chosen stand first,
// and those after them wait in no order. There are never more than the budget has passes.
namespace mirrorcam::detail {

/// One mirror can tie with itself in two passes. The pass that was chosen first then wins.
template <class T>
bool comes_first(const Node<T>& a, const Node<T>& b) {
    return outranks(a.rank, b.rank) || (!outranks(b.rank, a.rank) && a.parent < b.parent);
}

/// A place among the waiting nodes for one of this rank: a new one, that of a worse node, or null.
template <class T>
Node<T>* make_room(Tree<T>& tree, std::size_t chosen, const Rank<T>& rank, const Budget& budget, Tally& tally) {
    if (tree.size() < static_cast<std::size_t>(budget.max_passes)) return &extend(tree);
    Node<T>* worst = std::max_element(tree.begin() + chosen, tree.end(), comes_first<T>);
    if (worst == tree.end() || !outranks(rank, worst->rank)) return nullptr;
    tally.record_all(*worst, Outcome::over_pass_budget);
    return worst;
}

/// Lets the mirrors that one pass sees wait for passes of their own.
template <class T, std::size_t Eyes, class Entry>
void add_children(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, Survey<T, Eyes>& survey, Tally& tally,
                  Tree<T>& tree) {
    const std::size_t chosen = look.node ? *look.node + 1 : 0;
    survey.look_through(scene, look, tally, [&](Groups<T, Eyes>& groups) {
        const std::size_t size_before = tree.size();
        const Leaders leaders = share_passes(scene, groups);
        for (std::size_t leader = 0; leader < groups.size(); ++leader) {
            if (leaders[leader] != leader) continue;
            const Group<T, Eyes>& group = groups[leader];
            const bool large = group.screen_pixels >= static_cast<T>(scene.budget.min_screen_area);
            Node<T>* node = large ? make_room(tree, chosen, group.rank, scene.budget, tally) : nullptr;
            if (node != nullptr) *node = {group.rank, look.node, look.bounces, {}, {}};
            for (std::size_t member = leader; member < groups.size(); ++member) {
                if (leaders[member] != leader) continue;
                if (node != nullptr)
                    node->mirrors.push_back(groups[member].mirror);
                else
                    tally.record(look.node, groups[member].mirror,
                                 large ? Outcome::over_pass_budget : Outcome::too_small);
            }
        }
        // The next best get their turn only while passes are left over.
        return tree.size() > size_before && tree.size() < static_cast<std::size_t>(scene.budget.max_passes);
    });
}

/// Best first: a node that is chosen adds the mirrors that it sees to the race. The result is in `tree`.
template <class T, std::size_t Eyes, class Entry>
const Tree<T>& choose(const Scene<T, Eyes, Entry>& scene, Survey<T, Eyes>& survey, TreeWalk<T, Eyes>& walk,
                      Tally& tally, Tree<T>& tree) {
    tree.clear();
    survey.forget();
    add_children(scene, Look<T, Eyes>{std::nullopt, 1, scene.eyes}, survey, tally, tree);
    for (std::size_t index = 0; index < tree.size(); ++index) {
        std::swap(tree[index], *std::min_element(tree.begin() + index, tree.end(), comes_first<T>));
        const FittedPass<T, Eyes>& fitted = walk.fit_node(scene, tree, index, 1);
        tree[index].size = size_of(fitted);
        const Observers<T, Eyes> observers = observers_behind(fitted);
        add_children(scene, Look<T, Eyes>{index, tree[index].bounces + 1, observers}, survey, tally, tree);
    }
    return tree;
}

} // namespace mirrorcam::detail
