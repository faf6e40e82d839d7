# find_package(mirrorcam) defines mirrorcam::mirrorcam, on the project's own GLM target if it has one, and
# mirrorcam::compiled. With COMPONENTS c it also defines mirrorcam::c and mirrorcam::c_double. The project compiles
# those that it links, and a shared mirrorcam::c.
if(NOT TARGET mirrorcam::mirrorcam)
    include(${CMAKE_CURRENT_LIST_DIR}/glm-target.cmake)
    mirrorcam_existing_glm(mirrorcam_glm)
    if(NOT mirrorcam_glm)
        include(CMakeFindDependencyMacro)
        find_dependency(glm CONFIG)
        mirrorcam_existing_glm(mirrorcam_glm)
    endif()

    include(${CMAKE_CURRENT_LIST_DIR}/mirrorcam-targets.cmake)
    target_link_libraries(mirrorcam::mirrorcam INTERFACE ${mirrorcam_glm})
endif()
get_target_property(mirrorcam_include_dir mirrorcam::mirrorcam INTERFACE_INCLUDE_DIRECTORIES)

if(DEFINED mirrorcam_FIND_REQUIRED_c AND NOT TARGET mirrorcam::c)
    enable_language(CXX)
    include(${CMAKE_CURRENT_LIST_DIR}/c-interface.cmake)
    mirrorcam_add_c_interface(${mirrorcam_include_dir})
endif()

# A project that knows only C cannot have a C++ target.
if(CMAKE_CXX_COMPILER_LOADED AND NOT TARGET mirrorcam::compiled)
    add_subdirectory(${CMAKE_CURRENT_LIST_DIR}/compiled mirrorcam-compiled)
endif()
