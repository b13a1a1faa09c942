#include <utility>

#include "hence/witness/cubature.hpp"
#include "witness/require.hpp"

namespace hence {

Domain::Domain(std::vector<Factor> factors) : factors_(std::move(factors)) {}

Domain::Domain(Interval interval) : factors_{{.interval = interval}} { witness::require_in_order(interval); }

Domain Domain::reals(int n) {
  witness::require_between("n", n, 1, max_size);
  return Domain(std::vector<Factor>(n, {.interval = real_line}));
}

Domain Domain::simplex(int parts) {
  witness::require_between("parts", parts, 1, max_size);
  return Domain(std::vector<Factor>{{.kind = Kind::simplex, .size = parts}});
}

Domain Domain::cone(int rows) {
  witness::require_between("rows", rows, 1, max_size);
  return Domain(std::vector<Factor>{{.kind = Kind::cone, .size = rows}});
}

Domain operator*(Domain left, const Domain& right) {
  left.factors_.insert(left.factors_.end(), right.factors_.begin(), right.factors_.end());
  return left;
}

int Domain::coordinates() const {
  int count = 0;
  for (const Factor& factor : factors_)
    count += factor.kind == Kind::cone ? triangle_index(factor.size, 0) : factor.size;
  return count;
}

int Domain::dimension() const {
  int count = coordinates();
  for (const Factor& factor : factors_) count -= factor.kind == Kind::simplex ? 1 : 0;
  return count;
}

}  // namespace hence
