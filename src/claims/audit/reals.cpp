#include <algorithm>
#include <cmath>
#include <numeric>

#include "claims/audit/measure.hpp"
#include "hence/witness/calculus.hpp"

namespace hence::audit_detail {
namespace {

/// Below this a density is close to underflow in a float or a double, and has lost its digits.
double faintest_density(const AuditSubject& subject) { return subject.epsilon > 1e-10 ? 1e-30 : 1e-280; }

/// The landmarks where the density is positive, or failing those, any such points on a ladder of sizes.
std::vector<double> points_with_mass(const AuditSubject& subject, std::vector<double> candidates) {
  const auto is_empty = [&](double x) {
    const double density = x > subject.lower && x < subject.upper ? attempt(subject.pdf, x).value_or(0) : 0;
    return !(density > faintest_density(subject) && std::isfinite(density));
  };
  std::erase_if(candidates, is_empty);
  if (candidates.size() < 3) {
    for (int step = -160; step <= 160; ++step) {
      const double size = std::exp2(step / 4.0);
      candidates.insert(candidates.end(), {size, -size, subject.lower + size, subject.upper - size});
    }
    std::erase_if(candidates, is_empty);
    // Keep the few where the most mass lies within a step of the ladder.
    const auto mass = [&](double x) {
      return subject.pdf(x) * std::min({std::abs(x), x - subject.lower, subject.upper - x});
    };
    std::ranges::sort(candidates, std::greater(), mass);
    candidates.resize(std::min<std::size_t>(candidates.size(), 9));
  }
  std::ranges::sort(candidates);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  return candidates;
}

class OnReals final : public Measure {
 public:
  OnReals(const AuditSubject& subject, std::vector<double> landmarks, double accuracy)
      : subject_(subject), landmarks_(std::move(landmarks)), accuracy_(accuracy), reach_{subject.lower, subject.upper} {
    width_ = 1 / subject.pdf(centre());
    if (std::isinf(subject.lower)) lower_tail_ = follow_tail(-1, reach_.lower);
    if (std::isinf(subject.upper)) upper_tail_ = follow_tail(1, reach_.upper);
  }

  double centre() const override { return landmarks_[landmarks_.size() / 2]; }
  Estimate below(double x) const override {
    return over({subject_.lower, std::clamp(x, subject_.lower, subject_.upper)}, one);
  }
  Estimate above(double x) const override {
    return over({std::clamp(x, subject_.lower, subject_.upper), subject_.upper}, one);
  }

  Estimate point_with(double mass, bool mass_is_above, double near, bool /*either_rounding*/) const override {
    Interval bracket{std::max(reach_.lower, -1e300), std::min(reach_.upper, 1e300)};
    double x = near > bracket.lower && near < bracket.upper ? near : centre();
    // Newton's method, with bisection where it leaves the bracket.
    for (int step = 0; step < 200; ++step) {
      Estimate found = mass_is_above ? above(x) : below(x);
      if (!found.has_value()) return found;
      const double excess = (found.value.to_double() - mass) * (mass_is_above ? -1 : 1);
      const double slack = std::abs(excess) + found.error.to_double();
      if (std::abs(excess) <= accuracy_ * mass + found.error.to_double()) {
        return {.value = x - excess / density(x),
                .error = slack / density(x),
                .magnitude = std::min(mass / density(x), width_)};
      }
      (excess > 0 ? bracket.upper : bracket.lower) = x;
      if (bracket.upper - bracket.lower <= 4 * subject_.epsilon * std::abs(x))
        return {.value = x, .error = bracket.upper - bracket.lower};
      x -= excess / density(x);
      if (!(x > bracket.lower && x < bracket.upper)) x = midpoint(bracket);
    }
    return Estimate::undecided("the search for the point did not settle");
  }

