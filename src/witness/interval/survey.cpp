#include "witness/interval/survey.hpp"

#include <algorithm>
#include <cfenv>
#include <numbers>

namespace hence::witness {
namespace {

constexpr int ladder_size = 64;

/// The first samples. Their places are not round, so that they miss zeros and removable singularities.
struct Ladder {
  std::array<double, ladder_size + slack> log{};
  std::array<double, ladder_size + slack> distance{};
};

const Ladder& ladder() {
  static const Ladder rungs = [] {
    Ladder result;
    int n = 0;
    for (const double t :
         {-220., -140., -100., -70., -50., -38., -30., -24., -19., -15.5, -12.5, -10., -8.2, -6.8, -5.7, -4.9, -4.25}) {
      result.log[n++] = t;
    }
    for (int i = 0; i < 36; ++i) result.log[n++] = -3.77 + 0.35 * i;
    for (const double t : {9.0, 9.7, 10.6, 11.8, 13.4, 15.7, 19.5, 26., 40., 70., 140.}) result.log[n++] = t;
    for (int i = 0; i < ladder_size; ++i) result.distance[i] = std::exp(result.log[i]);
    return result;
  }();
  return rungs;
}

/// Beyond this |ln d| powers of x begin to overflow, and a plain function's zero ends its tail.
constexpr double near_reach = 16;
/// A tail that is not zero is followed at least this far.
constexpr double far_reach = 139;
/// Here rounding in ln d is 1e-7, and a tail that still matters is extrapolated.
constexpr double last_reach = 0x1p30;

bool is_bad(double height) { return !(height < infinity); }

/// The distance below which x tells too little, or 0 for a ray that is all below it.
double horizon(const Ray& ray) {
  if (ray.anchor == 0) return 0;
  const double distance = std::ldexp(1.0, std::ilogb(ray.anchor) - 42);
  return ray.length > 64 * distance ? distance : 0;
}

/// The distances at which x is a large anchor's neighbour are large too.
double least_scale(const Ray& ray) { return std::max(1.0, std::abs(ray.anchor) * 1e-3); }

/// Chooses a survey's first places and adds them to the batch.
void add_ladder(Sampler& sampler, Survey& survey) {
  const Ray& ray = survey.ray;
  const Ladder& rungs = ladder();
  const double scale = std::min(least_scale(ray), ray.length / std::numbers::e);
  survey.centre = scale == 1 ? 0 : std::log(scale);

  const double reach = sampler.problem().plain ? near_reach : log_range;
  const double nearest = std::max(ray.reads_x ? 2 * horizon(ray) : 0, 1e-304) / scale;
  const double farthest = std::min(0.9 * ray.length, 1e304) / scale;
  int from = 0, to = ladder_size;
  while (rungs.log[from] < -reach || (rungs.distance[from] < nearest && rungs.log[from] < -1)) ++from;
  while (rungs.log[to - 1] > reach || (rungs.distance[to - 1] > farthest && to > from + 2)) --to;

  survey.first = (Survey::capacity - ladder_size) / 2;
  survey.last = survey.first + to - from - 1;
  affine(0, scale, &rungs.distance[from], to - from, &survey.distance[survey.first]);
  affine(survey.centre, 1, &rungs.log[from], to - from, &survey.log[survey.first]);
  if (ray.length < infinity) {
    survey.distance[++survey.last] = ray.length;
    survey.log[survey.last] = std::log(ray.length);
  }
  std::copy_n(&survey.distance[survey.first], survey.size(), sampler.distance(sampler.size()));
  std::copy_n(&survey.log[survey.first], survey.size(), sampler.log_distance(sampler.size()));
  sampler.add(ray, survey.size());
}

/// One open end of a survey, with its samples counted back from the outermost.
class End {
 public:
  End(Survey& survey, int outward) : survey_(survey), outward_(outward) {}

