// The Gamma log density on vectors. The Dirichlet, the Wishart and the Gauss-Gamma are sums of it.

#if defined(HENCE_GAMMA_DENSITY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HENCE_GAMMA_DENSITY_INL
#undef HENCE_GAMMA_DENSITY_INL
#else
#define HENCE_GAMMA_DENSITY_INL
#endif

#include "hence/distributions/detail/gamma_forms.hpp"
#include "math/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hence::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace vm = math::HWY_NAMESPACE;

/// With r = x / mean, the terms that grow with the shape a are a [ln r - (r - 1)]. Near the mean
/// that needs r - 1 to full relative precision, which one fused operation gives.
template <class D, class LogX>
HWY_INLINE hn::Vec<D> centred_gamma_terms(D d, const GammaDensity& g, hn::Vec<D> x, const LogX& log_x) {
  const auto inverse_shape = hn::Set(d, g.inverse_shape);
  const auto r = hn::Mul(hn::Mul(x, hn::Set(d, g.rate)), inverse_shape);
  auto log_r = vm::log_of_normal(d, r);
  const auto normal = hn::And(vm::is_positive_normal(d, r), vm::is_positive_normal(d, x));
  if (!hn::AllTrue(d, normal)) {
    log_r = hn::IfThenElse(normal, log_r, hn::Sub(log_x(), hn::Set(d, g.log_mean)));
  }
  const auto excess = vm::fused_multiply_subtract(d, g.rate, x, g.shape);
  const auto r_minus_one = hn::Mul(excess, inverse_shape);
  const auto near = hn::MulAdd(hn::Set(d, g.shape), vm::log1pmx_near_zero(d, r_minus_one),
                               hn::Mul(hn::Set(d, g.extra_power - 1), log_r));
  const auto far = hn::MulSub(hn::Set(d, g.shape + g.extra_power - 1), log_r, excess);
  return hn::IfThenElse(hn::Le(hn::Abs(r_minus_one), hn::Set(d, math::log1pmx_radius)), near, far);
}

/// `log_x()` gives ln x, and is trusted where x has underflowed.
template <class D, class LogX>
HWY_INLINE hn::Vec<D> gamma_log_density(D d, const GammaDensity& g, hn::Vec<D> x, const LogX& log_x) {
  const auto scaled = hn::Mul(x, hn::Set(d, g.rate));
  const double power = g.shape + g.extra_power - 1;
  auto terms = hn::Neg(scaled);
  if (g.centred) {
    terms = centred_gamma_terms(d, g, x, log_x);
  } else if (power != 0) {
    terms = hn::MulAdd(hn::Set(d, power), log_x(), terms);
  }
  const auto outside = hn::Or(hn::Lt(x, hn::Zero(d)), hn::Eq(scaled, hn::Set(d, vm::infinity)));
  return hn::IfThenElse(outside, hn::Set(d, -vm::infinity), hn::Add(terms, hn::Set(d, g.constant)));
}

}  // namespace hence::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
