#pragma once

#include "../visibility_query.hpp"
#include "fit_pass.hpp"
#include "survey.hpp"

// The second step of a frame: which mirrors get passes. While the tree grows, the nodes that are chosen stand first,
// and those after them wait in no order. There are never more than the budget has passes.
namespace MIRRORCAM_NAMESPACE::detail {

/// One mirror can tie with itself in two passes. The pass that was chosen first then wins.
template <class T>
bool comes_first(const Node<T>& a, const Node<T>& b) {
    if (a.rank.weight != b.rank.weight) return a.rank.weight > b.rank.weight;
    return a.rank.id != b.rank.id ? a.rank.id < b.rank.id : a.parent < b.parent;
}

/// Lets `node` wait in a new place or in that of a worse node. The tally gets whichever is left out.
template <class T>
void add_waiting(Tree<T>& tree, std::size_t chosen, const Node<T>& node, const Budget& budget, Tally& tally) {
    if (tree.size() < static_cast<std::size_t>(budget.max_passes)) return tree.push_back(node);
    Node<T>* worst = std::max_element(tree.begin() + chosen, tree.end(), comes_first<T>);
    const bool wins = worst != tree.end() && comes_first(node, *worst);
    tally.record_all(wins ? *worst : node, Outcome::over_pass_budget);
    if (wins) *worst = node;
}

/// Whether the caller's filter lets `mirror` be seen in the pass `viewer`, or in the main pass if that is null.
template <class T, class Filter>
bool passes_filter(Filter& filter, const Node<T>* viewer, std::uint32_t mirror) {
    const auto ask = [&filter](const VisibilityQuery& query) -> bool { return filter(query); };
    if (viewer == nullptr) return ask({mirror, std::nullopt, std::nullopt, 1});
    return std::any_of(viewer->mirrors.begin(), viewer->mirrors.end(),
                       [&](std::uint32_t seen_in) { return ask({mirror, seen_in, viewer->id, viewer->bounces + 1}); });
}

/// Lets the mirrors that one pass sees wait for passes of their own.
template <class T, std::size_t Eyes, class Entry, class Filter>
void add_children(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, Filter& filter,
                  Shortlist<T, Eyes>& shortlist, Tally& tally, Tree<T>& tree) {
    const std::size_t chosen = look.node ? *look.node + 1 : 0;
    const Node<T>* viewer = look.node ? &tree[*look.node] : nullptr;
    const std::uint64_t viewer_id = look.node ? viewer->id : 0;
    const auto admits = [&](std::uint32_t mirror) { return passes_filter(filter, viewer, mirror); };
    survey(scene, look, admits, shortlist, tally, [&](Groups<T, Eyes>& groups) {
        const std::size_t size_before = tree.size();
        const Leaders leaders = share_passes(scene, groups);
        for (std::size_t leader = 0; leader < groups.size(); ++leader) {
            if (leaders[leader] != leader) continue;
            Node<T> node{
                groups[leader].rank, look.node, look.bounces, {}, chained_id(viewer_id, groups[leader].rank.id)};
            for (std::size_t member = leader; member < groups.size(); ++member) {
                if (leaders[member] == leader) node.mirrors.push_back(groups[member].ticket.mirror);
            }
            if (is_worth_a_pass(groups[leader], scene.budget))
                add_waiting(tree, chosen, node, scene.budget, tally);
            else
                tally.record_all(node, Outcome::too_small);
        }
        // The next best get their turn only while passes are left over.
        return tree.size() > size_before && tree.size() < static_cast<std::size_t>(scene.budget.max_passes);
    });
}

/// Best first: a node that is chosen adds the mirrors that it sees to the race. The result is in `tree`.
template <class T, std::size_t Eyes, class Entry, class Filter>
const Tree<T>& choose(const Scene<T, Eyes, Entry>& scene, Filter&& filter, Shortlist<T, Eyes>& shortlist,
                      TreeCameras<T, Eyes>& cameras, Tally& tally, Tree<T>& tree) {
    tree.clear();
    bound_fronts(scene, shortlist.fronts);
    add_children(scene, scene.main_look(), filter, shortlist, tally, tree);
    for (std::size_t index = 0; index < tree.size(); ++index) {
        std::swap(tree[index], *std::min_element(tree.begin() + index, tree.end(), comes_first<T>));
        cameras.fit_node(scene, tree, index, 1);
        add_children(scene, cameras.look_through(scene, tree, index), filter, shortlist, tally, tree);
    }
    return tree;
}

} // namespace MIRRORCAM_NAMESPACE::detail
