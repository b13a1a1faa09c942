#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <string>
#include <type_traits>
#include <vector>

#include "hence/core/finding.hpp"

namespace hence {

struct AuditOptions {
  /// Boost.Math's interface does not say whether a distribution lives on the integers. By default
  /// both readings are tried, and the one under which more of its functions hold is kept.
  enum class Values { either, reals, integers };
  Values values = Values::either;

  /// Relative. 0 stands for 1e-7, or for a thousand roundings of a narrower type than double.
  double tolerance = 0;
};

/// What a scalar distribution offers. All but `pdf` may be empty, and any of them may throw.
struct AuditSubject {
  double lower = 0;
  double upper = 0;
  double epsilon = std::numeric_limits<double>::epsilon();
  std::function<double(double)> pdf, logpdf, cdf, cdf_complement, quantile, quantile_complement;
  std::function<double()> mean, variance, skewness, kurtosis, kurtosis_excess, mode, median, entropy;
};

/// One finding for each function that the subject offers, whose `statement` is the function's name,
/// and one for "normalization". A function that throws is taken not to be offered at these parameters.
std::vector<Finding> audit(const AuditSubject& subject, const AuditOptions& options = {});

/// "kurtosis refuted: it returns 1.5, but the density gives 7.5 ± 2e-11"
std::string describe_audit(const Finding& finding);

namespace audit_detail {

// Under Boost's default policy, a moment that does not exist (the Cauchy mean) fails to compile.
// The same distribution under a policy that throws instead has the same bytes.
template <template <bool> class Flag>
Flag<false> switched_off(Flag<true>);

template <class Policy>
struct Throwing : Policy {
  using assert_undefined_type = decltype(switched_off(typename Policy::assert_undefined_type()));
};

template <class D>
const D& without_static_asserts(const D& d) {
  return d;
}

template <template <class, class> class D, class Real, class Policy>
requires(Policy::assert_undefined_type::value&&
             std::is_trivially_copyable_v<D<Real, Policy>>) auto without_static_asserts(const D<Real, Policy>& d) {
  return std::bit_cast<D<Real, Throwing<Policy>>>(d);
}

// The calls below are found by argument-dependent lookup. Macros, since a name cannot be an argument.
#define HENCE_OFFER_AT(field, ...)                   \
  if constexpr (requires(Real x) { __VA_ARGS__; }) { \
    subject.field = [d](double at) {                 \
      const auto x = static_cast<Real>(at);          \
      return static_cast<double>(__VA_ARGS__);       \
    };                                               \
  }
#define HENCE_OFFER(name) \
  if constexpr (requires { name(d); }) subject.name = [d] { return static_cast<double>(name(d)); }

template <class D>
AuditSubject subject_of(const D& d) {
  const auto ends = support(d);
  using Real = decltype(pdf(d, ends.first));
  // Boost marks an unbounded support with the largest finite number.
  const auto end = [](auto x) {
    const bool unbounded =
        std::max<long double>(x, -static_cast<long double>(x)) >= std::numeric_limits<decltype(x)>::max();
    return unbounded ? (x > 0 ? 1 : -1) * std::numeric_limits<double>::infinity() : static_cast<double>(x);
  };
  AuditSubject subject{.lower = end(ends.first),
                       .upper = end(ends.second),
                       .epsilon = static_cast<double>(std::numeric_limits<Real>::epsilon())};
  HENCE_OFFER_AT(pdf, pdf(d, x))
  HENCE_OFFER_AT(logpdf, logpdf(d, x))
  HENCE_OFFER_AT(cdf, cdf(d, x))
  HENCE_OFFER_AT(cdf_complement, cdf(complement(d, x)))
  HENCE_OFFER_AT(quantile, quantile(d, x))
  HENCE_OFFER_AT(quantile_complement, quantile(complement(d, x)))
  HENCE_OFFER(mean);
  HENCE_OFFER(variance);
  HENCE_OFFER(skewness);
  HENCE_OFFER(kurtosis);
  HENCE_OFFER(kurtosis_excess);
  HENCE_OFFER(mode);
  HENCE_OFFER(median);
  HENCE_OFFER(entropy);
  return subject;
}

#undef HENCE_OFFER
#undef HENCE_OFFER_AT

}  // namespace audit_detail

/// Holds each function of a distribution against witnesses that use only its density. `D` needs
/// Boost.Math's free functions `support(d)` and `pdf(d, x)`; the rest are audited if they exist.
template <class D>
std::vector<Finding> audit(const D& d, const AuditOptions& options = {}) {
  return audit(audit_detail::subject_of(audit_detail::without_static_asserts(d)), options);
}

}  // namespace hence
