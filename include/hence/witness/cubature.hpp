#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "hence/core/estimate.hpp"
#include "hence/witness/integrand.hpp"
#include "hence/witness/quadrature.hpp"

namespace hence {

/// A region of integration: a product of intervals, simplices and cones, as in
/// `Domain(real_line) * positive_reals`. Its coordinates are those of its factors, in order.
class Domain {
 public:
  enum class Kind { interval, simplex, cone };

  /// The most parts or rows of one factor.
  static constexpr int max_size = 4096;

  struct Factor {
    Kind kind = Kind::interval;
    int size = 1;  ///< A simplex's parts or a cone's rows.
    Interval interval;
  };

  /// One coordinate. The ends must be in order.
  Domain(Interval interval);  // Implicit: an interval is a domain.

  /// Rⁿ: n coordinates.
  static Domain reals(int n);

  /// `parts` positive coordinates that sum to 1, measured by dx₁ … dx_{parts-1}.
  static Domain simplex(int parts);

  /// Positive definite matrices X = L Lᵀ, measured by the product of dX_ij over i ≥ j.
  /// The coordinates are X's lower triangle, row by row: see `triangle_index`.
  static Domain cone(int rows);

  friend Domain operator*(Domain left, const Domain& right);

  const std::vector<Factor>& factors() const { return factors_; }
  int coordinates() const;
  int dimension() const;  ///< One less than `coordinates` for each simplex.

 private:
  explicit Domain(std::vector<Factor> factors);

  std::vector<Factor> factors_;
};

/// Where entry (i, j) of a symmetric matrix, or of its Cholesky factor, is among a cone's coordinates.
constexpr int triangle_index(int i, int j) { return i >= j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i; }

/// A batch of points in a domain, with one span for each coordinate k.
///
///     factor     x(k)    log_x(k)                  companion(k)
///     interval   x       ln(x - lower), if finite  ln(upper - x), if finite
///     simplex    x_k     ln x_k
///     cone       X_ij    ln L_ii, where i = j      L_ij
///
/// Entries that the table leaves out are unspecified.
class Coordinates {
 public:
  /// `rows` holds x, log_x and companion for coordinate 0, then for coordinate 1, and so on.
  Coordinates(std::span<const double* const> rows, std::size_t size) : rows_(rows), size_(size) {}

  std::size_t size() const { return size_; }
  std::span<const double> x(int k) const { return {rows_[3 * k], size_}; }
  std::span<const double> log_x(int k) const { return {rows_[3 * k + 1], size_}; }
  std::span<const double> log_to_upper(int k) const { return companion(k); }
  std::span<const double> cholesky(int k) const { return companion(k); }

 private:
  std::span<const double> companion(int k) const { return {rows_[3 * k + 2], size_}; }

  std::span<const double* const> rows_;
  std::size_t size_;
};

using MultiIntegrand = std::function<void(const Coordinates&, const Values&)>;

/// An integral in more dimensions than this is undecided.
inline constexpr int max_cubature_dimension = 128;

struct CubatureOptions {
  /// The relative error bar to aim for in up to three dimensions, where the rules are deterministic.
  double tolerance = 1e-8;

  /// Use randomised Sobol points in any dimension, for a second opinion.
  bool sampled = false;

  /// The same past three dimensions, where the points are randomised Sobol points.
  double sampled_tolerance = 1e-3;
  double false_alarm = 1e-9;  ///< The chance that a sampled error bar misses the truth.
  std::uint64_t seed = 0;

  /// Work stops near this count, with a wider error bar or undecided.
  std::int64_t max_evaluations = 50'000'000;
};

/// The integral of f over a domain. Its mass should lie around one peak, which may be anywhere and
/// of any width. f is called from this thread alone. Deterministic, thread-safe and re-entrant.
Estimate integrate(const MultiIntegrand& f, const Domain& domain, const CubatureOptions& options = {});

/// The integral of a plain function of one point's coordinates.
Estimate integrate(const std::function<double(std::span<const double>)>& f, const Domain& domain,
                   const CubatureOptions& options = {});

/// The integral of exp(log_f(x)).
Estimate integrate_exp(const std::function<double(std::span<const double>)>& log_f, const Domain& domain,
                       const CubatureOptions& options = {});

}  // namespace hence
