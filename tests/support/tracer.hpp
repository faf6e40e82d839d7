#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

// The ray tracer that judges every view, plan and picture. It works in double, and uses nothing from mirrorcam: it has
// no reflected camera, and inverts whole matrices.
namespace support {

/// Convex and anticlockwise. Empty for a whole plane.
using FlatShape = std::vector<glm::dvec2>;

inline const FlatShape whole_plane;
inline const FlatShape unit_triangle{{0, 0}, {1, 0}, {0, 1}};
inline const FlatShape unit_square{{0, 0}, {1, 0}, {1, 1}, {0, 1}};

/// Glass as its maker describes it.
struct Pane {
    glm::dmat4 world{1};
    FlatShape outline;
    bool two_sided = false;
    // At most one of these.
    std::optional<glm::dmat4> exit = std::nullopt;
    bool see_through = false;
    double radius = 0;
};

/// Light's way back from a pixel, between `from` and `to` along a unit direction.
struct Sightline {
    glm::dvec3 origin;
    glm::dvec3 direction;
    double from = 0;
    double to = 0;
    glm::dvec3 normal{0};        ///< Of the glass that it left, on its side.
    glm::dvec3 entered{0};       ///< Where it met that glass: its origin, unless that is a portal or convex.
    double met_after = 0;        ///< How far along the line before it that was.
    bool is_off_sphere = false;  ///< Whether that glass is convex,
    bool is_past_sphere = false; ///< or any so far has been.

    [[nodiscard]] glm::dvec3 at(double distance) const { return origin + direction * distance; }
};

/// The sides from which a face is seen. Its front is toward cross(x, y).
enum class Seen { front, back, both };

/// The points origin + u x + v y, for each (u, v) in an outline that must outlive the face.
struct Face {
    glm::dvec3 origin, x, y;
    const FlatShape* outline;
    Seen seen = Seen::front;
    std::size_t surface = 0; ///< The number of the pane or the opaque object that it belongs to.
};

inline Face face_of(const Pane& pane, std::size_t surface = 0) {
    const Seen side = glm::determinant(glm::dmat3(pane.world)) < 0 ? Seen::back : Seen::front;
    const Seen seen = pane.two_sided || pane.see_through ? Seen::both : side;
    return {pane.world[3], pane.world[0], pane.world[1], &pane.outline, seen, surface};
}

/// How far along the line it meets the face, by Cramer's rule.
inline std::optional<double> distance_to(const Face& face, const Sightline& line) {
    const glm::dvec3 normal = glm::cross(face.x, face.y);
    const double closing = -glm::dot(normal, line.direction);
    if (std::abs(closing) <= 1e-14 || face.seen == (closing > 0 ? Seen::back : Seen::front)) return std::nullopt;
    const glm::dvec3 offset = line.origin - face.origin;
    const double distance = glm::dot(normal, offset) / closing;
    if (!(distance > line.from && distance < line.to)) return std::nullopt;

    const glm::dvec3 moment = glm::cross(offset, line.direction);
    const glm::dvec2 point = glm::dvec2(glm::dot(face.y, moment), -glm::dot(face.x, moment)) / closing;
    const FlatShape& outline = *face.outline;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 edge = outline[i] - outline[i == 0 ? outline.size() - 1 : i - 1];
        const glm::dvec2 aside = point - outline[i];
        // The slack keeps a line from slipping between two faces.
        if (edge.x * aside.y - edge.y * aside.x < -1e-9 * glm::dot(edge, edge)) return std::nullopt;
    }
    return distance;
}

/// From a portal's entry to its exit.
inline glm::dmat4 carry_of(const Pane& portal) {
    // The half turn is about the upright line through the middle of the outline's bounds.
    glm::dmat4 half_turn(glm::dmat3(-1, 0, 0, 0, 1, 0, 0, 0, -1));
    const auto by_x = [](const glm::dvec2& a, const glm::dvec2& b) { return a.x < b.x; };
    const auto [left, right] = std::minmax_element(portal.outline.begin(), portal.outline.end(), by_x);
    if (!portal.outline.empty()) half_turn[3].x = left->x + right->x;
    return portal.exit.value_or(portal.world) * half_turn * glm::inverse(portal.world);
}

