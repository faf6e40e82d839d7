#pragma once

#include "arena_file.hpp"
#include "random.hpp"
#include "tracer.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <sstream>

// A map of OpenArena with its authors' own glass, seeded mirrors on its walls, and seeded eyes. It uses GLM alone.
namespace support {

inline constexpr std::array arena_names{"oa_dm1", "oa_dm2", "oa_dm3"};

class Arena {
public:
    ArenaFile file;
    std::vector<Pane> glass; ///< Rectangles about their own origin. The authors' come first.
    std::size_t authors_glass = 0;

    explicit Arena(const std::string& name, std::size_t seeded_mirrors = 30)
        : file(MIRRORCAM_ARENA_MAPS "/" + name + ".bsp") {
        for (std::size_t triangle = 0; triangle < file.textures.size(); ++triangle) {
            const Face face = face_of_triangle(triangle);
            const glm::dvec3 area = glm::cross(face.x, face.y);
            const std::string& texture = file.textures[triangle];
            if (area.z > 0.8 * glm::length(area) && texture.find("sky") == std::string::npos)
                floors_.emplace_back(area.z + (floors_.empty() ? 0 : floors_.back().first), triangle);
        }
        add_authors_glass();
        authors_glass = glass.size();
        Random random(7);
        const Tracer bare({}, faces({}));
        while (glass.size() < authors_glass + seeded_mirrors) hang_mirror(bare, random);
    }

    /// Its surfaces are the glass, and then one for all the triangles. The arena must outlive it.
    [[nodiscard]] Tracer tracer() const { return {glass, faces(glass)}; }

    /// At head height over any floor, turned any way and nearly level.
    [[nodiscard]] glm::dmat4 any_head(Random& random) const {
        const glm::dvec3 eye = any_eye(random);
        const glm::dvec3 ahead = any_heading(random) + glm::dvec3(0, 0, random.uniform(-0.3, 0.15));
        return glm::inverse(glm::lookAtRH(eye, eye + ahead, {0, 0, 1}));
    }

    /// 60 degrees high at 16 : 9, from 10 cm to 250 m.
    static glm::dmat4 projection() { return glm::perspectiveRH_ZO(glm::radians(60.0), 16.0 / 9, 3.0, 8192.0); }

    template <class Mirror, class T>
    [[nodiscard]] std::vector<Mirror> mirrors() const {
        std::vector<Mirror> made;
        for (const Pane& pane : glass) {
            const auto mirror = Mirror::rectangle(glm::mat<4, 4, T>(pane.world), glm::vec<2, T>(pane.outline[2] * 2.0));
            made.push_back(pane.exit ? mirror.portal_to(glm::mat<4, 4, T>(*pane.exit)) : mirror);
        }
        return made;
    }

    /// Round each of the map's opaque faces.
    template <class Box>
    [[nodiscard]] std::vector<Box> face_boxes() const {
        std::vector<Box> boxes;
        for (std::size_t corner = 0; corner < file.indices.size(); ++corner) {
            const decltype(Box::low) point(file.positions[file.indices[corner]]);
            if (file.faces[corner / 3] == boxes.size()) boxes.push_back({point, point});
            boxes.back() = {(glm::min)(boxes.back().low, point), (glm::max)(boxes.back().high, point)};
        }
        return boxes;
    }

private:
    [[nodiscard]] Face face_of_triangle(std::size_t triangle, std::size_t surface = 0) const {
        const auto corner = [&](std::size_t i) { return glm::dvec3(file.positions[file.indices[3 * triangle + i]]); };
        return {corner(0), corner(2) - corner(0), corner(1) - corner(0), &unit_triangle, Seen::front, surface};
    }

    [[nodiscard]] std::vector<Face> faces(const std::vector<Pane>& panes) const {
        std::vector<Face> all;
        all.reserve(panes.size() + file.textures.size());
        for (const Pane& pane : panes) all.push_back(face_of(pane, all.size()));
        for (std::size_t triangle = 0; triangle < file.textures.size(); ++triangle)
            all.push_back(face_of_triangle(triangle, panes.size()));
        return all;
    }

    static glm::dvec3 any_heading(Random& random) { return glm::normalize(random.direction() * glm::dvec3(1, 1, 0)); }

    [[nodiscard]] glm::dvec3 any_eye(Random& random) const {
        while (true) {
            const std::pair<double, std::size_t> pick(random.uniform(0, floors_.back().first), 0);
            const Face floor = face_of_triangle(std::lower_bound(floors_.begin(), floors_.end(), pick)->second);
            const glm::dvec2 place = random.in_square(0.5) + 0.5;
            const glm::dvec3 eye = floor.origin + floor.x * place.x + floor.y * place.y + glm::dvec3(0, 0, 50);
            if (place.x + place.y < 1 && file.is_inside(eye)) return eye;
        }
    }

    static glm::dmat4 upright(const glm::dvec3& middle, const glm::dvec3& normal) {
        const glm::dvec3 right =
            std::abs(normal.z) > 0.9 ? glm::dvec3(1, 0, 0) : glm::normalize(glm::cross({0, 0, 1}, normal));
        return {{right, 0}, {glm::cross(normal, right), 0}, {normal, 0}, {middle, 1}};
    }

