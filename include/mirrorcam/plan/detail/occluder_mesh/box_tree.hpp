#pragma once

#include "../../../geometry/detail/simd.hpp"
#include "../../../geometry/fixed_list.hpp"
#include "../walls/wall.hpp"

#include <algorithm>
#include <utility>

// A bounding volume hierarchy round faces, built from the top by the surface area heuristic.
namespace MIRRORCAM_NAMESPACE::detail {

/// A face, with its bounds scaled to about a unit so that float serves for any mesh.
struct BoxedFace {
    std::array<float, 3> low;
    std::array<float, 3> high;
    Run corners;
};

template <class T>
Box<T> box_of(const Vec3<T>* corners, Run face) {
    Box<T> box{corners[face.first()], corners[face.first()]};
    for (std::uint32_t i = face.first() + 1; i < face.first() + face.count(); ++i)
        box = {lesser(box.low, corners[i]), greater(box.high, corners[i])};
    return box;
}

/// No more nodes than this are made, since a leaf has two faces or more.
inline std::size_t most_nodes(std::size_t faces) {
    return faces * 3 / 4 + 2;
}

template <class T>
class BoxTreeBuilder {
public:
    /// It sorts `faces` into the order of the leaves. `nodes` has room for most_nodes.
    BoxTreeBuilder(BoxedFace* faces, const Vec3<T>* corners, Node<T>* nodes)
        : faces_(faces), corners_(corners), nodes_(nodes) {}

    /// Gives the number of nodes.
    std::size_t run(std::size_t face_count) {
        build(0, {faces_, faces_ + face_count}, 0);
        return node_count_;
    }

private:
    static constexpr std::ptrdiff_t most_in_leaf = 6;
    static constexpr std::size_t bins = 8;
    /// From this depth on, ranges are cut in half, which bounds the depth and the time.
    static constexpr int deepest_heuristic = 16;

    using Four = Lanes<float>;

    struct Range {
        BoxedFace* first;
        BoxedFace* last;

        [[nodiscard]] std::ptrdiff_t size() const { return last - first; }
    };

    struct Bin {
        Four low = lanes(Vec4<float>(1e9F));
        Four high = lanes(Vec4<float>(-1e9F));
        float count = 0;

        void add(const Bin& other) {
            low = lesser(low, other.low);
            high = greater(high, other.high);
            count += other.count;
        }
        [[nodiscard]] float cost() const {
            const Four extent = high - low;
            return count * (extent[0] * (extent[1] + extent[2]) + extent[1] * extent[2]);
        }
    };

    static Bin bin_of(const BoxedFace& face) {
        return {Four{face.low[0], face.low[1], face.low[2], 0}, Four{face.high[0], face.high[1], face.high[2], 0}, 1};
    }

    /// What faces may be sorted by: their middle along each axis, and their size, which parts walls from trinkets.
    static Four keys_of(const BoxedFace& face) {
        const Bin own = bin_of(face);
        return own.low + own.high + Four{0, 0, 0, sum_of_lanes(own.high - own.low)};
    }

