#include "hence/balls/ball.hpp"

#include <acb.h>
#include <arb.h>
#include <arb_hypgeom.h>

#include <algorithm>
#include <utility>

namespace hence::balls {

struct Access {
  static_assert(sizeof(arb_struct) <= sizeof(Ball::storage_));
  static arb_ptr raw(Ball& x) { return reinterpret_cast<arb_ptr>(x.storage_.data()); }
  static arb_srcptr raw(const Ball& x) { return reinterpret_cast<arb_srcptr>(x.storage_.data()); }
};

namespace {

template <class B>
auto raw(B& x) {
  return Access::raw(x);
}

// FLINT keeps constants and small integers in caches for each thread, and frees them only when told.
struct ThreadCaches {
  ThreadCaches() = default;
  ThreadCaches(const ThreadCaches&) = delete;
  ~ThreadCaches() { flint_cleanup(); }
};

template <class Struct, void (*Init)(Struct*), void (*Clear)(Struct*)>
class Owned {
 public:
  Owned() { Init(&value_); }
  Owned(const Owned&) = delete;
  ~Owned() { Clear(&value_); }
  operator Struct*() { return &value_; }
  Struct* operator->() { return &value_; }

 private:
  Struct value_;
};

// FLINT's own are static inline functions, which differ from file to file.
void init(fmpz* x) { fmpz_init(x); }
void clear(fmpz* x) { fmpz_clear(x); }
void init(arf_struct* x) { arf_init(x); }
void clear(arf_struct* x) { arf_clear(x); }
void init(acb_struct* x) { acb_init(x); }
void clear(acb_struct* x) { acb_clear(x); }
using Integer = Owned<fmpz, init, clear>;
using Float = Owned<arf_struct, init, clear>;
using Complex = Owned<acb_struct, init, clear>;

void assign(arf_ptr to, Wide x) {
  arf_set_d(to, x.mantissa());
  Integer exponent;
  fmpz_set_d(exponent, x.exponent());
  arf_mul_2exp_fmpz(to, to, exponent);
}

// Exponents past this are beyond a Wide.
constexpr int exponent_bits = 1000;

Wide to_wide(arf_srcptr x, arf_rnd_t rounding) {
  if (arf_is_special(x)) return arf_get_d(x, rounding);
  Float mantissa;
  Integer exponent;
  arf_frexp(mantissa, exponent, x);
  if (fmpz_bits(exponent) <= exponent_bits) return {arf_get_d(mantissa, rounding), fmpz_get_d(exponent)};
  return fmpz_sgn(exponent) < 0 ? Wide(arf_sgn(x), -std::ldexp(1, exponent_bits)) : Wide(arf_sgn(x) * HUGE_VAL);
}

Ball not_a_number() { return Ball(NAN); }

template <class Function, class... Balls>
Ball call(Function function, const Balls&... args) {
  Ball result(0, 0, std::max({args.bits()...}));
  function(raw(result), raw(args)..., result.bits());
  return result;
}

bool is_negative(const Ball& x) { return arb_is_negative(raw(x)) != 0; }
bool is_one(const Ball& x) { return arb_is_one(raw(x)) != 0; }

bool is_gamma_pole(const Ball& x) { return !x.is_positive() && x.whole().has_value(); }

// For x up to 0.9a, so that each term is at most 0.9 of the last, and the rest at most 9 times it.
Ball lower_gamma_series(const Ball& a, const Ball& x) {
  const int bits = std::max(a.bits(), x.bits());
  Ball term(1, 0, bits);
  Ball sum = term;
  for (int k = 1; abs(term.midpoint()) > Wide(1, -bits); ++k) {
    term = term * x / (a + Ball(k));
    sum = sum + term;
  }
  return pow(x, a) * exp(-x) / a * (sum + Ball(0, 10 * (abs(term.midpoint()) + term.radius())));
}

}  // namespace

Ball::Ball(Wide midpoint, Wide radius, int bits) : bits_(bits) {
  static thread_local const ThreadCaches caches;
  arb_init(raw(*this));
  if (midpoint.sign() != 0 || midpoint.is_nan()) assign(arb_midref(raw(*this)), midpoint);
  if (radius.sign() != 0) {
    Float error;
    assign(error, radius);
    arb_add_error_arf(raw(*this), error);
  }
}

Ball::Ball(const Ball& other) : Ball(0, 0, other.bits_) { arb_set(raw(*this), raw(other)); }
Ball::Ball(Ball&& other) noexcept : storage_(other.storage_), bits_(other.bits_) { arb_init(raw(other)); }
Ball::~Ball() { arb_clear(raw(*this)); }

Ball& Ball::operator=(Ball other) noexcept {
  std::swap(storage_, other.storage_);
  bits_ = other.bits_;
  return *this;
}

Ball Ball::from_decimal(const std::string& text, int bits) {
  Ball result(0, 0, bits);
  return arb_set_str(raw(result), text.c_str(), bits) == 0 ? result : not_a_number();
}

Ball Ball::pi(int bits) {
  Ball result(0, 0, bits);
  arb_const_pi(raw(result), bits);
  return result;
}

Ball Ball::euler_gamma(int bits) {
  Ball result(0, 0, bits);
  arb_const_euler(raw(result), bits);
  return result;
}

Wide Ball::midpoint() const { return to_wide(arb_midref(raw(*this)), ARF_RND_NEAR); }

Wide Ball::radius() const {
  Float radius;
  arf_set_mag(radius, arb_radref(raw(*this)));
  const Wide rounding = arb_bits(raw(*this)) > 53 ? abs(midpoint()) * 0x1p-53 : 0;
  return to_wide(radius, ARF_RND_UP) + rounding;
}

bool Ball::is_nan() const { return arf_is_nan(arb_midref(raw(*this))) != 0; }
bool Ball::is_finite() const { return arb_is_finite(raw(*this)) != 0; }
bool Ball::is_zero() const { return arb_is_zero(raw(*this)) != 0; }
bool Ball::contains_zero() const { return arb_contains_zero(raw(*this)) != 0; }
bool Ball::is_positive() const { return arb_is_positive(raw(*this)) != 0; }
bool Ball::overlaps(const Ball& other) const { return arb_overlaps(raw(*this), raw(other)) != 0; }

std::optional<Ball> Ball::whole() const {
  if (arb_is_int(raw(*this)) != 0) return *this;
  if (!is_finite() || mag_cmp_2exp_si(arb_radref(raw(*this)), -20) > 0 || arb_contains_int(raw(*this)) == 0) return {};
  Integer nearest;
  arf_get_fmpz(nearest, arb_midref(raw(*this)), ARF_RND_NEAR);
  Ball result(0, 0, bits_);
  arb_set_fmpz(raw(result), nearest);
  return result;
}

Ball operator-(const Ball& x) { return call(arb_neg_round, x); }
Ball operator+(const Ball& a, const Ball& b) { return call(arb_add, a, b); }
Ball operator-(const Ball& a, const Ball& b) { return call(arb_sub, a, b); }
Ball operator*(const Ball& a, const Ball& b) { return call(arb_mul, a, b); }
Ball operator/(const Ball& a, const Ball& b) { return b.contains_zero() ? not_a_number() : call(arb_div, a, b); }

Ball pow(const Ball& base, const Ball& exponent) {
  if (const std::optional<Ball> n = exponent.whole()) {
    if (base.contains_zero() && is_negative(*n)) return not_a_number();
    return call(arb_pow, base, *n);
  }
  if (!base.contains_zero()) return call(arb_pow, base, exponent);
  if (!exponent.is_positive()) return not_a_number();
  if (base.is_zero()) return base;
  Ball result(0, 0, base.bits());
  const Ball most = call(arb_pow, Ball(2 * base.radius()), exponent);
  arb_add_error(raw(result), raw(most));
  return result;
}

Ball sqrt(const Ball& x) { return is_negative(x) ? not_a_number() : call(arb_sqrtpos, x); }

Ball abs(const Ball& x) {
  Ball result = x;
  arb_abs(raw(result), raw(x));
  return result;
}

Ball floor(const Ball& x) { return call(arb_floor, x.whole().value_or(x)); }
Ball exp(const Ball& x) { return call(arb_exp, x); }
Ball log(const Ball& x) { return x.is_zero() ? Ball(-HUGE_VAL) : call(arb_log, x); }
Ball sin(const Ball& x) { return call(arb_sin, x); }
Ball cos(const Ball& x) { return call(arb_cos, x); }
Ball asin(const Ball& x) { return call(arb_asin, x); }
Ball acos(const Ball& x) { return call(arb_acos, x); }
Ball atan(const Ball& x) { return call(arb_atan, x); }
Ball sinh(const Ball& x) { return call(arb_sinh, x); }
Ball cosh(const Ball& x) { return call(arb_cosh, x); }
Ball tanh(const Ball& x) { return call(arb_tanh, x); }
Ball asinh(const Ball& x) { return call(arb_asinh, x); }
Ball acosh(const Ball& x) { return call(arb_acosh, x); }
Ball atanh(const Ball& x) { return is_one(abs(x)) ? Ball(x.midpoint() * HUGE_VAL) : call(arb_atanh, x); }

Ball gamma(const Ball& x) { return is_gamma_pole(x) ? Ball(HUGE_VAL) : call(arb_gamma, x); }
Ball log_gamma(const Ball& x) { return x.is_positive() ? call(arb_lgamma, x) : log(gamma(x)); }
Ball zeta(const Ball& x) { return call(arb_zeta, x); }
Ball erf(const Ball& x) { return call(arb_hypgeom_erf, x); }
Ball erfc(const Ball& x) { return call(arb_hypgeom_erfc, x); }

Ball polygamma(const Ball& order, const Ball& x) {
  const std::optional<Ball> n = order.whole();
  if (!n || is_negative(*n) || is_gamma_pole(x)) return not_a_number();
  if (n->is_zero()) return call(arb_digamma, x);
  // Arb has it for complex numbers only.
  Ball result(0, 0, std::max(order.bits(), x.bits()));
  Complex s;
  Complex z;
  Complex value;
  acb_set_arb(s, raw(*n));
  acb_set_arb(z, raw(x));
  acb_polygamma(value, s, z, result.bits());
  arb_set(raw(result), &value->real);
  return result;
}

Ball normal_quantile(const Ball& p) {
  if (p.is_zero() || is_one(p)) return Ball(p.is_zero() ? -HUGE_VAL : HUGE_VAL);
  return -(sqrt(Ball(2, 0, p.bits())) * call(arb_hypgeom_erfcinv, p + p));
}

Ball lower_gamma(const Ball& a, const Ball& x) {
  if (!a.is_positive() || is_negative(x)) return not_a_number();
  if (x.is_zero()) return x;
  // For a large shape, Arb's own can take minutes.
  if (a.midpoint() > 100) {
    return x.midpoint() > 0.9 * a.midpoint() ? gamma(a) - upper_gamma(a, x) : lower_gamma_series(a, x);
  }
  return call([](auto out, auto s, auto z, slong bits) { arb_hypgeom_gamma_lower(out, s, z, 0, bits); }, a, x);
}

Ball upper_gamma(const Ball& a, const Ball& x) {
  if (is_negative(x) || (x.is_zero() && !a.is_positive())) return not_a_number();
  return call([](auto out, auto s, auto z, slong bits) { arb_hypgeom_gamma_upper(out, s, z, 0, bits); }, a, x);
}

Ball regularized_beta(const Ball& x, const Ball& a, const Ball& b) {
  const Ball rest = Ball(1) - x;
  if (!a.is_positive() || !b.is_positive() || is_negative(x) || is_negative(rest)) return not_a_number();
  if (x.is_zero() || is_one(x)) return x;
  const auto lower = [](auto out, auto z, auto p, auto q, slong bits) {
    arb_hypgeom_beta_lower(out, p, q, z, 1, bits);
  };
  // The series converges well only below the mean.
  return (x * (a + b) - a).is_positive() ? Ball(1) - call(lower, rest, b, a) : call(lower, x, a, b);
}

Ball bessel_i(const Ball& order, const Ball& x) { return call(arb_hypgeom_bessel_i, order, x); }
Ball bessel_k(const Ball& order, const Ball& x) { return call(arb_hypgeom_bessel_k, order, x); }

}  // namespace hence::balls
