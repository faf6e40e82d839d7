find_package(Threads REQUIRED)

function(mirrorcam_test_program name library)
    set(target mirrorcam_${name}_tests)
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE ${library} mirrorcam_catch mirrorcam_warnings Threads::Threads)
    target_compile_definitions(${target} PRIVATE MIRRORCAM_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
endfunction()

# Further arguments go to the program.
function(mirrorcam_unit_test name program)
    add_test(NAME unit.${name} COMMAND mirrorcam_${program}_tests ${ARGN})
    set_tests_properties(unit.${name} PROPERTIES LABELS unit)
endfunction()

set(folders geometry camera mirror plan gpu)
foreach(folder IN LISTS folders ITEMS c)
    file(GLOB ${folder}_sources CONFIGURE_DEPENDS ${folder}/*.cpp)
endforeach()

# An emulator is slow, so it gets one program, of the files that have a test tagged [emulated], and runs those tests.
if(CMAKE_CROSSCOMPILING_EMULATOR)
    mirrorcam_test_program(emulated mirrorcam::compiled)
    set_target_properties(mirrorcam_emulated_tests PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(folder IN LISTS folders ITEMS c)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${${folder}_sources})
        foreach(source IN LISTS ${folder}_sources)
            file(STRINGS ${source} tagged REGEX "\\[emulated\\]")
            if(tagged)
                target_sources(mirrorcam_emulated_tests PRIVATE ${source})
                set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
            endif()
        endforeach()
    endforeach()
    target_link_libraries(mirrorcam_c PRIVATE mirrorcam::compiled)
    target_link_libraries(mirrorcam_emulated_tests PRIVATE mirrorcam::c)
    mirrorcam_unit_test(emulated emulated "[emulated]")
    return()
endif()

# It defines MIRRORCAM_ASSERT, which must be alike in every file of a program, so it cannot share the compiled library.
mirrorcam_test_program(core mirrorcam::mirrorcam result.cpp)
mirrorcam_unit_test(core core)

# One program for each folder of include/mirrorcam, so that ctest runs them side by side.
foreach(folder IN LISTS folders)
    mirrorcam_test_program(${folder} mirrorcam::compiled ${${folder}_sources})
endforeach()
foreach(folder IN ITEMS geometry camera mirror gpu)
    mirrorcam_unit_test(${folder} ${folder})
endforeach()
# It takes longer than all the others together, so its two halves run side by side too.
mirrorcam_unit_test(plan plan "~*double")
mirrorcam_unit_test(plan_double plan "*double")

if(TARGET mirrorcam::arena_maps)
    mirrorcam_test_program(levels "mirrorcam::compiled;mirrorcam::arena_maps" levels/arena.cpp)
    mirrorcam_unit_test(levels levels)
endif()

set(brief_targets mirrorcam_core_tests mirrorcam_geometry_tests mirrorcam_camera_tests mirrorcam_gpu_tests)

if(MIRRORCAM_BUILD_C)
    foreach(name IN ITEMS c c_double)
        mirrorcam_test_program(${name} "mirrorcam::${name};mirrorcam::compiled" ${c_sources})
        mirrorcam_unit_test(${name} ${name})
        list(APPEND brief_targets mirrorcam_${name} mirrorcam_${name}_tests)
    endforeach()
    # clang-tidy reads every exported command, and needs each file once.
    set_target_properties(mirrorcam_c_double mirrorcam_c_double_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

# These run for seconds, and compile in a third of the time unoptimised. A release build still optimises them.
foreach(target IN LISTS brief_targets)
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Debug>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O0>)
endforeach()

if(MIRRORCAM_BUILD_EXAMPLES AND MIRRORCAM_BUILD_RENDERER)
    add_subdirectory(render)
endif()
