#include "evaluate/calculus/piece.hpp"

#include <fmt/format.h>

#include <array>

namespace hence::evaluate {
namespace {

// The odds between the two ends are multiplied by this for a second opinion.
constexpr double skew = 3;
// A sample whose mass is this many e-folds below the largest needs no accuracy.
constexpr double negligible = 45;

bool is_known(const Real& value) { return value.is_finite() && (value.is_zero() || !value.may_be_zero()); }

Real distance(double log_t) { return Real::from(Wide::from_log(log_t)).midpoint(); }

// Whether t·f(t) falls like a power of t that is too small for doubles to show.
bool falls_very_slowly(const Ray& ray, double outwards) {
  constexpr int bits = 1024;
  const auto mass = [&](int doublings) {
    const Real t = Real::from(Wide(1, outwards * doublings));
    return abs(ray.by_balls(t, bits) * to_ball(t, bits));
  };
  const Ball middle = mass(300);
  const Real ratio = to_real((mass(200) - middle) / (middle - mass(400)));
  return (middle - mass(400)).is_positive() && ratio.is_finite() && ratio < Real{1.001};
}

}  // namespace

Piece::Piece(const Body& body, const Real& from, const Real& to)
    : body_(body),
      from_(from),
      to_(to),
      width_(to - from),
      has_waves_(width_.is_infinite() && body.uses({Code::sin, Code::cos})) {
  if (width_.is_finite() && !width_.is_plain()) unit_ = Real::from(Wide(1, width_.scale));
  if (from.is_finite()) sides_.push_back({Ray(body, from, 1)});
  if (to.is_finite()) sides_.push_back({Ray(body, to, -1)});
  for (Side& side : sides_) side.samples.reserve(256);
}

void Piece::sample(const Points& points, const Values& values) {
  const double log_unit = unit_.log_abs();
  for (std::size_t i = 0; i < points.size(); ++i) {
    // Skewing takes a share u of the width to u / (u + skew·(1 - u)).
    const double log_divisor = is_skewed_ ? std::log(skew - (skew - 1) * points.x[i]) : 0;
    const double log_skew = is_skewed_ ? std::log(skew) : 0;
    const double log_slope = log_skew - 2 * log_divisor;
    const bool is_upper = sides_.size() == 2 && points.log_to_upper[i] + log_skew < points.log_from_lower[i];
    Side& side = sides_[is_upper ? 1 : 0];
    const double log_t =
        (is_upper ? points.log_to_upper[i] + log_skew : points.log_from_lower[i]) - log_divisor + log_unit;
    const bool is_direct = !is_upper && !is_skewed_ && detail::in_plain_range(points.x[i]);
    const Real t = is_direct ? (Real{points.x[i]} * unit_).midpoint() : distance(log_t);
    body_.tape.spend(8);

    Real value = side.ray.at(t);
    if (has_waves_ && log_t > 5) {
      // Where a wave's phase is lost to rounding, the integrator still needs to see its height and its changes of sign.
      if (value.is_finite() && value.may_be_zero()) {
        value = {value.mid + std::sin(1e3 * log_t) * value.rad, 0, value.scale, value.blur};
      }
    } else if (!(value.relative_error() < 1e-12) && value.log_upper() + log_t > log_peak_ - negligible) {
      value = side.ray.refine(t, value);
    }
    if (!value.is_finite() && !undefined_ && (!failure_ || !value.is_lost())) note_failure(side, t, value);
    side.samples.push_back({log_t, value});
    values.log_abs[i] = undefined_ ? NAN : is_known(value) ? value.log_abs() + log_slope : -HUGE_VAL;
    if (!is_known(value)) continue;
    values.sign[i] = value.mid < 0 ? -1 : 1;
    values.rounding[i] = value.relative_error();
    log_peak_ = std::max(log_peak_, values.log_abs[i] - log_slope + log_t);
  }
}

void Piece::note_failure(Side& side, const Real& t, const Real& value) {
  const Estimate why = body_.tape.explain(body_.root);
  if (why.status != Status::undefined) {
    failure_ = why;
    return;
  }
  // An integral needs no value at a single point, as at a pole that the formula did not show.
  const Real place = side.ray.place(t);
  const Real beside = (t + Real{1e-7} * std::min(abs(place), width_)).midpoint();
  if (value.is_undefined() && side.ray.at(beside).is_undefined()) {
    undefined_ = why;
  } else {
    failure_ = Estimate::undecided("the integrand has no value near " + to_string(place.value(), 6));
  }
}

// Reals reach far beyond the integrator's probes. If t·f(t) is still not falling there, the integral diverges.
std::optional<Estimate> Piece::find_growth(Side& side, double outwards) {
  struct Rung {
    double log_mass;
    double error;
    double sign;
  };
  std::vector<Rung> rungs;
  for (const double reach : {0x1p40, 0x1p24, 0x1p12, 600.0, 450.0, 300.0, 150.0}) {
    const Real t = distance(outwards * reach);
    Real value = side.ray.at(t);
    if (value.may_be_zero() && !has_waves_) value = side.ray.refine(t, value);
    const double log_mass = value.log_abs() + outwards * reach;
    const double error = value.relative_error() + 8 * unit_roundoff * reach;
    if (value.is_zero()) return {};
    if (!value.is_finite() || !(error < 0.01 + 0.45 * std::abs(log_mass))) continue;
    if (rungs.empty() && log_mass < -1e6) return {};
    if (!rungs.empty() &&
        (value.mid * rungs.back().sign < 0 || rungs.back().log_mass < log_mass - error - rungs.back().error)) {
      return {};
    }
    rungs.push_back({log_mass, error, value.mid});
    if (rungs.size() < 3) continue;
    if (falls_very_slowly(side.ray, outwards)) return Estimate::undecided("the integral converges too slowly");
    const Real end = side.ray.place(outwards > 0 ? Real{HUGE_VAL} : Real{});
    const std::string reason =
        outwards > 0 ? "does not fall faster than 1/x towards" : "has a pole of order 1 or more at";
    return Estimate::diverging(fmt::format("the integrand {} {}", reason, to_string(end.value(), 6)),
                               value.mid * HUGE_VAL);
  }
  return {};
}

// The integrator was told 0 wherever the value was not known. That is allowed for, or excused, here.
Estimate Piece::allow_for_unknowns(Estimate estimate) const {
  const double log_floor = estimate.magnitude.log_abs() - 32;
  for (const Side& side : sides_) {
    const std::vector<Sample>& samples = side.samples;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (is_known(samples[i].value)) continue;
      const Sample& before = samples[i > 0 ? i - 1 : i];
      const Sample& after = samples[std::min(i + 1, samples.size() - 1)];
      if (samples[i].value.is_finite()) {
        const Wide noise =
            Wide::from_log(samples[i].value.log_upper() + samples[i].log_t) * (after.log_t - before.log_t);
        estimate.error += noise;
        estimate.rounding += noise;
        continue;
      }
      const auto matters = [&](const Sample& s) {
        return s.value.is_finite() && s.value.log_upper() + s.log_t > log_floor;
      };
      if (matters(before) || matters(after) || log_peak_ == -HUGE_VAL) {
        return failure_.value_or(Estimate::undecided("the integrand is lost to rounding"));
      }
    }
  }
  if (log_peak_ == -HUGE_VAL) estimate.magnitude = estimate.error / unit_roundoff;
  return estimate;
}