/// Takes a line from the plane of convex glass to the sphere that touches it from behind at `apex`, and off that. It
/// starts again where it comes out of the plane, and has no length if it never does.
inline void reflect_off_sphere(const glm::dvec3& apex, double radius, Sightline& line) {
    const glm::dvec3 center = apex - line.normal * radius;
    const double to_closest = glm::dot(center - line.origin, line.direction);
    const double miss = glm::distance(line.at(to_closest), center);
    line.is_off_sphere = line.is_past_sphere = true;
    if (miss < radius) {
        line.origin = line.at(to_closest - std::sqrt(radius * radius - miss * miss));
        line.direction = glm::reflect(line.direction, (line.origin - center) / radius);
    }
    const double climb = glm::dot(line.direction, line.normal);
    if (climb > 0) line.origin = line.at(glm::dot(apex - line.origin, line.normal) / climb);
    // The far plane of convex glass is square to another axis.
    line.to *= climb > 0 ? 0.4 : 0;
}

/// The sightline after `before` has met the pane at `distance`.
inline Sightline onward(const Sightline& before, double distance, const Pane& pane) {
    glm::dvec3 normal = glm::normalize(glm::cross(glm::dvec3(pane.world[0]), glm::dvec3(pane.world[1])));
    if (glm::dot(normal, before.direction) > 0) normal = -normal;
    const glm::dvec3 point = before.at(distance);
    Sightline line{point, before.direction, 1e-9, before.to - distance, normal, point, distance};
    line.is_past_sphere = before.is_past_sphere;
    if (pane.see_through) {
        line.normal = -normal;
    } else if (pane.exit) {
        const glm::dmat4 carry = carry_of(pane);
        const glm::dvec3 step = glm::dmat3(carry) * line.direction;
        line.origin = carry * glm::dvec4(point, 1);
        line.direction = glm::normalize(step);
        line.to *= glm::length(step);
        line.normal = glm::normalize(-normal * glm::inverse(glm::dmat3(carry)));
    } else if (pane.radius > 0) {
        reflect_off_sphere(pane.world[3], pane.radius, line);
    } else {
        // The angle of reflection is the angle of incidence: the part along the glass carries on, and the rest turns
        // back.
        const glm::dvec3 along_glass = glm::cross(normal, glm::cross(line.direction, normal));
        line.direction = along_glass - (line.direction - along_glass);
    }
    return line;
}

/// The sightline after one pane, if it meets it.
inline std::optional<Sightline> bounce(const Sightline& line, const Pane& pane) {
    const auto distance = distance_to(face_of(pane), line);
    return distance ? std::optional(onward(line, *distance, pane)) : std::nullopt;
}

/// Follows sightlines through a level, whose faces it keeps in a bounding volume hierarchy.
class Tracer {
public:
    struct Hit {
        std::size_t surface;
        bool is_glass;
        double distance;
        const Face* face;
    };

    /// A face whose `surface` is an index into `glass` has that pane's optics. Any other is opaque.
    Tracer(std::vector<Pane> glass, const std::vector<Face>& faces) : glass_(std::move(glass)) {
        for (const Face& face : faces) (face.outline->empty() ? endless_ : faces_).push_back(face);
        build(0, faces_.size());
    }

