// Dirichlet and 2 × 2 Wishart kernels to 1e-8. Boost's nested rules get the same changes of variable that hence makes
// for itself: stick-breaking with exact complements, and the Cholesky factor.

#include "hence/witness/cubature.hpp"

#include <fmt/format.h>

#include <boost/math/quadrature/exp_sinh.hpp>
#include <boost/math/quadrature/sinh_sinh.hpp>
#include <boost/math/quadrature/tanh_sinh.hpp>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "work.hpp"

namespace hence::bench {
namespace {

using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

constexpr double tolerance = 1e-8;

/// Registers a way to integrate, which has to be right.
template <class Run>
void measure_integral(const std::string& work, const std::string& who, double value, Run run) {
  measure(work, who, 1, [=] {
    if (!(std::abs(run() / value - 1) <= tolerance)) throw std::logic_error(work + "/" + who + " is wrong");
  });
}

/// The integral over the parts from `Part` on, which share `rest`.
template <std::size_t Part, std::size_t Parts>
double nested_sticks(const std::array<double, Parts>& alpha, std::array<double, Parts>& x, double rest) {
  if constexpr (Part + 1 == Parts) {
    x[Part] = rest;
    double product = 1;
    for (std::size_t k = 0; k < Parts; ++k) product *= std::pow(x[k], alpha[k] - 1);
    return product;
  } else {
    // Shares stop at 1e-40, so that no product of parts or of their powers leaves a double's range.
    static boost::math::quadrature::tanh_sinh<double, Policy> rule(15, 1e-40);
    const auto inner = [&](double share, double complement) {
      x[Part] = rest * share;
      return nested_sticks<Part + 1>(alpha, x, rest * (complement > 0 ? complement : 1 - share));
    };
    return rest * rule.integrate(inner, 0.0, 1.0, tolerance);
  }
}

template <std::size_t Parts>
void dirichlet(const std::array<double, Parts>& alpha) {
  double log_value = 0, total = 0;
  for (const double a : alpha) log_value += std::lgamma(a), total += a;
  const double value = std::exp(log_value - std::lgamma(total));
  const std::string work = fmt::format("simplex/dirichlet_{}", fmt::join(alpha, "_"));
  const MultiIntegrand kernel = [alpha](const Coordinates& at, const Values& out) {
    const std::array<double, Parts> a = alpha;
    std::array<const double*, Parts> log_x{};
    for (std::size_t k = 0; k < Parts; ++k) log_x[k] = at.log_x(static_cast<int>(k)).data();
    for (std::size_t i = 0; i < at.size(); ++i) {
      double sum = 0;
#pragma GCC unroll 4
      for (std::size_t k = 0; k < Parts; ++k) sum += (a[k] - 1) * log_x[k][i];
      out.log_abs[i] = sum;
    }
  };
  measure_integral(work, "hence", value, [=] {
    return integrate(kernel, Domain::simplex(Parts), {.tolerance = tolerance}).value.to_double();
  });
  measure_integral(work, "boost", value, [=] {
    std::array<double, Parts> x{};
    return nested_sticks<0>(alpha, x, 1);
  });
}

/// |X|^((ν-3)/2) exp(-tr(AX)/2), where A has 1 and 2 on its diagonal and `off` beside it.
void wishart(double nu, double off) {
  const double value = std::pow(4 / (2 - off * off), nu / 2) * std::sqrt(std::numbers::pi) * std::tgamma(nu / 2) *
                       std::tgamma((nu - 1) / 2);
  const std::string work = fmt::format("cone/wishart_{}_{}", nu, off);
  const MultiIntegrand kernel = [=](const Coordinates& at, const Values& out) {
    const auto log_l00 = at.log_x(0), log_l11 = at.log_x(2), x00 = at.x(0), x10 = at.x(1), x11 = at.x(2);
    const double power = nu - 3, coupling = off;
    for (std::size_t i = 0; i < at.size(); ++i) {
      out.log_abs[i] = power * (log_l00[i] + log_l11[i]) - (0.5 * x00[i] + coupling * x10[i] + x11[i]);
    }
  };
  measure_integral(work, "hence", value,
                   [=] { return integrate(kernel, Domain::cone(2), {.tolerance = tolerance}).value.to_double(); });
  measure_integral(work, "boost", value, [=] {
    static boost::math::quadrature::exp_sinh<double, Policy> outer, middle;
    static boost::math::quadrature::sinh_sinh<double, Policy> inner;
    const auto over_rest = [&](double l00) {
      const auto over_l10 = [&](double l11) {
        const auto f = [&](double l10) {
          const double half_trace = 0.5 * l00 * l00 + off * l00 * l10 + l10 * l10 + l11 * l11;
          return half_trace < 700 ? 4 * l00 * l00 * l11 * std::pow(l00 * l11, nu - 3) * std::exp(-half_trace) : 0;
        };
        return inner.integrate(f, tolerance);
      };
      return middle.integrate(over_l10, tolerance);
    };
    return outer.integrate(over_rest, tolerance);
  });
}

const bool registered = [] {
  dirichlet<3>({2.5, 3.5, 4.5});
  dirichlet<3>({0.5, 1.5, 30});
  dirichlet<4>({2.5, 3.5, 4.5, 5.5});
  dirichlet<4>({0.5, 0.5, 0.5, 0.5});
  wishart(3.5, 0.3);
  wishart(12.5, 1);
  return true;
}();

}  // namespace
}  // namespace hence::bench
