#include "harness/check.hpp"

namespace hence::check {
namespace {

std::vector<Point> points(std::initializer_list<int> sizes, const Parameter& dof, double fixed_dof) {
  std::vector<Point> result;
  for (const int size : sizes) {
    for (const Point& p : sweep({dof}, {{fixed_dof}}, 1)) {
      result.push_back(p.with("D", size).with_random("μ", size, {1.5, 4}).with_positive_definite("Λ", size));
    }
  }
  return result;
}

MultivariateT student_at(const Point& p) {
  return MultivariateT{{.mean = p.vector("μ"), .precision = p.matrix("Λ"), .dof = p["ν"]}};
}

Gamma stretch_at(const Point& p) { return Gamma{{.shape = p["ν"] / 2, .rate = p["ν"] / 2}}; }

double distance_at(const Point& p) { return squared_distance(p.vector("x"), p.vector("μ"), p.matrix("Λ")); }

/// ln[|Λ|^(1/2) / (2π)^(D/2)].
double log_peak(const Point& p) {
  return (log_determinant(p.matrix("Λ")) - p["D"] * std::log(2 * std::numbers::pi)) / 2;
}

/// The mean of f, by every witness that can serve: a sampled f of this degree in x needs ν > 2 · degree.
Witnesses moment(const Point& p, const Factor& f, int degree) {
  const Law law = law_of(student_at(p));
  if (p["ν"] > 2 * degree) return expectation(law, f);
  Witnesses witnesses = integral(law, f);
  witnesses.push_back(inapplicable(method::monte_carlo, "the variance is infinite").front());
  return witnesses;
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(mixture, Derivation) {
  Claim& mixture = claim(
      "The mixture is a multivariate t, for D = 1, 2, 3, 5 and 20", 2,
      R"(\int_0^\infty \mathcal{N}(x \mid \mu, (\eta\Lambda)^{-1}) \, \mathrm{Gam}\left( \eta \mid \frac{\nu}{2}, \frac{\nu}{2} \right) d\eta = \mathrm{St}(x \mid \mu, \Lambda, \nu))");
  for (const Point& parameters : points({1, 2, 3, 5, 20}, {"ν", {2, 30}, {0.1, 1e7}}, 3)) {
    const int size = static_cast<int>(parameters["D"]);
    const Point p =
        parameters.with("x", parameters.vector("μ") + parameters.with_random("z", size, {-1.3, 1.3}).vector("z"));
    const Factor gaussian = constant_exp(log_peak(p)) * power(p["D"] / 2) * decay(distance_at(p) / 2);
    mixture.at(p, rounded_exp(student_at(p).log_density(p.vector("x"))))
        .against(expectation(law_of(stretch_at(p)), gaussian))
        .against(printed(1, p));
  }
}

BOOST_FIXTURE_TEST_CASE(mean, Derivation) {
  Claim& mean =
      claim("The mean, along a direction w", 3, R"(\mathbb{E}[w^\top x] = w^\top \mu \quad \text{for } \nu > 1)");
  for (const Point& parameters : points({1, 2, 3}, {"ν", {5, 30}, {1.5, 1e7}}, 6)) {
    const Point p = parameters.with_random("w", static_cast<int>(parameters["D"]), {0.5, 2});
    const Vector w = p.vector("w");
    mean.at(p, w.dot(student_at(p).mean()))
        .against(moment(p, value_of([w](const Batch& at) { return project(at, w); }), 1))
        .against(printed(3, p, w));
  }
}

BOOST_FIXTURE_TEST_CASE(covariance, Derivation) {
  Claim& covariance =
      claim("The covariance, along a direction w", 4,
            R"(\mathrm{Var}[w^\top x] = \frac{\nu}{\nu - 2} \, w^\top \Lambda^{-1} w \quad \text{for } \nu > 2)");
  for (const Point& parameters : points({1, 2, 3}, {"ν", {12, 40}, {2.5, 1e7}}, 12)) {
    const Point p = parameters.with_random("w", static_cast<int>(parameters["D"]), {0.5, 2});
    const Vector w = p.vector("w");
    const double centre = w.dot(p.vector("μ"));
    const Factor offset = value_of([=](const Batch& at) -> Array { return project(at, w) - centre; });
    covariance.at(p, w.dot(student_at(p).covariance() * w))
        .against(moment(p, offset * offset, 2))
        .against(printed(4, p, w * w.transpose()));
  }
}

BOOST_FIXTURE_TEST_CASE(pitfalls, Derivation) {
  Claim& power_slip = control(
      "One dimension's power", 2,
      R"(\mathrm{St}(x \mid \mu, \Lambda, \nu) = C \int_0^\infty \eta^{\nu/2 - 1/2} \exp\left( -\frac{\nu + s}{2} \, \eta \right) d\eta)");
  Claim& later_slip = control(
      "The same slip, later", 2,
      R"(\int_0^\infty \mathcal{N} \, \mathrm{Gam} \, d\eta = C \left( \frac{2}{\nu + s} \right)^{\nu/2 + 1/2} \Gamma\left( \frac{\nu}{2} + \frac{1}{2} \right))");
  Claim& sign_slip = control(
      "A lost minus sign", 2,
      R"(\mathrm{St}(x \mid \mu, \Lambda, \nu) = C \left( \frac{2}{\nu + s} \right)^{\nu/2 + D/2} \int_0^\infty z^{\nu/2 + D/2 - 1} e^{z} \, dz)");
  for (const int size : {2, 5}) {
    const Point p = given.with("ν", 3)
                        .with("D", size)
                        .with("μ", Vector::Zero(size))
                        .with("Λ", Matrix::Identity(size, size))
                        .with("x", Vector::Unit(size, 0));
    const double nu = p["ν"];
    const double rate = (nu + distance_at(p)) / 2;
    const double log_c = stretch_at(p).log_normaliser() + log_peak(p);
    const double density = student_at(p).density(p.vector("x"));

    power_slip.at(p, density).against(integral(positive_reals, constant_exp(log_c) * gamma_kernel(nu / 2 + 0.5, rate)));
    later_slip.at(p, rounded_exp(log_c - (nu / 2 + 0.5) * std::log(rate) + std::lgamma(nu / 2 + 0.5)))
        .against(expectation(law_of(stretch_at(p)),
                             constant_exp(log_peak(p)) * power(size / 2.0) * decay(distance_at(p) / 2)));
    sign_slip.at(p, density)
        .against(quadrature(positive_reals, constant_exp(log_c - (nu + size) / 2 * std::log(rate)) *
                                                gamma_kernel((nu + size) / 2, -1)));
  }
}

}  // namespace hence::check
