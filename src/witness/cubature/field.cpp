#include "witness/cubature/field.hpp"

#include <algorithm>
#include <numbers>

#include "witness/arrays.hpp"
#include "witness/doubles.hpp"

namespace hence::witness {

Frame::Frame(int dimension) : centre(dimension), directions(dimension * dimension) {
  for (int k = 0; k < dimension; ++k) direction(k)[k] = 1;
}

bool Frame::share_radius(int j, int k) const {
  return std::ranges::any_of(stretched, [&](const std::vector<int>& axes) {
    return std::ranges::count(axes, j) > 0 && std::ranges::count(axes, k) > 0;
  });
}

Field::Field(Chart& chart) : chart_(chart), frame_(chart.dimension()), z_(chart.dimension()), u_(chart.dimension()) {}

void Field::apply_frame(std::size_t n) {
  const int size = dimension();
  Wide volume = 1;
  for (int k = 0; k < size; ++k) volume *= frame_.width(k);
  double* log_jacobian = chart_.log_jacobian();
  fill(volume.log_abs(), n, log_jacobian);
  for (const std::vector<int>& axes : frame_.stretched) {
    group_.clear();
    for (const int k : axes) group_.push_back(z_[k]);
    stretch(group_, 2, n, log_jacobian);
  }
  for (const auto& funnel : frame_.funnels) scale_by_exp(funnel.rate, z_[funnel.by], n, z_[funnel.axis], log_jacobian);
  for (int j = 0; j < size; ++j) {
    affine(frame_.centre[j], frame_.width(j), z_[j], n, u_[j]);
    for (int k = 0; k < size; ++k) {
      const double shear = frame_.direction(k)[j];
      if (k != j && shear != 0) add_scaled(u_[j], shear, z_[k], n, u_[j]);
    }
  }
}

Values Field::evaluate(std::size_t n) {
  for (int k = 0; k < dimension(); ++k) std::fill(z_[k] + n, z_[k] + (n + slack - 1) / slack * slack, 0.0);
  apply_frame(n);
  for (int k = 0; k < dimension(); ++k) from_unbounded(u_[k], n, chart_.axes()[k], chart_.log_jacobian());
  const Values values = chart_.evaluate(n);
  if (undefined_ || !std::isnan(heights(values.log_abs.data(), nullptr, n, values.log_abs.data()))) return values;
  for (std::size_t i = 0; i < n && !undefined_; ++i) {
    if (std::isnan(values.log_abs[i]) && remoteness(i) < ordinary_remoteness) {
      undefined_ = Estimate::undefined("the integrand is NaN at " + chart_.describe(i));
    }
  }
  return values;
}

Values Field::along(int axis, std::span<const double> base, std::span<const double> places) {
  for (int k = 0; k < dimension(); ++k) fill(base[k], places.size(), z_[k]);
  std::copy(places.begin(), places.end(), z_[axis]);
  return evaluate(places.size());
}

double Field::remoteness(std::size_t i) const {
  if (std::isnan(chart_.log_jacobian()[i])) return infinity;
  double most = 0;
  for (int k = 0; k < dimension(); ++k) {
    const double size = std::abs(u_[k][i]);
    if (std::isnan(size)) return infinity;
    most = std::max(most, chart_.axes()[k].is_real_line() ? std::log(size) : size);
  }
  return most;
}

double Field::jitter() const {
  double sum = 0;
  for (int k = 0; k < dimension(); ++k) {
    sum += (std::abs(frame_.centre[k]) + (chart_.axes()[k].is_real_line() ? 0 : 1)) / frame_.width(k);
  }
  return epsilon * sum;
}

std::vector<double> generic_point(int dimension, int variant) {
  std::vector<double> point(dimension);
  for (int k = 0; k < dimension; ++k) {
    const double turns = (k + 1) * std::numbers::phi + variant * std::numbers::sqrt2;
    point[k] = ((k + variant) % 2 == 0 ? 1 : -1) * (0.1 + 0.2 * (turns - std::floor(turns)));
  }
  return point;
}

}  // namespace hence::witness
