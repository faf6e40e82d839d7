# shellcheck shell=bash disable=SC2034
# Builds and runs the benchmark programs. A toolchain is a compiler and its flags, in one string.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
builds=${MIRRORCAM_BENCH_DIR:-$root/build/bench}

# figures[TOOLCHAIN NAME] is a number that was measured.
declare -A figures

folder_of() {
    echo "$builds/${1//[^[:alnum:]]/_}"
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    echo "$output" >&2
    return 1
}

# build TOOLCHAIN TARGET [CMAKE OPTIONS]
build() {
    echo "Measuring $2 with $1" >&2
    quietly cmake -S "$root" -B "$(folder_of "$1")" -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER="${1%% *}" \
        -DCMAKE_CXX_FLAGS="${1#* } -DNDEBUG" -DMIRRORCAM_BUILD_BENCHMARKS=ON -DMIRRORCAM_BUILD_TESTS=OFF \
        -DMIRRORCAM_BUILD_EXAMPLES=OFF "${@:3}"
    quietly cmake --build "$(folder_of "$1")" --target "$2"
}

# record TOOLCHAIN COMMAND...: keeps the "name number" lines that the command prints.
record() {
    local lines name number
    lines=$("${@:2}")
    while read -r name number; do figures["$1 $name"]=$number; done <<<"$lines"
}

# Prints each benchmark's least CPU time in nanoseconds, and its counters.
# The sides take turns, so that they meet the same noise.
least_times() {
    local report=$1.json
    quietly "$@" --benchmark_repetitions=9 --benchmark_min_time=0.03 --benchmark_enable_random_interleaving=true \
        --benchmark_out="$report"
    jq --raw-output '
        .benchmarks | map(select(.run_type == "iteration")) | group_by(.name)[] | .[0].name as $name
        | if any(.error_occurred) then error("\($name): \(.[0].error_message)") else . end
        | "\($name) \(map(.cpu_time) | min)", "\($name)/allocations \(map(.allocations // 0) | max)",
          "\($name)/bytes \(map(.bytes // 0) | max)"' "$report"
}

# time_program NAME TOOLCHAIN...
time_program() {
    local toolchain
    for toolchain in "${@:2}"; do
        build "$toolchain" "mirrorcam_bench_$1"
        record "$toolchain" least_times "$(folder_of "$toolchain")/tests/benchmarks/mirrorcam_bench_$1"
    done
}

# The program fails unless both sides give the ray tracer's picture. Its own report, with the device, goes to stderr.
render_times() {
    "$@" | awk '{ print | "cat >&2" } $2 ~ /^[0-9]/ { sub(":", "", $1); print $1, $2 }'
}

# compile_times COMPILER: prints the least CPU time in seconds of each file at each level.
compile_times() {
    local TIMEFORMAT level file compiled=-DMIRRORCAM_SEPARATE_COMPILATION
    local -A inputs=([glm]=glm_inverse.cpp [part]=one_view.cpp [all]="-include mirrorcam/mirrorcam.hpp one_view.cpp"
        [plan]=one_plan.cpp [compiled_view]="$compiled one_view.cpp" [compiled_plan]="$compiled one_plan.cpp")
    mkdir -p "$builds"
    cd "$root/tests/benchmarks/compile_time" || return
    for _ in 1 2; do
        for level in O0 O2; do
            for file in "${!inputs[@]}"; do
                TIMEFORMAT="$file/$level %3U %3S"
                # shellcheck disable=SC2086 # An input may be several words.
                time quietly "$1" "-$level" -std=c++17 -I"$root/include" -c ${inputs[$file]} -o "$builds/compiled.o" 2>&3
            done
        done
    done 3>&2 2>"$builds/compile_times"
    awk '!($1 in least) || $2 + $3 < least[$1] { least[$1] = $2 + $3 }
         END { for (name in least) print name, least[name] }' "$builds/compile_times"
}

# debug_plan_times COMPILER: prints the nanoseconds of the hotel's plan in an unoptimised program, in each mode.
# The second program uses every other call too, so the linker has unoptimised copies of many functions to choose from.
debug_plan_times() {
    local program=$builds/debug_plan folder=$root/tests/benchmarks
    local flags=(-std=c++17 -I"$root/include" -I"$root/tests")
    local link=("$folder/plan.cpp" "$folder/allocations.cpp" -lbenchmark_main -lbenchmark -o "$program")
    mkdir -p "$builds"
    "$1" "${flags[@]}" -O2 -c "$root/include/mirrorcam/mirrorcam.cpp" -o "$program.o" &
    "$1" "${flags[@]}" "${link[@]}"
    wait $!
    least_times "$program" --benchmark_filter=hotel | sed 's/^/headers\//'
    flags+=(-DMIRRORCAM_SEPARATE_COMPILATION)
    "$1" "${flags[@]}" -Dmain=everything -w -c "$root/tests/portability/everything.cpp" -o "$program-rest.o"
    "$1" "${flags[@]}" "$program-rest.o" "${link[@]}" "$program.o"
    least_times "$program" --benchmark_filter=hotel | sed 's/^/compiled\//'
}

# Prints a "name ceiling" line for each call whose instructions are counted.
ceilings() {
    grep '^[^#]' "$root/tests/benchmarks/instruction_ceilings.txt"
}

# instruction_counts INCLUDE: prints the mean instructions of each call, with the headers in that folder.
instruction_counts() {
    local program=$builds/instructions name calls
    mkdir -p "$builds"
    # Symbols are bound at the start, so that no call pays for the dynamic linker.
    g++ -std=c++17 -O2 -DNDEBUG -I"$1" -I"$root/tests" "$root/tests/benchmarks/instructions.cpp" -Wl,-z,now -o "$program"
    for name in $(ceilings | cut -d ' ' -f 1); do
        calls=$(valgrind --quiet --tool=callgrind --toggle-collect=counted --callgrind-out-file="$program.out" "$program" "$name")
        # A total of zero would pass any ceiling, so it is a failure.
        awk -v name="$name" -v calls="$calls" '$1 == "totals:" { total = $2 }
            END { printf "%s %.0f\n", name, total / calls; exit !(total > 0) }' "$program.out"
    done
}
