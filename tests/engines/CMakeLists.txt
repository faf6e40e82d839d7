# Not among the default targets: `.ci/run engines` installs the engines, and runs these.
find_package(OpenGL QUIET COMPONENTS OpenGL)
if(NOT (TARGET mirrorcam_ogre_stage AND TARGET OpenGL::OpenGL))
    return()
endif()

add_executable(mirrorcam_ogre_bench ogre_bench.cpp)
target_include_directories(mirrorcam_ogre_bench PRIVATE ../render)
target_link_libraries(mirrorcam_ogre_bench PRIVATE mirrorcam_ogre_stage mirrorcam_ray_tracer OpenGL::OpenGL mirrorcam_warnings)

find_package(OpenSceneGraph QUIET COMPONENTS osgViewer osgGA)
find_package(filament CONFIG QUIET)
find_program(MIRRORCAM_MATC matc)
if(NOT (OPENSCENEGRAPH_FOUND AND filament_FOUND AND MIRRORCAM_MATC))
    message(STATUS "No engine tests: they need libopenscenegraph-dev, libfilament-dev and libfilament-tools")
    return()
endif()

add_executable(mirrorcam_engine_tests filament_test.cpp ogre_test.cpp osg_test.cpp)
# The engines' headers do not go together.
set_target_properties(mirrorcam_engine_tests PROPERTIES UNITY_BUILD OFF)
target_include_directories(mirrorcam_engine_tests PRIVATE ../render)
target_compile_definitions(mirrorcam_engine_tests PRIVATE MIRRORCAM_MATERIAL_DIR="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(mirrorcam_engine_tests PRIVATE mirrorcam_ogre_stage ${OPENSCENEGRAPH_LIBRARIES} filament::filament
    mirrorcam_ray_tracer mirrorcam_catch mirrorcam_warnings)

foreach(name IN ITEMS flat glass lit)
    # Without -g, the optimised lit shader does not compile on Mesa.
    add_custom_command(OUTPUT ${name}.filamat DEPENDS materials/${name}.mat VERBATIM
        COMMAND ${MIRRORCAM_MATC} -g -a opengl -p desktop -o ${name}.filamat ${CMAKE_CURRENT_SOURCE_DIR}/materials/${name}.mat)
    target_sources(mirrorcam_engine_tests PRIVATE ${name}.filamat)
endforeach()
