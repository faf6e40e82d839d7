# find_package(mirrorcam) defines mirrorcam::mirrorcam, on the project's own GLM target if it has one.
if(TARGET mirrorcam::mirrorcam)
    return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/glm-target.cmake)
mirrorcam_existing_glm(mirrorcam_glm)
if(NOT mirrorcam_glm)
    include(CMakeFindDependencyMacro)
    find_dependency(glm CONFIG)
    mirrorcam_existing_glm(mirrorcam_glm)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/mirrorcam-targets.cmake)
target_link_libraries(mirrorcam::mirrorcam INTERFACE ${mirrorcam_glm})
