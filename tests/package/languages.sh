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

# The library is built from a header whose structs have all grown, as a later release's will have. The programs are
# built from today's, and linked with no C++ runtime.
way_c_and_rust_with_a_later_library() {
    cp -r "$source/include" later
    sed -i -E '/Uniforms;$/! s/^\} Mirrorcam\w+;/    uint64_t later[3];\n&/' later/mirrorcam/c/mirrorcam.h
    [[ $(grep -c 'later\[3\]' later/mirrorcam/c/mirrorcam.h) == $(grep -c 'uint32_t struct_size;' later/mirrorcam/c/mirrorcam.h) ]]
    g++ -std=c++17 -fPIC -fno-exceptions -fno-rtti -c later/mirrorcam/c/mirrorcam.cpp
    ar rcs libmirrorcam_c.a mirrorcam.o

    local program
    for program in examples/quick_start examples/level tests/compatibility/c_interface; do
        cc -std=c99 -pedantic-errors -I"$source/include" "$source/$program.c" libmirrorcam_c.a -lm -o "${program##*/}"
    done
    ./c_interface
    expect_as_in_cpp quick_start ./quick_start
    expect_as_in_cpp level ./level

    rustc --edition 2021 --deny warnings "$source/examples/quick_start.rs" -L . -l static=mirrorcam_c -o in_rust
    expect_as_in_cpp quick_start ./in_rust
}

way_c_by_find_package() {
    install_and_move
    cmake -S "$here/c-engine" -B build -DCMAKE_PREFIX_PATH="$PWD/moved" -DPROGRAM="$source/examples/quick_start.c"
    cmake --build build
    expect_as_in_cpp quick_start build/engine
}

way_c_as_a_shared_library() {
    cmake -S "$here/c-engine" -B build -DSUBDIRECTORY="$source" -DBUILD_SHARED_LIBS=ON -DPROGRAM="$source/examples/level.c"
    cmake --build build
    expect_as_in_cpp level build/engine
    [[ -f build/mirrorcam/libmirrorcam_c.so && ! -e build/mirrorcam/libmirrorcam_c_double.so ]]
    # An engine's own GLM must not stand in for the library's.
    if nm --dynamic --defined-only build/mirrorcam/libmirrorcam_c.so | grep -E ' _ZNK?(3glm|9mirrorcam)'; then return 1; fi
}
