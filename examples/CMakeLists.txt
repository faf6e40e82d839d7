add_executable(mirrorcam_quick_start quick_start.cpp)
target_link_libraries(mirrorcam_quick_start PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)

if(MIRRORCAM_BUILD_RENDERER)
    add_subdirectory(vulkan)
endif()
