// Prints the library's log density for each case in a file of reference values, one a line.

#include <fmt/core.h>

#include <cstdio>
#include <exception>

#include "distributions/cases/reference_cases.hpp"

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "usage: log_density CASES.json\n");
    return 2;
  }
  try {
    for (const hence::test::ReferenceCase& c : hence::test::read_reference_cases(argv[1])) {
      fmt::print("{}\n", c.single());
    }
  } catch (const std::exception& error) {
    fmt::print(stderr, "log_density: {}: {}\n", argv[1], error.what());
    return 2;
  }
}
