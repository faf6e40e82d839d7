# Install rules: the headers and shaders, a CMake package, a pkg-config file and CPack archives. All can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/mirrorcam)

install(DIRECTORY include/mirrorcam TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/mirrorcam)
install(TARGETS mirrorcam EXPORT mirrorcam-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT mirrorcam-targets NAMESPACE mirrorcam:: DESTINATION ${package_dir})

# A new minor version may need a step from CHANGELOG.md, so it does not answer a request for an earlier one.
write_basic_package_version_file(mirrorcam-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/mirrorcam-config.cmake cmake/glm-target.cmake cmake/c-interface.cmake cmake/c-exports.map
        ${PROJECT_BINARY_DIR}/mirrorcam-config-version.cmake DESTINATION ${package_dir})
install(DIRECTORY cmake/compiled DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_pkgconfig ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/mirrorcam.pc.in mirrorcam.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/mirrorcam.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

# CPack's settings are global, so an enclosing project keeps its own.
if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ ZIP)
    set(CPACK_PACKAGE_FILE_NAME mirrorcam-${PROJECT_VERSION})
    set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "${PROJECT_SOURCE_DIR}/build")
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
