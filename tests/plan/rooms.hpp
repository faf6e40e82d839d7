#pragma once

#include "patches.hpp"

// Seeded rooms of mirrors, and the ray oracle's walk through their plans.
namespace support {

/// The same mirrors for the oracle and for the library.
template <class T>
struct Room {
    glm::dmat4 placement{1};
    std::vector<Pane> panes;
    Entries<T> entries;
    std::vector<Pane> walls;
    Occluders<T> occluders;

    void add(Pane pane) {
        pane.world = as_stored<T>(placement * pane.world);
        if (pane.exit) pane.exit = as_stored<T>(placement * *pane.exit);
        panes.push_back(pane);
        entries.push_back({mirror_from<T>(pane)});
    }

    /// The unit square of `world`, which may be sheared.
    void add_wall(const glm::dmat4& world) {
        const glm::dmat4 placed = placement * world;
        const mc::Vec3<T> corner(placed[3]);
        const mc::Vec3<T> right(placed[3] + placed[0]);
        const mc::Vec3<T> top(placed[3] + placed[1]);
        occluders.push_back(mc::Occluder<T>::from_corners(corner, right, top));
        walls.push_back({placed, unit_square, true});
    }

    /// The oracle gets the ellipse itself, by 48 points on it, and not the library's polygon round it.
    void add_ellipse(const glm::dmat4& world, const glm::dvec2& size) {
        Pane pane{as_stored<T>(placement * world), {}};
        for (int i = 0; i < 48; ++i) {
            const double angle = glm::radians(7.5 * i);
            pane.outline.push_back(glm::dvec2(std::cos(angle), std::sin(angle)) * size / 2.0);
        }
        panes.push_back(pane);
        entries.push_back({mc::Mirror<T>::ellipse(mc::Mat4<T>(pane.world), mc::Vec2<T>(size))});
    }
};

/// 8 m square: a polygon, an ellipse and a rectangle that lean on three walls, two mirrors in one plane on the fourth,
/// a two-sided one that stands anywhere, and sometimes water for a floor.
template <class T>
Room<T> random_room(Random& random, const glm::dmat4& placement) {
    const auto on_wall = [&random](const glm::dvec3& normal) {
        const glm::dvec3 position = normal * -4.0 + random.in_cube(0.5);
        return facing(position, normal + random.in_ball(0.15));
    };
    const auto any_size = [&random] { return glm::dvec2(glm::vec2(random.in_square(1.5) + 4.0)); };

    Room<T> room;
    room.placement = placement;
    room.add({on_wall({0, 0, 1}), random_outline(random, {6, 4})});
    const glm::dmat4 south = on_wall({0, 0, -1});
    room.add_ellipse(south, any_size());
    const glm::dmat4 west = on_wall({1, 0, 0});
    room.add(rectangle_pane(west, any_size()));
    const glm::dmat4 east = on_wall({-1, 0, 0});
    room.add(rectangle_pane(east * moved({-1.25, 0, 0}), {2.25, 3}));
    room.add(rectangle_pane(east * moved({1.25, 0.125, 0}), {2.25, 3}));
    room.add({random.pose(3), random_outline(random, {2, 1.5}), true});
    if (random.index(3) == 0) room.add({moved({0, -1.5, 0}) * floor_pose(), {}});
    return room;
}

/// Within 20 m of the origin, and turned any way.
template <class T>
Room<T> random_room(Random& random) {
    return random_room<T>(random, random.pose(14));
}

/// Parallelograms of any shape and slant, which cross each other, the glass and the camera's near plane.
template <class T>
void scatter_walls(Room<T>& room, Random& random) {
    for (std::size_t count = 10 + random.index(30); count > 0; --count) {
        glm::dmat4 world = random.pose(5);
        world[0] *= random.uniform(0.1, 2);
        world[1] *= random.uniform(0.1, 5);
        world[1] += world[0] * random.uniform(-1, 1);
        room.add_wall(world);
    }
}

/// Gives each mirror a fit, a resolution, a margin, an alignment and a priority of its own.
template <class T>
void vary_options(Room<T>& room, Random& random) {
    for (std::size_t i = 0; i < room.entries.size(); ++i) {
        mc::ViewOptions& options = room.entries[i].options;
        options.fit = std::array{mc::Fit::visible, mc::Fit::visible, mc::Fit::screen, mc::Fit::window}[random.index(4)];
        if (options.fit == mc::Fit::window && room.panes[i].outline.empty()) options.fit = mc::Fit::visible;
        options.resolution_scale = std::array{1.0F, 1.0F, 0.5F, 0.3F, 1.5F}[random.index(5)];
        options.margin = std::array{0, 0, 3, 16}[random.index(4)];
        options.alignment = std::array{1, 1, 6, 32}[random.index(4)];
        if (random.index(6) == 0) options.target_size = {400, 300};
        room.entries[i].priority = static_cast<float>(random.uniform(0.5, 2));
    }
    if (random.coin()) room.entries[4].options = room.entries[3].options;
}

/// Anywhere near the room's middle, turned any way. A second eye is 64 mm aside, canted by 20°, with another frustum.
template <class T, std::size_t Eyes>
std::array<mc::Camera<T>, Eyes> random_eyes(Random& random, const Room<T>& room, Kind kind = Kind::off_centre,
                                            mc::ClipSpace clip = {}) {
    const glm::dvec3 position = random.in_cube(1) * glm::dvec3(2, 1, 2);
    const glm::dmat4 head = room.placement * random.pose(position, random.direction() * glm::dvec3(1, 0.3, 1));
    std::array<mc::Camera<T>, Eyes> eyes;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        const double side = 2 * static_cast<double>(eye) + 1 - Eyes;
        const glm::dmat4 socket = glm::rotate(moved({0.032 * side, 0, 0}), glm::radians(-10 * side), {0, 1, 0});
        eyes[eye] = camera_of<T>(head * socket, projection_of(kind, clip, random), clip);
    }
    return eyes;
}

