#pragma once

#include "mirrors.hpp"

#include <string>

namespace demo {

/// Writes an SVG of the scene from above, cut at the eye's height: what each bounce sees, which mirrors have a pass,
/// and which would have one but for the walls. Throws if the file cannot be written.
void write_floor_plan(const Scene& scene, const Mirrors& mirrors, const mc::Camera<float>& camera,
                      const std::string& path);

} // namespace demo
