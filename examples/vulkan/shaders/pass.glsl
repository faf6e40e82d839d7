// What every shader of a pass can read. The main pass has the same block as a mirror pass, so they share pipelines.
#include "mirrorcam/gpu/mirrorcam.glsl"

layout(binding = 0) uniform ThisPass { MirrorUniforms this_pass; };

// The pass that drew the reflection for the glass in hand, and its layer of the atlas.
layout(binding = 1) uniform ReflectedPass { MirrorUniforms reflected_pass; MirrorPassUniforms fade; };
layout(binding = 2) uniform sampler2D atlas;
layout(binding = 6) uniform sampler2D atlas_depth;
// For clear glass, the pass that drew what lies behind it. It has the same bounces, and so the same layer.
layout(binding = 5) uniform RefractedPass { MirrorUniforms refracted_pass; MirrorPassUniforms refracted_fade; };
layout(push_constant) uniform Glass { bool has_reflection, has_refraction; };
