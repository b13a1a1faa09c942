#include "witness/interval/tail.hpp"

#include <algorithm>

namespace hence::witness {
namespace {

/// height = constant + slope · t + power · ln t, where t grows outwards.
struct Model {
  double slope = 0;
  double power = 0;
  double slope_noise = 0;
  double power_noise = 0;
};

Model fit(const double* t, const Sample* samples, double noise) {
  const double step = t[1] - t[0];
  const double first = std::log(t[1] / t[0]), second = std::log(t[2] / t[1]);
  const double rise = samples[2].height - samples[1].height;
  const double power = (rise - (samples[1].height - samples[0].height)) / (second - first);
  const double power_noise = 4 * noise / (first - second);
  return {.slope = (rise - power * second) / step,
          .power = power,
          .slope_noise = (2 * noise + power_noise * second) / step,
          .power_noise = power_noise};
}

/// The integral of the model beyond `start`, in units of its value there. The slope is negative.
double integrate_model(const Model& model, double start) {
  const double decay = -model.slope;
  const double first = std::log(std::min(start / (1 + std::abs(model.power)), 1 / decay)) - 36;
  const double last = std::log((45 + 4 * std::max(model.power, 0.0)) / decay);
  constexpr double step = 0.2;
  double sum = 0;
  for (int i = 0; first + i * step < last; ++i) {
    const double beyond = std::exp(first + i * step);
    sum += beyond * std::exp(model.power * std::log1p(beyond / start) - decay * beyond);
  }
  return sum * step;
}

Tail finite_tail(const Sample& start, double length, double relative_error) {
  return {.log_abs = start.height + std::log(length), .sign = start.sign, .relative_error = relative_error};
}

bool rises_without_bending(const std::array<Sample, 4>& samples) {
  double before = 0;
  for (int i = 1; i < 4; ++i) {
    const double rise = samples[i].height - samples[i - 1].height;
    const double noise = 2 * (samples[i].rounding + samples[i - 1].rounding);
    if (!(rise > noise && rise >= before - noise)) return false;
    before = rise;
  }
  return true;
}

/// The common case, a power of d times a smooth factor: height = constant - decay · t + c · exp(-t).
Tail judge_as_power(const std::array<Sample, 4>& samples, int start, double step, double noise, double doubt,
                    double negligible) {
  std::array<double, 3> rise{};
  for (int i = 0; i < 3; ++i) rise[i] = samples[i + 1].height - samples[i].height;
  const double fade = std::exp(-step);
  const double inner = (rise[1] - fade * rise[0]) / (1 - fade), outer = (rise[2] - fade * rise[1]) / (1 - fade);
  const double factor = (outer - rise[0]) / (1 - fade) * std::pow(fade, start);
  const double decay = -outer / step, bend = (std::abs(outer - inner) + 2 * noise) / step;
  const double error = 2 * bend * (2 + 2 / (decay * step)) / decay + factor * factor + noise + doubt;
  if (decay > 0 && error < 0.01)
    return finite_tail(samples[start], std::exp(-factor) * (1 / decay + factor / (decay + 1)), error);

  // Samples too noisy for any model still bound a tail that is small and falls fast.
  const double mean_decay =
      (std::max(samples[0].height, samples[1].height) - std::max(samples[2].height, samples[3].height)) / (2 * step);
  if (mean_decay > 0.25 && samples[start].height < negligible + 8)
    return finite_tail(samples[start], 1 / mean_decay, 4);
  return {.kind = Tail::Kind::unknown};
}

/// The verdict of the model with a logarithmic factor, if its two fits agree on one.
Tail judge_by_model(const std::array<Sample, 4>& samples, const std::array<double, 4>& t, int start, double noise) {
  const Model inner = fit(t.data(), samples.data(), noise), outer = fit(&t[1], &samples[1], noise);
  const double slope_doubt = 2 * std::abs(outer.slope - inner.slope) + outer.slope_noise;
  const double power_doubt = 2 * std::abs(outer.power - inner.power) + outer.power_noise;
  const Tail diverges{.kind = Tail::Kind::diverges, .sign = samples[3].sign};

  if (std::abs(outer.slope) <= slope_doubt) {
    if (power_doubt > 1e-3) return {.kind = Tail::Kind::unknown};
    if (outer.power >= -1 - power_doubt) return diverges;
    const double excess = -1 - outer.power;
    return finite_tail(samples[start], t[start] / excess, 4 * power_doubt / std::min(excess, excess * excess));
  }
  // A rise that bends, however little, may be the foot of a distant peak.
  if (outer.slope > 0) return slope_doubt < 1e-5 * outer.slope ? diverges : Tail{.kind = Tail::Kind::unknown};
  if (slope_doubt > -0.05 * outer.slope || std::abs(outer.power) > 50) return {.kind = Tail::Kind::unknown};

  // The fits differ by one step's worth of the model's drift, which goes on over the whole tail.
  const double length = integrate_model(outer, t[start]);
  const double steps = 3 + length / (t[1] - t[0]);
  const double drift = 4 * steps * std::abs(integrate_model(inner, t[start]) / length - 1);
  return finite_tail(samples[start], length, drift + noise + outer.slope_noise * length);
}

}  // namespace

Tail extrapolate_tail(const std::array<Sample, 4>& samples, int start, double origin, double negligible) {
  if (samples[3].height == -infinity) {
    return samples[start].height < negligible + 8 || samples[start].height == -infinity
               ? finite_tail(samples[start], 1, 1)
               : Tail{.kind = Tail::Kind::unknown};
  }
  std::array<double, 4> t{};
  double noise = 0;
  bool one_sign = true;
  for (int i = 0; i < 4; ++i) {
    t[i] = std::abs(samples[i].place.log - origin);
    noise = std::max(noise, samples[i].rounding);
    one_sign = one_sign && samples[i].sign == samples[0].sign;
  }
  const double step = t[1] - t[0];

  // Under an enormous depth, rounding hides the slope.
  if (noise > 1e-3 && samples[3].height < negligible - 1e6 && samples[0].height < negligible - 1e6) return {};
  if (one_sign && rises_without_bending(samples)) return {.kind = Tail::Kind::diverges, .sign = samples[3].sign};

  Tail best = judge_as_power(samples, start, step, noise, one_sign ? 0 : 2, negligible);
  if (best.kind == Tail::Kind::finite && best.log_abs + std::log(best.relative_error) < negligible) return best;
  if (!one_sign || !std::isfinite(noise)) return best;

  const Tail modelled = judge_by_model(samples, t, start, noise);
  if (best.kind == Tail::Kind::unknown) return modelled;
  return modelled.kind == Tail::Kind::finite && modelled.relative_error < best.relative_error ? modelled : best;
}

}  // namespace hence::witness
