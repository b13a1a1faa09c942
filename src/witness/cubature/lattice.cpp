#include "witness/cubature/lattice.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

#include "witness/cubature/flood.hpp"
#include "witness/doubles.hpp"

namespace hence::witness {
namespace {

/// The rule's error is a sum of Fourier terms, and shifting the lattice turns each one's phase. Under
/// these shifts no short frequency has nearly the same phase in all, so the results' range shows it.
constexpr std::array<std::array<double, 3>, 3> shifts{
    {{0.113, 0.271, 0.419}, {0.512, 0.954, 0.648}, {0.829, 0.463, 0.037}}};

/// The error bar, in units of that range.
constexpr double safety = 16;

/// The size of a profile's Fourier term, at a frequency in cycles for each cell.
double amplitude(std::span<const double> values, double frequency) {
  // Goertzel's recurrence.
  const double twice_cosine = 2 * std::cos(2 * std::numbers::pi * frequency);
  double last = 0, before = 0;
  for (const double value : values) before = std::exchange(last, (value - before) + twice_cosine * last);
  return std::sqrt(std::abs(last * last + before * before - twice_cosine * last * before));
}

/// Writes an axis's signed values in t, at the middles of equal cells of its reach. Returns the logarithm of their
/// unit.
double take_profile(Field& field, int axis, const Reach& reach, std::span<double> profile) {
  const std::size_t n = profile.size();
  const double step = (reach.upper - reach.lower) / static_cast<double>(n);
  const Grid grid(reach.lower + step / 2, step, static_cast<int>(n));
  const Values values = field.along(axis, generic_point(field.dimension()), std::span(grid.z).first(n));
  const double top = heights(values.log_abs.data(), grid.log_weight.data(), n, profile.data());
  affine(-top, 1, profile.data(), n, profile.data());
  affine_exp(0, 1, profile.data(), n, profile.data());
  for (std::size_t i = 0; i < n; ++i) profile[i] = std::copysign(profile[i], values.sign[i]);
  return top;
}

/// The widest step in t at which the rule has this relative error along an axis, or 0 if the axis is not smooth.
double choose_step(Field& field, int axis, double error, Lattice& lattice) {
  const Reach& reach = lattice.reaches[axis];
  std::vector<double>& profile = lattice.profiles[axis];
  for (const int cells : {96, 384}) {
    profile.resize(cells);
    lattice.scale = std::max(lattice.scale, take_profile(field, axis, reach, profile));
    double magnitude = 0;
    for (const double value : profile) magnitude += std::abs(value);
    const auto is_small = [&](double frequency) { return amplitude(profile, frequency) < error * magnitude; };
    double low = 0, high = 0.48;
    if (!is_small(high)) continue;
    while (high - low > 0.05 * high) (is_small((low + high) / 2) ? high : low) = (low + high) / 2;
    return (reach.upper - reach.lower) / cells / high;
  }
  return 0;
}

/// The mean of the shifted rules, in units of exp(scale).
struct Round {
  LatticeSums mean;
  double range = 0;
};

std::optional<Round> run_round(Field& field, const Lattice& lattice, std::int64_t limit) {
  double weight = 1.0 / shifts.size(), least = infinity, greatest = -infinity;
  for (int k = 0; k < field.dimension(); ++k) weight *= lattice.step[k];
  // Mass seldom fills less than this share of its box.
  double points = 0.1 * shifts.size();
  for (int k = 0; k < field.dimension(); ++k)
    points *= (lattice.reaches[k].upper - lattice.reaches[k].lower) / lattice.step[k];
  if (points > static_cast<double>(limit - field.chart().evaluations())) return std::nullopt;
  Round round;
  Flood flood(field, lattice);
  for (const auto& shift : shifts) {
    const std::optional<LatticeSums> sums = flood.sum(shift, limit);
    if (!sums) return std::nullopt;
    round.mean.value += weight * sums->value;
    round.mean.magnitude += weight * sums->magnitude;
    round.mean.faint += weight * sums->faint;
    round.mean.rounding += weight * sums->rounding;
    least = std::min(least, sums->value);
    greatest = std::max(greatest, sums->value);
  }
  round.range = weight * shifts.size() * (greatest - least);
  return round;
}

}  // namespace

Estimate integrate_on_lattice(Field& field, std::span<const Reach> reaches, double tolerance, std::int64_t limit) {
  const int n = field.dimension();
  if (std::ranges::any_of(reaches, [](const Reach& reach) { return !reach.islands.empty(); })) {
    return Estimate::undecided("the mass lies in separate peaks");
  }
  Lattice lattice{.reaches = reaches, .scale = -infinity, .threshold = 0.01 * std::min(tolerance, 1e-5)};
  const double stated = field.along(0, generic_point(n), std::array{0.3}).rounding[0];
  const double aim = std::clamp(std::max(tolerance / (6 * n * safety), stated + field.jitter()), 1e-14, 1e-5);
  for (int k = 0; k < n; ++k) {
    lattice.step[k] = choose_step(field, k, aim, lattice);
    if (lattice.step[k] == 0) return Estimate::undecided("the integrand is not smooth");
  }

  for (double before = infinity; true;) {
    const std::optional<Round> round = run_round(field, lattice, limit);
    if (!round || !(round->mean.magnitude > 0)) return Estimate::undecided("the mass is out of the lattice's reach");
    const auto [value, magnitude, faint, stated_rounding] = round->mean;
    const double rounding = stated_rounding + (field.jitter() + 16 * epsilon) * magnitude;
    // What lies beyond the faint rim is a few times the rim, or more if the steps are short.
    const double beyond =
        3 * faint * std::max(1.0, 0.25 / *std::min_element(lattice.step.begin(), lattice.step.begin() + n));
    const double aliasing = safety * round->range, error = aliasing + beyond;
    const double size = std::abs(value) > error + rounding ? std::abs(value) : magnitude;
    const double allowed = std::max(0.98 * tolerance * size - rounding, 2 * rounding);
    if (error <= allowed) {
      if (rounding > 0.03 * magnitude) return Estimate::undecided("doubles do not resolve the integrand");
      const Wide unit = Wide::from_log(lattice.scale);
      return {.value = unit * value,
              .error = unit * (error + rounding),
              .magnitude = unit * magnitude,
              .rounding = unit * rounding};
    }
    if (beyond > 0.25 * allowed) lattice.threshold *= 0.1 * allowed / beyond;
    if (aliasing < 0.5 * allowed || round->range < beyond) continue;
    if (round->range > before) return Estimate::undecided("the integrand is not smooth");

    // The logarithm of the error goes as 1 / step. A kink's error falls only as a power of the step.
    const double digits = std::log(std::min(round->range / magnitude, 0.1));
    const double ratio = std::clamp(digits / std::log(0.1 * allowed / safety / magnitude), 0.5, 0.85);
    for (double& step : lattice.step) step *= ratio;
    before = round->range * std::pow(ratio, 3);
  }
}

}  // namespace hence::witness
