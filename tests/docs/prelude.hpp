#pragma once

// What an example in the manual may use without declaring it. Examples are compiled and never linked.
#include <mirrorcam/mirrorcam.hpp>

#include <glm/ext.hpp>
#include <glm/glm.hpp>

#include <array>
#include <cassert>
#include <cstdio>
#include <optional>
#include <vector>

namespace mc = mirrorcam;

// The library's values, as an earlier step made them.
extern const mc::Camera<float> camera, right_eye;
extern const std::array<mc::Camera<float>, 2> predicted_eyes, latest_eyes;
extern const mc::Mirror<float> mirror, other_mirror, orange, blue, portal, previous_portal;
extern const std::vector<mc::Mirror<float>> mirrors;
extern const std::vector<mc::Occluder<float>> walls;
extern const mc::Result<mc::MirrorView<float>> view;
extern const mc::MirrorView<float> previous;
extern mc::Planner<float> planner;
extern const mc::Result<mc::FramePlan<float>>& plan;
extern mc::Result<mc::Crossing<float>> cut;
extern const mc::Camera<double> pilot;
extern const mc::Mirror<double> lake;

// An engine's data.
extern const glm::mat4 camera_world, mirror_world, new_world, door_world, exit_world, crate_world, torch_world;
extern const glm::mat4 projection, play_space, main_now, main_before;
extern const glm::dmat4 boat_world;
extern glm::mat4 head, previous_head;
extern glm::vec3 velocity;
extern const glm::vec3 guard, player;
extern const glm::vec4 point_now, point_before;
extern const std::vector<glm::vec3> positions, door_positions;
extern const std::vector<std::uint32_t> indices, door_indices;
extern const mc::Sphere<float> bounds;
extern const std::vector<mc::Box<float>> boxes;
extern std::vector<std::uint32_t> chunk_masks;
extern const std::vector<int> room_of_mirror;

struct EngineObject {
    mc::Sphere<float> bounds;
    std::uint32_t mask;
    std::optional<std::size_t> mirror;
};
extern const std::vector<EngineObject> objects;

// An engine's functions.
void draw_scene(const glm::mat4& clip_from_world, mc::PixelRect viewport);
void draw_object(const EngineObject& object, const glm::mat4& clip_from_world);
void draw_glass(std::optional<std::size_t> inside);
void draw_shadows(const glm::mat4& clip_from_world, mc::PixelRect viewport, const mc::Plane<float>& keep);
void draw_crate(const glm::mat4& world, const mc::Plane<float>& keep);
void add_glass(const mc::Mirror<float>& glass, const std::vector<std::uint32_t>& triangles);
void add_instance(const EngineObject& object, std::uint32_t pass, std::uint32_t sampled);
bool cast_into_scene(const mc::Ray<float>& ray, float length);
int room_at(const glm::vec3& point);
bool room_sees(int from, int to);
