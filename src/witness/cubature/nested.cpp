#include "witness/cubature/nested.hpp"

#include <algorithm>
#include <map>

#include "witness/cubature/field.hpp"
#include "witness/interval/integrate.hpp"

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
  /// `middle` is that of the inner integrand's support.
  void add(const Station& station, const Estimate& inner, double middle) {
    const double height = inner.has_value() ? inner.magnitude.log_abs() + station.log_weight() : std::nan("");
    stops_[station.unbounded()] = {station, height};
    if (!inner.has_value() && !failure_) failure_ = inner;
    if (std::isfinite(height) && std::isfinite(middle)) middles_[station.unbounded()] = middle;
  }

  /// Where the nearest inner integrals on each side had their mass. Near the tip of a region, the
  /// inner support is too narrow to be found without them.
  std::vector<double> hints(const Station& station) const {
    std::vector<double> places;
    const auto after = middles_.lower_bound(station.unbounded());
    if (after != middles_.end()) places.push_back(after->second);
    if (after != middles_.begin()) places.push_back(std::prev(after)->second);
    return places;
  }

  /// The stations next to a height above `negligible` where the inner integral failed, or else where it was zero.
  std::vector<Station> beside_mass(double negligible, bool failed) const {
    std::vector<Station> stations;
    const Stop* before = nullptr;
    for (const auto& [place, stop] : stops_) {
      for (const auto& [one, other] : {std::pair(before, &stop), std::pair(&stop, before)}) {
        if (before == nullptr || !(other->height > negligible)) continue;
        if (failed ? std::isnan(one->height) : one->height == -infinity) stations.push_back(one->station);
      }
      before = &stop;
    }
    return stations;
  }

  const std::optional<Estimate>& first_failure() const { return failure_; }

 private:
  struct Stop {
    Station station;
    double height = 0;  // NaN for a failure.
  };

  std::map<double, Stop> stops_;
  std::map<double, double> middles_;
  std::optional<Estimate> failure_;
};

/// The stretch of an axis on which an integrand was seen not to be zero.
struct Support {
  double lower = infinity;
  double upper = -infinity;

  void note(std::span<const double> x, std::span<const double> log_abs) {
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (log_abs[i] > -infinity) lower = std::min(lower, x[i]), upper = std::max(upper, x[i]);
    }
  }
};

class Nest {
 public:
  Nest(Chart& chart, std::int64_t limit)
      : chart_(chart), limit_(limit), stations_(chart.dimension()), supports_(chart.dimension()) {}

  /// The integral over this axis and those after it, at the present stations of those before.
  Estimate integrate_from(int axis, const QuadratureOptions& options) {
    if (axis + 1 == chart_.dimension()) {
      return integrate_along(axis, options,
                             [&](const Points& points, const Values& values) { evaluate(points, values); });
    }
    Trail trail;
    for (int attempt = 0; attempt < 4; ++attempt) {
      Estimate result = integrate_outer(axis, options, trail);
      if (!result.has_value()) return result;
      // Inner integrals fail far out, where doubles do. That is harmless only if the ones next to them are negligible.
      const double negligible = result.magnitude.log_abs() + std::log(options.tolerance) - 5;
      if (trail.first_failure() && (result.magnitude.sign() == 0 || !trail.beside_mass(negligible, true).empty())) {
        return Estimate::undecided(trail.first_failure()->reason);
      }
      // A zero that was found before its neighbours could give hints may be false.
      const auto is_zero = [&](const Station& station) {
        stations_[axis] = station;
        return integrate_inner(axis, options.tolerance, trail).magnitude.sign() == 0;
      };
      if (std::ranges::all_of(trail.beside_mass(negligible, false), is_zero)) return result;
    }
    return Estimate::undecided("the integrand's support has a tip that is too narrow to follow");
  }

 private:
  Estimate integrate_along(int axis, const QuadratureOptions& options, const Integrand& f) {
    supports_[axis] = {};
    const Integrand noted = [&](const Points& points, const Values& values) {
      f(points, values);
      supports_[axis].note(points.x, values.log_abs);
    };
    return integrate_interval({noted, chart_.axes()[axis].interval, chart_.is_plain()}, options);
  }

  Estimate integrate_outer(int axis, const QuadratureOptions& options, Trail& trail) {
    std::optional<Estimate> fatal;
    const Estimate result = integrate_along(axis, options, [&](const Points& points, const Values& values) {
      for (std::size_t i = 0; i < points.size(); ++i) {
        if (!fatal && chart_.evaluations() > limit_) fatal = Estimate::undecided("the work ran out");
        values.log_abs[i] = std::nan("");
        if (fatal) continue;
        stations_[axis] = station_of(points, i, chart_.axes()[axis].interval);
        const Estimate inner = integrate_inner(axis, options.tolerance, trail);
        const bool is_ordinary = std::abs(stations_[axis].unbounded()) < ordinary_remoteness;
        if (is_ordinary && (inner.status == Status::undefined || inner.status == Status::diverges)) fatal = inner;
        store(inner, values, i);
      }
    });
    return fatal.value_or(result);
  }

  /// The integral over the axes after `axis`, at its present station.
  Estimate integrate_inner(int axis, double tolerance, Trail& trail) {
    QuadratureOptions options{.tolerance = tolerance / 8, .max_evaluations = 20'000, .trust_zero = true};
    Estimate inner = integrate_from(axis + 1, options);
    if (inner.has_value() && inner.magnitude.sign() == 0) {
      options.hints = trail.hints(stations_[axis]);
      if (!options.hints.empty()) inner = integrate_from(axis + 1, options);
    }
    trail.add(stations_[axis], inner, (supports_[axis + 1].lower + supports_[axis + 1].upper) / 2);
    return inner;
  }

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
      const Places& axis = chart_.axes()[k];
      fill(stations_[k].x, n, axis.x);
      fill(stations_[k].log_from_lower, n, axis.log_from_lower);
      fill(stations_[k].log_to_upper, n, axis.log_to_upper);
    }
    const Places& axis = chart_.axes()[last];
    // Neither a plain integrand nor an interval's map reads them.
    const bool skips_logs = chart_.is_plain() && axis.needs_x && !chart_.has_cone();
    for (std::size_t i = 0; i < n; ++i) {
      const Station station = skips_logs ? Station{points.x[i]} : station_of(points, i, axis.interval);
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
  std::vector<Support> supports_;
};

}  // namespace

Estimate integrate_nested(Chart& chart, double tolerance, std::int64_t limit) {
  return Nest(chart, limit).integrate_from(0, {.tolerance = tolerance, .max_evaluations = limit});
}

}  // namespace hence::witness