    void add_rectangle(const glm::dmat4& world, const glm::dvec2& half) {
        glass.push_back({world, {-half, {half.x, -half.y}, half, {-half.x, half.y}}});
    }

    /// Each is two triangles that make a rectangle along the axes.
    void add_authors_glass() {
        for (std::size_t triangle = 0; triangle < file.textures.size(); ++triangle) {
            const std::string& texture = file.textures[triangle];
            const bool is_portal = texture == "textures/acc_dm3/fx_portal";
            if (!is_portal && texture != "textures/common/portal" && texture != "textures/proto2/mirrorfloor") continue;
            const Face face = face_of_triangle(triangle++);
            const glm::dvec3 low = (glm::min)(glm::dvec3(0), (glm::min)(face.x, face.y));
            const glm::dvec3 high = (glm::max)(glm::dvec3(0), (glm::max)(face.x, face.y));
            const glm::dmat4 world =
                upright(face.origin + (low + high) / 2.0, glm::normalize(glm::cross(face.x, face.y)));
            add_rectangle(world, glm::abs(glm::dvec2((high - low) * glm::dmat3(world))) / 2.0);
            if (is_portal) glass.back().exit = exit_of_portal(world[3]);
        }
    }

    /// The text of the entities that have this key and a value that starts so.
    [[nodiscard]] std::vector<std::string> entities_with(const std::string& key, const std::string& value) const {
        const std::string pair = '"' + key + "\" \"" + value;
        std::vector<std::string> found;
        std::istringstream all(file.entities);
        for (std::string entity; std::getline(all, entity, '}');) {
            if (entity.find(pair) != std::string::npos) found.push_back(entity);
        }
        return found;
    }

    static std::istringstream value_of(const std::string& entity, const std::string& key) {
        const std::size_t start = entity.find('"' + key + "\" \"") + key.size() + 4;
        return std::istringstream(entity.substr(start, entity.find('"', start) - start));
    }

    static glm::dvec3 origin_of(const std::string& entity) {
        glm::dvec3 origin(0);
        value_of(entity, "origin") >> origin.x >> origin.y >> origin.z;
        return origin;
    }

    /// A marker within 64 units of a portal names the camera that it leads to.
    [[nodiscard]] glm::dmat4 exit_of_portal(const glm::dvec3& middle) const {
        for (const std::string& marker : entities_with("classname", "misc_portal_surface")) {
            if (glm::distance(origin_of(marker), middle) > 64) continue;
            const std::string camera = entities_with("targetname", value_of(marker, "target").str() + '"').at(0);
            const double angle = glm::radians(std::stod(value_of(camera, "angle").str()));
            return upright(origin_of(camera), {std::cos(angle), std::sin(angle), 0});
        }
        throw std::runtime_error("a portal leads nowhere");
    }

    /// Where a level look meets an upright wall, flush or 3 cm off it. It may run into a corner or a pillar.
    void hang_mirror(const Tracer& bare, Random& random) {
        const glm::dvec3 eye = any_eye(random);
        const Sightline look{eye, any_heading(random), 0, 400};
        const auto hit = bare.first_hit(look);
        for (std::size_t triangle = 0; hit && triangle < file.textures.size(); ++triangle) {
            const Face face = face_of_triangle(triangle);
            if (distance_to(face, look) != hit->distance) continue;
            const glm::dvec3 normal = glm::normalize(glm::cross(face.x, face.y));
            const glm::dvec3 middle = look.at(hit->distance) + normal * (random.coin() ? 1.0 : 0.0);
            const auto is_near = [&](const Pane& pane) {
                return glm::distance(glm::dvec3(pane.world[3]), middle) < 110;
            };
            if (std::abs(normal.z) < 0.2 && std::none_of(glass.begin(), glass.end(), is_near))
                add_rectangle(upright(middle, normal), random.in_square(8) + glm::dvec2(24, 30));
            return;
        }
    }

    std::vector<std::pair<double, std::size_t>> floors_; ///< Triangles, each after the sum of the areas so far.
};

/// Each triangle as four, whose new corners are rounded to float.
inline void split_in_four(std::vector<glm::vec3>& positions, std::vector<std::uint32_t>& indices) {
    std::vector<std::uint32_t> split;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const std::uint32_t a = indices[first];
        const std::uint32_t b = indices[first + 1];
        const std::uint32_t c = indices[first + 2];
        const auto ab = static_cast<std::uint32_t>(positions.size());
        positions.insert(positions.end(), {(positions[a] + positions[b]) / 2.0F, (positions[b] + positions[c]) / 2.0F,
                                           (positions[c] + positions[a]) / 2.0F});
        split.insert(split.end(), {a, ab, ab + 2, ab, b, ab + 1, ab + 2, ab + 1, c, ab, ab + 1, ab + 2});
    }
    indices = split;
}

} // namespace support
