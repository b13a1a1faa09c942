#include "distributions/validate.hpp"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>
#include <string>

namespace hence::detail {

void reject(const Name& name, double value, std::string_view rule) {
  std::string index;
  if (name.column >= 0) {
    index = fmt::format("({}, {})", name.row, name.column);
  } else if (name.row >= 0) {
    index = fmt::format("[{}]", name.row);
  }
  throw std::invalid_argument(
      fmt::format("{}: {}{} is {}, but must {}", name.family, name.parameter, index, value, rule));
}

void reject(const Name& name, double value, std::string_view rule, double bound) {
  reject(name, value, fmt::format("{} {}", rule, bound));
}

double finite(const Name& name, double value) {
  if (!std::isfinite(value)) {
    reject(name, value, "be finite");
  }
  return value;
}

double positive(const Name& name, double value) {
  if (!(value > 0 && value < infinity)) {
    reject(name, value, "be positive and finite");
  }
  return value;
}

double positive_or_infinite(const Name& name, double value) {
  if (!(value > 0)) {
    reject(name, value, "be positive");
  }
  return value;
}

double probability(const Name& name, double value) {
  if (!(value >= 0 && value <= 1)) {
    reject(name, value, "be between 0 and 1");
  }
  return value;
}

}  // namespace hence::detail
