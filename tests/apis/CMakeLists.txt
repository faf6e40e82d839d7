# Not among the default targets: `.ci/run apis` installs what these tests drive, and runs them.
add_executable(mirrorcam_api_tests
    bounces_test.cpp multiview_test.cpp pictures_test.cpp playground_page_test.cpp
    playground_test.cpp playground_walk_test.cpp shaders_test.cpp)
mirrorcam_shaders(mirrorcam_api_tests shaders/multiview.vert shaders/multiview.frag)
target_include_directories(mirrorcam_api_tests PRIVATE ../render ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(mirrorcam_api_tests PRIVATE mirrorcam_ray_tracer mirrorcam_catch mirrorcam_warnings)
target_compile_definitions(mirrorcam_api_tests PRIVATE
    MIRRORCAM_APIS_DIR="${CMAKE_CURRENT_SOURCE_DIR}" MIRRORCAM_JOB_DIR="${CMAKE_CURRENT_BINARY_DIR}"
    MIRRORCAM_PLAYGROUND="${PROJECT_SOURCE_DIR}/build/web/mirrorcam-playground.html")
