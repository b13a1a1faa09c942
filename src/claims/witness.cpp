#include "hence/claims/witness.hpp"

#include <limits>
#include <stdexcept>
#include <utility>

namespace hence {
namespace {

constexpr double few_roundings = 4 * std::numeric_limits<double>::epsilon();

using Operation = Estimate (*)(const Estimate&, const Estimate&);

/// Each operand gets a stream of its own and half of the error bar.
Request operand_request(Request request, const char* side) {
  request.accuracy /= 2;
  request.stream += side;
  return request;
}

Witnesses combine(const Witnesses& left, const Witnesses& right, Operation operation) {
  if (left.size() != right.size()) throw std::invalid_argument("witnesses to combine must list the same methods");
  Witnesses result;
  for (std::size_t i = 0; i < left.size(); ++i) {
    const auto testify = [a = left[i].testify, b = right[i].testify, operation](const Request& request) {
      return operation(a(operand_request(request, "<")), b(operand_request(request, ">")));
    };
    const Method& looser = left[i].method.tolerance > right[i].method.tolerance ? left[i].method : right[i].method;
    result.push_back({looser, testify, left[i].samples + right[i].samples});
  }
  return result;
}

Witnesses apply(const Estimate& left, Witnesses witnesses, Operation operation) {
  for (Witness& witness : witnesses) {
    witness.testify = [left, right = witness.testify, operation](const Request& request) {
      return operation(left, right(request));
    };
  }
  return witnesses;
}

}  // namespace

Witnesses found_by(const Method& method, Estimate estimate) {
  return {{method, [estimate = std::move(estimate)](const Request&) { return estimate; }}};
}

Witnesses inapplicable(const Method& method, std::string reason) {
  return found_by(method, Estimate::undecided(std::move(reason)));
}

Estimate operator*(const Estimate& left, const Estimate& right) {
  if (!left.has_value() && !right.has_value()) return Estimate::undecided(left.reason);
  if (!left.has_value() || !right.has_value()) {
    Estimate result = left.has_value() ? right : left;
    result.value = left.value * right.value;
    return result;
  }
  const auto spread = [&](Wide a, Wide b) { return a * abs(right.value) + b * abs(left.value) + a * b; };
  return {.value = left.value * right.value,
          .error = spread(left.error, right.error),
          .magnitude = std::max(left.magnitude, abs(left.value)) * std::max(right.magnitude, abs(right.value)),
          .rounding = spread(left.rounding, right.rounding),
          .evaluations = left.evaluations + right.evaluations};
}

Estimate operator/(const Estimate& left, const Estimate& right) {
  if (!right.has_value()) return Estimate::undecided("the divisor has no value: " + right.reason);
  const Wide size = abs(right.value);
  if (right.error >= size) return Estimate::undecided("the divisor cannot be told from zero");
  const Wide slope = 1 / (size * (size - right.error));
  return left * Estimate{.value = 1 / right.value,
                         .error = right.error * slope,
                         .rounding = right.rounding * slope,
                         .evaluations = right.evaluations};
}

Witnesses operator*(const Witnesses& left, const Witnesses& right) { return combine(left, right, operator*); }
Witnesses operator/(const Witnesses& left, const Witnesses& right) { return combine(left, right, operator/); }
Witnesses operator*(const Estimate& factor, const Witnesses& witnesses) { return apply(factor, witnesses, operator*); }
Witnesses operator/(const Estimate& numerator, const Witnesses& witnesses) {
  return apply(numerator, witnesses, operator/);
}

Estimate rounded(double value) {
  const double error = std::isfinite(value) ? few_roundings * std::abs(value) : 0;
  return {.value = value, .error = error, .rounding = error};
}

Estimate rounded_exp(double log_value) {
  const Wide value = Wide::from_log(log_value);
  const Wide error = std::isfinite(log_value) ? value * (few_roundings * (1 + std::abs(log_value))) : 0;
  return {.value = value, .error = error, .rounding = error};
}

}  // namespace hence
