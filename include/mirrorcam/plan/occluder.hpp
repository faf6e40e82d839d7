#pragma once

#include "../geometry/fixed_list.hpp"
#include "detail/walls/wall.hpp"

#include <iterator>

namespace MIRRORCAM_NAMESPACE {

template <class T>
class Occluder;
template <class T>
class OccluderMesh;

namespace detail {
template <class T>
const Result<Wall<T>>& wall_of(const Occluder<T>& occluder);
template <class T>
Occluder<T> occluder_of(const Result<Wall<T>>& wall);
} // namespace detail

/// Something that hides glass. It must lie on or inside what the engine draws opaque.
template <class T>
class Occluder {
public:
    /// An invalid occluder, to fill arrays with.
    Occluder() = default;

    /// The parallelogram with these three world corners, opaque from both sides. One with no area hides nothing.
    static Occluder from_corners(const Vec3<T>& bottom_left, const Vec3<T>& bottom_right, const Vec3<T>& top_left) {
        if (!detail::usable(bottom_left, bottom_right, top_left)) return {};
        return detail::occluder_of<T>(
            detail::parallelogram(bottom_left, bottom_right - bottom_left, top_left - bottom_left));
    }

    /// A mesh, placed by any affine matrix. It copies no triangles, so the mesh must outlive it, though it may be
    /// moved.
    static Occluder from_mesh(const Mat4<T>& world, const OccluderMesh<T>& mesh) {
        return detail::occluder_of<T>(mesh.outcome_ == Outcome::ok ? mesh.arrays_.placed(world) : mesh.outcome_);
    }
    static Occluder from_mesh(const Mat4<T>& world, const OccluderMesh<T>&& temporary) = delete;

    /// A copy whose triangles hide from behind as well, for a mesh that is drawn with no back-face culling.
    [[nodiscard]] Occluder two_sided() const {
        Occluder copy = *this;
        if (copy.wall_) copy.wall_->two_sided = true;
        return copy;
    }

    /// `ok`, `invalid_occluder`, or the outcome of its mesh. An invalid one hides nothing.
    [[nodiscard]] Outcome outcome() const { return wall_.outcome(); }

private:
    friend const Result<detail::Wall<T>>& detail::wall_of<T>(const Occluder& occluder);
    friend Occluder detail::occluder_of<T>(const Result<detail::Wall<T>>& wall);

    Result<detail::Wall<T>> wall_ = Outcome::invalid_occluder;
};

template <class T>
const Result<detail::Wall<T>>& detail::wall_of(const Occluder<T>& occluder) {
    return occluder.wall_;
}

template <class T>
Occluder<T> detail::occluder_of(const Result<Wall<T>>& wall) {
    Occluder<T> occluder;
    occluder.wall_ = wall;
    return occluder;
}

namespace detail {

/// The caller's occluders, which may be the bases of larger structs.
template <class T>
struct OccluderSpan {
    StridedSpan<Occluder<T>> items;
    std::size_t count = 0;

    const Result<Wall<T>>& operator[](std::size_t index) const { return wall_of(items[index]); }

    [[nodiscard]] std::optional<std::size_t> first_invalid() const {
        for (std::size_t index = 0; index < count; ++index) {
            if (!(*this)[index]) return index;
        }
        return std::nullopt;
    }
};

template <class T, class Occluders>
OccluderSpan<T> span_of(const Occluders& occluders) {
    return {{std::data(occluders), sizeof(*std::data(occluders))}, std::size(occluders)};
}

template <class T>
using NoOccluders = std::array<Occluder<T>, 0>;

/// Keeps an overload to contiguous ranges of occluders.
template <class T, class Range>
using IfOccluders =
    std::enable_if_t<std::is_convertible_v<decltype(std::data(std::declval<const Range&>())), const Occluder<T>*>>;

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
