#pragma once

#include <cmath>
#include <compare>
#include <string>

namespace hence {

/// A real number with a double's precision and, in effect, no limit on its exponent.
/// Normalising constants such as Γ(10⁵) need it, and a logarithm would lose digits.
class Wide {
 public:
  Wide() = default;
  Wide(double value) : Wide(value, 0) {}  // Implicit: every double is a Wide.

  /// mantissa · 2^exponent, for a whole exponent.
  Wide(double mantissa, double exponent) {
    int shift = 0;
    mantissa_ = std::frexp(mantissa, &shift);
    exponent_ = is_ordinary() ? exponent + shift : 0;
  }

  /// sign · exp(log_abs).
  static Wide from_log(double log_abs, double sign = 1);

  /// In ±[0.5, 1), or else zero, infinite or NaN.
  double mantissa() const { return mantissa_; }
  double exponent() const { return exponent_; }

  /// Overflows to infinity and underflows to zero.
  double to_double() const { return scaled(mantissa_, exponent_); }
  double log_abs() const;
  int sign() const { return static_cast<int>(mantissa_ > 0) - static_cast<int>(mantissa_ < 0); }
  bool is_finite() const { return std::isfinite(mantissa_); }
  bool is_nan() const { return std::isnan(mantissa_); }

  friend Wide abs(Wide x) { return {std::abs(x.mantissa_), x.exponent_}; }
  friend Wide operator-(Wide x) { return {-x.mantissa_, x.exponent_}; }
  friend Wide operator*(Wide a, Wide b) { return {a.mantissa_ * b.mantissa_, a.exponent_ + b.exponent_}; }
  friend Wide operator/(Wide a, Wide b) { return {a.mantissa_ / b.mantissa_, a.exponent_ - b.exponent_}; }
  friend Wide operator-(Wide a, Wide b) { return a + -b; }
  friend Wide operator+(Wide a, Wide b) {
    if (a.mantissa_ == 0) return b;
    if (b.mantissa_ == 0) return a;
    if (!a.is_finite() || !b.is_finite()) return a.mantissa_ + b.mantissa_;
    const double top = std::fmax(a.exponent_, b.exponent_);
    return {scaled(a.mantissa_, a.exponent_ - top) + scaled(b.mantissa_, b.exponent_ - top), top};
  }
  Wide& operator+=(Wide other) { return *this = *this + other; }
  Wide& operator-=(Wide other) { return *this = *this - other; }
  Wide& operator*=(Wide other) { return *this = *this * other; }
  Wide& operator/=(Wide other) { return *this = *this / other; }

  friend bool operator==(Wide a, Wide b) = default;
  friend std::partial_ordering operator<=>(Wide a, Wide b) {
    if (a.is_ordinary() && b.is_ordinary()) return (a - b).mantissa_ <=> 0.0;
    return a.mantissa_ <=> b.mantissa_;
  }

 private:
  bool is_ordinary() const { return mantissa_ != 0 && is_finite(); }
  static double scaled(double mantissa, double exponent) {
    return std::ldexp(mantissa, static_cast<int>(std::fmin(std::fmax(exponent, -2200), 2200)));
  }

  double mantissa_ = 0;
  double exponent_ = 0;
};

/// Decimal text with at most `digits` significant digits: "0.25", "2.3075e+66339", "inf", "nan".
std::string to_string(Wide x, int digits = 17);

}  // namespace hence
