#include <algorithm>
#include <cmath>
#include <deque>

#include "claims/audit/measure.hpp"

namespace hence::audit_detail {
namespace {

/// The table holds at most this many terms on each side of its start.
constexpr int most_terms = 1'000'000;
/// A side ends after this many negligible terms in a row, once the mass is all found.
constexpr int quiet_run = 100;

class OnIntegers final : public Measure {
 public:
  OnIntegers(const AuditSubject& subject, double start, const std::vector<double>& landmarks)
      : epsilon_(subject.epsilon), start_(start), first_(start), terms_{subject.pdf(start)} {
    double mass = terms_.front();
    Side down{.step = -1, .last = std::ceil(subject.lower), .landmark = std::ranges::min(landmarks)};
    Side up{.step = 1, .last = std::floor(subject.upper), .landmark = std::ranges::max(landmarks)};
    for (int distance = 1; distance <= most_terms && !(down.done && up.done); ++distance) {
      for (Side* side : {&down, &up})
        mass += extend(subject, *side, distance, mass > 1 - 1e-9 || distance > most_terms / 50);
    }
    if (!down.done) lower_tail_ = tail_towards(-1);
    if (!up.done) upper_tail_ = tail_towards(1);
  }

  double centre() const override { return start_; }
  Estimate below(double x) const override {
    return total([x](double k, double) { return k <= x ? 1.0 : 0.0; }, 0);
  }
  Estimate above(double x) const override {
    return total([x](double k, double) { return k > x ? 1.0 : 0.0; }, 0);
  }

  Estimate point_with(double mass, bool mass_is_above, double near, bool either_rounding) const override {
    // From the side that the mass is on: the first points where the running sum reaches it, and passes it.
    const int step = mass_is_above ? -1 : 1;
    const double last = first_ + static_cast<double>(terms_.size() - 1);
    double k = mass_is_above ? last : first_;
    double sum = term(k);
    const auto advance_to = [&](double wanted) {
      while (sum < wanted && k + step >= first_ && k + step <= last) sum += term(k += step);
      return k;
    };
    const double reaches = advance_to(mass * (1 - 1e4 * epsilon_));
    const double passes = advance_to(mass * (1 + 1e4 * epsilon_));
    const double lowest = std::min(reaches, passes) - (either_rounding ? 1 : 0);
    const double highest = std::max(reaches, passes);
    return Estimate::exact(near >= lowest && near <= highest ? near : std::min(reaches, passes));
  }

  Estimate peak(double near) const override {
    const auto top = std::ranges::max_element(terms_);
    const bool ties = near == std::floor(near) && term(near) >= *top * (1 - 1000 * epsilon_);
    return Estimate::exact(ties ? near : first_ + static_cast<double>(top - terms_.begin()));
  }

 private:
  struct Side {
    int step = 0;
    double last = 0;
    double landmark = 0;
    int quiet = 0;
    bool done = false;
  };

  /// Adds the side's next term, and returns it.
  double extend(const AuditSubject& subject, Side& side, int distance, bool may_stop) {
    const double k = start_ + side.step * distance;
    side.done = side.done || (k - side.last) * side.step > 0 ||
                (may_stop && side.quiet > quiet_run && (k - side.landmark) * side.step > 0);
    if (side.done) return 0;
    const double value = attempt(subject.pdf, k).value_or(NAN);
    side.quiet = value * std::pow(distance, 6) > 1e-30 ? 0 : side.quiet + 1;
    if (side.step > 0) {
      terms_.push_back(value);
    } else {
      terms_.push_front(value);
      first_ = k;
    }
    return value;
  }

  double term(double k) const {
    const double index = k - first_;
    return index >= 0 && index < static_cast<double>(terms_.size()) ? terms_[static_cast<std::size_t>(index)] : 0;
  }

  Tail tail_towards(int step) const {
    std::vector<std::pair<double, double>> probes;
    for (const double distance : {most_terms / 4, most_terms / 2, most_terms})
      probes.emplace_back(distance, term(start_ + step * distance));
    return Tail::from(probes);
  }

  Estimate total_within_reach(const Weight& weight) const override {
    long double sum = 0;
    long double magnitude = 0;
    double k = first_;
    for (const double value : terms_) {
      const double part = value == 0 ? 0 : weight(k, value).to_double() * value;
      sum += part;
      magnitude += std::abs(part);
      ++k;
    }
    if (std::isnan(sum)) return Estimate::undefined("the density is not a number at some integer");
    const auto size = static_cast<double>(magnitude);
    return {.value = static_cast<double>(sum), .error = 10 * epsilon_ * size, .magnitude = size};
  }

  double epsilon_;
  double start_;
  double first_;
  std::deque<double> terms_;
};

}  // namespace

std::unique_ptr<Measure> measure_on_integers(const AuditSubject& subject, const std::vector<double>& landmarks) {
  std::vector<double> candidates = landmarks;
  if (landmarks.empty()) {
    for (double size = 1; size < 1e12; size *= 1.05)
      candidates.insert(candidates.end(), {size - 1, -size, subject.lower + size - 1});
  }
  for (double& k : candidates) k = std::round(k);
  const auto mass_at = [&](double k) {
    const double value =
        std::isfinite(k) && k >= subject.lower && k <= subject.upper ? attempt(subject.pdf, k).value_or(0) : 0;
    return value <= 1 ? value : 0;
  };
  std::erase_if(candidates, [&](double k) { return !(mass_at(k) > 1e-20); });
  if (candidates.empty()) return nullptr;
  return std::make_unique<OnIntegers>(subject, std::ranges::max(candidates, {}, mass_at), candidates);
}

}  // namespace hence::audit_detail
