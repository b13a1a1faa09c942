#pragma once

#include "harness/sweep.hpp"

namespace hence::check {

/// The right side of the document's equation with this \tag, at the point. Holding the library's
/// value against it ties the two together: a wrong edit to either one fails the check.
Witnesses printed(int equation, const Point& point);

/// The same for a vector or a matrix: the sum of its entries times `weights`.
Witnesses printed(int equation, const Point& point, const Matrix& weights);

}  // namespace hence::check
