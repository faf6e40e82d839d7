# Not among the default targets: `.ci/run apis` installs what these tests drive, and runs them.
add_executable(mirrorcam_api_tests shaders_test.cpp)
target_include_directories(mirrorcam_api_tests PRIVATE ../render)
target_link_libraries(mirrorcam_api_tests PRIVATE mirrorcam_ray_tracer mirrorcam_catch mirrorcam_warnings)
target_compile_definitions(mirrorcam_api_tests PRIVATE
    MIRRORCAM_APIS_DIR="${CMAKE_CURRENT_SOURCE_DIR}" MIRRORCAM_JOB_DIR="${CMAKE_CURRENT_BINARY_DIR}")
