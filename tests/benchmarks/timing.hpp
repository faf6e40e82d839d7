#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <vector>

namespace bench {

/// Makes the compiler assume that all of `value` is read and may be changed, without copying it.
template <class V>
void escape(V& value) {
    benchmark::DoNotOptimize(&value);
}

/// Times one call for each iteration, on each input in turn, and keeps the whole of every result alive.
template <class Input, class Call>
void time_calls(benchmark::State& state, const std::vector<Input>& inputs, Call call) {
    std::size_t next = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        auto result = call(inputs[next]);
        escape(result);
        if (++next == inputs.size()) next = 0;
    }
}

} // namespace bench
