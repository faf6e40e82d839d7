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

extern const glm::mat4 camera_world;
extern const glm::mat4 mirror_world;
extern const glm::mat4 projection;
extern const mc::Camera<float> camera;
extern const mc::Mirror<float> mirror;
extern const std::vector<mc::Mirror<float>> mirrors;
extern const mc::Result<mc::MirrorView<float>> view;

// An engine's side.
void draw_scene(const glm::mat4& clip_from_world, mc::PixelRect viewport);
