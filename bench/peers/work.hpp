#pragma once

#include <benchmark/benchmark.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace hence::bench {

/// Registers WORK/WHO, where WHO is "hence" or a peer. One call of the body handles `items` items, and leaves them in
/// memory. Each run starts from its own copy of `fresh`.
template <class Body>
void measure(const std::string& work, const std::string& who, std::size_t items, const Body& fresh) {
  benchmark::RegisterBenchmark((work + "/" + who).c_str(), [=](benchmark::State& state) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): most bodies change themselves.
    Body body = fresh;
    body();  // Allocations and first-call set-up stay out of the timing.
    for ([[maybe_unused]] auto iteration : state) {
      body();
      benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
  });
}

/// One of two arrays that benchmarks share, so that their memory does not add up. It lasts until a larger one is asked
/// for.
inline std::span<double> shared_array(std::size_t which, std::size_t size) {
  static std::array<std::vector<double>, 2> arrays;
  if (arrays.at(which).size() < size) {
    arrays.at(which).resize(size);
  }
  return std::span(arrays.at(which)).first(size);
}

}  // namespace hence::bench
