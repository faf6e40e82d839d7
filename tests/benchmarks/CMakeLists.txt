# The programs behind ./run bench. The peers are linked here and nowhere else.
find_package(benchmark REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ogre REQUIRED IMPORTED_TARGET OGRE)

function(mirrorcam_benchmark name)
    add_executable(mirrorcam_bench_${name} ${name}.cpp ${ARGN})
    target_link_libraries(mirrorcam_bench_${name} PRIVATE
        mirrorcam::mirrorcam mirrorcam_warnings benchmark::benchmark_main)
    target_compile_definitions(mirrorcam_bench_${name} PRIVATE MIRRORCAM_BENCH_PREFIX="")
    target_include_directories(mirrorcam_bench_${name} PRIVATE ..)
endfunction()

# Adds `source`, built against the first release's headers in a namespace of their own.
function(mirrorcam_compare_with_release name source)
    if(NOT MIRRORCAM_RELEASED_HEADERS)
        return()
    endif()
    set(target mirrorcam_released_${name})
    add_library(${target} OBJECT ${source})
    target_include_directories(${target} BEFORE PRIVATE ${MIRRORCAM_RELEASED_HEADERS} ..)
    target_link_libraries(${target} PRIVATE mirrorcam::mirrorcam benchmark::benchmark)
    target_compile_definitions(${target} PRIVATE mirrorcam=mirrorcam_released MIRRORCAM_BENCH_PREFIX="released/")
    target_link_libraries(mirrorcam_bench_${name} PRIVATE ${target})
endfunction()

mirrorcam_benchmark(mirror_view peers/glm_recipe.cpp peers/ogre.cpp)
target_link_libraries(mirrorcam_bench_mirror_view PRIVATE PkgConfig::ogre)
# Ogre declares a CameraPose of its own.
set_source_files_properties(peers/ogre.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
mirrorcam_compare_with_release(mirror_view mirror_view.cpp)
mirrorcam_benchmark(plan_frame allocations.cpp)
mirrorcam_compare_with_release(plan_frame plan_frame.cpp)
mirrorcam_benchmark(walls no_walls.cpp allocations.cpp)
mirrorcam_compare_with_release(walls no_walls.cpp)
mirrorcam_benchmark(time)
mirrorcam_benchmark(meshes allocations.cpp)
mirrorcam_benchmark(batch_cull)

foreach(name IN ITEMS savings wall_savings steadiness)
    add_executable(mirrorcam_bench_${name} ${name}.cpp)
    target_include_directories(mirrorcam_bench_${name} PRIVATE ..)
    target_link_libraries(mirrorcam_bench_${name} PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)
endforeach()

# The script times the compiler on these. The target is here so that they are linted.
add_library(mirrorcam_bench_compile_time OBJECT EXCLUDE_FROM_ALL compile_time/glm_inverse.cpp compile_time/one_view.cpp)
target_link_libraries(mirrorcam_bench_compile_time PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)
