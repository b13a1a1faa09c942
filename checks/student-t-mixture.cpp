#include "harness/check.hpp"

namespace hence::check {
namespace {

/// N(x | μ, 1/τ), as a function of τ.
Factor gaussian_given_precision(double x, double mean) {
  return constant_exp(-std::log(2 * std::numbers::pi) / 2) * power(0.5) * decay((x - mean) * (x - mean) / 2);
}

Gamma precision_at(const Point& p) { return Gamma{{.shape = p["a"], .rate = p["b"]}}; }

}  // namespace

BOOST_FIXTURE_TEST_CASE(mixture, Derivation) {
  Claim& mixture = claim(
      "The mixture is a Student-t", 1,
      R"(\int_0^\infty \mathcal{N}(x \mid \mu, \tau^{-1}) \, \mathrm{Gam}(\tau \mid a, b) \, d\tau = \mathrm{St}\left( x \mid \mu, \frac{a}{b}, 2a \right))");
  for (const Point& parameters : sweep({gamma_shape, gamma_rate}, {{2, 0.5}, {0.5, 3}, {7, 2}}, 4)) {
    const Point located = parameters.with_random("μ", 1, {-3, 3});
    const double distance = located.with_random("z", 1, {-2.5, 2.5})["z"] * std::sqrt(located["b"] / located["a"]);
    const Point p = located.with("x", located["μ"] + distance);
    const StudentT t = StudentT::from_precision_mixture(p["μ"], precision_at(p));
    mixture.at(p, rounded_exp(t.log_density(p["x"])))
        .against(expectation(law_of(precision_at(p)), gaussian_given_precision(p["x"], p["μ"])))
        .against(printed(1, p));
  }
  picture(density_over_draws("Student-t from shape 2 and rate 0.5",
                             law_of(StudentT::from_precision_mixture(0, Gamma{{.shape = 2, .rate = 0.5}})), {-3, 3}));
}

BOOST_FIXTURE_TEST_CASE(density, Derivation) {
  Claim& value = claim(
      "The t's density is its kernel over the kernel's area", 2,
      R"(\mathrm{St}(x \mid \mu, \lambda, \nu) = \frac{\Gamma\left( \frac{\nu + 1}{2} \right)}{\Gamma\left( \frac{\nu}{2} \right)} \sqrt{\frac{\lambda}{\pi\nu}} \left( 1 + \frac{\lambda (x - \mu)^2}{\nu} \right)^{-(\nu + 1)/2})");
  for (const Point& parameters :
       sweep({{"λ", {0.1, 10}, {1e-8, 1e8}}, {"ν", {1, 30}, {0.1, 1e7}}}, {{2, 4}, {0.25, 1}}, 4)) {
    const Point p = parameters.with_random("μ", 1, {-3, 3}).with_random("x", 1, {-3, 3});
    const double mean = p["μ"];
    const double lambda = p["λ"];
    const double nu = p["ν"];
    const Factor kernel = exp_of(
        [=](const Batch& at) -> Array { return -(nu + 1) / 2 * (lambda / nu * (at.x() - mean).square()).log1p(); });
    value.at(p, rounded_exp(StudentT{{.mean = mean, .precision = lambda, .dof = nu}}.log_density(p["x"])))
        .against(kernel.at(p["x"]) / integral(real_line, kernel))
        .against(printed(2, p));
  }
}

BOOST_FIXTURE_TEST_CASE(pitfalls, Derivation) {
  const Point p = given.with("a", 2).with("b", 1).with("μ", 0).with("x", 1);
  const double a = p["a"];
  const double c = p["b"] + (p["x"] - p["μ"]) * (p["x"] - p["μ"]) / 2;
  const Factor constant =
      constant_exp(precision_at(p).log_normaliser() - std::log(2 * std::numbers::pi) / 2 - (a + 0.5) * std::log(c));
  control(
      "A lost minus sign", 1,
      R"(\mathrm{St}\left( x \mid \mu, \frac{a}{b}, 2a \right) = \frac{b^a}{\Gamma(a) \sqrt{2\pi}} \, c^{-a - 1/2} \int_0^\infty z^{a - 1/2} e^{z} \, dz)")
      .at(p, StudentT::from_precision_mixture(p["μ"], precision_at(p)).density(p["x"]))
      .against(quadrature(positive_reals, constant * gamma_kernel(a + 0.5, -1)));

  const Point t = given.with("λ", 2).with("ν", 4).with("μ", 0).with("x", 1);
  const Gamma misread{{.shape = t["ν"] / 2, .rate = t["ν"] / 2 * t["λ"]}};
  control(
      "The rate's slash read from left to right", 1,
      R"(\mathrm{St}(x \mid \mu, \lambda, \nu) = \int_0^\infty \mathcal{N}(x \mid \mu, \tau^{-1}) \, \mathrm{Gam}\left( \tau \mid \frac{\nu}{2}, \frac{\nu}{2} \lambda \right) d\tau)")
      .at(t, StudentT{{.mean = t["μ"], .precision = t["λ"], .dof = t["ν"]}}.density(t["x"]))
      .against(expectation(law_of(misread), gaussian_given_precision(t["x"], t["μ"])));
}

}  // namespace hence::check
