#include "distributions/kernels/densities.hpp"

#include "distributions/validate.hpp"
#include "math/sizes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "distributions/kernels/densities.cpp"
#include <hwy/foreach_target.h>

#include "distributions/kernels/gamma_density-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hence::detail::HWY_NAMESPACE {

namespace {

/// The density at a coordinate that is given on either scale; `x` receives its plain value.
template <class D>
HWY_INLINE hn::Vec<D> gamma_at(D d, const GammaDensity& g, Scale scale, hn::Vec<D> given, hn::Vec<D>& x) {
  x = scale == Scale::log ? vm::exp(d, given) : given;
  return gamma_log_density(d, g, x, [&]() HWY_ATTR { return scale == Scale::log ? given : vm::log(d, given); });
}

}  // namespace

void gamma_log_densities(const GammaDensity& g, Scale scale, std::span<const double> x, std::span<double> out) {
  math::require_output_size(x.size(), out.size());
  vm::transform(x, out, [&](auto d, auto given) HWY_ATTR {
    auto plain = given;
    return gamma_at(d, g, scale, given, plain);
  });
}

void gaussian_log_densities(double mean, double factor, double log_peak, std::span<const double> x,
                            std::span<double> out) {
  math::require_output_size(x.size(), out.size());
  const auto formula = [=](auto d, auto v) HWY_ATTR {
    const auto z = hn::Mul(hn::Sub(v, hn::Set(d, mean)), hn::Set(d, factor));
    return hn::NegMulAdd(z, z, hn::Set(d, log_peak));
  };
  const vm::Doubles d;
  const std::size_t lanes = hn::Lanes(d);
  if (x.size() < lanes) {
    vm::transform(x, out, formula);
    return;
  }
  // Memory is the limit here, so stores are aligned. Two more vectors overlap the ends; they are read first, since
  // `out` may be `x`.
  const std::size_t last = x.size() - lanes;
  const auto head = formula(d, hn::LoadU(d, x.data()));
  const auto tail = formula(d, hn::LoadU(d, &x[last]));
  for (std::size_t i = lanes - reinterpret_cast<std::uintptr_t>(out.data()) / sizeof(double) % lanes; i < last;
       i += lanes) {
    hn::Store(formula(d, hn::LoadU(d, &x[i])), d, &out[i]);
  }
  hn::StoreU(head, d, out.data());
  hn::StoreU(tail, d, &out[last]);
}

void power_log_densities(double q, double log_divisor, double log_peak, std::span<const double> x,
                         std::span<double> out) {
  math::require_output_size(x.size(), out.size());
  vm::transform(x, out, [=](auto d, auto v) HWY_ATTR {
    return hn::MulSub(hn::Set(d, q), vm::log(d, hn::Abs(v)), hn::Set(d, log_divisor));
  });
  // Two short loops overlap their iterations better than one long one.
  vm::transform(out, out, [=](auto d, auto v) HWY_ATTR { return hn::Sub(hn::Set(d, log_peak), vm::exp(d, v)); });
}

void gauss_gamma_log_densities(const GammaDensity& ridge, double mean, double factor, std::span<const double> mu,
                               Scale scale, std::span<const double> tau, std::span<double> out) {
  math::require_output_size(mu.size(), out.size());
  vm::for_each_vector(out.size(), [&](auto d, std::size_t i) HWY_ATTR {
    const auto given = hn::LoadU(d, &tau[i]);
    // The root of τ is still a double long after τ has underflowed.
    const auto root = scale == Scale::log ? vm::exp(d, hn::Mul(given, hn::Set(d, 0.5))) : hn::Sqrt(given);
    const auto height = gamma_log_density(d, ridge, scale == Scale::log ? hn::Mul(root, root) : given,
                                          [&]() HWY_ATTR { return scale == Scale::log ? given : vm::log(d, given); });
    const auto offset = hn::Sub(hn::LoadU(d, &mu[i]), hn::Set(d, mean));
    const auto z = hn::Mul(hn::Mul(offset, root), hn::Set(d, factor));
    const auto none = hn::Set(d, -vm::infinity);
    const auto outside = hn::Or(hn::Eq(height, none), hn::IsInf(offset));
    hn::StoreU(hn::IfThenElse(outside, none, hn::NegMulAdd(z, z, height)), d, &out[i]);
  });
}

void dirichlet_log_densities(std::span<const GammaDensity> parts, double constant, Scale scale, const Input& x,
                             std::span<double> out) {
  math::require_output_size(x.rows, out.size());
  vm::for_each_vector(x.rows, [&](auto d, std::size_t i) HWY_ATTR {
    const auto none = hn::Set(d, -vm::infinity);
    auto sum = hn::Set(d, constant);
    auto lowest = hn::Zero(d);
    auto excess = hn::Set(d, -1.0);
    for (std::size_t k = 0; k < parts.size(); ++k) {
      auto plain = hn::Zero(d);
      const auto term = gamma_at(d, parts[k], scale, hn::LoadU(d, x.stream(i, k)), plain);
      sum = hn::Add(sum, term);
      lowest = hn::Min(lowest, term);
      excess = hn::Add(excess, plain);
    }
    // Where a face of density 0 meets one with a pole, the 0 prevails.
    const auto outside = hn::Or(hn::Gt(hn::Abs(excess), hn::Set(d, simplex_slack)), hn::Eq(lowest, none));
    hn::StoreU(hn::IfThenElse(outside, none, sum), d, &out[i]);
  });
}

}  // namespace hence::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hence::detail {

HWY_EXPORT(gamma_log_densities);
void gamma_log_densities(const GammaDensity& g, Scale scale, std::span<const double> x, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(gamma_log_densities)(g, scale, x, out);
}

HWY_EXPORT(gaussian_log_densities);
void gaussian_log_densities(double mean, double factor, double log_peak, std::span<const double> x,
                            std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(gaussian_log_densities)(mean, factor, log_peak, x, out);
}

HWY_EXPORT(power_log_densities);
void power_log_densities(double q, double log_divisor, double log_peak, std::span<const double> x,
                         std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(power_log_densities)(q, log_divisor, log_peak, x, out);
}

HWY_EXPORT(gauss_gamma_log_densities);
void gauss_gamma_log_densities(const GammaDensity& ridge, double mean, double factor, std::span<const double> mu,
                               Scale scale, std::span<const double> tau, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(gauss_gamma_log_densities)(ridge, mean, factor, mu, scale, tau, out);
}

HWY_EXPORT(dirichlet_log_densities);
void dirichlet_log_densities(std::span<const GammaDensity> parts, double constant, Scale scale, const Input& x,
                             std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(dirichlet_log_densities)(parts, constant, scale, x, out);
}

}  // namespace hence::detail
#endif
