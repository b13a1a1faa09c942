#include "harness/check.hpp"

namespace hence::check {
namespace {

/// The point x is z widths from μ. The rate cannot be measured near z = 1.55, where its coefficient vanishes.
std::vector<Point> points() {
  std::vector<Point> result;
  const Parameter precision{"λ", {0.1, 10}, {1e-8, 1e8}};
  for (const Range distance : {Range{0.1, 1.3}, Range{1.8, 3}}) {
    for (const Point& p : sweep({precision}, {{2}, {0.25}})) {
      const Point placed = p.with_random("μ", 1, {-3, 3}).with_random("z", 1, distance);
      result.push_back(placed.with("x", placed["μ"] + placed["z"] / std::sqrt(p["λ"])));
    }
  }
  return result;
}

StudentT student_at(const Point& p, double dof) { return StudentT{{.mean = p["μ"], .precision = p["λ"], .dof = dof}}; }

Gaussian gaussian_at(const Point& p) { return Gaussian{{.mean = p["μ"], .precision = p["λ"]}}; }

/// ln St - ln N at the point, as a function of ν.
std::function<double(double)> gap_at(const Point& p) {
  return [p](double dof) { return student_at(p, dof).log_density(p["x"]) - gaussian_at(p).log_density(p["x"]); };
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(limit, Derivation) {
  Claim& density =
      claim("The density tends to the Gaussian's", 1,
            R"(\lim_{\nu \to \infty} \mathrm{St}(x \mid \mu, \lambda, \nu) = \mathcal{N}(x \mid \mu, \lambda^{-1}))");
  for (const Point& p : points()) {
    density.at(p, student_at(p, INFINITY).density(p["x"]))
        .against(limit_at_infinity([&](double dof) { return student_at(p, dof).density(p["x"]); }))
        .against(printed(1, p));
  }
}

BOOST_FIXTURE_TEST_CASE(tail_probability, Derivation) {
  // The t's tail differs from the Gaussian's by about 1/ν, which here is far below every tolerance.
  Claim& tail = claim(
      "So does a tail probability, taken at ν = 10¹⁴", 1,
      R"(\lim_{\nu \to \infty} \int_x^\infty \mathrm{St}(y \mid \mu, \lambda, \nu) \, dy = \int_x^\infty \mathcal{N}(y \mid \mu, \lambda^{-1}) \, dy)");
  for (const Point& p : points()) {
    const Law law = law_of(student_at(p, 1e14));
    tail.at(p, gaussian_at(p).survival(p["x"])).against(integral(Interval{p["x"], INFINITY}, law.density));
    // A frequency needs draws in proportion to the rarity of its event.
    if (p["z"] < 0.8) tail.against(monte_carlo(law, between(p["x"], INFINITY)));
  }
}

BOOST_FIXTURE_TEST_CASE(rate_and_coefficient, Derivation) {
  Claim& rate =
      claim("Doubling ν halves the gap", 2,
            R"(\ln \mathrm{St}(x \mid \mu, \lambda, \nu) - \ln \mathcal{N}(x \mid \mu, \lambda^{-1}) \sim \nu^{-1})");
  Claim& coefficient = claim(
      "The coefficient of 1/ν", 2,
      R"(\lim_{\nu \to \infty} \nu \ln \frac{\mathrm{St}(x \mid \mu, \lambda, \nu)}{\mathcal{N}(x \mid \mu, \lambda^{-1})} = \frac{s^2 - 2s - 1}{4})");
  for (const Point& p : points()) {
    rate.at(p, 1).against(order_of_decay(gap_at(p)));
    coefficient.at(p, student_at(p, 1).limit_coefficient(p["x"]))
        .against(coefficient_of_decay(gap_at(p)))
        .against(printed(2, p));
  }
  const Point p = given.with("μ", 0).with("λ", 1).with("x", 2.5);
  picture(gap_against_dof("The t's distance from the Gaussian, 2.5 widths out", gap_at(p),
                          student_at(p, 1).limit_coefficient(p["x"])));
}

BOOST_FIXTURE_TEST_CASE(pitfalls, Derivation) {
  const Point p = given.with("μ", 0).with("λ", 2).with("x", 0.5).with("s", 0.5);
  control("The kernel's coefficient alone", 2,
          R"(\lim_{\nu \to \infty} \nu \ln \frac{\mathrm{St}}{\mathcal{N}} = \frac{s^2 - 2s}{4})")
      .at(p, p["s"] * (p["s"] - 2) / 4)
      .against(coefficient_of_decay(gap_at(p)));

  const StudentT t{{.mean = 0, .precision = 1, .dof = 1000}};
  control("The limit taken as uniform", 1,
          R"(-\frac{\nu + 1}{2} \ln\left( 1 + \frac{s}{\nu} \right) = -\frac{s}{2} \quad \text{for } s = \nu)")
      .at(given.with("ν", t.dof()), -t.dof() / 2)
      .against(found_by(method::direct, rounded(t.log_density(std::sqrt(t.dof())) - t.log_density(0))));
}

}  // namespace hence::check
