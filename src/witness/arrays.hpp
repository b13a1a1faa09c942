#pragma once

#include <cmath>
#include <cstddef>
#include <span>

#include "hence/witness/quadrature.hpp"

// Vector loops over arrays. Each reads and writes its arrays up to the next multiple of 8.

namespace hence::witness {

/// The padding that such an array may need.
inline constexpr std::size_t slack = 8;

/// out = offset + factor · x.
void affine(double offset, double factor, const double* x, std::size_t n, double* out);

/// out = base + factor · x.
void add_scaled(const double* base, double factor, const double* x, std::size_t n, double* out);

/// out += a · b.
void add_product(const double* a, const double* b, std::size_t n, double* out);

/// out = offset + factor · exp(x).
void affine_exp(double offset, double factor, const double* x, std::size_t n, double* out);

/// Where a batch's places in an interval are to be written.
struct Places {
  Interval interval;
  double* x = nullptr;
  double* log_from_lower = nullptr;
  double* log_to_upper = nullptr;
  bool needs_x = true;  ///< Otherwise the logarithms are enough.

  bool is_real_line() const { return std::isinf(interval.lower) && std::isinf(interval.upper); }
};

/// Maps u into an interval, and adds ln|dx/du| to `log_jacobian`. With two finite ends u is the logit, with
/// one the logarithm of the distance to it, and with none x itself. An infinite end's row is left alone.
void from_unbounded(const double* u, std::size_t n, const Places& places, double* log_jacobian);

/// The maps below stop growing at this exponent, past which a square would overflow. There they make
/// `log_jacobian` NaN.
inline constexpr double max_exponent = 345;

/// Moves each point from radius r to width · sinh(r / width), and adds to `log_jacobian`. It has a row for each axis.
void stretch(std::span<double* const> rows, double width, std::size_t n, double* log_jacobian);

/// Multiplies y by exp(rate · x), and adds to `log_jacobian`.
void scale_by_exp(double rate, const double* x, std::size_t n, double* y, double* log_jacobian);

/// Adds to `log_abs`, and to `rounding` what the two may lose by cancelling.
void add_log_jacobian(const double* log_jacobian, const Values& values);

/// The first index from `first` on at which x is below `low` or above `high`, or the size. It reads no padding.
std::size_t find_outside(std::span<const double> x, std::size_t first, double low, double high);

/// Sums over the first n values.
struct LatticeSums {
  double value = 0;
  double magnitude = 0;
  double faint = 0;  ///< The magnitude of the values below the threshold.
  double rounding = 0;
};

/// Writes size = exp(height + log_weight - scale), and sums it.
LatticeSums sum_lattice(const Values& values, const double* log_weight, double scale, double threshold, double* size);

/// out = ln|x|.
void log_of_size(const double* x, std::size_t n, double* out);

void fill(double value, std::size_t n, double* out);

/// height = log_abs + log_jacobian, where the latter may be null. Returns the greatest, or NaN if any is.
double heights(const double* log_abs, const double* log_jacobian, std::size_t n, double* height);

}  // namespace hence::witness