  Estimate peak(double near) const override {
    // Each gap between landmarks is searched, so that a density with several peaks shows its highest.
    std::vector<double> cuts = landmarks_;
    cuts.insert(cuts.begin(), reach_.lower);
    cuts.push_back(reach_.upper);
    Estimate best = Estimate::undecided("no peak was found");
    double best_height = -1;
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
      Estimate found = maximize([&](double x) { return std::log(height(x)); }, {cuts[i], cuts[i + 1]}).location.at(0);
      // A level stretch has no one highest point, but it has a height.
      if (!found.has_value())
        found = {.value = std::midpoint(cuts[i], cuts[i + 1]), .error = (cuts[i + 1] - cuts[i]) / 2};
      if (const double top = height(found.value.to_double()); top > best_height) {
        best = found;
        best_height = top;
      }
    }
    // On a flat top or at twin peaks, `near` is as good. So is a point that rounding cannot tell from the top.
    const bool inside = near >= subject_.lower && near <= subject_.upper;
    if (best_height > 0 && inside && height(near) >= best_height * (1 - 1000 * subject_.epsilon))
      return Estimate::exact(near);
    best.magnitude = width_;
    return best;
  }

 private:
  static Wide one(double /*x*/, double /*density*/) { return 1; }

  /// Halves the bracket by orders of magnitude while it spans many.
  double midpoint(Interval bracket) const {
    const auto squash = [&](double x) { return std::asinh((x - centre()) / width_); };
    return centre() + width_ * std::sinh((squash(bracket.lower) + squash(bracket.upper)) / 2);
  }

  /// Libraries overflow or throw far past the point where their density has underflowed, so it is not asked there.
  double density(double x) const {
    return x < reach_.lower || x > reach_.upper ? 0 : attempt(subject_.pdf, x).value_or(NAN);
  }

  /// The density, with its limit at an end: libraries return 0 or throw at the end itself.
  double height(double x) const {
    const double margin = std::max(subject_.epsilon * std::abs(x), 1e-100 * width_);
    return density(std::clamp(x, subject_.lower + margin, subject_.upper - margin));
  }

  Tail follow_tail(int side, double& end) const {
    std::vector<std::pair<double, double>> probes;
    const double last_landmark = std::abs((side < 0 ? landmarks_.front() : landmarks_.back()) - centre());
    // Past 1e50 a library's own squares and cubes start to overflow.
    for (double distance = std::max(last_landmark, width_); distance < 1e50 * width_; distance *= 1.5) {
      end = centre() + side * distance;
      const double value = attempt(subject_.pdf, end).value_or(NAN);
      if (!(value > faintest_density(subject_))) {
        if (std::isnan(value) && !probes.empty()) end = centre() + side * probes.back().first;
        break;
      }
      probes.emplace_back(distance, value);
    }
    return Tail::from(probes);
  }

  Estimate over(Interval interval, const Weight& weight) const {
    interval = {std::max(interval.lower, reach_.lower), std::min(interval.upper, reach_.upper)};
    if (interval.lower >= interval.upper) return Estimate::exact(0);
    QuadratureOptions options{.tolerance = accuracy_, .hints = landmarks_};
    std::erase_if(options.hints, [&](double x) { return x <= interval.lower || x >= interval.upper; });
    // An infinite end keeps the rule's map for a tail; the density is zero past its reach.
    if (interval.lower == reach_.lower) interval.lower = subject_.lower;
    if (interval.upper == reach_.upper) interval.upper = subject_.upper;
    const auto integrand = [&](double x) {
      const double value = density(x);
      return value == 0 ? 0 : (weight(x, value) * value).to_double();
    };
    return integrate(integrand, interval, options);
  }

  Estimate total_within_reach(const Weight& weight) const override { return over(reach_, weight); }

  const AuditSubject& subject_;
  std::vector<double> landmarks_;
  double accuracy_;
  Interval reach_;
  double width_ = 0;
};

}  // namespace

std::unique_ptr<Measure> measure_on_reals(const AuditSubject& subject, const std::vector<double>& landmarks,
                                          double accuracy) {
  std::vector<double> points = points_with_mass(subject, landmarks);
  return points.empty() ? nullptr : std::make_unique<OnReals>(subject, std::move(points), accuracy);
}

}  // namespace hence::audit_detail
