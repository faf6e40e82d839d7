# Not among the default targets: `.ci/run three` builds and installs the package, and runs these.
add_executable(mirrorcam_three_tests traced_test.cpp)
target_include_directories(mirrorcam_three_tests PRIVATE ../render ../apis)
target_link_libraries(mirrorcam_three_tests PRIVATE mirrorcam_ray_tracer mirrorcam_catch mirrorcam_warnings)
target_compile_definitions(mirrorcam_three_tests PRIVATE
    MIRRORCAM_APIS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/../apis" MIRRORCAM_JOB_DIR="${CMAKE_CURRENT_BINARY_DIR}")

add_executable(mirrorcam_three_gallery gallery.cpp)
target_link_libraries(mirrorcam_three_gallery PRIVATE mirrorcam_ray_tracer mirrorcam_warnings)