    /// The nearest surface on the line, other than the one that it is `leaving`.
    [[nodiscard]] std::optional<Hit> first_hit(Sightline line, std::optional<std::size_t> leaving = {}) const {
        std::optional<Hit> hit;
        const auto offer = [&](const Face& face) {
            const auto distance = distance_to(face, line);
            if (!distance || face.surface == leaving) return;
            hit = {face.surface, face.surface < glass_.size(), *distance, &face};
            // Glass wins over a wall that it is flush with, whichever is met first.
            line.to = *distance + (hit->is_glass ? -1e-9 : 1e-9);
        };
        for (const Face& face : endless_) offer(face);

        const glm::dvec3 per_unit = 1.0 / (line.direction + 1e-300);
        for (std::size_t n = 0; n < nodes_.size();) {
            const Node& node = nodes_[n];
            const glm::dvec3 to_low = (node.low - line.origin) * per_unit;
            const glm::dvec3 to_high = (node.high - line.origin) * per_unit;
            double enters = line.from;
            double leaves = line.to;
            for (int axis = 0; axis < 3; ++axis) {
                enters = std::max<double>(enters, std::min<double>(to_low[axis], to_high[axis]));
                leaves = std::min<double>(leaves, std::max<double>(to_low[axis], to_high[axis]));
            }
            n = enters <= leaves ? n + 1 : node.next;
            for (std::size_t i = 0; enters <= leaves && i < node.count; ++i) offer(faces_[node.first + i]);
        }
        return hit;
    }

    /// Calls `visit(hit, line)` at each surface on the way, until one is opaque or it returns false. The line is the
    /// one that leaves the glass, and `visit` may turn it. At an opaque surface, only its `entered` has moved on.
    template <class Visit>
    void follow(Sightline line, Visit visit) const {
        std::optional<std::size_t> leaving;
        while (const auto hit = first_hit(line, leaving)) {
            line.entered = line.at(hit->distance);
            if (hit->is_glass) line = onward(line, hit->distance, glass_[hit->surface]);
            if (!visit(*hit, line) || !hit->is_glass) return;
            leaving = glass_[hit->surface].exit ? std::nullopt : std::optional(hit->surface);
        }
    }

private:
    /// A box round a run of faces. An inner node's children follow it; `next` is the node after them.
    struct Node {
        glm::dvec3 low, high;
        std::size_t first, count, next;
    };

    void build(std::size_t first, std::size_t count) {
        const auto begin = faces_.begin() + static_cast<std::ptrdiff_t>(first);
        const auto end = begin + static_cast<std::ptrdiff_t>(count);
        Node node{glm::dvec3(1e300), glm::dvec3(-1e300), first, count, 0};
        for (auto face = begin; face != end; ++face) {
            for (const glm::dvec2& corner : *face->outline) {
                const glm::dvec3 point = face->origin + face->x * corner.x + face->y * corner.y;
                node.low = (glm::min)(node.low, point - 1e-6);
                node.high = (glm::max)(node.high, point + 1e-6);
            }
        }

        const std::size_t index = nodes_.size();
        nodes_.push_back(node);
        if (count > 4) {
            // Walls go apart from trinkets first, or every box would be as large as the room.
            const glm::dvec3 extent = node.high - node.low;
            auto split = std::partition(begin, end, [&](const Face& face) {
                return std::max<double>(glm::length(face.x), glm::length(face.y)) > 0.3 * glm::length(extent);
            });
            int axis = extent.x > extent.y ? 0 : 1;
            if (extent.z > extent[axis]) axis = 2;
            if (split == begin || split == end) {
                const auto middle = [axis](const Face& face) { return (face.origin + (face.x + face.y) / 3.0)[axis]; };
                split = begin + (end - begin) / 2;
                std::nth_element(begin, split, end, [&](auto& a, auto& b) { return middle(a) < middle(b); });
            }
            const auto left = static_cast<std::size_t>(split - begin);
            nodes_[index].count = 0;
            build(first, left);
            build(first + left, count - left);
        }
        nodes_[index].next = nodes_.size();
    }

    std::vector<Pane> glass_;
    std::vector<Face> faces_;
    std::vector<Face> endless_;
    std::vector<Node> nodes_;
};

/// Its surfaces are the glass and then the opaque panes, which must all outlive it.
inline Tracer tracer_of(const std::vector<Pane>& glass, const std::vector<Pane>& opaque = {}) {
    std::vector<Face> faces;
    for (const std::vector<Pane>* panes : {&glass, &opaque}) {
        for (const Pane& pane : *panes) faces.push_back(face_of(pane, faces.size()));
    }
    return {glass, faces};
}

} // namespace support
