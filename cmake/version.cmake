# Sets mirrorcam_version from version.hpp.
set(mirrorcam_version_header ${CMAKE_CURRENT_LIST_DIR}/../include/mirrorcam/version.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${mirrorcam_version_header})

file(STRINGS ${mirrorcam_version_header} mirrorcam_version REGEX "^#define MIRRORCAM_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" mirrorcam_version "${mirrorcam_version}")
list(JOIN mirrorcam_version "." mirrorcam_version)
