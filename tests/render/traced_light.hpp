// What a torch gives to each pixel, by the ray tracer.
#pragma once

#include "comparison.hpp"
#include "frame.hpp"
#include "support/traced_paths.hpp"

namespace render {

struct Irradiance {
    double value = 0; ///< As a share of the torch's colour.
    std::uint32_t route =
        0;                ///< Of the pixel's own path, and of each way that light takes. An edge is where it changes.
    glm::dvec3 normal{0}; ///< Facets are shaded flat, so their edges count too.
    std::size_t bounces = 0; ///< Of the longest of those ways.
};

class TracedLight {
public:
    /// Both must outlive it.
    TracedLight(const demo::Scene& scene, const TracedScene& traced, const demo::Torch& torch)
        : scene_(scene), traced_(traced), torch_(torch), images_(traced.tracer(), traced.panes()) {}

    [[nodiscard]] Irradiance at(const Eye& eye, glm::dvec2 pixel) const {
        const Path seen = traced_.trace(eye, pixel, scene_.bounces);
        Irradiance sum{0, seen.route, seen.normal};
        if (seen.normal != glm::dvec3(0))
            for_each_chain({}, [&](const support::Chain& chain) { add_light(seen, chain, sum); });
        return sum;
    }

    /// Whether the edge of a shadow or a beam passes within so many texels of a shadow map.
    [[nodiscard]] bool is_near_shadow_edge(const Eye& eye, glm::dvec2 pixel, double texels) const {
        const Path seen = traced_.trace(eye, pixel, scene_.bounces);
        bool is_near = false;
        for_each_chain({}, [&](const support::Chain& chain) {
            const glm::dvec3 image = image_of(seen.end, chain);
            const glm::dvec3 normal = image_of(seen.end + seen.normal, chain) - image;
            const bool is_lit = legs_to(image, chain).has_value();
            for (int probe = 0; probe < 8 && image.z < 0; ++probe) {
                const glm::dvec3 aside(std::cos(0.785 * probe), std::sin(0.785 * probe), 0);
                const glm::dvec3 beside = image + aside * (texels * 2 * half_width_at(image) / demo::torch_map_size);
                const glm::dvec3 along = beside - start_for(beside);
                const glm::dvec3 on_surface =
                    beside - along * (glm::dot(beside - image, normal) / glm::dot(along, normal));
                is_near |= legs_to(on_surface, chain).has_value() != is_lit;
            }
        });
        return is_near;
    }

private:
    template <class Visit>
    void for_each_chain(support::Chain chain, const Visit& visit) const {
        visit(chain);
        if (static_cast<int>(chain.size()) == scene_.bounces) return;
        for (chain.push_back(0); chain.back() < scene_.mirrors.size(); ++chain.back()) for_each_chain(chain, visit);
    }

    // These are in the torch's own space.
    [[nodiscard]] glm::dvec3 image_of(const glm::dvec3& point, const support::Chain& chain) const {
        return to_torch_ * glm::dvec4(images_.image_of(point, chain), 1);
    }
    [[nodiscard]] glm::dvec3 start_for(const glm::dvec3& image) const {
        return is_sun() ? glm::dvec3(image.x, image.y, 0) : glm::dvec3(0);
    }
    [[nodiscard]] double half_width_at(const glm::dvec3& image) const {
        return is_sun() ? torch_.half_width : -image.z * std::tan(glm::radians(torch_.degrees / 2.0));
    }
    [[nodiscard]] bool is_sun() const { return torch_.half_width > 0; }

    [[nodiscard]] std::optional<std::vector<support::Sightline>> legs_to(const glm::dvec3& image,
                                                                         const support::Chain& chain) const {
        if (image.z >= 0 || glm::length(glm::dvec2(image)) >= half_width_at(image)) return std::nullopt;
        const glm::dmat4 world(torch_.world);
        const glm::dvec3 start = start_for(image);
        const double length = glm::distance(start, image);
        return images_.follow(
            {world * glm::dvec4(start, 1), world * glm::dvec4((image - start) / length, 0), 0, length - 1e-4}, chain);
    }

    /// The inverse square of the whole way, Lambert's cosine, the torch's cone and each mirror's reflectance.
    void add_light(const Path& seen, const support::Chain& chain, Irradiance& sum) const {
        const glm::dvec3 image = image_of(seen.end, chain);
        const auto legs = legs_to(image, chain);
        if (!legs) return;
        double light =
            std::max(0.0, -glm::dot(legs->back().direction, seen.normal)) / (is_sun() ? 1 : glm::dot(image, image));
        light *= 1 - glm::smoothstep(0.7, 1.0, glm::length(glm::dvec2(image)) / half_width_at(image));
        std::uint32_t name = 7;
        for (const std::size_t glass : chain) {
            light *= scene_.mirrors[glass].surface.material.reflectance;
            name = name * 2654435761U + static_cast<std::uint32_t>(glass);
        }
        sum = {sum.value + light, sum.route + name, sum.normal, std::max(sum.bounces, chain.size())};
    }

    const demo::Scene& scene_;
    const TracedScene& traced_;
    demo::Torch torch_;
    glm::dmat4 to_torch_ = glm::inverse(glm::dmat4(torch_.world));
    support::PathTracer images_;
};

} // namespace render
