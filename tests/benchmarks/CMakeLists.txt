# The programs behind ./run bench. The peers are linked here and nowhere else.
find_package(benchmark REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ogre REQUIRED IMPORTED_TARGET OGRE)

function(mirrorcam_benchmark name)
    add_executable(mirrorcam_bench_${name} ${name}.cpp ${ARGN})
    target_link_libraries(mirrorcam_bench_${name} PRIVATE
        mirrorcam::mirrorcam mirrorcam_warnings benchmark::benchmark_main)
    target_include_directories(mirrorcam_bench_${name} PRIVATE ..)
endfunction()

mirrorcam_benchmark(mirror_view peers/glm_recipe.cpp peers/ogre.cpp)
target_link_libraries(mirrorcam_bench_mirror_view PRIVATE PkgConfig::ogre)
# Ogre declares a CameraPose of its own.
set_source_files_properties(peers/ogre.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
mirrorcam_benchmark(plan allocations.cpp)
mirrorcam_benchmark(walls allocations.cpp)
mirrorcam_benchmark(triangles allocations.cpp)
mirrorcam_benchmark(light allocations.cpp)
mirrorcam_benchmark(time)
mirrorcam_benchmark(meshes allocations.cpp)
mirrorcam_benchmark(batch_cull)
mirrorcam_benchmark(culling allocations.cpp)

foreach(name IN ITEMS savings wall_savings cull_savings steadiness)
    add_executable(mirrorcam_bench_${name} ${name}.cpp)
    target_include_directories(mirrorcam_bench_${name} PRIVATE ..)
    target_link_libraries(mirrorcam_bench_${name} PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)
endforeach()

foreach(name IN ITEMS triangles light wall_savings culling cull_savings)
    target_link_libraries(mirrorcam_bench_${name} PRIVATE mirrorcam::arena_maps)
endforeach()

# The scripts call the compiler on these themselves. The target is here so that they are linted.
add_library(mirrorcam_bench_compile_time OBJECT EXCLUDE_FROM_ALL
    compile_time/glm_inverse.cpp compile_time/one_plan.cpp compile_time/one_view.cpp instructions.cpp)
target_include_directories(mirrorcam_bench_compile_time PRIVATE ..)
target_link_libraries(mirrorcam_bench_compile_time PRIVATE mirrorcam::mirrorcam mirrorcam_warnings)