    /// Parts the range in two, with two faces or more on each side. A large range is judged by a sample.
    MIRRORCAM_FLATTEN static BoxedFace* split(const Range& range, int depth) {
        const std::ptrdiff_t stride = range.size() / (range.size() > 4096 ? 2048 : 64) + 1;
        Four least = keys_of(*range.first);
        Four most = least;
        for (std::ptrdiff_t i = 0; i < range.size(); i += stride) {
            least = lesser(least, keys_of(range.first[i]));
            most = greater(most, keys_of(range.first[i]));
        }
        const Four extent = most - least;
        const Four per_bin = (static_cast<float>(bins) - 0.01F) / (extent + 1e-20F);
        std::array<std::array<Bin, bins>, 4> binned;
        for (std::ptrdiff_t i = 0; i < range.size(); i += stride) {
            const Four place = (keys_of(range.first[i]) - least) * per_bin;
            for (int key = 0; key < 4; ++key) {
                const auto bin = static_cast<std::size_t>(glm::clamp<float>(place[key], 0, bins - 1));
                binned[static_cast<std::size_t>(key)][bin].add(bin_of(range.first[i]));
            }
        }

        int best_key = extent[0] >= greater(extent[1], extent[2]) ? 0 : 1 + static_cast<int>(extent[2] > extent[1]);
        const int longest = best_key;
        float best_cost = unlimited<float>;
        float limit = 0;
        for (int key = 0; key < 4 && depth < deepest_heuristic; ++key) {
            const std::array<Bin, bins>& own = binned[static_cast<std::size_t>(key)];
            std::array<Bin, bins> from = own;
            for (std::size_t i = bins - 1; i-- > 0;) from[i].add(from[i + 1]);
            Bin before;
            for (std::size_t i = 1; i < bins; ++i) {
                before.add(own[i - 1]);
                if (before.count < 2 || from[i].count < 2 || before.cost() + from[i].cost() >= best_cost) continue;
                best_cost = before.cost() + from[i].cost();
                best_key = key;
                limit = least[key] + static_cast<float>(i) / per_bin[key];
            }
        }
        if (best_cost < unlimited<float>) {
            BoxedFace* middle = std::partition(range.first, range.last,
                                               [&](const BoxedFace& face) { return keys_of(face)[best_key] < limit; });
            if (middle - range.first >= 2 && range.last - middle >= 2) return middle;
        }
        BoxedFace* middle = range.first + range.size() / 2;
        std::nth_element(range.first, middle, range.last, [&](const BoxedFace& a, const BoxedFace& b) {
            return keys_of(a)[longest] < keys_of(b)[longest];
        });
        return middle;
    }

    /// Sets a node and all below it, and gives its exact bounds.
    Box<T> build(std::size_t index, const Range& range, int depth) {
        Node<T>& node = nodes_[index] = {};
        Box<T> box{Vec3<T>(unlimited<T>), Vec3<T>(-unlimited<T>)};
        const auto add = [&](const Box<T>& own, T face_size) {
            box = {lesser(box.low, own.low), greater(box.high, own.high)};
            node.face_size = greater(node.face_size, face_size);
        };
        if (range.size() <= most_in_leaf) {
            node.children = {static_cast<std::size_t>(range.first - faces_),
                             static_cast<std::size_t>(range.size()) + Node<T>::leaf_flag};
            for (const BoxedFace* face = range.first; face != range.last; ++face)
                add(box_of(corners_, face->corners), size_of_face(face->corners));
        } else {
            ScratchList<Range, max_node_children> parts;
            parts.push_back(range);
            const auto is_smaller = [](const Range& a, const Range& b) { return a.size() < b.size(); };
            while (parts.size() < parts.capacity) {
                Range& largest = *std::max_element(parts.begin(), parts.end(), is_smaller);
                if (largest.size() <= most_in_leaf) break;
                BoxedFace* middle = split(largest, depth);
                parts.push_back({middle, std::exchange(largest.last, middle)});
            }
            const std::size_t first = std::exchange(node_count_, node_count_ + parts.size());
            node.children = {first, parts.size()};
            for (std::size_t i = 0; i < parts.size(); ++i) {
                const Box<T> own = build(first + i, parts[i], depth + 1);
                add(own, nodes_[first + i].face_size);
            }
        }
        node.center = (box.low + box.high) / T(2);
        node.half = (box.high - box.low) / T(2) + greater(-box.low, box.high) * (rounding<T> / 4);
        return box;
    }

    [[nodiscard]] T size_of_face(Run face) const {
        const auto [u, v] = diagonals_of(corners_ + face.first(), face.count());
        return static_cast<T>(std::sqrt(glm::length(glm::cross(Vec3<double>(u), Vec3<double>(v))) / 2));
    }

    BoxedFace* faces_;
    const Vec3<T>* corners_;
    Node<T>* nodes_;
    std::size_t node_count_ = 1;
};

} // namespace MIRRORCAM_NAMESPACE::detail
