// What every shader of a pass can read. The main pass has the same block as a mirror pass, so they share pipelines.
#include "mirrorcam/gpu/mirrorcam.glsl"

// The layer that glass samples. For clear glass, what lies behind it has the same bounces, and so the same layer.
layout(binding = 2) uniform sampler2D atlas;
layout(binding = 6) uniform sampler2D atlas_depth;

#ifndef BY_BOUNCE
layout(binding = 0) uniform ThisPass { MirrorUniforms this_pass; };

// The passes that drew the reflection for the glass in hand, and what lies behind it.
layout(binding = 1) uniform ReflectedPass { MirrorUniforms reflected_pass; MirrorPassUniforms fade; };
layout(binding = 5) uniform RefractedPass { MirrorUniforms refracted_pass; MirrorPassUniforms refracted_fade; };
layout(push_constant) uniform Glass { bool has_reflection, has_refraction; };
#else
// The same names, when a whole bounce is drawn at once. Each instance brings its indices.
layout(binding = 7) uniform Passes { MirrorAtlasUniforms passes[32]; };

#define this_pass passes[pass_index].mirror
#define has_reflection (sampled_passes.x >= 0)
#define fade passes[sampled_passes.x]
#define reflected_pass fade.mirror
#define has_refraction (sampled_passes.y >= 0)
#define refracted_fade passes[sampled_passes.y]
#define refracted_pass refracted_fade.mirror
#endif