/// The same eyes, each turned by `degrees` about one axis and moved by `metres`.
template <class T, std::size_t Eyes>
std::array<mc::Camera<T>, Eyes> nudged(std::array<mc::Camera<T>, Eyes> eyes, double degrees, double metres,
                                       Random& random) {
    const glm::dmat4 step = moved(random.direction() * metres);
    const glm::dmat4 change = glm::rotate(step, glm::radians(degrees), random.direction());
    for (auto& eye : eyes) eye.world = mc::Mat4<T>(glm::dmat4(eye.world) * change);
    return eyes;
}

/// The sightline after a pane, unless that lies in the plane which the line has just left.
inline std::optional<Sightline> next_bounce(const Sightline& line, const Pane& pane) {
    const auto next = bounce(line, pane);
    const glm::dvec3 normal = glm::normalize(glm::cross(glm::dvec3(pane.world[0]), glm::dvec3(pane.world[1])));
    return next && glm::length(glm::cross(normal, line.normal)) < 1e-5 &&
                   std::abs(glm::dot(next->entered - line.origin, line.normal)) < 1e-4 && line.from > 0
               ? std::nullopt
               : next;
}

/// What the oracle has seen of some plans.
struct PlanFindings : Findings {
    std::array<int, mc::max_plan_passes + 1> rays_by_bounce{};
    int shared_rays = 0;
    int stopped_rays = 0; ///< By a wall, on their way to glass.
    int outside_screen_rect = 0;
};

/// Follows one eye's sightlines through a plan as its shaders would, by `find`. Only walls hide a mirror from the
/// planner, so a line is followed into every pane that it crosses before one, and not only the first.
template <class T, std::size_t Eyes>
class PlanWalk {
public:
    PlanWalk(const Room<T>& room, const mc::FramePlan<T, Eyes>& plan, int max_bounces, PlanFindings& findings)
        : room_(room), plan_(plan), max_bounces_(max_bounces), findings_(findings) {
        for (const auto& pass : plan) volumes_.push_back(mc::cull_volume(pass));
    }

