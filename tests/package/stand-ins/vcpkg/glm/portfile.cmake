# Stands in for the registry's GLM, with the headers in the folder OWN_GLM.
file(COPY "$ENV{OWN_GLM}/glm" DESTINATION "${CURRENT_PACKAGES_DIR}/include")
file(WRITE "${CURRENT_PACKAGES_DIR}/share/glm/copyright" "GLM's own")
file(WRITE "${CURRENT_PACKAGES_DIR}/share/glm/glm-config.cmake" [[
add_library(glm::glm INTERFACE IMPORTED)
target_include_directories(glm::glm INTERFACE "${CMAKE_CURRENT_LIST_DIR}/../../include")
]])