  Ray& ray() const { return survey_.ray; }
  Tail& tail() const { return outward_ > 0 ? survey_.outer : survey_.inner; }
  int outward() const { return outward_; }
  int size() const { return survey_.size(); }
  Place place(int back = 0) const { return survey_.place(index(back)); }
  double height(int back = 0) const { return survey_.height[index(back)]; }
  double sign(int back = 0) const { return survey_.sign[index(back)]; }

  /// ln d, signed so that it grows outwards.
  double reach(int back = 0) const { return outward_ * survey_.log[index(back)]; }
  double reach_past_centre() const { return reach() - outward_ * survey_.centre; }
  Place place_at(double reach) const { return Place::from_log(outward_ * reach); }

  /// Whether x is no more than the anchor or an infinity there.
  bool is_unresolved(int back = 0) const {
    return reach(back) > log_range || ray().x(place(back).distance) == ray().anchor;
  }

  void pop() const { edge() -= outward_; }
  void push(const Sample& sample) const {
    const int i = edge() += outward_;
    survey_.distance[i] = sample.place.distance;
    survey_.log[i] = sample.place.log;
    survey_.height[i] = sample.height;
    survey_.sign[i] = sample.sign;
  }
  bool has_room() const { return edge() > 2 && edge() < Survey::capacity - 3; }

 private:
  int& edge() const { return outward_ > 0 ? survey_.last : survey_.first; }
  int index(int back) const { return edge() - outward_ * back; }

  Survey& survey_;
  int outward_;
};

class Surveyor {
 public:
  Surveyor(Sampler& sampler, std::span<Survey> surveys, std::span<const double> hints, double depth)
      : sampler_(sampler), surveys_(surveys), hints_(hints), depth_(depth) {}

  std::optional<Outcome> run() {
    take_ladders();
    // In step, so that once any ray has found the mass, the others need not look far.
    for (bool moved = true; moved;) {
      moved = false;
      for_each_end([&](End end) { moved = extend(end) || moved; });
    }
    for_each_end([&](End end) {
      if (!setback_) close(end);
    });
    if (any_bad_) {
      for (const Survey& survey : surveys_) reject_bad_samples(survey);
    }
    return std::move(setback_);
  }

 private:
  template <class Body>
  void for_each_end(const Body& body) {
    for (Survey& survey : surveys_) {
      body(End(survey, -1));
      if (survey.ray.length == infinity) body(End(survey, 1));
    }
  }

  double floor() const { return top_ - depth_; }

  void note(double height) {
    any_bad_ = any_bad_ || is_bad(height);
    if (height > top_ && height < infinity) top_ = height;
  }

  Sample sample(End end, Place place) {
    const Sample result = sampler_.at(end.ray(), place);
    note(result.height);
    return result;
  }

  void take_ladders() {
    for (std::size_t done = 0; done < surveys_.size();) {
      sampler_.clear();
      std::size_t next = done;
      while (next < surveys_.size() && sampler_.size() + ladder_size < Sampler::capacity) {
        add_ladder(sampler_, surveys_[next++]);
      }
      sampler_.evaluate();
      for (std::size_t at = 0; done < next; at += surveys_[done++].size()) {
        Survey& survey = surveys_[done];
        double* height = &survey.height[survey.first];
        const double top = heights(sampler_.log_abs(at), sampler_.log_distance(at), survey.size(), height);
        std::copy_n(sampler_.sign(at), survey.size(), &survey.sign[survey.first]);
        note(top);
        if (is_bad(top)) std::for_each_n(height, survey.size(), [&](double h) { note(h); });
      }
    }
  }

  static bool stops_at_horizon(End end) { return end.outward() < 0 && end.ray().reads_x && horizon(end.ray()) > 0; }

  /// Whether the tail is falling, and too small to matter even if it falls only like 1/(d ln²d).
  bool has_faded(End end, int back = 0) const {
    const double length = std::abs(end.reach(back)) + 1;
    if (end.height(back) + (length < 400 ? 8 : 2 + std::log(length)) > floor()) return false;
    const double rise = end.height(back) - end.height(back + 1), step = end.reach(back) - end.reach(back + 1);
    if (rise * length < -1.5 * step) return true;
    // Under an enormous height, rounding hides the slope.
    const double noise = 4 * epsilon * std::abs(end.height(back));
    return noise > 1e-3 && rise <= noise;
  }

