// Turns a torch into shadow passes and the uniforms of torch.glsl.
#pragma once

#include "mirrors.hpp"

namespace demo {

/// `planner` is the torch's own, and `mirrors` are the scene's. `clip` may not have reversed depth.
TorchLight light_of(const Torch& torch, const Scene& scene, const Mirrors& mirrors, mc::Planner<float>& planner,
                    mc::ClipSpace clip, int bounces);

} // namespace demo
