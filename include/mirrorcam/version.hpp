#pragma once

// The one source of the version: the CMake package, the pkg-config file and the archives read these three lines.
#define MIRRORCAM_VERSION_MAJOR 0
#define MIRRORCAM_VERSION_MINOR 3
#define MIRRORCAM_VERSION_PATCH 0

/// One number for `#if`: 1.2.3 is 10203.
#define MIRRORCAM_VERSION (MIRRORCAM_VERSION_MAJOR * 10000 + MIRRORCAM_VERSION_MINOR * 100 + MIRRORCAM_VERSION_PATCH)
