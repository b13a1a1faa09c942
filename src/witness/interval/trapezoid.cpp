#include "witness/interval/trapezoid.hpp"

#include <algorithm>
#include <numbers>

#include "witness/arrays.hpp"
#include "witness/interval/panels.hpp"

namespace hence::witness {
namespace {

/// One sample of a survey.
struct Mark {
  const Survey* survey = nullptr;
  int index = 0;

  double x() const { return survey->ray.x(survey->distance[index]); }
};

/// The outermost samples that are needed to hold all the mass.
struct Extent {
  Mark lower, upper, top;
  double log_rest = -infinity;  ///< A bound on the mass outside.
};

/// Walks in from one end of the line to the last sample before mass. Nothing if the way is not all
/// uphill, since a bump may be the foot of another peak.
std::optional<Mark> walk_in(std::span<const Survey> surveys, int inward, double floor) {
  for (std::size_t k = 0; k < surveys.size(); ++k) {
    const Survey& survey = surveys[inward > 0 ? k : surveys.size() - 1 - k];
    const int step = survey.ray.direction * inward > 0 ? 1 : -1;
    const int first = step > 0 ? survey.first : survey.last, last = step > 0 ? survey.last : survey.first;
    const double* h = survey.height.data();
    if (h[first] >= floor) return std::nullopt;
    for (int i = first; i != last; i += step) {
      // The heights dip at an anchor, where the density does not.
      if (h[i + step] < h[i] && (step > 0 || h[i + step] - survey.log[i + step] < h[i] - survey.log[i] - 1e-9)) {
        return std::nullopt;
      }
      if (h[i + step] >= floor) return Mark{&survey, i};
    }
  }
  return std::nullopt;
}

std::optional<Extent> find_extent(std::span<const Survey> surveys, double depth) {
  Extent extent;
  double top = -infinity;
  for (const Survey& survey : surveys) {
    const int i = survey.first + find_top(&survey.height[survey.first], survey.size());
    if (survey.height[i] > top) top = survey.height[i], extent.top = {&survey, i};
    extent.log_rest = std::max({extent.log_rest, survey.inner.log_abs, survey.outer.log_abs});
  }
  const double floor = top - depth;
  if (!(std::abs(top) < 1e3) || extent.log_rest > floor) return std::nullopt;
  const auto lower = walk_in(surveys, 1, floor), upper = walk_in(surveys, -1, floor);
  if (!lower || !upper) return std::nullopt;
  extent.lower = *lower;
  extent.upper = *upper;
  for (const Mark& end : {*lower, *upper}) {
    // A tail that has faded falls at least like 1/(d ln²d), so it is no longer than its place is far.
    const double reach = std::abs(end.survey->log[end.index]);
    if (reach > 300) return std::nullopt;
    extent.log_rest = std::max(extent.log_rest, end.survey->height[end.index] + (reach > 40 ? 7 : 4.5));
  }
  return extent;
}

/// The nodes are u = centre + scale · sinh t, evenly spaced in t. On a half line or a finite interval u is the
/// logarithm or logit. On the whole line, x = origin + unit · sinh u.
struct Layout {
  double centre = 0, scale = 1;
  double origin = 0, unit = 0;
  double first = 0, last = 0;  ///< Of t.
};

double quick_asinh(double x) { return std::copysign(std::log(std::abs(x) + std::sqrt(x * x + 1)), x); }

/// A mark's logarithm or logit.
double unbounded(Mark mark, Interval interval) {
  const Ray& ray = mark.survey->ray;
  const auto log_to = [&](double end) {
    if (std::isinf(end)) return 0.0;
    return ray.anchor == end ? mark.survey->log[mark.index] : std::log(std::abs(mark.x() - end));
  };
  return log_to(interval.lower) - log_to(interval.upper);
}

Layout lay_out_with_end(const Extent& extent, Interval interval) {
  // Towards a lone upper end, u is the logarithm of the distance and so runs backwards.
  const double sign = std::isinf(interval.lower) ? -1 : 1, top = sign * unbounded(extent.top, interval);
  const auto [lower, upper] =
      std::minmax({sign * unbounded(extent.lower, interval), sign * unbounded(extent.upper, interval)});
  // The nodes are closest on the steeper side, which bends most.
  const double below = top - lower, above = upper - top, near = std::min(below, above);
  Layout layout{.scale = std::min(0.6 * near, 2.5)};
  layout.centre = top + 0.5 * std::min(near, 4.0) * (below - above) / (below + above);
  layout.first = quick_asinh((lower - layout.centre) / layout.scale);
  layout.last = quick_asinh((upper - layout.centre) / layout.scale);
  return layout;
}

Layout lay_out_on_line(const Extent& extent, std::span<const Survey> surveys) {
  // The bulk is where the density is near that at the top, out to the next sample.
  const Survey& best = *extent.top.survey;
  const double level = best.height[extent.top.index] - best.log[extent.top.index] - 1;
  double lower = infinity, upper = -infinity;
  for (const Survey& survey : surveys) {
    const auto is_high = [&](int i) { return survey.height[i] - survey.log[i] >= level; };
    int inner = survey.first, outer = survey.last;
    while (outer >= inner && !is_high(outer)) --outer;
    if (outer < inner) continue;
    while (!is_high(inner)) ++inner;
    for (const double distance : {0.85 * survey.distance[inner], 1.19 * survey.distance[outer]}) {
      lower = std::min(lower, survey.ray.x(distance));
      upper = std::max(upper, survey.ray.x(distance));
    }
  }
  Layout layout{.scale = 2.5, .origin = (lower + upper) / 2, .unit = (upper - lower) / 2};
  layout.first = quick_asinh(quick_asinh((extent.lower.x() - layout.origin) / layout.unit) / layout.scale);
  layout.last = quick_asinh(quick_asinh((extent.upper.x() - layout.origin) / layout.unit) / layout.scale);
  return layout;
}

/// Sums over the nodes so far, in units of exp(scale).
class Trapezoid {
 public:
  Trapezoid(Sampler& sampler, const Layout& layout, double scale) : sampler_(sampler), layout_(layout), scale_(scale) {}

