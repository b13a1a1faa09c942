#include <functional>
#include <numbers>
#include <vector>

#include "hence/distributions/free_functions.hpp"
#include "hence/distributions/gauss_gamma.hpp"
#include "math/close.hpp"
#include "math/targets.hpp"

namespace hence::test {
namespace {

using Function = std::function<double(double)>;

/// The integral of f from `start` outward in a direction, by the trapezoid rule in a double-exponential variable.
double integrate_from(double start, double direction, const Function& f) {
  constexpr double step = 1.0 / 128;
  double sum = 0;
  for (int k = -700; k <= 600; ++k) {
    const double x = std::exp(std::sinh(k * step));
    sum += f(start + direction * x) * x * std::cosh(k * step) * step;
  }
  return sum;
}

/// Holds every closed form against integrals of the density, which are split at `kink`.
template <class D>
void check_closed_forms(const D& d, double kink) {
  const auto expect = [&](const Function& g) {
    const auto f = [&](double x) { return pdf(d, x) > 0 ? pdf(d, x) * g(x) : 0; };
    return integrate_from(kink, 1, f) + integrate_from(kink, -1, f);
  };
  const auto standard_moment = [&](int k) {
    return expect([&](double x) { return std::pow((x - mean(d)) / std::sqrt(variance(d)), k); });
  };
  BOOST_TEST(close(standard_moment(0), 1, 1e-11));
  BOOST_TEST(close(standard_moment(1), 0, 1e-11, 1));
  BOOST_TEST(close(standard_moment(2), 1, 1e-11));
  BOOST_TEST(close(standard_moment(3), skewness(d), 1e-11, 1));
  BOOST_TEST(close(standard_moment(4), kurtosis(d), 1e-11));
  BOOST_TEST(close(kurtosis_excess(d), kurtosis(d) - 3, 1e-13, 1));
  BOOST_TEST(close(expect([&](double x) { return -logpdf(d, x); }), entropy(d), 1e-11, 1));
  BOOST_TEST(logpdf(d, mode(d)) >= std::fmax(logpdf(d, mode(d) - 1e-5), logpdf(d, mode(d) + 1e-5)));

  const double high = quantile(d, 0.8);
  BOOST_TEST(close(integrate_from(high, 1, [&](double x) { return pdf(d, x); }), 0.2, 1e-11));
  BOOST_TEST(close(d.survival(high), 0.2));
  BOOST_TEST(close(cdf(d, median(d)), 0.5));
  BOOST_TEST((quantile(d, 0) == support(d).first && quantile(d, 1) == range(d).second));
}

template <class D>
void check_batches_and_edges(const D& d) {
  const std::vector<double> p{1e-30, 1e-5, 0.01, 0.1, 0.3, 0.45, 0.5, 0.6, 0.9, 0.99, 0.999};
  std::vector<double> x(p.size());
  std::vector<double> y(p.size());
  d.quantile(p, x);
  d.cdf(x, y);
  for (std::size_t i = 0; i < p.size(); ++i) {
    BOOST_TEST(close(y[i], p[i], 1e-12));
  }
  x.insert(x.begin(), {nan, inf, -inf});
  BOOST_TEST((std::isnan(d.cdf(nan)) && d.cdf(inf) == 1 && d.cdf(-inf) == 0 && d.survival(-inf) == 1));
  on_every_target([&] {
    BOOST_TEST((std::isnan(d.log_density(nan)) && d.log_density(inf) == -inf && d.log_density(-inf) == -inf));
    std::vector<double> logs = x;
    std::vector<double> plain = x;
    d.log_density(logs, logs);
    d.density(plain, plain);
    for (std::size_t i = 0; i < x.size(); ++i) {
      BOOST_TEST(close(logs[i], d.log_density(x[i]), 1e-14, 1));
      BOOST_TEST(close(plain[i], std::exp(logs[i])));
    }
  });
  BOOST_CHECK_THROW(d.log_density(x, y), std::invalid_argument);
  BOOST_CHECK_THROW(d.cdf(x, y), std::invalid_argument);
  BOOST_CHECK_THROW(quantile(d, 1.5), std::invalid_argument);
}

template <class D>
void check_family(const D& d, double kink) {
  check_closed_forms(d, kink);
  check_batches_and_edges(d);
}

BOOST_AUTO_TEST_SUITE(scalar_families)

BOOST_AUTO_TEST_CASE(gamma_normaliser_does_not_cancel) {
  // From mpmath.
  BOOST_TEST(close(Gamma({.shape = 218'000, .rate = 81'100}).log_normaliser(), 2444.1890226920715, 1e-15));
  BOOST_TEST(close(Gamma({.shape = 1e7, .rate = 3'678'800}).log_normaliser(), 22.330632881946796));
}

BOOST_AUTO_TEST_CASE(gamma_closed_forms) {
  for (const double shape : {0.6, 1.0, 2.5, 40.0}) {
    const Gamma g{{.shape = shape, .rate = 13}};
    check_family(g, 0);
    BOOST_TEST(close(g.second_moment(), g.variance() + g.mean() * g.mean()));
    BOOST_TEST(close(g.mean_log(), integrate_from(0, 1, [&](double x) { return std::log(x) * g.density(x); }), 1e-11));
    BOOST_TEST(close(g.log_normaliser() - 13, g.log_density(1)));
  }
}

BOOST_AUTO_TEST_CASE(gamma_at_its_edges) {
  on_every_target([] {
    for (const double shape : {0.5, 1.0, 2.5, 40.0}) {
      const Gamma g{{.shape = shape, .rate = 3}};
      const double at_zero = shape == 1 ? std::log(3) : std::copysign(inf, 1 - shape);
      BOOST_TEST(close(g.log_density(0), at_zero));
      BOOST_TEST(close(g.log_density_from_log(-inf), at_zero));
      BOOST_TEST(
          (g.log_density(-1e-300) == -inf && g.log_density(1e308) == -inf && g.log_density_from_log(800) == -inf));
      for (const double u : {-5000.0, -740.0, -3.0, 2.6, 10.0}) {
        BOOST_TEST(close(g.log_density_from_log(u), g.log_normaliser() + (shape - 1) * u - 3 * std::exp(u), 1e-13, 1));
      }
    }
  });
  const Gamma sparse{{.shape = 1e-3, .rate = 1e-200}};
  BOOST_TEST(sparse.mode() == 0);
  BOOST_TEST(close(sparse.cdf(1e-200), 0.3983367031222318));
  BOOST_TEST(close(sparse.survival(1e-200), 1 - 0.3983367031222318));
  BOOST_TEST(close(sparse.quantile(0.3983367031222318), 1e-200, 1e-11));
  BOOST_TEST(close(Gamma({.shape = 1e12, .rate = 1}).entropy(), 15.234449091168614));
  BOOST_TEST(close(Gamma({.shape = 1e12, .rate = 1e-300}).mean_log(), 312 * std::numbers::ln10));
}

// One density takes a scalar formula where it can, and a batch never does.
BOOST_AUTO_TEST_CASE(single_densities_agree_with_batches_at_extremes) {
  const std::vector<double> x{0, -1, 5e-324, 1e-310, 1e-200, 1e-9, 0.3, 1, 1.01, 7, 1e9, 1e160, 1e308, inf, nan};
  const auto check = [&](const auto& d) {
    std::vector<double> logs(x.size());
    d.log_density(x, logs);
    for (std::size_t i = 0; i < x.size(); ++i) {
      BOOST_TEST(close(d.log_density(x[i]), logs[i], 2e-13, 1));
    }
  };
  for (const double a : {1e-12, 0.5, 1.0, 31.9, 32.1, 999.0, 1e5, 1e15}) {
    for (const double b : {1e-200, a, 1e200}) {
      BOOST_TEST_CONTEXT("a = " << a << ", b = " << b) {
        check(Gamma{{.shape = a, .rate = b}});
        check(StudentT{{.precision = b, .dof = a}});
        check(GeneralizedGaussian{{.sigma2 = b, .q = a}});
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(gaussian_closed_forms) { check_family(Gaussian{{.mean = 1.5, .precision = 0.3}}, 1); }

BOOST_AUTO_TEST_CASE(generalized_gaussian_closed_forms) {
  for (const double q : {0.7, 2.0, 5.0}) {
    const GeneralizedGaussian g{{.sigma2 = 1.7, .q = q}};
    check_family(g, 0);
    BOOST_TEST(close(g.absolute_moment(-0.5),
                     integrate_from(0, 1, [&](double x) { return 2 * g.density(x) / std::sqrt(x); }), 1e-11));
    BOOST_TEST(g.absolute_moment(-1.5) == inf);
    BOOST_TEST(g.log_normaliser() == g.log_density(0));
  }
  const GeneralizedGaussian box{{.sigma2 = 1, .q = 2000}};  // 0.5^q underflows.
  BOOST_TEST(close(box.cdf(0.5), 0.74998545759184998));
  BOOST_TEST(close(box.quantile(0.74998545759184998), 0.5));
}

BOOST_AUTO_TEST_CASE(generalized_gaussian_regression) {
  const std::vector<double> residuals{-1.5, 0, 0.25, 3};
  const auto best = GeneralizedGaussian::maximum_likelihood(residuals, 1.3);
  double sum = 0;
  for (const double r : residuals) {
    sum += best.log_density(r);
  }
  BOOST_TEST(close(best.log_likelihood(residuals), sum));
  for (const double factor : {1 - 1e-6, 1 + 1e-6}) {
    BOOST_TEST(GeneralizedGaussian({.sigma2 = best.sigma2() * factor, .q = 1.3}).log_likelihood(residuals) < sum);
  }
}

BOOST_AUTO_TEST_CASE(student_t_closed_forms) {
  for (const double dof : {5.5, 50.0, 1e12, inf}) {
    check_family(StudentT{{.mean = -2, .precision = 3, .dof = dof}}, -2);
  }
  BOOST_TEST(close(StudentT({.dof = 1e15}).log_density(2), -2.918938533204671, 1e-15));
  BOOST_TEST(close(StudentT({.mean = -1e308, .dof = 3}).log_density(1e308), -2838.3610875631914));
}

BOOST_AUTO_TEST_CASE(student_t_moments_that_do_not_exist) {
  for (const double dof : {0.5, 1.0, 1.01, 2.0, 2.01, 3.0, 3.01, 4.0, 4.01}) {
    const StudentT t{{.dof = dof}};
    BOOST_TEST(close(t.mean(), dof > 1 ? 0 : nan));
    BOOST_TEST(close(t.variance(), dof > 2 ? dof / (dof - 2) : dof > 1 ? inf : nan));
    BOOST_TEST(close(t.skewness(), dof > 3 ? 0 : nan));
    BOOST_TEST(close(t.excess_kurtosis(), dof > 4 ? 6 / (dof - 4) : dof > 2 ? inf : nan));
  }
}

BOOST_AUTO_TEST_CASE(student_t_as_mixture_and_limit) {
  const Gamma precision{{.shape = 2.5, .rate = 0.7}};
  const double mixed = integrate_from(
      0, 1, [&](double tau) { return precision.density(tau) * Gaussian{{.mean = 1, .precision = tau}}.density(2.2); });
  BOOST_TEST(close(StudentT::from_precision_mixture(1, precision).density(2.2), mixed, 1e-11));
  const StudentT t{{.mean = 1, .precision = 3, .dof = 1e7}};
  BOOST_TEST(close(1e7 * (t.log_density(2.2) - t.gaussian_limit().log_density(2.2)), t.limit_coefficient(2.2), 1e-5));
}

BOOST_AUTO_TEST_CASE(gauss_gamma_closed_forms) {
  const GaussGamma g{{.mean = 1.5, .beta = 0.3, .shape = 2.5, .rate = 0.7}};
  BOOST_TEST(close(g.mu_marginal().density(2.2),
                   integrate_from(0, 1,
                                  [&](double tau) {
                                    return g.density({2.2, tau});
                                  }),
                   1e-11));
  BOOST_TEST((g.mean().mu == 1.5 && g.mode().mu == 1.5 && g.covariance().mu_tau == 0));
  BOOST_TEST(close(g.mean().tau, 2.5 / 0.7));
  BOOST_TEST(close(g.mode().tau, 2 / 0.7));
  BOOST_TEST(close(g.covariance().mu_mu, 0.7 / (0.3 * 1.5)));
  BOOST_TEST(close(g.covariance().tau_tau, 2.5 / 0.49));
  const GaussGamma heavy{{.shape = 0.3}};
  BOOST_TEST((std::isnan(heavy.mean().mu) && std::isnan(heavy.covariance().mu_tau) && heavy.mode().tau == 0));

  on_every_target([&] {
    BOOST_TEST((heavy.log_density({1, 0}) == inf && GaussGamma({.shape = 0.7}).log_density({1, 0}) == -inf));
    BOOST_TEST((g.density({1, -1}) == 0 && g.density({inf, 0}) == 0 && g.density({1.5, inf}) == 0));
    std::vector<double> out(9);
    g.density(std::vector(9, 2.2), std::vector(9, 0.4), out);
    BOOST_TEST(close(out[0], g.density({2.2, 0.4})));
    g.log_density_from_log(std::vector(9, 2.2), std::vector(9, std::log(0.4)), out);
    BOOST_TEST(close(out[0], g.log_density({2.2, 0.4})));
    g.log_density_from_log(std::vector(9, std::exp(500)), std::vector(9, -1000.0), out);
    BOOST_TEST(close(out[0],
                     g.tau_marginal().log_density_from_log(-1000) - 500 + Gaussian({.precision = 0.3}).log_density(1)));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hence::test
