cmake_minimum_required(VERSION 3.21...3.31)

include(cmake/version.cmake)
project(mirrorcam VERSION ${mirrorcam_version} DESCRIPTION "Cameras for flat mirrors" LANGUAGES CXX)

# Inside another project, mirrorcam is its libraries and nothing more, and compiles only those that are linked.
option(MIRRORCAM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MIRRORCAM_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(MIRRORCAM_BUILD_C "Define mirrorcam::c and mirrorcam::c_double" ${PROJECT_IS_TOP_LEVEL})
option(MIRRORCAM_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(MIRRORCAM_FETCH "Download GLM and Catch2 when they are not installed" ${PROJECT_IS_TOP_LEVEL})

include(cmake/glm.cmake)

set(mirrorcam_include_dir ${PROJECT_SOURCE_DIR}/include)

add_library(mirrorcam INTERFACE)
add_library(mirrorcam::mirrorcam ALIAS mirrorcam)
target_compile_features(mirrorcam INTERFACE cxx_std_17)
target_include_directories(mirrorcam INTERFACE $<BUILD_INTERFACE:${mirrorcam_include_dir}>)
# An engine's own GLM cannot be exported, so the installed package looks for GLM again.
target_link_libraries(mirrorcam INTERFACE $<BUILD_INTERFACE:${mirrorcam_glm}>)

add_subdirectory(cmake/compiled)

if(MIRRORCAM_BUILD_C)
    include(cmake/c-interface.cmake)
    mirrorcam_add_c_interface(${mirrorcam_include_dir})
endif()

if(MIRRORCAM_INSTALL)
    include(cmake/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL OR MIRRORCAM_BUILD_TESTS OR MIRRORCAM_BUILD_EXAMPLES)
    include(cmake/development.cmake)
endif()
