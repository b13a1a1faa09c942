#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hence/claims/claim.hpp"
#include "hence/distributions/matrix.hpp"
#include "hence/math/random.hpp"

namespace hence::check {

/// HENCE_SEED, or 0. It moves the random points of every sweep, and every random stream.
std::uint64_t run_seed();

/// Random values are uniform in a range, or uniform in their logarithm if the range is positive.
struct Range {
  double low = 0;
  double high = 0;
};

/// Values for the symbols of a derivation, named as its document prints them: "a", "μ_0", "Λ".
class Point {
 public:
  struct Symbol {
    std::string name;
    Matrix value;
  };

  /// `key` chooses the random values that are added later.
  Point(std::uint64_t key, bool extreme) : key_(key), extreme_(extreme) {}

  double operator[](std::string_view name) const { return matrix(name)(0, 0); }
  Vector vector(std::string_view name) const { return matrix(name); }
  const Matrix& matrix(std::string_view name) const;
  Counts counts(std::string_view name) const;
  const std::vector<Symbol>& symbols() const { return symbols_; }
  bool extreme() const { return extreme_; }

  /// These return a copy with one more symbol. Random values have three digits, so labels are exact.
  Point with(std::string name, Matrix value) const;
  Point with(std::string name, double value) const;
  Point with_random(const std::string& name, int rows, Range range) const { return with_random(name, rows, 1, range); }
  Point with_random(const std::string& name, int rows, int columns, Range range) const;
  /// Whole numbers from 0 to `most`, not all of them 0.
  Point with_counts(const std::string& name, int rows, int most) const;
  /// Positive entries that sum to 1.
  Point with_shares(const std::string& name, int rows) const;
  /// Symmetric positive definite, and not diagonal.
  Point with_positive_definite(const std::string& name, int rows) const;

  operator SweepPoint() const;  // Implicit, so that a claim can be taken at a Point.

 private:
  Rng stream_for(const std::string& name) const;

  std::uint64_t key_;
  bool extreme_;
  std::vector<Symbol> symbols_;
};

/// A scalar parameter: where it usually lies, and how far the checks push it.
struct Parameter {
  std::string name;
  Range usual;
  Range widest;
};

inline const Parameter gamma_shape{"a", {1, 30}, {1e-3, 1e7}};
inline const Parameter gamma_rate{"b", {0.1, 10}, {1e-8, 1e8}};

/// The `fixed` points, which list a value for each parameter, and `random` more in the usual ranges.
std::vector<Point> ordinary_points(const std::vector<Parameter>& parameters,
                                   const std::vector<std::vector<double>>& fixed, int random = 2);

/// Every corner of the widest ranges, and `random` points inside them.
std::vector<Point> extreme_points(const std::vector<Parameter>& parameters, int random = 2);

/// Both of the above.
std::vector<Point> sweep(const std::vector<Parameter>& parameters, const std::vector<std::vector<double>>& fixed,
                         int random = 2);

/// Dirichlet parameters "α" of each length "K": two ordinary, and from 0.05 to 10,000 at the extremes.
std::vector<Point> dirichlet_points(std::initializer_list<int> lengths);

/// A fixed point that a check spells out itself.
inline const Point given{0, false};

}  // namespace hence::check
