#include "witness/require.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace hence::witness {
namespace {

[[noreturn]] void refuse(const char* name, double value, const std::string& rule) {
  throw std::invalid_argument(fmt::format("{} is {}, but must be {}", name, value, rule));
}

[[noreturn]] void refuse(Interval interval, const char* rule) {
  throw std::invalid_argument(fmt::format("the interval is [{}, {}], but {}", interval.lower, interval.upper, rule));
}

}  // namespace

void require_positive(const char* name, double value) {
  if (!(value > 0)) refuse(name, value, "positive");
}

void require_finite(const char* name, double value) {
  if (!std::isfinite(value)) refuse(name, value, "finite");
}

void require_probability(const char* name, double value) {
  if (!(value > 0 && value < 1)) refuse(name, value, "strictly between 0 and 1");
}

void require_between(const char* name, int value, int least, int most) {
  if (value < least || value > most) refuse(name, value, fmt::format("from {} to {}", least, most));
}

void require_no_nan(Interval interval) {
  if (std::isnan(interval.lower) || std::isnan(interval.upper)) refuse(interval, "no end may be NaN");
}

void require_in_order(Interval interval) {
  if (!(interval.lower < interval.upper)) refuse(interval, "its lower end must be below its upper end");
}

}  // namespace hence::witness
