# shellcheck shell=bash
# The ways in from C and Rust: see ways.sh.
# shellcheck disable=SC2154

# expect_as_in_cpp EXAMPLE PROGRAM: the program prints what that C++ example does.
expect_as_in_cpp() {
    local expected=$work/$1.txt
    if [[ ! -f $expected ]]; then
        g++ -std=c++17 -I"$source/include" "$source/examples/$1.cpp" -o in_cpp
        ./in_cpp >"$expected"
    fi
    "$2" | diff "$expected" -
}

c_header=$root/include/mirrorcam/c/mirrorcam.h

# expect_c_functions [SUFFIX]: the names on standard input are the header's functions, and no others.
expect_c_functions() {
    sort | diff <(grep -oP '\bmirrorcam_\w+(?=\()' "$c_header" | sed "s/$/${1:-}/" | sort) -
}

# expect_shared_library FOLDER
expect_shared_library() {
    readelf --dynamic "$1/libmirrorcam_c.so" | grep -F "soname: [libmirrorcam_c.so.${version%.*}]"
    nm --dynamic --defined-only --just-symbols "$1/libmirrorcam_c.so" | expect_c_functions
    [[ ! -e $1/libmirrorcam_c_double.so ]]
}

# bindgen gives every constant of the header, and as the same number and type for Windows.
expect_bindings() {
    follow c.md bindgen
    cp "$here/bindings.rs" .
    rustc --edition 2021 bindings.rs -L . -l static=mirrorcam_c
    ./bindings

    grep '^pub const MIRRORCAM_' mirrorcam.rs >constants
    grep -oP '^#define \K\w+(?= [0-9(])' "$c_header" | sort >names
    grep -oP 'MIRRORCAM_\w+(?=: u(32|64) =)' constants | sort | comm -23 names - | diff /dev/null -
    follow c.md bindgen 's/^bindgen .*/& -- --target=x86_64-pc-windows-msvc/'
    grep '^pub const MIRRORCAM_' mirrorcam.rs | diff constants -
    rustc --edition 2021 --emit=metadata bindings.rs
}

# The programs are linked with no C++ runtime. Unoptimised, the library compiles sooner, and inlines no call to one.
way_c_and_rust() {
    follow c.md 'ar rcs' 's/ -O2 / /; s/^cc /&-pedantic-errors /; s/^rustc /&--deny warnings /'
    expect_as_in_cpp quick_start ./in_c
    expect_as_in_cpp quick_start ./in_rust
    expect_bindings
}

way_c_by_add_subdirectory() {
    cmake -S "$here/c-engine" -B build -DSUBDIRECTORY="$source" -DPROGRAM="$source/examples/level.c"
    cmake --build build
    expect_as_in_cpp level build/engine
    [[ -f build/mirrorcam/libmirrorcam_c.a && ! -e build/mirrorcam/libmirrorcam_c_double.a ]]
}

way_c_shared_by_find_package() {
    install_and_move
    cmake -S "$here/c-engine" -B build -DCMAKE_PREFIX_PATH="$PWD/moved" -DBUILD_SHARED_LIBS=ON \
        -DPROGRAM="$source/examples/level.c"
    cmake --build build
    expect_as_in_cpp level build/engine
    expect_shared_library build
}

# Nothing links it here, as with C#.
way_c_as_a_shared_library() {
    follow c.md BUILD_SHARED_LIBS 's/Release/Unoptimised/'
    expect_shared_library shared
    cc -std=c99 -pedantic-errors -I"$source/include" "$source/examples/level.c" -Lshared -lmirrorcam_c -o level
    LD_LIBRARY_PATH=shared expect_as_in_cpp level ./level
}

# In double, which also shows that each function has its second name.
way_c_as_a_dll() {
    cmake -S "$source" -B build --preset install -DBUILD_SHARED_LIBS=ON -DCMAKE_FIND_ROOT_PATH="$root/build/deps/cross" \
        --toolchain "$source/cmake/toolchains/mingw.cmake"
    cmake --build build --target mirrorcam_c_double
    x86_64-w64-mingw32-objdump --private-headers build/mirrorcam_c_double.dll >headers
    sed '1,/Name Pointer\] Table/d; /^$/,$d; s/.* //' headers | expect_c_functions _double
    # It needs no DLL that Windows lacks.
    [[ $(grep -oP 'DLL Name: \K.*' headers | sort | xargs) == 'KERNEL32.dll msvcrt.dll' ]]
}
