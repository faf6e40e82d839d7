#pragma once

#ifdef GLM_FORCE_DEFAULT_ALIGNED_GENTYPES
#include <glm/vec2.hpp>
#endif

/// Catches a programmer's errors, such as reading a failed Result. Define it first to use the engine's own assert.
#ifndef MIRRORCAM_ASSERT
#include <cassert>
#define MIRRORCAM_ASSERT(condition) assert(condition)
#endif

// A hot step is flattened: it is compiled once, with all that it calls inlined but for the functions with either mark.
// Left alone, g++ calls the small vector functions, and passes their values through memory.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define MIRRORCAM_NOINLINE __attribute__((noinline))
#define MIRRORCAM_FLATTEN __attribute__((flatten, noinline))
#define MIRRORCAM_UNROLL _Pragma("GCC unroll 24")
#else
#define MIRRORCAM_NOINLINE
#define MIRRORCAM_FLATTEN
#define MIRRORCAM_UNROLL
#endif

// GLM's aligned types give our structs another layout. They get other names too, so that files which disagree about
// the layout can share neither a struct nor a function's code. Users write `mirrorcam::` either way.
#if defined(GLM_FORCE_DEFAULT_ALIGNED_GENTYPES) && GLM_CONFIG_ALIGNED_GENTYPES == GLM_ENABLE
#define MIRRORCAM_NAMESPACE mirrorcam::aligned_glm
namespace MIRRORCAM_NAMESPACE {}
namespace mirrorcam {
using namespace aligned_glm;
}
#else
#define MIRRORCAM_NAMESPACE mirrorcam
#endif
