#include "floor_plan.hpp"

#include <fstream>
#include <iomanip>
#include <set>

namespace demo {
namespace {

using Points = std::vector<glm::vec3>;
using Path = mc::RayPath<float>;

constexpr float pixels_per_metre = 22;
constexpr float reach = 16; ///< Metres from the middle of the map to its sides.
constexpr float side = 2 * reach * pixels_per_metre;
constexpr int rays = 2000;

constexpr std::array beam_colors{"#f2b705", "#1b7fd4", "#1fa05a"};
constexpr const char* kept_color = "#5b1fb0";
constexpr const char* removed_color = "#d92b2b";
constexpr const char* other_color = "#a9adb5";

class Canvas {
public:
    Canvas(std::ostream& svg, const glm::vec3& middle) : svg_(svg), middle_(middle) {}

    void fill(const Points& points, const char* color, float opacity) {
        polygon(points) << "fill='" << color << "' fill-opacity='" << opacity << "'/>\n";
    }

    /// A shape that stands upright comes out as a line.
    void stroke(const Points& points, const char* color, int width) {
        const auto on_map = [&](const glm::vec3& point) { return glm::distance(point, middle_) < 1.5F * reach; };
        if (std::none_of(points.begin(), points.end(), on_map)) return;
        polygon(points) << "fill='none' stroke='" << color << "' stroke-width='" << width << "'/>\n";
    }

    void legend() {
        const std::array<std::pair<const char*, const char*>, 6> keys{
            {{beam_colors[0], "Seen directly"},
             {kept_color, "Mirror with a pass"},
             {beam_colors[1], "Seen after one bounce"},
             {removed_color, "Has a pass only without occluders"},
             {beam_colors[2], "Seen after two or more"},
             {other_color, "Any other mirror"}}};
        svg_ << "<rect y='" << side << "' width='100%' height='100%' fill='white'/>\n";
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const glm::vec2 at = glm::vec2(glm::uvec2(i % 2, i / 2)) * glm::vec2(260, 24) + glm::vec2(20, side + 28);
            svg_ << "<text x='" << at.x << "' y='" << at.y << "'><tspan fill='" << keys.at(i).first
                 << "'>&#9632;</tspan> " << keys.at(i).second << "</text>\n";
        }
    }

private:
    std::ostream& polygon(const Points& points) {
        svg_ << "<polygon points='";
        for (const glm::vec3& point : points) {
            const glm::vec3 pixel = (point - middle_ + reach) * pixels_per_metre;
            svg_ << pixel.x << ',' << pixel.z << ' ';
        }
        return svg_ << "' ";
    }

    std::ostream& svg_;
    glm::vec3 middle_;
};

/// The occluders from `flat_walls` on are meshes, on which rays end alike only if they are about as long.
bool end_alike(const Path& a, const Path& b, std::size_t flat_walls) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [flat_walls](const auto& x, const auto& y) {
        return x.mirror == y.mirror && x.occluder == y.occluder &&
               (x.occluder < flat_walls || std::abs(x.length - y.length) < 0.1F);
    });
}

/// Follows a level fan of rays. Neighbours that meet the same things make one beam.
void draw_beams(Canvas& canvas, const Scene& scene, const Mirrors& mirrors, const mc::Camera<float>& camera) {
    std::vector<Path> paths;
    for (int i = 0; i <= rays; ++i) {
        const glm::vec2 share(static_cast<float>(i) / rays, 0.5F);
        mc::Ray<float> ray = expect(mc::ray_through_pixel(camera, share * glm::vec2(camera.size)));
        ray.direction.y = 0;
        // A camera that looks straight down has rays with no heading.
        if (const auto path = mc::follow_ray(ray, mirrors.all(), mirrors.occluders(), scene.bounces))
            paths.push_back(*path);
    }
    const auto end_of = [](const mc::RayLeg<float>& leg) {
        return point_along(leg.ray, std::min(leg.length, 4 * reach));
    };
    for (auto first = paths.begin(); first != paths.end();) {
        const auto next = std::find_if(first, paths.end(),
                                       [&](const Path& path) { return !end_alike(*first, path, scene.walls.size()); });
        for (std::size_t leg = 0; leg < first->size(); ++leg) {
            const mc::RayLeg<float>& left = (*first)[leg];
            const mc::RayLeg<float>& right = next[-1][leg];
            canvas.fill({left.ray.origin, end_of(left), end_of(right), right.ray.origin},
                        beam_colors.at(std::min(leg, beam_colors.size() - 1)), 0.4F);
        }
        first = next;
    }
}

std::set<std::size_t> mirrors_with_passes(const Scene& scene, const Mirrors& all, const mc::Camera<float>& camera) {
    const mc::Budget budget{mc::max_plan_passes, scene.bounces, camera.size * 2U};
    const std::vector<Frame> frames = all.frames(std::array{camera}, budget);
    std::set<std::size_t> mirrors;
    for (const Pass& pass : frames.front().mirror_passes) mirrors.insert(pass.mirrors.begin(), pass.mirrors.end());
    return mirrors;
}

void draw_mirrors(Canvas& canvas, const Scene& scene, const Mirrors& mirrors, const mc::Camera<float>& camera) {
    Mirrors open = mirrors;
    open.drop_occluders();
    const std::set<std::size_t> kept = mirrors_with_passes(scene, mirrors, camera);
    const std::set<std::size_t> without_walls = mirrors_with_passes(scene, open, camera);
    for (std::size_t mirror = 0; mirror < scene.mirrors.size(); ++mirror) {
        const Glass& glass = scene.mirrors[mirror];
        // Drawn a little off its wall, to show which side it is on.
        Points corners;
        for (const glm::vec2 corner : glass.outline)
            corners.emplace_back(glass.surface.world * glm::vec4(corner, 0.1F, 1));
        const char* color = without_walls.count(mirror) > 0 ? removed_color : other_color;
        canvas.stroke(corners, kept.count(mirror) > 0 ? kept_color : color, 4);
    }
}

} // namespace

void write_floor_plan(const Scene& scene, const Mirrors& mirrors, const mc::Camera<float>& camera,
                      const std::string& path) {
    std::ofstream svg(path);
    svg << std::setprecision(4) << "<svg xmlns='http://www.w3.org/2000/svg' width='" << side << "' height='"
        << side + 92 << "' font-family='sans-serif' font-size='15'>\n<rect width='100%' height='100%' fill='white'/>\n";
    const glm::vec3 eye(camera.world[3]);
    Canvas canvas(svg, eye - glm::vec3(camera.world[2]) * (reach / 3));
    draw_beams(canvas, scene, mirrors, camera);
    for (const Wall& wall : scene.walls) {
        if (wall.bottom_left.y < eye.y && wall.top_left.y > eye.y)
            canvas.stroke({wall.bottom_left, wall.bottom_right}, "#222", 2);
    }
    draw_mirrors(canvas, scene, mirrors, camera);
    const glm::vec3 right = glm::vec3(camera.world[0]) * 0.25F;
    const glm::vec3 ahead = glm::vec3(camera.world[2]) * -0.4F;
    canvas.fill({eye - ahead, eye + right, eye - right}, "black", 1);
    canvas.legend();
    if (!(svg << "</svg>\n" << std::flush)) throw std::runtime_error("Cannot write " + path + ".");
}

} // namespace demo
