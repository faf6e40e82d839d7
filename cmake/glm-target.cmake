# Sets `result` to the GLM target that the project already has, or to nothing. Also installed with the package.
# GLM 1.0's glm::glm is a compiled library, so the header-only target comes first.
function(mirrorcam_existing_glm result)
    set(${result} "" PARENT_SCOPE)
    foreach(name IN ITEMS glm::glm-header-only glm::glm glm)
        if(TARGET ${name})
            set(${result} ${name} PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()
