#pragma once

#include "../geometry/fixed_list.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace MIRRORCAM_NAMESPACE {
namespace detail {

class ScratchMirrorSet;

/// The indices 64 * word + b, for each bit b and for `words` words in a row. Only a full word is repeated.
struct IndexBlock {
    std::uint32_t word;
    std::uint32_t words;
    std::uint64_t bits;
};

/// The place of the lowest set bit. Only that bit, times a de Bruijn sequence, has other top six bits for each place.
inline std::uint32_t lowest_bit(std::uint64_t bits) {
    constexpr std::uint64_t sequence = 0x03F79D71B4CB0A89U;
    static constexpr auto places = [] {
        std::array<std::uint8_t, 64> table{};
        for (std::uint8_t place = 0; place < 64; ++place)
            table[static_cast<std::size_t>(sequence << place >> 58U)] = place;
        return table;
    }();
    return places[static_cast<std::size_t>((bits & (0 - bits)) * sequence >> 58U)];
}

class IndexIterator {
public:
    // NOLINTBEGIN(readability-identifier-naming): the standard library's names.
    using iterator_category = std::forward_iterator_tag;
    using value_type = std::uint32_t;
    using difference_type = std::ptrdiff_t;
    using pointer = const std::uint32_t*;
    using reference = std::uint32_t;
    // NOLINTEND(readability-identifier-naming)

    IndexIterator() = default;
    IndexIterator(const IndexBlock* block, const IndexBlock* end)
        : block_(block), end_(end), word_(block != end ? block->word : 0), bits_(block != end ? block->bits : 0) {}

    std::uint32_t operator*() const { return 64 * word_ + lowest_bit(bits_); }
    IndexIterator& operator++() {
        bits_ &= bits_ - 1;
        if (bits_ != 0) return *this;
        if (++word_ == block_->word + block_->words) return *this = {block_ + 1, end_};
        bits_ = block_->bits;
        return *this;
    }
    IndexIterator operator++(int) {
        const IndexIterator before = *this;
        ++*this;
        return before;
    }
    bool operator==(const IndexIterator& other) const { return bits_ == other.bits_ && word_ == other.word_; }
    bool operator!=(const IndexIterator& other) const { return !(*this == other); }

private:
    const IndexBlock* block_ = nullptr;
    const IndexBlock* end_ = nullptr;
    std::uint32_t word_ = 0;
    std::uint64_t bits_ = 0; ///< Those of the word that are still to come.
};

} // namespace detail

/// Indices into a range of mirrors, in ascending order. They are stored in place, as a run-length encoded bit set.
class MirrorSet {
public:
    MirrorSet() : blocks_() {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] detail::IndexIterator begin() const { return {blocks_.data(), blocks_.data() + block_count_}; }
    // NOLINTNEXTLINE(readability-convert-member-functions-to-static)
    [[nodiscard]] detail::IndexIterator end() const { return {}; }

    /// It counts from the start, so iterate to read them all.
    std::uint32_t operator[](std::size_t index) const {
        MIRRORCAM_ASSERT(index < size_);
        return *std::next(begin(), static_cast<std::ptrdiff_t>(index));
    }

    [[nodiscard]] bool contains(std::size_t mirror) const {
        const std::size_t at = place_of(mirror / 64);
        return at < block_count_ && blocks_[at].word <= mirror / 64 && (blocks_[at].bits >> mirror % 64 & 1U) != 0;
    }

private:
    friend detail::ScratchMirrorSet;

    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): no block is in use yet.
    explicit MirrorSet(detail::Unset /*tag*/) {}

    /// The first block that ends after the word.
    [[nodiscard]] std::size_t place_of(std::size_t word) const {
        const auto ends_before = [word](const detail::IndexBlock& block) { return block.word + block.words <= word; };
        return static_cast<std::size_t>(
            std::partition_point(blocks_.data(), blocks_.data() + block_count_, ends_before) - blocks_.data());
    }

    std::uint32_t size_ = 0;
    std::uint32_t block_count_ = 0;
    std::array<detail::IndexBlock, 256> blocks_;
};

namespace detail {

/// A set that the planner builds. It writes and copies only the blocks that are in use.
class ScratchMirrorSet : public MirrorSet {
public:
    ScratchMirrorSet() : MirrorSet(Unset{}) {}
    ScratchMirrorSet(const ScratchMirrorSet& other) : MirrorSet(Unset{}) { other.copy_to(*this); }
    ScratchMirrorSet& operator=(const ScratchMirrorSet& other) {
        if (this != &other) other.copy_to(*this);
        return *this;
    }
    ~ScratchMirrorSet() = default;

    void copy_to(MirrorSet& set) const {
        set.size_ = size_;
        set.block_count_ = block_count_;
        for (std::uint32_t i = 0; i < block_count_; ++i) set.blocks_[i] = blocks_[i];
    }

    void start_with(std::uint32_t mirror) {
        size_ = block_count_ = 1;
        blocks_[0] = {mirror / 64, 1, std::uint64_t{1} << mirror % 64};
    }

    /// Moves in the mirrors of another set, which has none of this one's. False, with no change, if they may not fit.
    bool take(ScratchMirrorSet& other) {
        const IndexBlock* const first = other.blocks_.data();
        const IndexBlock* const last = first + other.block_count_;
        const auto is_new = [this](const IndexBlock& block) { return !has_block_at(place_of(block.word), block.word); };
        if (block_count_ + static_cast<std::size_t>(std::count_if(first, last, is_new)) > blocks_.size()) return false;
        std::for_each(first, last, [this](const IndexBlock& block) { insert(block); });
        size_ += other.size_;
        other.size_ = other.block_count_ = 0;
        return true;
    }

private:
    [[nodiscard]] bool has_block_at(std::size_t at, std::uint32_t word) const {
        return at < block_count_ && blocks_[at].word == word;
    }

    void insert(const IndexBlock& block) {
        const std::size_t at = place_of(block.word);
        if (has_block_at(at, block.word)) {
            blocks_[at].bits |= block.bits;
        } else {
            std::copy_backward(blocks_.data() + at, blocks_.data() + block_count_, blocks_.data() + block_count_ + 1);
            blocks_[at] = block;
            ++block_count_;
        }
        join_to_next(at);
        if (at > 0) join_to_next(at - 1);
    }

    void join_to_next(std::size_t at) {
        IndexBlock& block = blocks_[at];
        if (!has_block_at(at + 1, block.word + block.words) || ~(block.bits & blocks_[at + 1].bits) != 0) return;
        block.words += blocks_[at + 1].words;
        std::copy(blocks_.data() + at + 2, blocks_.data() + block_count_, blocks_.data() + at + 1);
        --block_count_;
    }
};

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
