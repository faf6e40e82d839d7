// What there is to draw, in metres with Y up. Nothing in this folder uses mirrorcam, so a ray tracer can judge it.
#pragma once

#include "mesh.hpp"

#include <array>
#include <cstddef>
#include <optional>

namespace demo {

struct Material {
    glm::vec3 color{1};    ///< Linear.
    float gloss = 0.1F;    ///< 0 is chalk, 1 is lacquer.
    float glow = 0;        ///< Light given off, as a multiple of the colour.
    float tile = 0;        ///< The side of a chequer on the ground, or 0 for none.
    float reflectance = 0; ///< For glass: the share of light reflected head-on.
    float ripple = 0;      ///< For glass: the steepest slope of its waves.
    float roughness = 0;   ///< For glass: half the angle of the cone that it scatters a ray into, in radians.
};

/// `world` may turn, move and scale evenly.
struct Object {
    std::size_t mesh;
    glm::mat4 world;
    Material material;
    bool is_trim = false; ///< A rim, which a walker brushes past.
};

enum class Shape : std::uint8_t { rectangle, polygon, ellipse, unbounded };
enum class Sides : std::uint8_t { front, both };

/// Clear glass both reflects and shows what lies behind it.
enum class Optics : std::uint8_t { flat, portal, clear, convex };

/// A reflecting surface in the XY plane of `surface.world`.
struct Glass {
    Object surface;
    Shape shape;
    glm::vec2 size;
    std::vector<glm::vec2> outline;
    Sides sides;
    Optics optics = Optics::flat;
    glm::mat4 exit{1}; ///< Of a portal.
    float radius = 0;  ///< Of convex glass.
};

/// A rectangle inside something opaque.
struct Wall {
    glm::vec3 bottom_left;
    glm::vec3 bottom_right;
    glm::vec3 top_left;
};

struct Lamp {
    glm::vec4 position{0};
    glm::vec4 color{0};
};

/// A rounded box that dims the ambient light around it.
struct Dimmer {
    glm::vec4 center_and_rounding{0};
    glm::vec4 half_size{0};
};

/// The `Lighting` block of lighting.glsl.
struct Lighting {
    glm::mat4 shadow_from_world{1};
    glm::vec4 to_sun{0, 1, 0, 0};
    glm::vec4 sun{0};
    glm::vec4 ambient_above{0};
    glm::vec4 ambient_below{0};
    glm::vec4 zenith{0.2F, 0.4F, 0.9F, 0};
    glm::vec4 haze{0.9F, 0.9F, 1, 0}; ///< The horizon's colour; w is the fog's density.
    glm::vec4 water{0};               ///< The colour of deep water below y = 0; w is its density.
    std::array<Lamp, 4> lamps{};
    std::array<Dimmer, 16> dimmers{};
    std::int32_t dimmer_count = 0;
    float seconds = 0; ///< It moves the waves.
};

/// A light that goes off mirrors and through portals.
struct Torch {
    glm::mat4 world{1};   ///< It shines along its -Z.
    glm::vec3 color{1};   ///< At a distance of 1.
    float degrees = 40;   ///< Across its cone.
    float half_width = 0; ///< Above 0 for a shaft of sunlight, whose rays are parallel.
    float range = 60;
};

/// The rest of a scene's camera.
struct Lens {
    glm::vec3 up{0}; ///< Zero for a level horizon.
    float fov = 50;  ///< Vertical, in degrees.
    float near_distance = 0.05F;
    float half_height = 0;  ///< Above 0 for an orthographic camera,
    float far_distance = 0; ///< which alone has a far plane.
};

struct Scene {
    std::vector<Mesh> meshes;
    std::vector<Object> objects;
    std::vector<Glass> mirrors;
    std::vector<Wall> walls; ///< For the planner alone: what is drawn is among the objects.
    Mesh opaque;             ///< The same, as triangles in world space.
    Lighting lighting;
    std::optional<Torch> torch;
    glm::vec3 eye{0};    ///< A good place to look from,
    glm::vec3 target{0}; ///< and at.
    Lens lens;
    int bounces = 2; ///< How deep the reflections are worth following.

    std::size_t add(Mesh mesh);
    void add(Mesh mesh, const glm::mat4& world, const Material& material);
    /// A box between two corners, which also dims the light around it.
    void add_block(glm::vec3 low, glm::vec3 high, const Material& material, float bevel = 0);
    void add_dimmer(glm::vec3 center, glm::vec3 half_size, float rounding);
    /// `corners` counts only for a polygon, which is regular before it is stretched to `size`.
    void add_mirror(Shape shape, glm::vec2 size, const glm::mat4& world, const Material& material, int corners = 0,
                    Sides sides = Sides::front);
    /// Shadows fall within `radius` of `center`.
    void set_sun(glm::vec3 to_sun, glm::vec3 color, glm::vec3 center, float radius);
};

/// A place, and a turn in degrees: about Y, after a tilt about X.
glm::mat4 pose(glm::vec3 position, float turn = 0, float tilt = 0);

/// A wall mirror and a polished floor.
Scene room();
/// Two mirrors that face each other.
Scene corridor();
/// Twelve mirrors of mixed shapes, among more than 2,000 objects.
Scene gallery();
/// Water to the horizon, with a mirror standing in it.
Scene lake();
/// 64 rooms joined by doorways, with mirrors on about half of their walls.
Scene hotel();
/// A pair of portals, with a mirror between them.
Scene portals();
/// Clear water, with things above it and below.
Scene pool();
/// From the driver's seat of an open car: a flat mirror, and a convex one on each door.
Scene car();
/// A torch whose beam goes off a mirror and through a portal.
Scene dark_room();

} // namespace demo
