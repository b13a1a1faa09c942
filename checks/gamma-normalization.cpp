#include "harness/check.hpp"

namespace hence::check {
namespace {

std::vector<Point> points() { return sweep({gamma_shape, gamma_rate}, {{3, 2}, {1, 0.25}, {0.5, 7}}, 4); }

/// Near the mass of ln λ, with heavier tails on both sides.
Law proposal(double a, double b) { return log_logistic(std::log(a / b), 1 / a + 0.5 / std::sqrt(a)); }

}  // namespace

BOOST_FIXTURE_TEST_CASE(unit_area, Derivation) {
  Claim& area =
      claim("The density integrates to 1", 2, R"(\int_0^\infty \mathrm{Gam}(\lambda \mid a, b) \, d\lambda = 1)");
  for (const Point& p : points()) {
    const Factor density = law_of(Gamma{{.shape = p["a"], .rate = p["b"]}}).density;
    area.at(p, 1)
        .against(integral(positive_reals, density))
        .against(importance_sampling(density, proposal(p["a"], p["b"])));
  }
  picture(density_over_draws("Gamma with shape 3 and rate 2", law_of(Gamma{{.shape = 3, .rate = 2}}), {0, 6}));
}

BOOST_FIXTURE_TEST_CASE(normaliser, Derivation) {
  Claim& area = claim("The Gamma integral", 3,
                      R"(\int_0^\infty \lambda^{a-1} e^{-b\lambda} \, d\lambda = \frac{\Gamma(a)}{b^a})");
  for (const Point& p : points()) {
    const Gamma g{{.shape = p["a"], .rate = p["b"]}};
    area.at(p, rounded_exp(-g.log_normaliser()))
        .against(integral(positive_reals, gamma_kernel(p["a"], p["b"])))
        .against(printed(3, p));
  }
}

BOOST_FIXTURE_TEST_CASE(density, Derivation) {
  Claim& value = claim("The density is its kernel over the kernel's area", 1,
                       R"(\mathrm{Gam}(\lambda \mid a, b) = \frac{b^a}{\Gamma(a)} \lambda^{a-1} e^{-b\lambda})");
  for (const Point& parameters : points()) {
    const Point p = parameters.with("λ", 1.25 * parameters["a"] / parameters["b"]);
    const Factor kernel = gamma_kernel(p["a"], p["b"]);
    value.at(p, rounded_exp(Gamma{{.shape = p["a"], .rate = p["b"]}}.log_density(p["λ"])))
        .against(kernel.at(p["λ"]) / quadrature(positive_reals, kernel))
        .against(printed(1, p));
  }
}

BOOST_FIXTURE_TEST_CASE(differential_upside_down, Derivation) {
  Claim& slip = control("The differential upside down", 2,
                        R"(\frac{b^a}{\Gamma(a)} \int_0^\infty \frac{u^{a-1}}{b^{a-1}} e^{-u} \, b \, du = 1)");
  for (const Point& p : ordinary_points({gamma_shape, gamma_rate}, {{3, 2}, {1.5, 0.25}}, 0)) {
    const double a = p["a"];
    const double b = p["b"];
    const Factor slipped =
        constant_exp(Gamma{{.shape = a, .rate = b}}.log_normaliser() - (a - 1) * std::log(b) + std::log(b)) *
        gamma_kernel(a, 1);
    slip.at(p, 1).against(integral(positive_reals, slipped)).against(importance_sampling(slipped, proposal(a, 1)));
  }
}

}  // namespace hence::check
