file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# The C interface is compiled here, so that it gets the sanitizers too.
set(c_source ${PROJECT_SOURCE_DIR}/include/mirrorcam/c/mirrorcam.cpp)
set_source_files_properties(${c_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_executable(mirrorcam_fuzz ${sources} ${c_source})
target_link_libraries(mirrorcam_fuzz PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)
target_include_directories(mirrorcam_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests)

set(sanitizers -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all)
# Tracing comparisons is slow, and sees only integers.
target_compile_options(mirrorcam_fuzz PRIVATE ${sanitizers} -fno-sanitize-coverage=trace-cmp -UNDEBUG)
target_link_options(mirrorcam_fuzz PRIVATE ${sanitizers})
# The sanitizers miss an index that leaves a std::array but stays inside the object round it.
target_compile_definitions(mirrorcam_fuzz PRIVATE _GLIBCXX_ASSERTIONS)

# A count and no clock, so that a slow machine tries as much as a fast one. An input that takes 10 s is a hang.
add_test(NAME fuzz COMMAND mirrorcam_fuzz -seed=1 -runs=112500 -timeout=10)
