#pragma once

#include "../candidate.hpp"

#include <algorithm>

// What is left of some outlines when shadows are taken from them.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T>
struct Piece {
    Polygon<T> outline;
    Rect<T> bounds;
};

struct IgnorePiece {
    template <class T>
    void operator()(const Piece<T>& /*piece*/) const {}
};

/// Convex pieces of a camera's NDC. Shadows are taken only from those of the latest round.
template <class T, std::size_t MostPieces = 96>
class Pieces {
public:
    static constexpr std::size_t capacity = MostPieces;

    /// Starts with no pieces, for parts of `whole`. `texels` is the size of one unit of NDC.
    void start(const Piece<T>& whole, const Vec2<T>& texels) {
        list_.clear();
        texels_ = texels;
        // Distant tiles are each thinner than a crack, and yet fill texels between them.
        crack_ = lesser(min_width<T>, mean_width(area_of(whole.outline), whole.bounds, texels) / 8);
        const Vec2<T> extent = (whole.bounds.high - whole.bounds.low) * texels;
        crack_allowance_ = 4 * crack_ * (extent.x + extent.y) / (texels.x * texels.y);
        failures_ = 0;
        next_round();
    }

    /// The round is for this `share` of the whole.
    void next_round(T share = 1) {
        round_ = list_.size();
        bounds_ = empty_rect<T>();
        spare_area_ = round_allowance_ = crack_allowance_ * share;
    }

    void drop_round() {
        list_.resize(round_);
        failures_ = 0;
    }

    /// False if there is no room for it.
    bool add(const Piece<T>& piece) {
        if (list_.size() == capacity) return false;
        push(piece);
        bounds_ = united(bounds_, piece.bounds);
        return true;
    }

    [[nodiscard]] const Piece<T>* begin() const { return list_.begin(); }
    [[nodiscard]] const Piece<T>* end() const { return list_.end(); }
    [[nodiscard]] std::size_t size() const { return list_.size(); }
    [[nodiscard]] bool empty() const { return list_.empty(); }
    [[nodiscard]] T area() const {
        T sum = 0;
        for (const Piece<T>& piece : list_) sum += area_of(piece.outline);
        return sum;
    }
    /// How many cuts were left out for want of room.
    [[nodiscard]] std::size_t failures() const { return failures_; }

    // These are of the latest round.
    [[nodiscard]] bool is_round_empty() const { return list_.size() == round_; }
    [[nodiscard]] const Rect<T>& bounds() const { return bounds_; }

    /// Whether a part that is about to be added is so much thinner than a crack that it can be left out.
    [[nodiscard]] bool is_sliver(const Piece<T>& part) const { return is_crack(part, 8 * area_of(part.outline)); }

    /// Takes away what is inside all of `edges`, which lies within `reach`, and calls `taken(piece)` with each part of
    /// that. True if it was anything.
    template <std::size_t Capacity, class Taken = IgnorePiece>
    MIRRORCAM_FLATTEN bool subtract(const ScratchList<Line<T>, Capacity>& edges, const Rect<T>& reach,
                                    Taken taken = {}) {
        const Rect<T> common = common_part(reach, bounds_);
        ScratchList<Edge, Capacity> crossing;
        for (const Line<T>& line : edges) {
            if (least_over(bounds_, line) >= 0) continue;
            const T slack = crack_ / 16 * (std::abs(line.x) / texels_.x + std::abs(line.y) / texels_.y);
            if (-least_over(common, -line) <= slack) return false;
            crossing.push_back({line, slack});
        }
        bool took = false;
        for (std::size_t i = list_.size(); i-- > round_;) {
            if (!overlaps(list_[i].bounds, common) || !add_parts_outside(list_[i], crossing, taken)) continue;
            if (i + 1 < list_.size()) list_[i] = list_[list_.size() - 1];
            list_.pop_back();
            took = true;
        }
        if (!took) return false;
        bounds_ = empty_rect<T>();
        for (std::size_t i = round_; i < list_.size(); ++i) bounds_ = united(bounds_, list_[i].bounds);
        return true;
    }

