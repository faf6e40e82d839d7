# A stand-in engine that knows only C.
cmake_minimum_required(VERSION 3.21)
project(engine LANGUAGES C)

if(SUBDIRECTORY)
    set(MIRRORCAM_BUILD_C ON)
    add_subdirectory(${SUBDIRECTORY} mirrorcam)
else()
    # Two parts of one engine may each ask.
    find_package(mirrorcam REQUIRED)
    find_package(mirrorcam 0.3 REQUIRED COMPONENTS c)
    find_package(mirrorcam 0.3 REQUIRED COMPONENTS c)
endif()

add_executable(engine ${PROGRAM})
target_link_libraries(engine PRIVATE mirrorcam::c)
