#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "hence/witness/quadrature.hpp"
#include "witness/interval/kernels.hpp"
#include "witness/interval/ray.hpp"

namespace hence::witness {

/// An integral to be done.
struct Problem {
  const Integrand& f;
  Interval interval;   ///< In order.
  bool plain = false;  ///< f reads x alone, and pays for each point: it came from a scalar function.
};

/// The integrand at one place. `height` is the logarithm of |f| · distance, the density in ln d.
struct Sample {
  Place place;
  double height = 0;
  double sign = 1;
  double rounding = 0;
};

/// Gathers places on rays into one batch, and calls the integrand on it.
class Sampler {
 public:
  static constexpr std::size_t capacity = 384;

  // NOLINTNEXTLINE(*-member-init): clearing the buffers would cost as much as an ordinary integral.
  explicit Sampler(const Problem& problem) : problem_(problem) {}

  const Problem& problem() const { return problem_; }
  std::int64_t evaluations() const { return evaluations_; }

  void clear() { size_ = 0; }
  std::size_t size() const { return size_; }

  /// Takes the n places that were written at distance(size()) and log_distance(size()).
  void add(const Ray& ray, std::size_t n);
  void evaluate();

  /// Evaluates a batch of places that are given as `from_unbounded` takes them, and adds to `log_jacobian`.
  Values evaluate_unbounded(const double* u, std::size_t n, double* log_jacobian);

  /// The result for the first NaN in the last batch, if it has one.
  std::optional<Estimate> first_nan() const;

  /// Evaluates a batch of one place.
  Sample at(const Ray& ray, Place place);

  double* distance(std::size_t i) { return &distance_[i]; }
  double* log_distance(std::size_t i) { return &log_distance_[i]; }
  const double* x(std::size_t i) const { return &x_[i]; }
  const double* log_abs(std::size_t i) const { return &log_abs_[i]; }
  const double* sign(std::size_t i) const { return &sign_[i]; }
  const double* rounding(std::size_t i) const { return &rounding_[i]; }

 private:
  using Buffer = std::array<double, capacity + slack>;

  const Problem& problem_;
  std::size_t size_ = 0;
  std::int64_t evaluations_ = 0;
  alignas(64) Buffer distance_, log_distance_, x_, log_x_, log_from_lower_, log_to_upper_, log_abs_, sign_, rounding_;
};

/// The result for an integrand that was NaN or +infinity at x.
Estimate failure_at(double x, double log_abs);

}  // namespace hence::witness
