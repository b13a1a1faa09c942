#pragma once

#include "distributions/kernels/columns.hpp"
#include "distributions/kernels/elliptical.hpp"
#include "distributions/validate.hpp"
#include "hence/distributions/matrix.hpp"

// From Eigen's types to the kernels', with their sizes checked.
namespace hence::detail {

template <class Ref>
auto batch(std::string_view family, Ref& points, Eigen::Index columns) {
  require_size(family, "the number of columns", points.cols(), columns);
  using Entry = std::remove_pointer_t<decltype(points.data())>;
  return Columns<Entry>{points.data(), static_cast<std::size_t>(points.rows()),
                        static_cast<std::size_t>(points.outerStride())};
}

template <class Ref>
auto point(std::string_view family, Ref& x, Eigen::Index dimension) {
  require_size(family, "the size of the point", x.size(), dimension);
  return one_row(x.data());
}

inline Ellipsoid ellipsoid(const Vector& centre, const Matrix& padded_upper) {
  return {centre.data(), padded_upper.data(), static_cast<std::size_t>(centre.size())};
}

}  // namespace hence::detail
