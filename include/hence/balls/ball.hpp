#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "hence/core/wide.hpp"

namespace hence::balls {

/// A real number known to lie within a radius of a midpoint: Arb's arb_t, without its headers.
/// A result has the precision of its most precise operand. Outside a function's domain it is NaN.
class Ball {
 public:
  explicit Ball(Wide midpoint = 0, Wide radius = 0, int bits = 64);
  Ball(const Ball& other);
  Ball(Ball&& other) noexcept;
  Ball& operator=(Ball other) noexcept;
  ~Ball();

  /// "0.1", "2.5e-400".
  static Ball from_decimal(const std::string& text, int bits);
  static Ball pi(int bits);
  static Ball euler_gamma(int bits);

  int bits() const { return bits_; }
  /// Rounded to a double's precision.
  Wide midpoint() const;
  /// Large enough to cover that rounding too.
  Wide radius() const;

  bool is_nan() const;
  bool is_finite() const;
  bool is_zero() const;
  bool contains_zero() const;
  bool is_positive() const;
  bool overlaps(const Ball& other) const;
  /// The whole number within, if the ball is narrow and has one.
  std::optional<Ball> whole() const;

 private:
  friend struct Access;

  alignas(8) std::array<std::byte, 48> storage_{};
  int bits_;
};

Ball operator-(const Ball& x);
Ball operator+(const Ball& a, const Ball& b);
Ball operator-(const Ball& a, const Ball& b);
Ball operator*(const Ball& a, const Ball& b);
Ball operator/(const Ball& a, const Ball& b);

/// An exponent that may be whole is taken to be, and a base that may be zero is taken not to be negative.
Ball pow(const Ball& base, const Ball& exponent);
Ball sqrt(const Ball& x);
Ball abs(const Ball& x);
Ball floor(const Ball& x);
Ball exp(const Ball& x);
Ball log(const Ball& x);
Ball sin(const Ball& x);
Ball cos(const Ball& x);
Ball asin(const Ball& x);
Ball acos(const Ball& x);
Ball atan(const Ball& x);
Ball sinh(const Ball& x);
Ball cosh(const Ball& x);
Ball tanh(const Ball& x);
Ball asinh(const Ball& x);
Ball acosh(const Ball& x);
Ball atanh(const Ball& x);

/// +∞ at a pole, so that its reciprocal is 0.
Ball gamma(const Ball& x);
Ball log_gamma(const Ball& x);
Ball polygamma(const Ball& order, const Ball& x);
Ball zeta(const Ball& x);
Ball erf(const Ball& x);
Ball erfc(const Ball& x);
Ball normal_quantile(const Ball& p);
Ball lower_gamma(const Ball& a, const Ball& x);
Ball upper_gamma(const Ball& a, const Ball& x);
Ball regularized_beta(const Ball& x, const Ball& a, const Ball& b);
Ball bessel_i(const Ball& order, const Ball& x);
Ball bessel_k(const Ball& order, const Ball& x);

}  // namespace hence::balls
