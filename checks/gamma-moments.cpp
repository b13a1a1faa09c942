#include "harness/check.hpp"

namespace hence::check {
namespace {

// The variance of a sampled second moment grows like 6/a, so small shapes count as extreme.
const Parameter shape{"a", {3, 30}, gamma_shape.widest};

std::vector<Point> points() { return sweep({shape, gamma_rate}, {{3, 2}, {1.5, 0.25}}); }

Gamma gamma_at(const Point& p) { return Gamma{{.shape = p["a"], .rate = p["b"]}}; }

}  // namespace

BOOST_FIXTURE_TEST_CASE(mean, Derivation) {
  Claim& mean = claim("The mean", 1, R"(\mathbb{E}[\lambda] = \frac{a}{b})");
  for (const Point& p : points()) {
    const Gamma g = gamma_at(p);
    mean.at(p, g.mean()).against(expectation(law_of(g), power(1))).against(printed(1, p));
  }
  const Gamma g{{.shape = 3, .rate = 2}};
  picture(error_against_draws("The sample mean at shape 3 and rate 2", law_of(g), g.mean(), g.variance()));
}

BOOST_FIXTURE_TEST_CASE(second_moment, Derivation) {
  Claim& moment = claim("The second moment", 2, R"(\mathbb{E}[\lambda^2] = \frac{a (a + 1)}{b^2})");
  for (const Point& p : points()) {
    const Gamma g = gamma_at(p);
    moment.at(p, g.second_moment()).against(expectation(law_of(g), power(2))).against(printed(2, p));
  }
}

BOOST_FIXTURE_TEST_CASE(variance, Derivation) {
  Claim& variance = claim("The variance", 3, R"(\mathrm{Var}[\lambda] = \frac{a}{b^2})");
  for (const Point& p : points()) {
    const Gamma g = gamma_at(p);
    variance.at(p, g.variance())
        .against(expectation(law_of(g), deviation(mean_by_quadrature(law_of(g)), 2)))
        .against(printed(3, p));
  }
}

BOOST_FIXTURE_TEST_CASE(rate_taken_for_scale, Derivation) {
  const Point p = given.with("a", 3).with("b", 2);
  control("The rate taken for a scale", 1, R"(\mathbb{E}[\lambda] = a b)")
      .at(p, p["a"] * p["b"])
      .against(expectation(law_of(gamma_at(p)), power(1)));
}

}  // namespace hence::check
