# The shaders go into the program as text, so that the web page is one file.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl ../common/*.glsl ${PROJECT_SOURCE_DIR}/include/mirrorcam/gpu/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(texts "")
foreach(shader IN LISTS shaders)
    cmake_path(GET shader STEM name)
    file(READ ${shader} text)
    string(APPEND texts "inline constexpr const char* ${name} = R\"glsl(${text})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT shader_texts.hpp @ONLY CONTENT "#pragma once\nnamespace playground::shaders {\n@texts@}\n")

# So do the page's script and style.
find_program(MIRRORCAM_ESBUILD esbuild REQUIRED)
set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
file(GLOB scripts CONFIGURE_DEPENDS ${page}/*.ts)
add_custom_command(OUTPUT page.js DEPENDS ${scripts} VERBATIM
    COMMAND ${MIRRORCAM_ESBUILD} ${page}/main.ts --bundle --target=es2020 --log-level=warning --outfile=page.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page}/style.css)
file(READ ${page}/style.css style)
configure_file(${page}/index.html shell.html @ONLY)

set(shell ${CMAKE_CURRENT_BINARY_DIR}/shell.html)
set(script ${CMAKE_CURRENT_BINARY_DIR}/page.js)
add_executable(mirrorcam_playground web.cpp ${script})
set_target_properties(mirrorcam_playground PROPERTIES OUTPUT_NAME mirrorcam-playground SUFFIX .html
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS "${shell};${script}")
target_include_directories(mirrorcam_playground SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(mirrorcam_playground PRIVATE mirrorcam_scenes mirrorcam_warnings)
target_link_options(mirrorcam_playground PRIVATE --shell-file=${shell} --extern-post-js=${script} --bind --no-entry
    -sSINGLE_FILE -sMINIFY_HTML=0 -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1048576 -sEXPORTED_RUNTIME_METHODS=GL)
