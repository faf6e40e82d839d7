#pragma once

#include "tracer.hpp"

#include <map>

// Every way between two points, by trying the image source of every chain of glass, and following a ray toward each. It
// has no beams, and uses nothing from mirrorcam.
namespace support {

using Chain = std::vector<std::size_t>;

struct TracedPath {
    std::vector<Sightline> legs; ///< The last one's `to` is its length.
    glm::dvec3 image;            ///< Where the end would be if the light went straight on.
};

class PathTracer {
public:
    /// `glass` is that of the tracer. Both must outlive it.
    PathTracer(const Tracer& tracer, const std::vector<Pane>& glass) : tracer_(tracer) {
        for (const Pane& pane : glass) {
            const glm::dvec3 normal = glm::normalize(glm::cross(glm::dvec3(pane.world[0]), glm::dvec3(pane.world[1])));
            glm::dmat4 back(glm::dmat3(1) - 2.0 * glm::outerProduct(normal, normal));
            back[3] = {2 * glm::dot(normal, glm::dvec3(pane.world[3])) * normal, 1};
            if (pane.see_through) back = glm::dmat4(1);
            if (pane.exit) back = glm::inverse(carry_of(pane));
            const Face face = face_of(pane);
            const double side = (face.seen != Seen::back ? 1 : 0) - (face.seen != Seen::front ? 1 : 0);
            steps_.push_back({face, back, normal * side, pane.radius == 0});
        }
    }

    [[nodiscard]] std::map<Chain, TracedPath> paths(const glm::dvec3& from, const glm::dvec3& to, int bounces) const {
        std::map<Chain, TracedPath> found;
        Chain reversed;
        add_paths(from, to, bounces, reversed, found);
        return found;
    }

    /// Where `to` would be if light that came by the chain went straight on.
    [[nodiscard]] glm::dvec3 image_of(glm::dvec3 to, const Chain& chain) const {
        for (auto glass = chain.rbegin(); glass != chain.rend(); ++glass) to = steps_[*glass].back * glm::dvec4(to, 1);
        return to;
    }

    /// The legs of the line, if it meets just the chain's glass before its end.
    [[nodiscard]] std::optional<std::vector<Sightline>> follow(const Sightline& start, const Chain& chain) const {
        std::vector<Sightline> legs{start};
        bool is_on_chain = true;
        tracer_.follow(start, [&](const Tracer::Hit& hit, const Sightline& line) {
            is_on_chain = legs.size() <= chain.size() && hit.surface == chain[legs.size() - 1];
            legs.push_back(line);
            return is_on_chain;
        });
        return is_on_chain && legs.size() == chain.size() + 1 ? std::optional(legs) : std::nullopt;
    }

private:
    struct Step {
        Face face;
        glm::dmat4 back;  ///< From a point past the glass to its image.
        glm::dvec3 front; ///< Zero for two-sided glass.
        bool is_flat;
    };

    void add_paths(const glm::dvec3& from, const glm::dvec3& image, int bounces, Chain& reversed,
                   std::map<Chain, TracedPath>& found) const {
        const Sightline line{from, glm::normalize(image - from), 0, glm::distance(from, image)};
        if (reversed.empty() || distance_to(steps_[reversed.back()].face, line)) {
            const Chain chain(reversed.rbegin(), reversed.rend());
            if (const auto legs = follow(line, chain)) found[chain] = {*legs, image};
        }
        for (std::size_t glass = 0; bounces > 0 && glass < steps_.size(); ++glass) {
            const Step& step = steps_[glass];
            const glm::dvec3 next(step.back * glm::dvec4(image, 1));
            // An image lies behind its glass.
            if (!step.is_flat || glm::dot(step.front, next - step.face.origin) > 0) continue;
            reversed.push_back(glass);
            add_paths(from, next, bounces - 1, reversed, found);
            reversed.pop_back();
        }
    }

    const Tracer& tracer_;
    std::vector<Step> steps_;
};

} // namespace support
