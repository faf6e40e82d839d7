# Real levels for the tests and the benchmarks: OpenArena's maps (GPL-2+), from Debian's openarena-081-maps.
find_file(MIRRORCAM_ARENA_PACK pak1-maps.pk3 PATHS /usr/share/games/openarena/baseoa NO_CMAKE_FIND_ROOT_PATH)

if(MIRRORCAM_ARENA_PACK)
    # The benchmarks go through all 50, and the tests through a few.
    if(MIRRORCAM_BUILD_BENCHMARKS)
        set(arena_maps "maps/*.bsp")
    else()
        set(arena_maps "maps/oa_dm?.bsp")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${MIRRORCAM_ARENA_PACK} DESTINATION ${PROJECT_BINARY_DIR}/arena PATTERNS ${arena_maps})
    add_library(mirrorcam_arena_maps INTERFACE)
    add_library(mirrorcam::arena_maps ALIAS mirrorcam_arena_maps)
    target_compile_definitions(mirrorcam_arena_maps INTERFACE MIRRORCAM_ARENA_MAPS="${PROJECT_BINARY_DIR}/arena/maps")
else()
    message(STATUS "mirrorcam: OpenArena's maps are missing, so the tests in real levels are left out")
endif()
