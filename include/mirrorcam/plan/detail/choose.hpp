#pragma once

#include "fit_pass.hpp"
#include "survey.hpp"

// The second step of a frame: which mirrors get passes. While the tree grows, the nodes that are chosen stand first,
// and those after them wait in no order. There are never more than the budget has passes.
namespace mirrorcam::detail {

/// One mirror can tie with itself in two passes. The pass that was chosen first then wins.
inline constexpr auto comes_first = [](const auto& a, const auto& b) {
    return a.rank.weight != b.rank.weight ? a.rank.weight > b.rank.weight
                                          : std::pair(a.rank.id, a.parent) < std::pair(b.rank.id, b.parent);
};

/// A place among the waiting nodes for one of this rank: a new one, that of a worse node, or null.
template <class T>
Node<T>* make_room(Tree<T>& tree, std::size_t chosen, const Rank<T>& rank, const Budget& budget, Tally& tally) {
    if (tree.size() < static_cast<std::size_t>(budget.max_passes)) {
        tree.resize(tree.size() + 1);
        return tree.end() - 1;
    }
    Node<T>* worst = std::max_element(tree.begin() + chosen, tree.end(), comes_first);
    if (worst == tree.end() || !outranks(rank, worst->rank)) return nullptr;
    tally.record_all(*worst, Outcome::over_pass_budget);
    return worst;
}

/// Lets the mirrors that one pass sees wait for passes of their own.
template <class T, std::size_t Eyes, class Entry>
void add_children(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, Shortlist<T, Eyes>& shortlist,
                  Tally& tally, Tree<T>& tree) {
    const std::size_t chosen = look.node ? *look.node + 1 : 0;
    survey(scene, look, shortlist, tally, [&](Groups<T, Eyes>& groups) {
        const std::size_t size_before = tree.size();
        const Leaders leaders = share_passes(scene, groups);
        for (std::size_t leader = 0; leader < groups.size(); ++leader) {
            if (leaders[leader] != leader) continue;
            const Group<T, Eyes>& group = groups[leader];
            const bool large = group.screen_pixels >= static_cast<T>(scene.budget.min_screen_area);
            Node<T>* node = large ? make_room(tree, chosen, group.rank, scene.budget, tally) : nullptr;
            if (node != nullptr) {
                node->rank = group.rank;
                node->parent = look.node;
                node->bounces = look.bounces;
                node->mirrors.clear();
            }
            for (std::size_t member = leader; member < groups.size(); ++member) {
                if (leaders[member] != leader) continue;
                if (node != nullptr)
                    node->mirrors.push_back(groups[member].ticket.mirror);
                else
                    tally.record(look.node, groups[member].ticket.mirror,
                                 large ? Outcome::over_pass_budget : Outcome::too_small);
            }
        }
        // The next best get their turn only while passes are left over.
        return tree.size() > size_before && tree.size() < static_cast<std::size_t>(scene.budget.max_passes);
    });
}

/// Best first: a node that is chosen adds the mirrors that it sees to the race. The result is in `tree`.
template <class T, std::size_t Eyes, class Entry>
const Tree<T>& choose(const Scene<T, Eyes, Entry>& scene, Shortlist<T, Eyes>& shortlist, TreeCameras<T, Eyes>& cameras,
                      Tally& tally, Tree<T>& tree) {
    tree.clear();
    add_children(scene, Look<T, Eyes>{std::nullopt, 1, scene.eyes}, shortlist, tally, tree);
    for (std::size_t index = 0; index < tree.size(); ++index) {
        std::swap(tree[index], *std::min_element(tree.begin() + index, tree.end(), comes_first));
        const Observers<T, Eyes> observers = observers_behind(cameras.fit_node(scene, tree, index, 1));
        add_children(scene, Look<T, Eyes>{index, tree[index].bounces + 1, observers}, shortlist, tally, tree);
    }
    return tree;
}

} // namespace mirrorcam::detail