  bool falls_short_of_hint(End end) const {
    return std::any_of(hints_.begin(), hints_.end(), [&](double hint) {
      const double distance = end.ray().direction * (hint - end.ray().anchor);
      return distance > 0 && end.outward() * std::log(distance) > end.reach() - 1;
    });
  }

  /// Takes one more sample outwards, if the end needs one.
  bool extend(End end) {
    if (stops_at_horizon(end) || std::isnan(end.height()) || !end.has_room()) return false;
    const bool plain = sampler_.problem().plain;
    const double reach = end.reach();
    const bool ordinary = end.height() > -infinity && end.height() < infinity;
    if (reach >= (ordinary && !plain ? last_reach : log_range)) return false;
    if (end.height() == infinity && end.is_unresolved()) return false;
    const bool is_done = ordinary
                             ? end.reach_past_centre() >= far_reach && has_faded(end)
                             : end.height() == -infinity && (top_ > -infinity || (plain && reach > 3 * near_reach));
    if (is_done && !falls_short_of_hint(end)) return false;
    const double step = std::clamp(0.5 * end.reach_past_centre(), 4.0, 100.0);
    end.push(sample(end, end.place_at(reach < log_range ? std::min(reach + step, log_range) : 2 * reach)));
    return true;
  }

  /// Leaves the end with usable samples only, and gives its tail a verdict.
  void close(End end) {
    if (stops_at_horizon(end)) return close_at_horizon(end);
    if (!std::isfinite(end.height())) {
      int lost = 0;
      while (lost < end.size() && !std::isfinite(end.height(lost))) ++lost;
      if (lost == end.size()) return;
      const bool vanishes = end.height(lost - 1) == -infinity;
      if (vanishes && !is_bad(end.height()) && (lost + 1 < end.size() && has_faded(end, lost))) return;
      if (end.is_unresolved(lost - 1)) return close_before_unresolved(end, lost);
      return vanishes ? close_at_zero(end, lost) : close_at_overflow(end, lost);
    }
    if (oscillates(end)) {
      end.tail().kind = Tail::Kind::oscillates;
    } else if (!has_faded(end)) {
      extrapolate(end);
    }
  }

  /// The integrand fails where x no longer tells the place, so it must be reading x.
  void close_before_unresolved(End end, int lost) {
    if (end.outward() < 0 && horizon(end.ray()) > 0) {
      end.ray().reads_x = true;
      return close_at_horizon(end);
    }
    for (; lost > 0; --lost) end.pop();
    while (end.reach() > log_range && end.size() > 2) end.pop();
    extrapolate(end);
  }

  void close_at_horizon(End end) {
    const double start = horizon(end.ray());
    while (end.place().distance < 2 * start) end.pop();
    std::array<Sample, 4> samples;
    for (int i = 0; i < 4; ++i) samples[i] = sample(end, Place::at(std::ldexp(start, -3 * i)));
    end.push(samples[0]);
    judge(end, samples, 0, std::log(least_scale(end.ray())));
  }

  /// A far tail that drops from a height to zero has either ended, or left a double's range in the
  /// integrand's own arithmetic, as (1 + x²)^-0.51 does at 1e154.
  void close_at_zero(End end, int lost) {
    double seen = end.reach(lost), zero = end.reach(lost - 1);
    if (zero < near_reach) return;
    for (int i = 0; i < 24; ++i) {
      const double middle = (seen + zero) / 2;
      const double height = sampler_.at(end.ray(), end.place_at(middle)).height;
      if (is_bad(height)) return fail(end.ray(), end.place_at(middle), height);
      if (height > -infinity && height + 8 < std::min(floor(), end.height(lost))) return;
      (height == -infinity ? zero : seen) = middle;
    }
    std::feclearexcept(FE_OVERFLOW | FE_UNDERFLOW);
    sampler_.at(end.ray(), end.place_at(zero));
    if (std::fetestexcept(FE_OVERFLOW | FE_UNDERFLOW) == 0 || seen < near_reach) return;
    // Step back from the subnormal numbers that come before an underflow.
    const double start = 0.93 * seen;
    while (end.reach() > start - 0.5 && end.size() > 2) end.pop();
    end.push(sample(end, end.place_at(start)));
    extrapolate(end);
    // What seemed to diverge may have been the foot of a peak, just short of the underflow.
    double highest = end.height();
    for (int i = 1; i <= 16 && end.tail().kind == Tail::Kind::diverges; ++i) {
      const double height = sampler_.at(end.ray(), end.place_at(std::lerp(start, seen, i / 16.0))).height;
      if (height < highest - 2) end.tail().kind = Tail::Kind::unknown;
      highest = std::max(highest, height);
    }
  }

