#include "harness/check.hpp"

namespace hence::check {
namespace {

/// The library's Γ(1/2), which is the area of a Gamma kernel with shape 1/2 and rate 1.
Estimate gamma_of_one_half() { return rounded_exp(-Gamma{{.shape = 0.5, .rate = 1}}.log_normaliser()); }

Factor bell(double mean, double precision, int k = 0) {
  return exp_of([=](const Batch& at) -> Array { return -precision / 2 * (at.x(k) - mean).square(); });
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(gaussian_integral, Derivation) {
  claim("The Gaussian integral", 1, R"(\int_{-\infty}^\infty e^{-v^2} \, dv = \sqrt{\pi})")
      .at(given, gamma_of_one_half())
      .against(integral(real_line, bell(0, 2)))
      .against(importance_sampling(bell(0, 2), logistic(0, 0.45)))
      .against(printed(1, given));
  claim("Its square, as a volume", 1, R"(\iint e^{-(x^2 + y^2)} \, dx \, dy = \pi)")
      .at(given, gamma_of_one_half() * gamma_of_one_half())
      .against(integral(Domain::reals(2), bell(0, 2, 0) * bell(0, 2, 1)));
}

BOOST_FIXTURE_TEST_CASE(one_half, Derivation) {
  claim("The gamma function at one half", 2, R"(\int_0^\infty u^{-1/2} e^{-u} \, du = \sqrt{\pi})")
      .at(given, gamma_of_one_half())
      .against(integral(positive_reals, gamma_kernel(0.5, 1)))
      .against(importance_sampling(gamma_kernel(0.5, 1), log_logistic(-1, 2)))
      .against(printed(2, given));
}

BOOST_FIXTURE_TEST_CASE(any_gaussian, Derivation) {
  Claim& value = claim(
      "The Gaussian density is its kernel over the kernel's area", 3,
      R"(\mathcal{N}(x \mid \mu, \tau^{-1}) = \sqrt{\frac{\tau}{2\pi}} \exp\left( -\frac{\tau}{2} (x - \mu)^2 \right))");
  const Parameter mean{"μ", {-5, 5}, {-250, 250}};
  const Parameter precision{"τ", {0.1, 10}, {1e-8, 1e8}};
  for (const Point& parameters : sweep({mean, precision}, {{1.5, 4}, {250, 0.25}}, 4)) {
    const double width = 1 / std::sqrt(parameters["τ"]);
    const Point p = parameters.with("x", parameters["μ"] + 1.5 * width);
    const Factor kernel = bell(p["μ"], p["τ"]);
    value.at(p, Gaussian{{.mean = p["μ"], .precision = p["τ"]}}.density(p["x"]))
        .against(kernel.at(p["x"]) / integral(real_line, kernel))
        .against(kernel.at(p["x"]) / importance_sampling(kernel, logistic(p["μ"], 0.6 * width)))
        .against(printed(3, p));
  }
  picture(density_over_draws("Gaussian with mean 1.5 and precision 4", law_of(Gaussian{{.mean = 1.5, .precision = 4}}),
                             {-0.5, 3.5}));
}

BOOST_FIXTURE_TEST_CASE(half_a_line, Derivation) {
  control("Both the 2 and the whole line", 2, R"(\Gamma(1/2) = 2 \int_{-\infty}^\infty e^{-v^2} \, dv)")
      .at(given, gamma_of_one_half())
      .against(Estimate::exact(2) * integral(real_line, bell(0, 2)));
}

}  // namespace hence::check
