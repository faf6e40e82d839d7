#pragma once

#include "../scene.hpp"

// Which of this frame's mirrors is one of last frame's, where it has no id. It is known by its glass, so that erasing
// or reordering the range changes nothing.
namespace MIRRORCAM_NAMESPACE::detail {

/// Enough of some glass to know it again.
template <class T>
struct Landmark {
    Vec3<T> point; ///< In front of its middle, so that the two sides of a slab differ.
    T size;
    Optics optics;
};

template <class T>
Landmark<T> landmark_of(const Glass<T>& glass) {
    const T size = glass.is_unbounded() ? 1 : glass.bounds.radius;
    return {glass.origin + glass.normal * size, size, glass.optics};
}

/// Looks for one mirror after another. Each search starts from what the last one found, since mirrors mostly move up
/// the range together, or through the world together.
template <class T>
class MirrorFinder {
public:
    struct Match {
        std::uint32_t mirror;
        T distance; ///< How unlike the landmark it is. It is `unlimited` if no mirror could be the one.
    };

    MirrorFinder(const Scene<T>& scene, std::size_t count_before, const Vec3<T>& eye_step)
        : scene_(scene), has_same_count_(scene.mirror_count == count_before), eye_step_(eye_step) {}

    /// `index` is the mirror's in the last frame. One tile of many can be spared, so few searches are made for such.
    Match find(const Landmark<T>& landmark, std::uint32_t index, bool can_be_spared) {
        const T in_place = distance(landmark, index, Vec3<T>(0));
        if (in_place == 0) return {index, 0};
        const T tolerance = has_same_count_ ? landmark.size / 16 + sum_of_magnitudes(drift_) / 2 : 0;
        if (distance(landmark, index + shift_, drift_) <= tolerance) return {index + shift_, tolerance};
        if (can_be_spared && ++spare_searches_ > 64) return {index, unlimited<T>};

        // Glass either stands still or goes with the eye, more often than not.
        const auto likely_distance = [&](std::uint32_t mirror) {
            return lesser(distance(landmark, mirror, Vec3<T>(0)), distance(landmark, mirror, eye_step_));
        };
        const Match own{index, likely_distance(index)};
        Match best = own;
        for (std::uint32_t mirror = 0; mirror < scene_.mirror_count && best.distance > 0; ++mirror) {
            const T other = likely_distance(mirror);
            if (other < best.distance && (!has_same_count_ || other < own.distance / 4)) best = {mirror, other};
        }
        if (best.distance == unlimited<T>) return best;
        shift_ = best.mirror - index;
        if (has_same_count_) drift_ = landmark_of(*scene_.glass(best.mirror)).point - landmark.point;
        return best;
    }

private:
    [[nodiscard]] T distance(const Landmark<T>& landmark, std::uint32_t mirror, const Vec3<T>& drift) const {
        if (mirror >= scene_.mirror_count || scene_.settings[mirror].id || !scene_.glass(mirror)) return unlimited<T>;
        const Landmark<T> now = landmark_of(*scene_.glass(mirror));
        const T change = 4 * std::abs(now.size - landmark.size) + (now.optics == landmark.optics ? 0 : landmark.size);
        return sum_of_magnitudes(now.point - landmark.point - drift) + change;
    }

    const Scene<T>& scene_;
    bool has_same_count_;
    Vec3<T> eye_step_;
    std::uint32_t shift_ = 0; ///< It wraps round for a mirror that has moved up the range.
    Vec3<T> drift_{0};
    int spare_searches_ = 0;
};

} // namespace MIRRORCAM_NAMESPACE::detail