  /// An integrand that rises until it overflows, and never comes back, diverges.
  void close_at_overflow(End end, int lost) {
    for (int back = 0; back < lost; ++back) {
      if (end.height(back) != infinity) return;
    }
    if (lost + 1 == end.size()) return;
    double seen = end.reach(lost), over = end.reach(lost - 1), height = end.height(lost);
    bool rises = height > end.height(lost + 1);
    for (int i = 0; i < 8 && !rises; ++i) {
      const double middle = (seen + over) / 2;
      const double next = sampler_.at(end.ray(), end.place_at(middle)).height;
      rises = next > height && next < infinity;
      (next == infinity ? over : seen) = middle;
    }
    if (!rises) return;
    end.tail() = {.kind = Tail::Kind::diverges, .sign = end.sign()};
    for (; lost > 0; --lost) end.pop();
  }

  /// Whether the sign keeps changing far out, where the tail still matters.
  bool oscillates(End end) const {
    int changes = 0;
    for (int back = 1; back < end.size() && end.reach(back) > 10; ++back) {
      if (end.height(back) > floor() && (end.sign(back) < 0) != (end.sign(back - 1) < 0)) ++changes;
    }
    return changes >= 3;
  }

  void extrapolate(End end) {
    if (end.reach() < near_reach / 2) {
      end.tail().kind = Tail::Kind::unknown;
      return;
    }
    std::array<Sample, 4> samples;
    for (int i = 0; i < 4; ++i) samples[i] = sample(end, end.place_at(end.reach() * (1 - 0.125 * (3 - i))));
    judge(end, samples, 3, 0);
  }

  void judge(End end, const std::array<Sample, 4>& samples, int start, double origin) {
    for (const Sample& s : samples) {
      if (is_bad(s.height)) return fail(end.ray(), s.place, s.height);
    }
    end.tail() = extrapolate_tail(samples, start, origin, floor());
  }

  void fail(const Ray& ray, Place place, double height, bool alone = false) {
    // A NaN outranks an overflow.
    if (!setback_ || (std::isnan(height) && setback_->result.status != Status::undefined)) {
      setback_ = setback_at(ray.x(place.distance), height, alone);
    }
  }

  void reject_bad_samples(const Survey& survey) {
    const auto* height = &survey.height[survey.first];
    const bool alone = std::count_if(height, height + survey.size(), is_bad) == 1;
    for (int i = survey.first; i <= survey.last; ++i) {
      if (is_bad(survey.height[i])) fail(survey.ray, survey.place(i), survey.height[i], alone && i > survey.first);
    }
  }

  Sampler& sampler_;
  std::span<Survey> surveys_;
  std::span<const double> hints_;
  double depth_;
  double top_ = -infinity;
  bool any_bad_ = false;
  std::optional<Outcome> setback_;
};

}  // namespace

Outcome setback_at(double x, double log_abs, bool alone) {
  Outcome setback{.result = failure_at(x, log_abs)};
  if (alone && log_abs == infinity && std::isfinite(x)) setback.pole = x;
  return setback;
}

std::optional<Outcome> survey_rays(Sampler& sampler, std::span<Survey> surveys, std::span<const double> hints,
                                   double depth) {
  return Surveyor(sampler, surveys, hints, depth).run();
}

}  // namespace hence::witness
