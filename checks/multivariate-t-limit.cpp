#include "harness/check.hpp"

namespace hence::check {
namespace {

/// The squared distance is D + k √(2D). The rate cannot be measured near k = ±1, where its coefficient vanishes.
std::vector<Point> points(std::initializer_list<int> sizes, Range k) {
  std::vector<Point> result;
  for (const int size : sizes) {
    for (const Point& p : ordinary_points({{"k", k}}, {{k.low}}, 1)) {
      const Point placed = p.with("D", size).with_random("μ", size, {-3, 3}).with_positive_definite("Λ", size);
      const Vector direction = p.with_random("u", size, {0.2, 1}).vector("u");
      const double stretch =
          std::sqrt((size + p["k"] * std::sqrt(2 * size)) / direction.dot(placed.matrix("Λ") * direction));
      result.push_back(placed.with("x", placed.vector("μ") + stretch * direction));
    }
  }
  return result;
}

constexpr Range central{-0.6, 0.3};
constexpr Range outlying{1.4, 2.5};

std::vector<Point> points() {
  std::vector<Point> result = points({1, 2, 3, 7, 20}, central);
  for (const Point& p : points({1, 2, 3, 7, 20}, outlying)) result.push_back(p);
  return result;
}

MultivariateT student_at(const Point& p, double dof) {
  return MultivariateT{{.mean = p.vector("μ"), .precision = p.matrix("Λ"), .dof = dof}};
}

/// ln St - ln N at the point, as a function of ν.
std::function<double(double)> gap_at(const Point& p) {
  const MultivariateGaussian gaussian{{.mean = p.vector("μ"), .precision = p.matrix("Λ")}};
  return [p, limit = gaussian.log_density(p.vector("x"))](double dof) {
    return student_at(p, dof).log_density(p.vector("x")) - limit;
  };
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(limit, Derivation) {
  Claim& density =
      claim("The density tends to the Gaussian's, for D = 1, 2, 3, 7 and 20", 1,
            R"(\lim_{\nu \to \infty} \mathrm{St}(x \mid \mu, \Lambda, \nu) = \mathcal{N}(x \mid \mu, \Lambda^{-1}))");
  for (const Point& p : points()) {
    density.at(p, rounded_exp(student_at(p, INFINITY).log_density(p.vector("x"))))
        .against(limit_at_infinity([&](double dof) { return student_at(p, dof).density(p.vector("x")); }))
        .against(printed(1, p));
  }
}

BOOST_FIXTURE_TEST_CASE(tail_probability, Derivation) {
  // The t's tail differs from the Gaussian's by about 1/ν, which here is far below every tolerance.
  Claim& tail =
      claim("So does the chance of lying further out than x, taken at ν = 10¹⁴", 1,
            R"(\lim_{\nu \to \infty} P\left( (y - \mu)^\top \Lambda (y - \mu) > s \right) = P(\chi^2_D > s))");
  for (const Point& p : points({1, 2, 3}, central)) {
    const MultivariateT t = student_at(p, 1e14);
    const Vector offset = p.vector("x") - p.vector("μ");
    const double s = offset.dot(p.matrix("Λ") * offset);
    const double half = p["D"] / 2;

    // The density is constant on each ellipsoid around μ, so one ray through x stands for them all.
    const double log_volume =
        half * std::log(std::numbers::pi * s) - std::lgamma(half + 1) - log_determinant(p.matrix("Λ")) / 2;
    const Factor shells =
        constant_exp(log_volume + std::log(p["D"])) * absolute_power(p["D"] - 1) * exp_of([=](const Batch& at) {
          Array out(at.size());
          t.log_density((at.x().matrix() * offset.transpose()).rowwise() + t.location().transpose(), entries(out));
          return out;
        });
    const Factor further_out = value_of([=](const Batch& at) -> Array {
      return (squared_distance(at, t.location(), t.precision()) > s).cast<double>();
    });
    tail.at(p, Gamma{{.shape = half, .rate = 0.5}}.survival(s))
        .against(integral(Interval{1, INFINITY}, shells))
        .against(monte_carlo(law_of(t), further_out));
  }
}

BOOST_FIXTURE_TEST_CASE(rate_and_coefficient, Derivation) {
  Claim& rate =
      claim("Doubling ν halves the gap", 2,
            R"(\ln \mathrm{St}(x \mid \mu, \Lambda, \nu) - \ln \mathcal{N}(x \mid \mu, \Lambda^{-1}) \sim \nu^{-1})");
  Claim& coefficient = claim(
      "The coefficient of 1/ν", 2,
      R"(\lim_{\nu \to \infty} \nu \ln \frac{\mathrm{St}(x \mid \mu, \Lambda, \nu)}{\mathcal{N}(x \mid \mu, \Lambda^{-1})} = \frac{s^2 - 2Ds + D(D - 2)}{4})");
  for (const Point& p : points()) {
    rate.at(p, 1).against(order_of_decay(gap_at(p)));
    coefficient.at(p, student_at(p, 1).limit_coefficient(p.vector("x")))
        .against(coefficient_of_decay(gap_at(p)))
        .against(printed(2, p));
  }
  const Point p = points({3}, outlying).front();
  picture(gap_against_dof("The t's distance from the Gaussian in three dimensions", gap_at(p),
                          student_at(p, 1).limit_coefficient(p.vector("x"))));
}

BOOST_FIXTURE_TEST_CASE(kernel_alone, Derivation) {
  Claim& slip = control("The kernel's coefficient alone", 2,
                        R"(\lim_{\nu \to \infty} \nu \ln \frac{\mathrm{St}}{\mathcal{N}} = \frac{s^2 - 2Ds}{4})");
  for (const Point& p : points({1, 3, 7}, central)) {
    const double s = squared_distance(p.vector("x"), p.vector("μ"), p.matrix("Λ"));
    slip.at(p, s * (s - 2 * p["D"]) / 4).against(coefficient_of_decay(gap_at(p)));
  }
}

}  // namespace hence::check
