#include "harness/check.hpp"

namespace hence::check {
namespace {

/// Each point has from 1 to 7 residuals.
std::vector<Point> points() {
  std::vector<Point> result;
  for (const Point& p : sweep({{"σ", {0.5, 3}, {0.03, 30}}, {"q", {1, 4}, {0.1, 100}}}, {{1.5, 1}, {0.75, 3}})) {
    const int size = 1 + static_cast<int>(3 * (result.size() + 1) % 7);
    result.push_back(p.with("N", size).with_random("r", size, {-1.2, 1.2}));
  }
  return result;
}

GeneralizedGaussian fitted(const Point& p) {
  return GeneralizedGaussian::maximum_likelihood(entries(p.matrix("r")), p["q"]);
}

/// The σ² under which the residuals have the highest density, found by search.
Witnesses best_width(const Point& p) {
  const auto log_likelihood = [&](double sigma2) {
    const GeneralizedGaussian noise{{.sigma2 = sigma2, .q = p["q"]}};
    return p.vector("r").unaryExpr([&](double r) { return noise.log_density(r); }).sum();
  };
  return found_by(method::optimum, maximize(log_likelihood, positive_reals).location.at(0));
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(log_likelihood, Derivation) {
  Claim& likelihood = claim(
      "The log likelihood, against kernels that are normalised numerically", 1,
      R"(\ln \prod_{n=1}^N p(r_n \mid \sigma^2, q) = -\frac{S}{2\sigma^2} - \frac{N}{q} \ln(2\sigma^2) + N \ln \frac{q}{2 \, \Gamma(1/q)})");
  for (const Point& p : points()) {
    const double sigma2 = p["σ"] * p["σ"];
    const Factor kernel = generalized_bell(sigma2, p["q"]);
    double log_kernels = 0;
    for (const double r : p.vector("r")) log_kernels += kernel.at(r).value.log_abs();
    // Compared as the likelihood for each observation, its N-th root, which has one normaliser in it.
    const double closed_form =
        GeneralizedGaussian{{.sigma2 = sigma2, .q = p["q"]}}.log_likelihood(entries(p.matrix("r")));
    likelihood.at(p, rounded_exp(closed_form / p["N"]))
        .against(rounded_exp(log_kernels / p["N"]) / integral(real_line, kernel))
        .at(p, closed_form)
        .against(printed(1, p));
  }
}

BOOST_FIXTURE_TEST_CASE(maximum, Derivation) {
  Claim& best = claim("The most likely σ²", 2, R"(\hat{v} = \frac{q}{2N} \sum_{n=1}^N |r_n|^q)");
  for (const Point& p : points()) best.at(p, fitted(p).sigma2()).against(best_width(p)).against(printed(2, p));
}

BOOST_FIXTURE_TEST_CASE(matched_moment, Derivation) {
  // A maximum of an exponential family's likelihood is where the model's moment meets the data's.
  Claim& moment = claim("There, the noise has the same q-th absolute moment as the residuals", 2,
                        R"(\int_{-\infty}^\infty |x|^q \, p(x \mid \hat{v}, q) \, dx = \frac{S}{N})");
  for (const Point& p : points()) {
    const double q = p["q"];
    moment.at(p, p.vector("r").array().abs().pow(q).mean()).against(expectation(law_of(fitted(p)), absolute_power(q)));
  }
}

BOOST_FIXTURE_TEST_CASE(gaussian_habit, Derivation) {
  const Point p = given.with("q", 1).with_random("r", 4, {-2, 2});
  control("The Gaussian's estimate at another exponent", 2, R"(\hat{v} = \frac{S}{N})")
      .at(p, p.vector("r").cwiseAbs().mean())
      .against(best_width(p));
}

}  // namespace hence::check
