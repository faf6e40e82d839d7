# Defines mirrorcam::c and mirrorcam::c_double. Also installed with the package, which so holds no binary.
function(mirrorcam_add_c_interface include_dir)
    foreach(name IN ITEMS c c_double)
        add_library(mirrorcam_${name} EXCLUDE_FROM_ALL ${include_dir}/mirrorcam/c/mirrorcam.cpp)
        add_library(mirrorcam::${name} ALIAS mirrorcam_${name})
        target_link_libraries(mirrorcam_${name} PRIVATE mirrorcam::mirrorcam $<$<BOOL:${UNIX}>:m>)
        target_include_directories(mirrorcam_${name} INTERFACE $<BUILD_INTERFACE:${include_dir}>)
        # With these it needs no C++ runtime, so any language's linker can take it.
        target_compile_options(mirrorcam_${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions -fno-rtti>)
        set_target_properties(mirrorcam_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
            CXX_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
        if(BUILD_SHARED_LIBS)
            mirrorcam_set_up_shared_library(mirrorcam_${name})
        endif()
    endforeach()
    target_compile_definitions(mirrorcam_c_double PUBLIC MIRRORCAM_C_DOUBLE)

    # A language such as C# loads the shared library at run time, so it is built though nothing links it.
    if(BUILD_SHARED_LIBS)
        set_target_properties(mirrorcam_c PROPERTIES EXCLUDE_FROM_ALL OFF)
    endif()
endfunction()

function(mirrorcam_set_up_shared_library target)
    # A struct's layout may change with each minor version, so the SONAME has that too.
    set_target_properties(${target} PROPERTIES DEFINE_SYMBOL MIRRORCAM_C_EXPORTS
        VERSION ${mirrorcam_VERSION} SOVERSION ${mirrorcam_VERSION_MAJOR}.${mirrorcam_VERSION_MINOR})
    # Hidden visibility leaves the standard library's templates exported, so ELF and Mach-O linkers are given the names.
    if(WIN32)
        # MinGW would add "lib", and C# looks for the name without it.
        set_target_properties(${target} PROPERTIES PREFIX "")
    elseif(APPLE)
        target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_mirrorcam_*")
    else()
        target_link_options(${target} PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/c-exports.map")
    endif()
endfunction()