    /// Once the allowance has run out, cracks are kept as pieces. Later shadows hide most of them, and then this drops
    /// the few that are left.
    void close_cracks() {
        if (spare_area_ > round_allowance_ / 2) return;
        const auto is_wide = [this](const Piece<T>& piece) { return !is_crack(piece, area_of(piece.outline)); };
        Piece<T>* const thin = std::partition(list_.begin() + round_, list_.end(), is_wide);
        T area = 0;
        for (const Piece<T>* piece = thin; piece != list_.end(); ++piece) area += area_of(piece->outline);
        if (area <= round_allowance_) list_.resize(static_cast<std::size_t>(thin - list_.begin()));
    }

private:
    struct Edge {
        Line<T> line;
        T slack; ///< A point whose value is nearer to 0 than this counts as on the line.
    };

    [[nodiscard]] bool is_crack(const Piece<T>& piece, T area) const {
        return mean_width(area, piece.bounds, texels_) <= crack_;
    }

    /// A piece with many vertices goes in as two halves, which leaves room in each for more cuts.
    void push(const Piece<T>& piece) {
        if (piece.outline.size() <= 12 || list_.size() + 2 > capacity) return list_.push_back(piece);
        for (const Polygon<T>& half : halves_of(piece.outline)) list_.push_back({half, bounds_of(half)});
    }

    /// False, with nothing added, if the shadow misses the piece or there is no room for its parts.
    template <std::size_t Capacity, class Taken>
    bool add_parts_outside(const Piece<T>& piece, const ScratchList<Edge, Capacity>& edges, Taken taken) {
        ScratchList<const Line<T>*, Capacity> cuts;
        for (const Edge& edge : edges) {
            T least = unlimited<T>;
            T most = -least;
            for (const Vec2<T>& vertex : piece.outline) {
                const T value = value_at(edge.line, vertex);
                least = lesser(least, value);
                most = greater(most, value);
            }
            if (most <= edge.slack) return false;
            if (least < -edge.slack) cuts.push_back(&edge.line);
        }
        if (cuts.empty()) {
            taken(piece);
            return true;
        }

        const std::size_t size_before = list_.size();
        T spare_area = spare_area_;
        Piece<T> inside = piece;
        for (const Line<T>* line : cuts) {
            Piece<T> outside = inside;
            cut(outside.outline, -*line, outside.bounds);
            // Left uncut, a crack is lost only where it runs beside the shadow, and not all along the line.
            if (const T area = area_of(outside.outline); area <= spare_area && is_crack(outside, area)) {
                spare_area -= area;
                continue;
            }
            // A cut can add a vertex.
            const bool full = list_.size() == capacity || inside.outline.size() == Outline<T>::capacity;
            cut(inside.outline, *line, inside.bounds);
            // Thin overlaps must count, since those that are left out can add up to a speck that nothing hides.
            const bool misses = is_crack(inside, 16 * area_of(inside.outline));
            if (full || misses) {
                failures_ += misses ? 0 : 1;
                list_.resize(size_before);
                return false;
            }
            push(outside);
        }
        spare_area_ = spare_area;
        taken(inside);
        return true;
    }

    ScratchList<Piece<T>, capacity> list_;
    std::size_t round_ = 0; ///< The index of the latest round's first piece.
    std::size_t failures_ = 0;
    Rect<T> bounds_;
    Vec2<T> texels_{0};
    T crack_ = 0;
    /// The most area that the whole may lose to cracks. The gaps of a fine grille add up to more, and so stay open.
    T crack_allowance_ = 0;
    T round_allowance_ = 0;
    T spare_area_ = 0;
};

} // namespace MIRRORCAM_NAMESPACE::detail
