#include <cstddef>
#include <cstdint>

#include "fuzz/targets.hpp"

#ifndef HENCE_FUZZ_TARGET
#define HENCE_FUZZ_TARGET scanner
#endif

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  hence::fuzz::HENCE_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
