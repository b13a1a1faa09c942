#include "witness/interval/sampler.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "witness/arrays.hpp"

namespace hence::witness {

void Sampler::add(const Ray& ray, std::size_t n) {
  double* distances = distance(size_);
  double* logs = log_distance(size_);
  for (std::size_t i = n; i % slack != 0; ++i) distances[i] = 1, logs[i] = 0;
  affine(ray.anchor, ray.direction, distances, n, &x_[size_]);
  if (!problem_.plain) {
    const auto [lower, upper] = problem_.interval;
    log_offset(ray.anchor - lower, ray.direction, distances, logs, n, &log_from_lower_[size_]);
    log_offset(upper - ray.anchor, -ray.direction, distances, logs, n, &log_to_upper_[size_]);
    const double away_from_zero = ray.anchor < 0 ? -ray.direction : ray.direction;
    if (lower != 0) log_offset(std::abs(ray.anchor), away_from_zero, distances, logs, n, &log_x_[size_]);
  }
  size_ += n;
}

void Sampler::evaluate() {
  const std::size_t logs = problem_.plain ? 0 : size_;
  const Buffer& log_x = problem_.interval.lower == 0 ? log_from_lower_ : log_x_;
  fill(1, size_, sign_.data());
  fill(0, size_, rounding_.data());
  problem_.f({{x_.data(), size_}, {log_x.data(), logs}, {log_from_lower_.data(), logs}, {log_to_upper_.data(), logs}},
             {{log_abs_.data(), size_}, {sign_.data(), size_}, {rounding_.data(), size_}});
  evaluations_ += static_cast<std::int64_t>(size_);
}

Values Sampler::evaluate_unbounded(const double* u, std::size_t n, double* log_jacobian) {
  const auto [lower, upper] = problem_.interval;
  from_unbounded(u, n, {problem_.interval, x_.data(), log_from_lower_.data(), log_to_upper_.data()}, log_jacobian);
  if (!problem_.plain) {
    if (std::isinf(lower)) fill(infinity, n, log_from_lower_.data());
    if (std::isinf(upper)) fill(infinity, n, log_to_upper_.data());
    if (upper == 0) std::copy_n(log_to_upper_.data(), n, log_x_.data());
    if (lower != 0 && upper != 0) log_of_size(x_.data(), n, log_x_.data());
  }
  size_ = n;
  evaluate();
  return {{log_abs_.data(), n}, {sign_.data(), n}, {rounding_.data(), n}};
}

std::optional<Estimate> Sampler::first_nan() const {
  for (std::size_t i = 0; i < size_; ++i) {
    if (std::isnan(log_abs_[i])) return failure_at(x_[i], log_abs_[i]);
  }
  return std::nullopt;
}

Sample Sampler::at(const Ray& ray, Place place) {
  clear();
  distance_[0] = place.distance;
  log_distance_[0] = place.log;
  add(ray, 1);
  evaluate();
  return {.place = place,
          .height = log_abs_[0] + place.log,
          .sign = std::copysign(1.0, sign_[0]),
          .rounding = rounding_[0] + epsilon * (std::abs(log_abs_[0]) + std::abs(place.log) + 4)};
}

Estimate failure_at(double x, double log_abs) {
  if (std::isnan(log_abs)) return Estimate::undefined(fmt::format("the integrand is NaN at x = {:.6g}", x));
  return Estimate::undecided(fmt::format("the integrand overflows at x = {:.6g}", x));
}

}  // namespace hence::witness
