#include "witness/cubature/nested.hpp"

#include <algorithm>
#include <map>

#include "witness/cubature/field.hpp"
#include "witness/interval/integrate.hpp"
#include "witness/interval/kernels.hpp"

namespace hence::witness {
namespace {

/// A place on one axis.
struct Station {
  double x = 0;
  double log_from_lower = 0;
  double log_to_upper = 0;

  /// The place on the axis's unbounded scale, which keeps apart the points that x rounds together.
  double unbounded() const {
    if (std::isinf(log_from_lower) && std::isinf(log_to_upper)) return std::asinh(x);
    return (std::isinf(log_from_lower) ? 0 : log_from_lower) - (std::isinf(log_to_upper) ? 0 : log_to_upper);
  }

  /// About ln(dx / d unbounded).
  double log_weight() const {
    const double nearest = std::min(log_from_lower, log_to_upper);
    return nearest < infinity ? nearest : std::abs(unbounded());
  }
};

Station station_of(const Points& points, std::size_t i, Interval interval) {
  const double x = points.x[i];
  if (!points.log_from_lower.empty()) return {x, points.log_from_lower[i], points.log_to_upper[i]};
  return {x, std::log(x - interval.lower), std::log(interval.upper - x)};
}

/// The inner integrals along one axis, by their unbounded places.
class Trail {
 public:
  void add(const Station& station, const Estimate& inner) {
    const double height = inner.has_value() ? inner.magnitude.log_abs() + station.log_weight() : std::nan("");
    heights_[station.unbounded()] = height;
    if (!inner.has_value() && !failure_) failure_ = inner;
  }

  /// Inner integrals fail far out, where doubles do. That is harmless only if the ones next to them are negligible.
  std::optional<Estimate> failure_near_mass(double log_negligible) const {
    double before = -infinity;
    bool any_value = false;
    for (const auto& [place, height] : heights_) {
      if ((std::isnan(before) && height > log_negligible) || (std::isnan(height) && before > log_negligible))
        return failure_;
      any_value = any_value || !std::isnan(height);
      before = height;
    }
    return any_value ? std::nullopt : failure_;
  }

 private:
  std::map<double, double> heights_;  // NaN for a failure.
  std::optional<Estimate> failure_;
};

class Nest {
 public:
  Nest(Chart& chart, std::int64_t limit) : chart_(chart), limit_(limit), stations_(chart.dimension()) {}

  Estimate integrate_from(int axis, double tolerance) {
    const QuadratureOptions options{.tolerance = tolerance, .max_evaluations = 20'000, .trust_zero = axis > 0};
    const Interval interval = chart_.axes()[axis].interval;
    if (axis + 1 == chart_.dimension()) {
      const Integrand f = [&](const Points& points, const Values& values) { evaluate(points, values); };
      return integrate_interval({f, interval, chart_.is_plain()}, options);
    }

    Trail trail;
    std::optional<Estimate> fatal;
    const Integrand f = [&](const Points& points, const Values& values) {
      for (std::size_t i = 0; i < points.size(); ++i) {
        values.log_abs[i] = std::nan("");
        if (!fatal && chart_.evaluations() > limit_) fatal = Estimate::undecided("the work ran out");
        if (fatal) continue;
        stations_[axis] = station_of(points, i, interval);
        Estimate inner = integrate_from(axis + 1, tolerance / 8);
        trail.add(stations_[axis], inner);
        const bool is_ordinary = std::abs(stations_[axis].unbounded()) < ordinary_remoteness;
        if (is_ordinary && (inner.status == Status::undefined || inner.status == Status::diverges)) fatal = inner;
        store(inner, values, i);
      }
    };
    Estimate result = integrate_interval({f, interval, chart_.is_plain()}, options);
    if (fatal) return *fatal;
    const double log_negligible = result.has_value() ? result.magnitude.log_abs() + std::log(tolerance) - 5 : infinity;
    if (const auto failure = trail.failure_near_mass(log_negligible)) return Estimate::undecided(failure->reason);
    return result;
  }

 private:
  /// The outer rule takes an inner error bar for rounding.
  static void store(const Estimate& inner, const Values& values, std::size_t i) {
    if (!inner.has_value() || inner.magnitude.sign() == 0) {
      values.log_abs[i] = -infinity;
      return;
    }
    const Wide size = inner.value.sign() == 0 ? inner.error : abs(inner.value);
    values.log_abs[i] = size.log_abs();
    values.sign[i] = inner.value.sign() < 0 ? -1 : 1;
    values.rounding[i] = (inner.error / size).to_double();
  }

  void evaluate(const Points& points, const Values& out) {
    const std::size_t n = points.size();
    const int last = chart_.dimension() - 1;
    for (int k = 0; k < last; ++k) {
      const Chart::Axis& axis = chart_.axes()[k];
      fill(stations_[k].x, n, axis.x);
      fill(stations_[k].log_from_lower, n, axis.log_from_lower);
      fill(stations_[k].log_to_upper, n, axis.log_to_upper);
    }
    const Chart::Axis& axis = chart_.axes()[last];
    for (std::size_t i = 0; i < n; ++i) {
      const Station station = axis.needs_x && chart_.is_plain() && !chart_.has_cone()
                                  ? Station{points.x[i]}
                                  : station_of(points, i, axis.interval);
      axis.x[i] = station.x;
      axis.log_from_lower[i] = station.log_from_lower;
      axis.log_to_upper[i] = station.log_to_upper;
    }
    fill(0, n, chart_.log_jacobian());
    const Values values = chart_.evaluate(n);
    std::ranges::copy(values.log_abs, out.log_abs.begin());
    std::ranges::copy(values.sign, out.sign.begin());
    std::ranges::copy(values.rounding, out.rounding.begin());
  }

  Chart& chart_;
  std::int64_t limit_;
  std::vector<Station> stations_;
};

}  // namespace

Estimate integrate_nested(Chart& chart, double tolerance, std::int64_t limit) {
  return Nest(chart, limit).integrate_from(0, tolerance);
}

}  // namespace hence::witness
