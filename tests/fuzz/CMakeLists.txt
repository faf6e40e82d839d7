# The fuzzer shares its libraries with the unit tests of the `sanitize` preset, which gives them all the sanitizers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mirrorcam_fuzz EXCLUDE_FROM_ALL ${sources})
target_link_libraries(mirrorcam_fuzz PRIVATE mirrorcam::c mirrorcam::compiled mirrorcam_warnings)
target_include_directories(mirrorcam_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_options(mirrorcam_fuzz PRIVATE -fsanitize=fuzzer)

# A planner is slow to compile with the sanitizers, so the C libraries take the compiled one here.
target_link_libraries(mirrorcam_c PRIVATE mirrorcam::compiled)
target_link_libraries(mirrorcam_c_double PRIVATE mirrorcam::compiled)

foreach(target IN ITEMS mirrorcam_fuzz mirrorcam_compiled mirrorcam_c)
    # Tracing comparisons is slow, and sees only integers.
    target_compile_options(${target} PRIVATE -O1 -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
    # The sanitizers miss an index that leaves a std::array but stays inside the object round it.
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
endforeach()
