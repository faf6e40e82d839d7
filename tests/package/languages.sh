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

# The manual's commands. The programs are linked with no C++ runtime.
way_c_and_rust() {
    g++ -std=c++17 -fPIC -fno-exceptions -fno-rtti -c "$source/include/mirrorcam/c/mirrorcam.cpp" -o mirrorcam_c.o
    ar rcs libmirrorcam_c.a mirrorcam_c.o

    local program
    for program in quick_start level; do
        cc -std=c99 -pedantic-errors -I"$source/include" "$source/examples/$program.c" libmirrorcam_c.a -lm -o "$program"
        expect_as_in_cpp "$program" "./$program"
    done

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
