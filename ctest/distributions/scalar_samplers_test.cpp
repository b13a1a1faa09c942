#include <numeric>

#include "hence/distributions/free_functions.hpp"
#include "hence/distributions/gauss_gamma.hpp"
#include "hence/math/special.hpp"
#include "math/close.hpp"
#include "math/fit.hpp"
#include "math/targets.hpp"

namespace hence::test {
namespace {

/// Not a whole number of tiles or vectors.
constexpr std::size_t draws = fit_draws + 21;

/// Single and bulk draws fit, and the same test rejects a sampler that lacks either tail, or has the parameters of
/// `wrong`.
template <class D>
void check_sampler(const D& d, const D& wrong, const Cdf& cdf) {
  const Bins bins(cdf);
  Rng rng{{.seed = 1}};
  std::vector<double> x(draws);
  on_every_target([&] {
    std::fill(x.begin(), x.end(), nan);
    d.sample(rng, x);
    BOOST_TEST(bins.fits(x));
  });
  BOOST_TEST(independent(x, invert(cdf, 0.5), 1));
  BOOST_TEST(independent(x, invert(cdf, 0.5), 512));
  std::generate(x.begin(), x.end(), [&] { return d.sample(rng); });
  BOOST_TEST(bins.fits(x));

  BOOST_TEST(!bins.fits(bins.without_tail(x, true)));
  BOOST_TEST(!bins.fits(bins.without_tail(x, false)));
  wrong.sample(rng, x);
  BOOST_TEST(!bins.fits(x));
}

template <class D>
void check_sampler(const D& d, const D& wrong) {
  check_sampler(d, wrong, [&](double x) { return d.cdf(x); });
}

struct LogGamma {
  Gamma g;
  double sample(Rng& rng) const { return g.sample_log(rng); }
  void sample(Rng& rng, std::span<double> out) const { g.sample_log(rng, out); }
  [[nodiscard]] double cdf(double u) const {
    return u > -600 ? g.cdf(std::exp(u)) : std::exp(g.log_normaliser() + g.shape() * u) / g.shape();
  }
};

BOOST_AUTO_TEST_SUITE(scalar_samplers)

BOOST_AUTO_TEST_CASE(gaussian) {
  check_sampler(Gaussian{{.mean = 3, .precision = 0.25}}, Gaussian{{.mean = 3.05, .precision = 0.25}});
}

BOOST_AUTO_TEST_CASE(gamma) {
  for (const double shape : {0.3, 1.0, 2.5, 50.0, 1e15}) {
    BOOST_TEST_CONTEXT("shape " << shape) {
      check_sampler(Gamma{{.shape = shape, .rate = 3}}, Gamma{{.shape = shape + 0.025 * std::sqrt(shape), .rate = 3}});
    }
  }
}

BOOST_AUTO_TEST_CASE(gamma_on_the_log_scale) {
  for (const double shape : {0.002, 2.5}) {
    check_sampler(LogGamma{Gamma{{.shape = shape, .rate = 3}}}, LogGamma{Gamma{{.shape = 1.025 * shape, .rate = 3}}});
  }
  const Gamma sparse{{.shape = 0.002, .rate = 1}};
  Rng rng{{.seed = 1}};
  std::vector<double> x(draws);
  sparse.sample_log(rng, x);
  BOOST_TEST(close(sparse.mean_log(), -500.5739305963534));
  BOOST_TEST(close(std::accumulate(x.begin(), x.end(), 0.0) / draws, sparse.mean_log(), 6.5 / std::sqrt(draws)));
}

// A fault in the squeeze moves too little mass for a test of fit, so replay the stream through the paper's plain test.
BOOST_AUTO_TEST_CASE(gamma_accepts_exactly_what_the_plain_test_accepts) {
  constexpr double d = 1.1 - 1.0 / 3;
  const auto candidate = [&](double z, double u) {
    const double v = std::pow(1 + z / std::sqrt(9 * d), 3);
    return v > 0 && std::log(1 - u) < z * z / 2 + d - d * v + d * std::log(v) ? d * v : nan;
  };
  const auto plain = [&](Rng& rng) {
    double x = nan;
    while (std::isnan(x)) {
      const double z = rng.normal();
      x = candidate(z, rng.uniform());
    }
    return x;
  };
  const Gamma g{{.shape = 1.1, .rate = 1}};
  on_every_target([&] {
    Rng rng{{.seed = 1}};
    Rng replay = rng;
    std::vector<double> x(512);
    std::vector<double> z(512);
    std::vector<double> u(512);
    int differences = 0;
    for (int round = 0; round < 50; ++round) {
      g.sample(rng, x);
      replay.normals(z);
      replay.uniforms(u);
      for (std::size_t i = 0; i < x.size(); ++i) {
        const double first = candidate(z[i], u[i]);
        differences += std::abs(x[i] - (std::isnan(first) ? plain(replay) : first)) < 1e-12 ? 0 : 1;
      }
      for (std::size_t i = 0; i < x.size(); ++i) {
        differences += std::abs(g.sample(rng) - plain(replay)) < 1e-12 ? 0 : 1;
      }
    }
    BOOST_TEST(differences == 0);
  });
}

BOOST_AUTO_TEST_CASE(student_t) {
  for (const double dof : {0.05, 1.0, 5.0}) {
    BOOST_TEST_CONTEXT("dof " << dof) {
      check_sampler(StudentT{{.mean = 2, .precision = 3, .dof = dof}},
                    StudentT{{.mean = 2, .precision = 3, .dof = dof * (dof > 1 ? 1.15 : 1.05)}});
    }
  }
  check_sampler(StudentT{{.dof = inf}}, StudentT{{.dof = 40}});
}

BOOST_AUTO_TEST_CASE(generalized_gaussian) {
  check_sampler(GeneralizedGaussian{{.sigma2 = 3, .q = 0.2}}, GeneralizedGaussian{{.sigma2 = 3.06, .q = 0.2}});
  check_sampler(GeneralizedGaussian{{.sigma2 = 3, .q = 1.5}}, GeneralizedGaussian{{.sigma2 = 3, .q = 1.53}});
  check_sampler(GeneralizedGaussian{{.sigma2 = 3, .q = 2000}}, GeneralizedGaussian{{.sigma2 = 3, .q = 1500}});
}

BOOST_AUTO_TEST_CASE(gauss_gamma) {
  const GaussGamma g{{.mean = 2, .beta = 0.3, .shape = 2.5, .rate = 0.7}};
  const Bins tau_bins([&](double x) { return g.tau_marginal().cdf(x); });
  const Bins z_bins(math::normal_cdf);
  std::vector<double> mu(draws);
  std::vector<double> tau(draws);
  const auto fit = [&] {
    for (std::size_t i = 0; i < draws; ++i) {
      mu[i] = (mu[i] - 2) * std::sqrt(0.3 * tau[i]);
    }
    return tau_bins.fits(tau) && z_bins.fits(mu);
  };
  Rng rng{{.seed = 1}};
  on_every_target([&] {
    g.sample(rng, mu, tau);
    BOOST_TEST(fit());
  });
  for (std::size_t i = 0; i < draws; ++i) {
    const GaussGamma::Point point = g.sample(rng);
    mu[i] = point.mu;
    tau[i] = point.tau;
  }
  BOOST_TEST(fit());

  GaussGamma{{.mean = 2, .beta = 0.32, .shape = 2.5, .rate = 0.7}}.sample(rng, mu, tau);
  BOOST_TEST(!fit());
  // Right marginals, but no dependence.
  g.mu_marginal().sample(rng, mu);
  BOOST_TEST(!fit());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hence::test
