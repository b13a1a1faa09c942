#include "harness/check.hpp"

namespace hence::check {
namespace {

const Parameter peaked{"a", {1.5, 30}, {1.001, 1e7}};
const Parameter with_a_pole{"c", {0.1, 0.9}, {1e-3, 0.999}};

Gamma gamma_at(const Point& p, const char* shape = "a") { return Gamma{{.shape = p[shape], .rate = p["b"]}}; }

Witnesses highest_point(const Gamma& g) {
  return found_by(method::optimum, maximize([&](double x) { return g.log_density(x); }, positive_reals).location.at(0));
}

/// The limit of f(x) as x falls to 0, on the scale that the rate sets.
Witnesses limit_at_the_edge(const Gamma& g, const std::function<double(double)>& f) {
  return found_by(method::limit, limit_at_zero([&](double h) { return f(h / g.rate()); }));
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(peak, Derivation) {
  Claim& mode = claim("Above shape 1, the density is highest at the mode", 1, R"(\hat{\lambda} = \frac{a - 1}{b})");
  for (const Point& p : sweep({peaked, gamma_rate}, {{3, 2}, {1.25, 0.5}}, 4)) {
    mode.at(p, gamma_at(p).mode()).against(highest_point(gamma_at(p))).against(printed(1, p));
  }
}

BOOST_FIXTURE_TEST_CASE(maximum, Derivation) {
  Claim& curvature =
      claim("The log density curves downwards there", 2,
            R"(\frac{d^2}{d\lambda^2} \ln \mathrm{Gam}(\hat{\lambda} \mid a, b) = -\frac{b}{\hat{\lambda}})");
  for (const Point& p : sweep({peaked, gamma_rate}, {{3, 2}, {1.25, 0.5}})) {
    const Gamma g = gamma_at(p);
    const Estimate second =
        derivative([&](double x) { return g.log_density(x); }, g.mode(), {.order = 2, .step = g.mode() / 2});
    curvature.at(p, -p["b"] / g.mode()).against(found_by(method::derivative, second));
  }
}

BOOST_FIXTURE_TEST_CASE(small_window, Derivation) {
  Claim& mass = claim(
      "The fullest window of width w lies around the mode, or starts at 0", 2,
      R"(\max_l P(l < \lambda < l + w) = P(l_0 < \lambda < l_0 + w) , \quad l_0 = \frac{w}{e^{w / \hat{\lambda}} - 1})");
  for (const Point& parameters : ordinary_points({peaked, gamma_rate}, {{3, 2}, {1, 0.25}, {0.5, 3}})) {
    const Gamma g = gamma_at(parameters);
    const double width = 0.6 * std::sqrt(g.variance());
    const Law law = law_of(g);
    const auto window = [&](double start) { return Interval{std::max(start, 0.0), start + width}; };
    const auto mass_from = [&](double start) {
      return integrate_exp([&](double x) { return g.log_density(x); }, window(start)).value.log_abs();
    };
    // The witnesses search for their window. The closed form gets its own from the mode.
    const Interval found = window(maximize(mass_from, {-width / 2, 100 * width}).location.at(0).value.to_double());
    const double start = width / std::expm1(width / g.mode());
    mass.at(parameters.with("w", width), g.cdf(start + width) - g.cdf(start))
        .against(integral(found, exp_of([&](const Batch& at) -> Array {
                            return at.x().unaryExpr([&](double x) { return g.log_density(x); });
                          })))
        .against(monte_carlo(law, between(found.lower, found.upper)));
  }
}

BOOST_FIXTURE_TEST_CASE(edge, Derivation) {
  Claim& mode = claim("Up to shape 1, the density rises all the way to 0", 3, R"(\hat{\lambda} = 0)");
  for (const Point& p : sweep({{"a", with_a_pole.usual, {1e-3, 1}}, gamma_rate}, {{1, 2}, {0.5, 3}})) {
    mode.at(p, gamma_at(p).mode()).against(highest_point(gamma_at(p)));
  }
  Claim& height = claim("At shape 1 it ends at the rate", 3, R"(\lim_{x \to 0^+} \mathrm{Gam}(x \mid 1, b) = b)");
  for (const Point& p : sweep({gamma_rate}, {{2}})) {
    const Gamma g{{.shape = 1, .rate = p["b"]}};
    height.at(p, g.density(0))
        .against(limit_at_the_edge(g, [&](double x) { return g.density(x); }))
        .against(printed(3, p));
  }
}

BOOST_FIXTURE_TEST_CASE(pole, Derivation) {
  Claim& growth = claim("Below shape 1 it grows without bound", 4,
                        R"(\lim_{x \to 0^+} x^{1-c} \, \mathrm{Gam}(x \mid c, b) = \frac{b^c}{\Gamma(c)})");
  for (const Point& p : sweep({with_a_pole, gamma_rate}, {{0.5, 3}})) {
    const Gamma g = gamma_at(p, "c");
    growth.at(p, rounded_exp(g.log_normaliser()))
        .against(limit_at_the_edge(g, [&](double x) { return std::pow(x, 1 - p["c"]) * g.density(x); }))
        .against(printed(4, p));
  }
}

BOOST_FIXTURE_TEST_CASE(formula_without_its_condition, Derivation) {
  const Point p = given.with("a", 0.5).with("b", 3);
  control("The formula without its condition", 1, R"(\hat{\lambda} = \frac{a - 1}{b} \quad \text{for } a < 1)")
      .at(p, (p["a"] - 1) / p["b"])
      .against(highest_point(gamma_at(p)));
}

}  // namespace hence::check
