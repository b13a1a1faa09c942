#include "forms.hpp"
#include "hence/witness/quadrature.hpp"

// Integrands are written as a textbook has them, cancellation and all, and state no rounding.

namespace hence::calibration {
namespace {

struct At {
  double x, log_x, log_rest;  // ln|x| and ln(upper - x).
};

/// Integrates in a random one of the forms that can express the integrand.
Trial run(Draw& draw, Interval interval, Truth truth, const std::function<Signed(At)>& f, bool one_sign = true,
          const QuadratureOptions& options = {}) {
  const auto plain = [&](double x) {
    return f({x, log(abs(x)), interval.upper == 1 ? log1p(-x) : log(interval.upper - x)});
  };
  const int form = draw.choice(3);
  if (form == 1 && one_sign)
    return {integrate_exp([&](double x) { return plain(x).log_abs; }, interval, options), truth};
  if (form == 2 && abs(truth.log_abs) < 100) {
    const auto value = [&](double x) {
      const Signed s = plain(x);
      return s.sign * exp(s.log_abs);
    };
    return {integrate(value, interval, options), truth};
  }
  const auto batched = [&](const Points& p, const Values& v) {
    for (std::size_t i = 0; i < p.size(); ++i) {
      const Signed s = f({p.x[i], p.log_x[i], p.log_to_upper[i]});
      v.log_abs[i] = s.log_abs;
      v.sign[i] = s.sign;
    }
  };
  return {integrate(batched, interval, options), truth};
}

Trial gamma(Draw& draw) {
  const double a = shape(draw, 1e-3, 1e7), b = draw.log_uniform(1e-8, 1e8);
  return run(draw, positive_reals, {log_gamma_mass(a, b)}, [=](At p) { return (a - 1) * p.log_x - b * p.x; });
}

Trial inverse_gamma(Draw& draw) {
  const double a = (draw.log_uniform(1e-3, 1e5) + 1) - 1, b = draw.log_uniform(1e-8, 1e8);
  return run(draw, positive_reals, {log_gamma_mass(a, b)}, [=](At p) { return -(a + 1) * p.log_x - b / p.x; });
}

Trial beta(Draw& draw) {
  const double a = shape(draw, 1e-3, 1e7), b = shape(draw, 1e-3, 1e7);
  return run(draw, unit_interval, {log_beta(a, b)}, [=](At p) { return (a - 1) * p.log_x + (b - 1) * p.log_rest; });
}

Trial gaussian_moment(Draw& draw) {
  const double s = draw.log_uniform(1e-8, 1e8), m = s * draw.signed_log_uniform(1e-2, 1e3);
  const int k = draw.choice(3);
  const Long moment = k == 0 ? 1 : k == 1 ? m : Long{m} * m + Long{s} * s;
  Truth truth = Truth::of(moment);
  truth.log_abs += log_bell_mass(s);
  return run(
      draw, real_line, truth, [=](At p) { return Signed(bell(p.x, m, s), pow(p.x, k)); }, k != 1);
}

Trial distant_gaussian(Draw& draw) {
  const double m = draw.signed_log_uniform(1e-20, 1e20), s = abs(m) * draw.log_uniform(1e-12, 1e-3);
  return {integrate_exp([=](double x) { return bell(x, m, s); }, real_line), {log_bell_mass(s)}};
}

Trial gaussian_piece(Draw& draw) {
  const double s = draw.log_uniform(1e-3, 1e3), m = s * draw.uniform(-30, 30), lower = m + s * draw.uniform(-6, 60);
  const double upper = draw.choice(2) == 0 ? inf : lower + s * draw.log_uniform(0.01, 1e4);
  const Long side = upper < m ? -1 : 1;
  const auto beyond = [&](Long x) { return side * std::erfc(side * (x - m) / (s * std::sqrt(2.0L))) / 2; };
  return run(draw, {lower, upper}, {log(beyond(lower) - beyond(upper)) + log_bell_mass(s)},
             [=](At p) { return bell(p.x, m, s); });
}

Trial student(Draw& draw) {
  const double nu = (draw.log_uniform(0.02, 1e7) + 1) - 1, s = draw.log_uniform(1e-6, 1e6);
  const double m = s * draw.signed_log_uniform(1e-2, 1e3);
  return run(draw, real_line, {log(s * std::sqrt(Long{nu})) + log_beta(0.5, nu / 2)},
             [=](At p) { return -(nu + 1) / 2 * log1p(pow((p.x - m) / s, 2) / nu); });
}

Trial generalized_gaussian(Draw& draw) {
  const double q = draw.log_uniform(0.1, 100), s = draw.log_uniform(1e-4, 1e4);
  const double m = draw.choice(4) == 0 ? 0 : s * draw.signed_log_uniform(1e-2, 100);
  const int k = 2 * draw.choice(2);
  return run(draw, real_line, {log(2.0L / q) + (k + 1) * log(Long{s}) + std::lgamma((k + 1.0L) / q)},
             [=](At p) { return Signed(-pow(abs(p.x - m) / s, q), pow(p.x - m, k)); });
}

Trial twin_peaks(Draw& draw) {
  const double q = draw.log_uniform(2, 100), k = draw.log_uniform(2, 100), s = draw.log_uniform(1e-3, 1e3);
  const double m = s * draw.signed_log_uniform(1e-2, 100);
  return run(draw, real_line, {log(2.0L * s / q) + std::lgamma((k + 1.0L) / q)}, [=](At p) {
    const double size = std::min(abs(p.x - m) / s, 1e300);
    return k * log(size) - pow(size, q);
  });
}

Trial lognormal(Draw& draw) {
  const double m = draw.uniform(-20, 20), s = draw.log_uniform(1e-3, 10);
  const int k = draw.choice(3);
  return run(draw, positive_reals, {log_bell_mass(s) + k * Long{m} + k * k * Long{s} * s / 2},
             [=](At p) { return (k - 1) * p.log_x + bell(p.log_x, m, s); });
}

Trial weibull(Draw& draw) {
  const double k = shape(draw, 0.05, 1000), scale = draw.log_uniform(1e-8, 1e8);
  return run(draw, positive_reals, {k * log(Long{scale}) - log(Long{k})},
             [=](At p) { return (k - 1) * p.log_x - pow(p.x / scale, k); });
}

Trial gamma_log_moment(Draw& draw) {
  const double a = shape(draw, 0.01, 1e3), b = draw.log_uniform(1e-8, 1e8);
  Truth truth = Truth::of(digamma(a) - log(Long{b}));
  truth.log_abs += log_gamma_mass(a, b);
  return run(
      draw, positive_reals, truth, [=](At p) { return Signed((a - 1) * p.log_x - b * p.x, p.log_x); }, false);
}

Trial beta_log_moment(Draw& draw) {
  const double a = shape(draw, 0.01, 100), b = shape(draw, 0.05, 100);
  return run(draw, unit_interval, {log_beta(a, b) + log(digamma(Long{a} + b) - digamma(b))},
             [=](At p) { return Signed((a - 1) * p.log_x + (b - 1) * p.log_rest, p.log_rest * -1); });
}

Trial hinted_bumps(Draw& draw) {
  const double s1 = draw.log_uniform(0.1, 100), m2 = draw.signed_log_uniform(1, 1e4), s2 = draw.log_uniform(1e-3, 1);
  const double w = draw.log_uniform(1e-6, 1e3);
  return run(draw, real_line, {log_bell_mass(s1 + Long{w} * s2)},
             [=](At p) { return log_sum(bell(p.x, 0, s1), log(w) + bell(p.x, m2, s2)); }, true, {.hints = {m2}});
}

Trial unhinted_bumps(Draw& draw) {
  const double m1 = draw.uniform(-15, 15), m2 = draw.uniform(-15, 15), s1 = draw.log_uniform(0.5, 3);
  const double s2 = draw.log_uniform(0.5, 3), w = draw.log_uniform(0.01, 100);
  return run(draw, real_line, {log_bell_mass(s1 + Long{w} * s2)},
             [=](At p) { return log_sum(bell(p.x, m1, s1), log(w) + bell(p.x, m2, s2)); });
}

/// E|X - c|^k for a uniform X: a jump at k = 0, a cusp, a kink, or a jump in a higher derivative.
Trial one_sided_power(Draw& draw) {
  const double c = draw.uniform(0, 1), k = 0.5 * draw.choice(8), height = draw.log_uniform(1e-9, 10);
  return run(draw, unit_interval, Truth::of(std::expm1(1.0L) + height * pow(1 - Long{c}, k + 1) / (k + 1)),
             [=](At p) { return log(exp(p.x) + (p.x > c ? height * pow(p.x - c, k) : 0)); });
}

Trial inner_pole(Draw& draw) {
  const double c = draw.uniform(-5, 5), a = shape(draw, 0.05, 1);
  return run(draw, real_line, {log(2.0L) + std::lgamma(Long{a})},
             [=](At p) { return (a - 1) * log(abs(p.x - c)) - abs(p.x - c); });
}

Trial damped_wave(Draw& draw) {
  const double t = draw.log_uniform(0.1, 100), a = shape(draw, 0.3, 3);
  Truth truth = Truth::of(std::sin(a * std::atan(Long{t})));
  truth.log_abs += log_gamma_mass(a, std::hypot(1.0L, Long{t}));
  const auto f = [=](At p) { return p.x == inf ? -inf : Signed((a - 1) * p.log_x - p.x, std::sin(t * p.x)); };
  return run(draw, positive_reals, truth, f, false);
}

Trial oscillating_tail(Draw& draw) {
  const double t = draw.log_uniform(0.01, 10);
  const auto of = [](const std::function<double(double)>& f) { return integrate(f, positive_reals); };
  switch (draw.choice(3)) {
    case 0: return {of([=](double x) { return std::cos(t * x) / (1 + x * x); }), Truth::of(pi / 2 * exp(-Long{t}))};
    case 1: return {of([=](double x) { return std::sin(t * x) / x; }), Truth::of(pi / 2)};
    default: return {of([=](double x) { return pow(std::sin(t * x) / x, 2); }), Truth::of(pi / 2 * t)};
  }
}

/// A smooth kernel with two to four steps or kinks of any height, which may cancel in an error estimate.
Trial staircase(Draw& draw) {
  std::vector<std::pair<double, double>> steps(2 + draw.choice(3));
  const double size = draw.log_uniform(1e-11, 0.1);
  const int power = draw.choice(2);
  Long mass = 1;
  // They stay apart: two close steps make a narrow pulse, which needs a hint.
  double last = draw.log_uniform(0.003, 1);
  for (auto& [place, height] : steps) {
    place = last *= draw.log_uniform(1.5, 10), height = size * draw.uniform(-1, 1) / 10;
    mass += height * exp(-Long{place});
  }
  return run(
      draw, positive_reals, Truth::of(mass),
      [&](At p) {
        double factor = 1;
        for (const auto& [place, height] : steps)
          factor += p.x > place ? height * pow(std::min(p.x, 700.0) - place, power) : 0;
        return Signed(-p.x, factor);
      },
      false);
}

/// The F distribution's kernel, with a power at each end.
Trial beta_prime(Draw& draw) {
  const double a = draw.log_uniform(0.02, 1e3) + 1e3 - 1e3, b = draw.log_uniform(0.02, 1e3) + 1e3 - 1e3,
               s = draw.log_uniform(1e-6, 1e6);
  return run(draw, positive_reals, {log_beta(a, b) + a * log(Long{s})},
             [=](At p) { return (a - 1) * p.log_x - (a + b) * log_sum(0, p.log_x - log(s)); });
}

Trial gumbel(Draw& draw) {
  const double a = draw.log_uniform(0.01, 1e3), s = draw.signed_log_uniform(1e-3, 1e3), m = s * draw.uniform(-100, 100);
  return run(draw, real_line, {std::lgamma(Long{a}) + log(abs(Long{s}))}, [=](At p) {
    const double z = std::clamp((p.x - m) / s, -1e300, 1e300);
    return a * z - exp(z);
  });
}

Trial inverse_gaussian(Draw& draw) {
  const double m = draw.log_uniform(1e-4, 1e4), lambda = m * draw.log_uniform(1e-4, 1e6);
  return run(draw, positive_reals, {log(2 * pi / lambda) / 2},
             [=](At p) { return -1.5 * p.log_x - lambda / (2 * m) * pow(std::sqrt(p.x / m) - std::sqrt(m / p.x), 2); });
}

/// A Cauchy peak of any width, in or near an interval.
Trial resonance(Draw& draw) {
  const double lower = draw.uniform(-5, 5), upper = lower + draw.log_uniform(0.01, 100);
  const double m = std::lerp(lower, upper, draw.uniform(-0.2, 1.2)), s = (upper - lower) * draw.log_uniform(1e-6, 10);
  const Long angle = std::atan2((Long{upper} - lower) * s, Long{s} * s + (Long{upper} - m) * (Long{lower} - m));
  return run(draw, {lower, upper}, Truth::of(s * angle), [=](At p) { return -log1p(pow((p.x - m) / s, 2)); });
}

/// A faint, slow tail under a Gamma kernel.
Trial contaminated_tail(Draw& draw) {
  const double a = shape(draw, 0.5, 30), b = draw.log_uniform(0.01, 2) + 4 - 4, share = draw.log_uniform(1e-16, 1e-3);
  return run(draw, positive_reals, Truth::of(std::tgamma(Long{a}) + share / Long{b}),
             [=](At p) { return log_sum((a - 1) * p.log_x - p.x, log(share) - (b + 1) * log_sum(0, p.log_x)); });
}

/// 1 / (x lnᵖ x), whose tail reaches far beyond a double's range.
Trial logarithmic_tail(Draw& draw) {
  const double p = draw.choice(3) == 0 ? 2 : draw.uniform(1.2, 6), start = draw.log_uniform(1.5, 100);
  const Interval interval = draw.choice(2) == 0 ? Interval{start, inf} : Interval{0, 1 / start};
  const Long reach = abs(log(Long{interval.lower == 0 ? interval.upper : interval.lower}));
  return run(draw, interval, Truth::of(pow(reach, 1 - Long{p}) / (Long{p} - 1)),
             [=](At at) { return -at.log_x - p * log(abs(at.log_x)); });
}

Trial divergent_moment(Draw& draw) {
  const double nu = draw.choice(2) == 0 ? 1 + draw.choice(2) : draw.uniform(0.1, 2), m = draw.uniform(-10, 10);
  const int k = nu <= 1 ? 1 : 2;
  const auto f = [=](At p) {
    return Signed(k * p.log_x - (nu + 1) / 2 * log1p(pow(p.x - m, 2) / nu), k == 1 && p.x < 0 ? -1 : 1);
  };
  return run(draw, real_line, divergent, f, k == 2);
}

Trial divergent_pole(Draw& draw) {
  const double a = draw.choice(3) == 0 ? 0 : -draw.log_uniform(1e-3, 3), b = draw.log_uniform(0.1, 100);
  const double c = draw.uniform(0, 1);
  switch (draw.choice(3)) {
    case 0: return run(draw, positive_reals, divergent, [=](At p) { return (a - 1) * p.log_x - b * p.x; });
    case 1: return run(draw, unit_interval, divergent, [=](At p) { return (b - 1) * p.log_x + (a - 1) * p.log_rest; });
    default: return run(draw, unit_interval, divergent, [=](At p) { return (a - 1) * log(abs(p.x - c)) - p.x; });
  }
}

}  // namespace

std::vector<Family> interval_families() {
  return {{"gamma", gamma},
          {"inverse gamma", inverse_gamma},
          {"beta", beta},
          {"gaussian moment", gaussian_moment},
          {"distant gaussian", distant_gaussian},
          {"gaussian piece", gaussian_piece},
          {"student", student},
          {"generalized gaussian", generalized_gaussian},
          {"twin peaks", twin_peaks},
          {"lognormal", lognormal},
          {"weibull", weibull},
          {"gamma log moment", gamma_log_moment},
          {"beta log moment", beta_log_moment},
          {"hinted bumps", hinted_bumps},
          {"unhinted bumps", unhinted_bumps},
          {"one-sided power", one_sided_power},
          {"inner pole", inner_pole},
          {"damped wave", damped_wave},
          {"oscillating tail", oscillating_tail},
          {"staircase", staircase},
          {"beta prime", beta_prime},
          {"gumbel", gumbel},
          {"inverse gaussian", inverse_gaussian},
          {"resonance", resonance},
          {"contaminated tail", contaminated_tail},
          {"logarithmic tail", logarithmic_tail},
          {"divergent moment", divergent_moment},
          {"divergent pole", divergent_pole}};
}

}  // namespace hence::calibration
