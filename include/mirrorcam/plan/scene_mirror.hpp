#pragma once

#include "../mirror/mirror.hpp"
#include "../mirror/view_options.hpp"

namespace MIRRORCAM_NAMESPACE {

/// A mirror with settings of its own. Wherever a range of these is taken, a range of plain Mirrors will do.
template <class T>
struct SceneMirror {
    Mirror<T> mirror;
    /// The atlas is the target, so a fixed target here only limits the size of the pass.
    ViewOptions options = {};
    /// Multiplies its screen area in the race for passes. Above 0.
    float priority = 1;
    /// Unique to the mirror, to keep its passes' ids when the range is reordered. By default, its index.
    std::optional<std::uint64_t> id = std::nullopt;
};

namespace detail {

template <class T>
const Mirror<T>& mirror_of(const Mirror<T>& mirror) {
    return mirror; // NOLINT(bugprone-return-const-ref-from-parameter): it is in the caller's range.
}
template <class T>
const Mirror<T>& mirror_of(const SceneMirror<T>& entry) {
    return entry.mirror;
}

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