Estimate Piece::integrate() {
  if (!body_.has_binders) {
    for (Side& side : sides_) {
      // Where a divisor touches zero without crossing it, the place is too uncertain to tell the order of the pole.
      const Real anchor = side.ray.place({});
      if (side.ray.is_uncertain() && body_.is_outermost && side.ray.at(distance(-150)).is_lost()) {
        return Estimate::undecided("the integrand may have a pole at " + to_string(anchor.value(), 6));
      }
      if (const std::optional<Estimate> pole = find_growth(side, -1)) return *pole;
    }
    if (const std::optional<Estimate> tail = sides_.size() == 1 ? find_growth(sides_[0], 1) : std::nullopt)
      return *tail;
  }
  return run_integrator();
}

Estimate Piece::integrate_again() const {
  Piece other(body_, from_, to_);
  other.is_skewed_ = sides_.size() == 2;
  other.unit_ = other.is_skewed_ ? width_.midpoint() : has_waves_ ? Real{0.7} : bulk();
  return other.run_integrator();
}

Estimate Piece::run_integrator() {
  body_.tape.spend(500);
  const Integrand integrand = [this](const Points& points, const Values& values) { sample(points, values); };
  QuadratureOptions options{.tolerance = body_.has_binders ? 1e-9 : 1e-11, .trust_zero = true};
  // An inner integral is also tried at remote points, where it may be hopeless and does not matter.
  if (!body_.is_outermost) options.max_evaluations = body_.uses({Code::sin, Code::cos}) ? 50'000 : 1500;
  Estimate estimate = hence::integrate(integrand, {0, (width_ / unit_).to_double()}, options);
  for (Wide* part : {&estimate.value, &estimate.error, &estimate.magnitude, &estimate.rounding}) *part *= unit_.value();
  if (undefined_) return *undefined_;
  for (Side& side : sides_) {
    std::sort(side.samples.begin(), side.samples.end(),
              [](const Sample& a, const Sample& b) { return a.log_t < b.log_t; });
  }
  // The integrator's words give places as distances from the anchor, which would mislead.
  if (estimate.status == Status::diverges) {
    const Real far = sides_.size() == 2 ? sides_[1].ray.place({}) : sides_[0].ray.place({HUGE_VAL});
    const auto [from, to] = std::minmax({sides_[0].ray.place({}), far});
    return Estimate::diverging(fmt::format("the integral from {} to {} has no finite value", to_string(from.value(), 6),
                                           to_string(to.value(), 6)),
                               estimate.value);
  }
  return estimate.has_value() ? allow_for_unknowns(estimate) : estimate;
}

// A distance near which an endless piece has most of its mass.
Real Piece::bulk() const {
  const auto log_mass = [](const Sample& s) { return is_known(s.value) ? s.value.log_abs() + s.log_t : -HUGE_VAL; };
  const std::vector<Sample>& samples = sides_[0].samples;
  const auto peak = std::max_element(samples.begin(), samples.end(),
                                     [&](const Sample& a, const Sample& b) { return log_mass(a) < log_mass(b); });
  const double log_t = log_peak_ == -HUGE_VAL ? 0 : std::clamp(peak->log_t, -1e6, 1e6);
  return distance(log_t - 0.1);
}

}  // namespace hence::evaluate