  /// Evaluates the first nodes, and after that the midpoints between all so far.
  void refine() {
    constexpr std::size_t first_count = 112;
    const std::size_t n = count_ == 0 ? first_count : count_;
    const double step = (layout_.last - layout_.first) / static_cast<double>(n);
    alignas(64) std::array<double, Sampler::capacity> u, weight, log_jacobian;
    sinh_nodes(layout_.first + (count_ == 0 ? 0 : step / 2), step, layout_.centre, layout_.scale, n, u.data(),
               weight.data());
    fill(0, n, log_jacobian.data());
    if (layout_.unit > 0) sinh_map(layout_.origin, layout_.unit, n, u.data(), weight.data());
    const Values values = sampler_.evaluate_unbounded(u.data(), n, log_jacobian.data());
    const ResidueSums added = sum_residues(values, log_jacobian.data(), weight.data(), scale_);
    if (count_ == 0) {
      sums_ = added;
      heights(values.log_abs.data(), log_jacobian.data(), n, u.data());
      const int top = std::isfinite(added.magnitude) ? find_top(u.data(), static_cast<int>(n)) : 0;
      top_x_ = *sampler_.x(top);
      top_density_ = std::exp(values.log_abs[top] - scale_);
    } else {
      const ResidueSums old = sums_;
      constexpr int half = residues / 2;
      for (int i = 0; i < half; ++i) {
        sums_.value[2 * i] = old.value[i] + old.value[i + half];
        sums_.value[2 * i + 1] = added.value[i] + added.value[i + half];
      }
      sums_.magnitude += added.magnitude;
      sums_.rounding += added.rounding;
    }
    count_ += n;
  }

  double step() const { return (layout_.last - layout_.first) / static_cast<double>(count_); }
  double magnitude() const { return step() * sums_.magnitude; }
  Peak peak(const Ray& ray) const { return {top_x_, std::abs(top_x_ - ray.anchor), magnitude() / top_density_}; }
  double rounding() const { return step() * sums_.rounding; }

  /// The values' Fourier term that has this many cycles in `residues` nodes. At 0 it is the integral.
  std::pair<double, double> term(int cycles) const {
    static const auto cosines = [] {
      std::array<double, residues> table{};
      for (int i = 0; i < residues; ++i) table[i] = std::cos(2 * std::numbers::pi * i / residues);
      return table;
    }();
    double real = 0, imaginary = 0;
    for (unsigned i = 0; i < residues; ++i) {
      real += sums_.value[i] * cosines[i * cycles % residues];
      imaginary += sums_.value[i] * cosines[(i * cycles + residues / 4) % residues];
    }
    return {step() * real, step() * imaginary};
  }

  double amplitude(int cycles) const {
    const auto [real, imaginary] = term(cycles);
    return std::abs(real) + std::abs(imaginary);
  }

 private:
  Sampler& sampler_;
  const Layout& layout_;
  double scale_;
  std::size_t count_ = 0;
  double top_x_ = 0, top_density_ = 0;
  ResidueSums sums_;
};

}  // namespace

std::optional<Outcome> integrate_smooth(Sampler& sampler, std::span<const Survey> surveys, double tolerance) {
  const auto extent = find_extent(surveys, depth_for(tolerance) + 3);
  if (!extent) return std::nullopt;
  const Interval interval = sampler.problem().interval;
  const bool is_line = std::isinf(interval.lower) && std::isinf(interval.upper);
  const Layout layout = is_line ? lay_out_on_line(*extent, surveys) : lay_out_with_end(*extent, interval);
  if (!(layout.first < layout.last && layout.scale > 0)) return std::nullopt;

  const auto [survey, top] = extent->top;
  const double scale = survey->height[top], rest = std::exp(extent->log_rest - scale);
  Trapezoid rule(sampler, layout, scale);
  for (int level = 0; level < 3; ++level) {
    rule.refine();
    const double magnitude = rule.magnitude();
    if (auto nan = std::isnan(magnitude) ? sampler.first_nan() : std::nullopt) return Outcome{std::move(*nan)};
    if (!(magnitude > 0 && magnitude < 1e6)) break;

    // The rule's error is the term with a cycle for each node. Those at about half that frequency
    // bound it, even for a jump. The factor covers noise, under which they may be small by chance.
    const double aliasing = rule.amplitude(residues / 2 - 1) + rule.amplitude(residues / 2);
    const Peak peak = rule.peak(survey->ray);
    const double jitter = 16 + 4 * std::abs(peak.x) / peak.width + 2 * std::abs(layout.centre) / layout.scale;
    const double rounding = rule.rounding() + epsilon * jitter * magnitude, error = 24 * aliasing + 2 * rest + rounding;
    const double value = rule.term(0).first, allowed = tolerance * std::abs(value);
    if (error <= allowed) {
      const Wide unit = Wide::from_log(scale);
      return Outcome{.result = {.value = unit * value,
                                .error = unit * error,
                                .magnitude = unit * magnitude,
                                .rounding = unit * rounding},
                     .peak = peak};
    }
    // More nodes help only if the terms fall exponentially with frequency.
    if (4 * rest + 2 * rounding > allowed || aliasing > 0.05 * rule.amplitude(residues / 4)) break;
  }
  return std::nullopt;
}

}  // namespace hence::witness
