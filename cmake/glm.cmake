# Sets mirrorcam_glm to a GLM target: the enclosing project's, else an installed one, else a pinned download.
include(${CMAKE_CURRENT_LIST_DIR}/glm-target.cmake)

mirrorcam_existing_glm(mirrorcam_glm)
if(NOT mirrorcam_glm)
    # No version is asked for: GLM's package takes 1.0 to be incompatible with 0.9.9.
    find_package(glm CONFIG QUIET)
    mirrorcam_existing_glm(mirrorcam_glm)
endif()

if(NOT mirrorcam_glm)
    if(NOT MIRRORCAM_FETCH)
        message(FATAL_ERROR "mirrorcam needs GLM. Add your GLM target before mirrorcam, install GLM, "
                            "or set MIRRORCAM_FETCH=ON to download it.")
    endif()
    include(FetchContent)
    # Only the headers are wanted, and SOURCE_SUBDIR names a folder with no CMakeLists.txt.
    FetchContent_Declare(mirrorcam_glm
        GIT_REPOSITORY https://github.com/g-truc/glm.git GIT_TAG 1.0.3 GIT_SHALLOW ON SOURCE_SUBDIR glm/detail)
    FetchContent_MakeAvailable(mirrorcam_glm)
    set(mirrorcam_glm mirrorcam::fetched_glm)
    add_library(${mirrorcam_glm} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${mirrorcam_glm} INTERFACE ${mirrorcam_glm_SOURCE_DIR})
endif()
