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
// Left alone, g++ calls the small vector functions, and passes their values through memory. The tag gives the optimised
// function a symbol of its own, or a linker could replace it by the copy in an unoptimised file. A build
// for size is not flattened.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define MIRRORCAM_NOINLINE __attribute__((noinline, abi_tag("optimised")))
#define MIRRORCAM_FLATTEN __attribute__((flatten)) MIRRORCAM_NOINLINE
#define MIRRORCAM_UNROLL _Pragma("GCC unroll 24")
#else
#define MIRRORCAM_NOINLINE
#define MIRRORCAM_FLATTEN
#define MIRRORCAM_UNROLL
#endif

// These macros of GLM's give our structs another layout. They get other names too, so that files which disagree about
// the layout can share neither a struct nor a function's code. Users write `mirrorcam::` either way.
#if defined(GLM_FORCE_DEFAULT_ALIGNED_GENTYPES) && GLM_CONFIG_ALIGNED_GENTYPES == GLM_ENABLE
#ifdef GLM_FORCE_CTOR_INIT
#define MIRRORCAM_LAYOUT aligned_glm_ctor_init
#else
#define MIRRORCAM_LAYOUT aligned_glm
#endif
#elif defined(GLM_FORCE_CTOR_INIT) && defined(MIRRORCAM_SEPARATE_COMPILATION)
#define MIRRORCAM_LAYOUT glm_ctor_init
#endif

#ifdef MIRRORCAM_LAYOUT
#define MIRRORCAM_NAMESPACE mirrorcam::MIRRORCAM_LAYOUT
namespace MIRRORCAM_NAMESPACE {}
namespace mirrorcam {
using namespace MIRRORCAM_LAYOUT;
}
#else
#define MIRRORCAM_NAMESPACE mirrorcam
#endif
