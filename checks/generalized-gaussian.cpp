#include "harness/check.hpp"

namespace hence::check {
namespace {

const Parameter width{"σ", {0.5, 3}, {0.03, 30}};
const Parameter exponent{"q", {1.5, 6}, {0.1, 100}};

std::vector<Point> points() { return sweep({width, exponent}, {{1.5, 1.25}, {0.75, 3}}); }

GeneralizedGaussian noise_at(const Point& p) { return GeneralizedGaussian{{.sigma2 = p["σ"] * p["σ"], .q = p["q"]}}; }

}  // namespace

BOOST_FIXTURE_TEST_CASE(normalization, Derivation) {
  Claim& area = claim("The density integrates to 1", 2, R"(\int_{-\infty}^\infty p(x \mid \sigma^2, q) \, dx = 1)");
  Claim& value = claim(
      "The density is its kernel over the kernel's area", 1,
      R"(p(x \mid \sigma^2, q) = \frac{q}{2 \, (2\sigma^2)^{1/q} \, \Gamma(1/q)} \exp\left( -\frac{|x|^q}{2\sigma^2} \right))");
  for (const Point& parameters : points()) {
    const GeneralizedGaussian g = noise_at(parameters);
    area.at(parameters, 1).against(integral(real_line, law_of(g).density));

    const Point p = parameters.with("x", -std::pow(g.sigma2(), 1 / g.q()));
    const Factor kernel = generalized_bell(g.sigma2(), g.q());
    value.at(p, rounded_exp(g.log_density(p["x"])))
        .against(kernel.at(p["x"]) / quadrature(real_line, kernel))
        .against(printed(1, p));
  }
  picture(density_over_draws("Generalized Gaussian with σ² = 1 and q = 1",
                             law_of(GeneralizedGaussian{{.sigma2 = 1, .q = 1}}), {-9, 9}));
  picture(density_over_draws("Generalized Gaussian with σ² = 1 and q = 6",
                             law_of(GeneralizedGaussian{{.sigma2 = 1, .q = 6}}), {-2, 2}));
}

BOOST_FIXTURE_TEST_CASE(gaussian_case, Derivation) {
  Claim& same = claim("Exponent 2 gives the Gaussian", 3, R"(p(x \mid \sigma^2, 2) = \mathcal{N}(x \mid 0, \sigma^2))");
  for (const Point& p : sweep({width, {"x", {-4, 4}, {-40, 40}}}, {{1.5, 2}})) {
    const Gaussian gaussian{{.mean = 0, .precision = 1 / (p["σ"] * p["σ"])}};
    same.at(p, rounded_exp(noise_at(p.with("q", 2)).log_density(p["x"])))
        .against(found_by(method::direct, rounded_exp(gaussian.log_density(p["x"]))))
        .against(printed(3, p));
  }
}

BOOST_FIXTURE_TEST_CASE(variance, Derivation) {
  Claim& variance =
      claim("The variance", 4, R"(\mathrm{Var}[x] = (2\sigma^2)^{2/q} \, \frac{\Gamma(3/q)}{\Gamma(1/q)})");
  for (const Point& p : points()) {
    const GeneralizedGaussian g = noise_at(p);
    variance.at(p, rounded_exp(std::log(g.variance())))
        .against(expectation(law_of(g), deviation(0, 2)))
        .against(printed(4, p));
  }
}

BOOST_FIXTURE_TEST_CASE(width_taken_for_variance, Derivation) {
  const Point p = given.with("σ", 1.5).with("q", 3);
  control("σ² taken for the variance", 4, R"(\mathrm{Var}[x] = \sigma^2)")
      .at(p, p["σ"] * p["σ"])
      .against(expectation(law_of(noise_at(p)), deviation(0, 2)));
}

}  // namespace hence::check