    /// Culls by the volumes of another plan of the same passes.
    PlanWalk& culled_as(const mc::FramePlan<T, Eyes>& other) {
        for (std::size_t index = 0; index < other.size(); ++index) volumes_[index] = mc::cull_volume(other[index]);
        return *this;
    }

    void cast(const std::array<mc::Camera<T>, Eyes>& eyes, int rays, Random& random) {
        for (eye_ = 0; eye_ < Eyes; ++eye_) {
            for (int ray = 0; ray < rays; ++ray) {
                const Pane& aim = room_.panes[random.index(room_.panes.size())];
                const glm::dvec2 pixel = pixel_toward(eyes[eye_], random.coin() ? aim : Pane{}, random);
                follow(sightline_through(eyes[eye_], pixel), pixel, std::nullopt, 1);
            }
        }
    }

private:
    /// For a line that leaves glass which has no view for its eye.
    void count_missing(bool has_pass, const Sightline& line) {
        const mc::DroppedMirrors& dropped = plan_.dropped();
        if (!has_pass && dropped.over_pass_budget + dropped.over_pixel_budget > 0) return;
        ++(!has_pass && line.is_off_sphere ? findings_.refused : findings_.missing_views);
    }

    /// `texel` is where the line is drawn in the target of the pass `parent`.
    void follow(const Sightline& line, const glm::dvec2& texel, std::optional<std::size_t> parent, int bounces) {
        double to_wall = line.to;
        for (const Pane& wall : room_.walls) {
            if (const auto stopped = bounce(line, wall)) to_wall = std::min<double>(to_wall, stopped->met_after);
        }
        for (std::size_t mirror = 0; mirror < room_.panes.size() && bounces <= max_bounces_; ++mirror) {
            const auto next = next_bounce(line, room_.panes[mirror]);
            findings_.stopped_rays += next && next->met_after > to_wall ? 1 : 0;
            if (!next || next->met_after > to_wall) continue;
            const auto index = plan_.find(parent, mirror);
            if (!index || !plan_[*index].views[eye_]) {
                count_missing(index.has_value(), *next);
                continue;
            }
            const mc::MirrorView<T>& view = *plan_[*index].views[eye_];
            const Sightline drawn = as_drawn(view, *next);
            examine(view, volumes_[*index], drawn, findings_);
            ++findings_.rays_by_bounce[static_cast<std::size_t>(bounces)];
            findings_.shared_rays += plan_[*index].mirrors.size() > 1 ? 1 : 0;
            const glm::dvec2 half = glm::dvec2(extent(view.screen_rect)) / 2.0;
            const glm::dvec2 past = glm::abs(texel - glm::dvec2(view.screen_rect.x, view.screen_rect.y) - half) - half;
            findings_.outside_screen_rect += std::max<double>(past.x, past.y) > texel_tolerance<T> ? 1 : 0;
            // A kept picture holds the mirrors inside it already.
            if (plan_[*index].redraw != mc::Redraw::skip) follow(drawn, sampled_at(view, drawn), index, bounces + 1);
        }
    }

    const Room<T>& room_;
    const mc::FramePlan<T, Eyes>& plan_;
    int max_bounces_;
    PlanFindings& findings_;
    std::vector<mc::CullVolume<T>> volumes_;
    std::size_t eye_ = 0;
};

/// Plans the room and casts `rays` from each eye.
template <class T, std::size_t Eyes>
mc::FramePlan<T, Eyes> examine_plan(const std::array<mc::Camera<T>, Eyes>& eyes, const Room<T>& room,
                                    const mc::Budget& budget, int rays, Random& random, PlanFindings& findings) {
    const mc::FramePlan<T, Eyes> plan = planned_past(room.occluders, eyes, room.entries, budget).plan;
    PlanWalk<T, Eyes>(room, plan, budget.max_bounces, findings).cast(eyes, rays, random);
    return plan;
}

} // namespace support
