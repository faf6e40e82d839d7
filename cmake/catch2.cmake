# Defines mirrorcam_catch: Catch2 2 or 3, a main, and tests/ on the include path.
find_package(Catch2 CONFIG QUIET)
if(NOT TARGET Catch2::Catch2)
    if(NOT MIRRORCAM_FETCH)
        message(FATAL_ERROR "mirrorcam's tests need Catch2. Install it, or set MIRRORCAM_FETCH=ON to download it.")
    endif()
    include(FetchContent)
    FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v3.6.0 GIT_SHALLOW ON)
    FetchContent_MakeAvailable(Catch2)
endif()

add_library(mirrorcam_catch INTERFACE)
target_include_directories(mirrorcam_catch INTERFACE ${PROJECT_SOURCE_DIR}/tests)
target_compile_features(mirrorcam_catch INTERFACE cxx_std_17)
# No try block round each assertion. An exception still fails its test case.
target_compile_definitions(mirrorcam_catch INTERFACE CATCH_CONFIG_FAST_COMPILE)

add_library(mirrorcam_catch_main STATIC EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/support/catch_main.cpp)
target_link_libraries(mirrorcam_catch_main PUBLIC Catch2::Catch2)
target_compile_features(mirrorcam_catch_main PRIVATE cxx_std_17)
# Catch2 2's runner takes longer to optimise than all the tests take to run. But at -O0 it has so many sections that
# MinGW takes half a minute to link it.
target_compile_options(mirrorcam_catch_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:$<IF:$<PLATFORM_ID:Windows>,-Og,-O0>>)

# Most packages of Catch2 have a main that is compiled already, but only for their own platform.
if(TARGET Catch2::Catch2WithMain AND NOT CMAKE_CROSSCOMPILING)
    target_link_libraries(mirrorcam_catch INTERFACE Catch2::Catch2WithMain)
else()
    target_link_libraries(mirrorcam_catch INTERFACE mirrorcam_catch_main)
endif()
