# A stand-in engine. The variable that is set chooses its way in: SUBDIRECTORY, GIT_URL, WANTED_VERSION or
# PACKAGE_VERSION.
cmake_minimum_required(VERSION 3.21)
project(engine LANGUAGES CXX)
enable_testing()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Linking mirrorcam must raise this.
set(CMAKE_CXX_STANDARD 11)

if(OWN_GLM)
    add_library(glm INTERFACE)
    add_library(glm::glm ALIAS glm)
    target_include_directories(glm INTERFACE ${OWN_GLM})
endif()

if(SUBDIRECTORY)
    add_subdirectory(${SUBDIRECTORY} mirrorcam)
elseif(GIT_URL)
    include(FetchContent)
    FetchContent_Declare(mirrorcam GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(mirrorcam)
elseif(WANTED_VERSION)
    find_package(mirrorcam ${WANTED_VERSION} REQUIRED)
else()
    find_package(mirrorcam ${PACKAGE_VERSION} EXACT REQUIRED)
    # Two parts of one engine may each ask.
    find_package(mirrorcam REQUIRED)
endif()

if(mirrorcam_BINARY_DIR)
    get_directory_property(targets DIRECTORY ${mirrorcam_BINARY_DIR} BUILDSYSTEM_TARGETS)
    get_directory_property(folders DIRECTORY ${mirrorcam_BINARY_DIR} SUBDIRECTORIES)
    if(NOT targets STREQUAL "mirrorcam" OR NOT folders STREQUAL "${mirrorcam_SOURCE_DIR}/cmake/compiled")
        message(FATAL_ERROR "mirrorcam brought more than its libraries: ${targets} ${folders}")
    endif()
endif()

add_executable(engine main.cpp)
target_link_libraries(engine PRIVATE mirrorcam::mirrorcam)

# GAME is the source of a program for the compiled mode.
if(GAME)
    add_executable(game ${GAME})
    target_link_libraries(game PRIVATE mirrorcam::compiled)

    # An engine may export a static library that links it.
    add_library(renderer STATIC EXCLUDE_FROM_ALL ${GAME})
    target_link_libraries(renderer PRIVATE mirrorcam::compiled)
    install(TARGETS renderer EXPORT renderer)
    install(EXPORT renderer DESTINATION lib/cmake/renderer)
endif()
