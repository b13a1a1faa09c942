#include "harness/check.hpp"

namespace hence::check {
namespace {

const Domain plane = Domain(real_line) * positive_reals;

/// Each point has from 1 to 3 observations.
std::vector<Point> points() {
  std::vector<Point> result;
  for (const Point& p :
       sweep({{"a", {2, 6}, gamma_shape.widest}, {"b", {1.5, 4}, gamma_rate.widest}}, {{3, 2}, {2.5, 4}}, 1)) {
    const int size = 1 + static_cast<int>((result.size() + 1) % 3);
    result.push_back(p.with_random("μ_0", 1, {0.3, 0.8})
                         .with_random("β", 1, {1.5, 5})
                         .with("N", size)
                         .with_random("x", size, {0.1, 1.6}));
  }
  return result;
}

GaussGamma prior_at(const Point& p) {
  return GaussGamma{{.mean = p["μ_0"], .beta = p["β"], .shape = p["a"], .rate = p["b"]}};
}

Update<GaussGamma, StudentT> update_at(const Point& p) { return update(prior_at(p), entries(p.matrix("x"))); }

/// ∏ N(x_n | μ, 1/τ), as a function of (μ, τ).
Factor likelihood(const Vector& x) {
  const double half_count = static_cast<double>(x.size()) / 2;
  return constant_exp(-half_count * std::log(2 * std::numbers::pi)) * power(half_count, 1) *
         exp_of([x](const Batch& at) -> Array {
           Array squares = Array::Zero(at.size());
           for (const double observation : x) squares += (at.x(0) - observation).square();
           // A draw whose τ underflows has an infinite μ, and the power of τ above leaves it no weight.
           return (at.x(1) == 0).select(0, -at.x(1) * squares / 2);
         });
}

Factor joint(const Point& p) { return law_of(prior_at(p)).density * likelihood(p.vector("x")); }

}  // namespace

BOOST_FIXTURE_TEST_CASE(updated_parameters, Derivation) {
  // Each parameter of a Gauss-Gamma is a ratio of its moments, here those of prior times likelihood.
  Claim& beta = claim("The weight of the mean", 2, R"(\beta_N = \beta + N)");
  Claim& mean = claim("The mean", 3, R"(\mu_N = \frac{\beta \mu_0 + N \bar{x}}{\beta + N})");
  Claim& shape = claim("The shape", 4, R"(a_N = a + \frac{N}{2})");
  Claim& rate = claim("The rate", 5, R"(b_N = b + \frac{S}{2} + \frac{\beta N (\bar{x} - \mu_0)^2}{2 (\beta + N)})");
  for (const Point& p : points()) {
    const GaussGamma posterior = update_at(p).posterior;
    const Law found{plane, joint(p)};
    const Witnesses mass = integral(plane, found.density);
    const Witnesses tau = integral(found, power(1, 1));
    const Witnesses mu_spread =
        integral(found, power(1, 1) * deviation(mean_by_quadrature({plane, found.density * power(1, 1)}, 0), 2, 0));
    const Witnesses tau_spread = integral(found, deviation(mean_by_quadrature(found, 1), 2, 1));

    beta.at(p, posterior.beta()).against(mass / mu_spread).against(printed(2, p));
    mean.at(p, posterior.location())
        .against(integral(found, power(1, 1) * deviation(0, 1, 0)) / tau)
        .against(printed(3, p));
    shape.at(p, posterior.shape()).against((tau / mass) * (tau / tau_spread)).against(printed(4, p));
    rate.at(p, posterior.rate()).against(tau / tau_spread).against(printed(5, p));
  }
  const GaussGamma prior{{.mean = 0, .beta = 1, .shape = 3, .rate = 2}};
  const GaussGamma posterior = update(prior, std::array{1.2, 2.1, 0.7, 1.6, 1.9}).posterior;
  picture(densities("The mean, before and after five observations", "μ", {-3, 3},
                    {{"prior", law_of(prior.mu_marginal())}, {"posterior", law_of(posterior.mu_marginal())}}));
  picture(densities("The precision, before and after five observations", "τ", {0, 5},
                    {{"prior", law_of(prior.tau_marginal())}, {"posterior", law_of(posterior.tau_marginal())}}));
}

BOOST_FIXTURE_TEST_CASE(prior_density, Derivation) {
  Claim& value = claim(
      "The prior is its kernel over the kernel's volume", 1,
      R"(p(\mu, \tau) \propto \tau^{a - 1/2} \exp\left( -\tau \left[ b + \frac{\beta}{2} (\mu - \mu_0)^2 \right] \right))");
  for (const Point& parameters : points()) {
    if (parameters.extreme()) continue;
    const Point p = parameters.with_random("μ", 1, {-1, 1}).with_random("τ", 1, {0.5, 2});
    const Factor kernel = gamma_kernel(p["a"] + 0.5, p["b"], 1) * exp_of([p](const Batch& at) -> Array {
                            return -p["β"] / 2 * at.x(1) * (at.x(0) - p["μ_0"]).square();
                          });
    value.at(p, prior_at(p).density({.mu = p["μ"], .tau = p["τ"]}))
        .against(kernel.at(Vector{{p["μ"], p["τ"]}}) / quadrature(plane, kernel))
        .against(printed(1, p));
  }
}

BOOST_FIXTURE_TEST_CASE(evidence, Derivation) {
  Claim& evidence = claim(
      "The evidence", 6,
      R"(p(x_1, \ldots, x_N) = (2\pi)^{-N/2} \sqrt{\frac{\beta}{\beta_N}} \, \frac{\Gamma(a_N)}{\Gamma(a)} \, \frac{b^a}{b_N^{a_N}})");
  for (const Point& p : points()) {
    evidence.at(p, rounded_exp(update_at(p).log_marginal_likelihood))
        .against(expectation(law_of(prior_at(p)), likelihood(p.vector("x"))))
        .against(printed(6, p));
  }
}

BOOST_FIXTURE_TEST_CASE(predictive, Derivation) {
  Claim& next = claim(
      "The next observation", 8,
      R"(p(y \mid x_1, \ldots, x_N) = \mathrm{St}\left( y \mid \mu_N, \frac{a_N \beta_N}{b_N (\beta_N + 1)}, 2 a_N \right))");
  for (const Point& parameters : points()) {
    const auto updated = update_at(parameters);
    const Point p = parameters.with("y", updated.predictive.quantile(0.8));
    const Factor one_more = likelihood(p.vector("y"));
    next.at(p, rounded_exp(updated.predictive.log_density(p["y"])))
        .against(integral(plane, joint(p) * one_more) / integral(plane, joint(p)))
        .against(monte_carlo(law_of(updated.posterior), one_more))
        .against(printed(8, p));
  }
}

BOOST_FIXTURE_TEST_CASE(pitfalls, Derivation) {
  const Point p = given.with("μ_0", 0).with("β", 1).with("a", 3).with("b", 2).with("x", Matrix{{1}, {2}});
  const Law prior = law_of(prior_at(p));
  control(
      "The prior inside the product", 7,
      R"(Z = \iint \prod_{n=1}^N \left[ \mathcal{N}(x_n \mid \mu, \tau^{-1}) \, p(\mu, \tau) \right] d\mu \, d\tau)")
      .at(p, rounded_exp(update_at(p).log_marginal_likelihood))
      .against(integral(prior, joint(p)));
  control("A density of the variance, without the Jacobian", 1, R"(\iint p(\mu, \tau) \, d\mu \, d(\tau^{-1}) = 1)")
      .at(p, 1)
      .against(integral(prior, power(-2, 1)));
}

}  // namespace hence::check
