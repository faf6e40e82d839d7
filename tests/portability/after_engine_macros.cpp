// The worst order for us: GLM and the standard library are already in, so neither undefines a macro any more.
#include <bits/stdc++.h>
#include <glm/ext.hpp>
#include <glm/glm.hpp>

#include <X11/Xlib.h>
#include <X11/Xutil.h>

// Each is given a body that cannot compile. The real `near` is empty, which can change a meaning in silence.
#define TAKEN static_assert(false, "an engine has a macro of this name");

// NOLINTBEGIN(readability-identifier-naming)
// Windows
#define near TAKEN
#define far TAKEN
#define small TAKEN
#define interface TAKEN
#define IN TAKEN
#define OUT TAKEN
#define min(a, b) TAKEN
#define max(a, b) TAKEN

// Unreal
#define check(condition) TAKEN
#define ensure(condition) TAKEN
#define verify(condition) TAKEN
#define TEXT(text) TAKEN
#define PI TAKEN
#define DELTA TAKEN
// NOLINTEND(readability-identifier-naming)

#include <mirrorcam/mirrorcam.hpp>
