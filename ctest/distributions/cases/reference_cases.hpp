#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace hence::test {

/// A point of one distribution, with its log density to 30 digits.
struct ReferenceCase {
  std::string distribution;
  double value = 0;
  double conditioning = 0;  ///< How far rounding the inputs could move the value, in units of 2^-52.
  std::function<double()> single;
  std::function<void(std::span<double>)> batch;  ///< Evaluates as many copies of the point as there are outputs.
};

/// Reads a file in the form of data/reference_values.json.
std::vector<ReferenceCase> read_reference_cases(const std::string& path);

}  // namespace hence::test
