#pragma once

#include "file.hpp"
#include "scene/scene.hpp"

#include <ostream>

namespace demo::gltf {

/// Makes mirrors of the glass in each part that is smooth metal, or whose material, mesh or node has one of
/// `mirror_names`. `report` gets what became of the parts, in up to 11 lines. Throws if a name fits none, or there is
/// nothing to draw.
Scene scene_of(const File& file, const std::vector<std::string>& mirror_names, std::ostream& report);

} // namespace demo::gltf
