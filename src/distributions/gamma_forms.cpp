#include "hence/distributions/detail/gamma_forms.hpp"

#include <algorithm>
#include <cmath>

#include "distributions/kernels/densities.hpp"
#include "distributions/kernels/samplers.hpp"
#include "hence/math/special.hpp"

namespace hence::detail {
namespace {

/// Up to here the textbook formula loses no more than a few hundred units in the last place.
constexpr double largest_plain_shape = 32;

/// At this ν a draw of Gam(ν/2, ν/2) is exactly 1, as it is at infinity.
constexpr double gaussian_dof = 1e100;

}  // namespace

GammaDensity::GammaDensity(double a, double b, double k)
    : shape(a),
      rate(b),
      extra_power(k),
      inverse_shape(1 / a),
      log_mean(math::log_ratio(a, b)),
      centred(a > largest_plain_shape),
      constant(centred ? (std::log(a) - math::log_two_pi) / 2 - math::stirling_remainder(a) + (k - 1) * log_mean
                       : a * std::log(b) - math::log_gamma(a)) {}

double GammaDensity::by_kernel(double x) const {
  gamma_log_densities(*this, Scale::plain, {&x, 1}, {&x, 1});
  return x;
}

GammaSampler::GammaSampler(double a, double b)
    : d((a < 1 ? a + 1 : a) - 1.0 / 3),
      c(1 / (3 * std::sqrt(d))),
      inverse_shape(a < 1 ? 1 / a : 0),
      scale(d / b),
      log_scale(math::log_ratio(d, b)) {}

double GammaSampler::draw_cube(Rng& rng) const {
  // With t = cz, the log of the acceptance ratio is 3d [ln(1 + t) - t + t²/2 - t³/3]. By Taylor's theorem that is at
  // least -3d t⁴ / [4 min(1, 1 + t)], a tighter squeeze than the paper's, which spares nearly all of the logarithms.
  while (true) {
    const double t = c * rng.normal();
    const double u = rng.uniform();
    const double base = 1 + t;
    const double least = 1 + (t - std::abs(t)) / 2;  // std::min would compile to a branch that no CPU can predict.
    if (u * least > 0.75 * d * (t * t) * (t * t) ||
        (base > 0 && std::log(1 - u) < 3 * d * (std::log1p(t) - t * (1 - t * (0.5 - t / 3))))) {
      return base * base * base;
    }
  }
}

double GammaSampler::draw(Rng& rng) const {
  const double cube = draw_cube(rng);
  return cube * (inverse_shape > 0 ? std::exp(log_scale - rng.exponential() * inverse_shape) : scale);
}

double GammaSampler::draw_log(Rng& rng) const {
  const double log_draw = std::log(draw_cube(rng)) + log_scale;
  return inverse_shape > 0 ? log_draw - rng.exponential() * inverse_shape : log_draw;
}

void GammaSampler::draw(Rng& rng, std::span<double> out) const {
  if (out.size() == 1) {
    out[0] = draw(rng);
  } else {
    gamma_draws(*this, Scale::plain, rng, out);
  }
}

void GammaSampler::draw_log(Rng& rng, std::span<double> out) const { gamma_draws(*this, Scale::log, rng, out); }

StudentStretch::StudentStretch(double dof)
    : precision_(std::min(dof, gaussian_dof) / 2, std::min(dof, gaussian_dof) / 2) {}

double StudentStretch::draw(Rng& rng) const {
  return precision_.may_underflow() ? std::exp(-precision_.draw_log(rng) / 2) : 1 / std::sqrt(precision_.draw(rng));
}

void StudentStretch::draw(Rng& rng, std::span<double> out) const { inverse_root_draws(precision_, rng, out); }

}  // namespace hence::detail
