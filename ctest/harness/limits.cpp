#include "harness/limits.hpp"

#include <cmath>

#include "hence/witness/calculus.hpp"

namespace hence::check {

Witnesses limit_at_infinity(const std::function<double(double)>& f) {
  // The series in 1/ν converges only once ν is past the squared distance, which is below 40 here.
  constexpr double first_dof = 256;
  return found_by(method::limit, limit_at_zero([&](double h) { return f(1 / h); }, 1 / first_dof));
}

Witnesses order_of_decay(const std::function<double(double)>& gap) {
  return limit_at_infinity([&](double dof) { return std::log2(gap(dof) / gap(2 * dof)); });
}

Witnesses coefficient_of_decay(const std::function<double(double)>& gap) {
  return limit_at_infinity([&](double dof) { return dof * gap(dof); });
}

}  // namespace hence::check
