# Defines mirrorcam::c and mirrorcam::c_double, each compiled only if something links it. Also installed with the
# package, which so holds no binary.
function(mirrorcam_add_c_interface include_dir)
    foreach(name IN ITEMS c c_double)
        add_library(mirrorcam_${name} EXCLUDE_FROM_ALL ${include_dir}/mirrorcam/c/mirrorcam.cpp)
        add_library(mirrorcam::${name} ALIAS mirrorcam_${name})
        target_link_libraries(mirrorcam_${name} PRIVATE mirrorcam::mirrorcam)
        target_include_directories(mirrorcam_${name} INTERFACE $<BUILD_INTERFACE:${include_dir}>)
        # With these it needs no C++ runtime, so any language's linker can take it.
        target_compile_options(mirrorcam_${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions -fno-rtti>)
        set_target_properties(mirrorcam_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
            CXX_VISIBILITY_PRESET hidden WINDOWS_EXPORT_ALL_SYMBOLS ON UNITY_BUILD OFF)
    endforeach()
    target_compile_definitions(mirrorcam_c_double PUBLIC MIRRORCAM_C_DOUBLE)
endfunction()
