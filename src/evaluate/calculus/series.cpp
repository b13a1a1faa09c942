// Long sums and infinite series.
#include <fmt/format.h>

#include "evaluate/calculus/bounds.hpp"
#include "evaluate/calculus/outlook.hpp"
#include "witness/extrapolation.hpp"

namespace hence::evaluate {
namespace {

constexpr double most_terms = 2e6;
constexpr double most_inner_terms = 2e4;
// After this many terms a series that has not settled is taken to fall like a power, and its tail is estimated.
constexpr double terms_before_tail = 1024;
constexpr double most_terms_in_windows = 32'768;
constexpr int precise_bits = 768;

Estimate estimate_of(const Real& sum, const Real& magnitude) {
  return {.value = sum.value(), .error = sum.error(), .magnitude = magnitude.value()};
}

class Series {
 public:
  Series(const Terms& terms, bool uses_balls) : terms_(terms), body_(terms.body), uses_balls_(uses_balls) {}

  Estimate sum(double total) {
    if (total <= terms_before_tail) return sum_all(total);
    const auto [from, to] = std::minmax({terms_.index(0), terms_.index(total)});
    double head = 32;
    for (const Real& place : find_landmarks(body_, from, to)) {
      head = std::max(head, std::ceil(std::abs(place.to_double() - terms_.first)) + 32);
    }
    // A finite sum is cut short only if its terms die away soon.
    const double most = std::isinf(total) ? longest_ : std::min(total - 1, most_terms_in_windows);
    for (double length = head; length <= most; length *= 2) {
      if (add_terms(length); failure_) return *failure_;
      const Outlook ahead = look_ahead(terms_, count_);
      if (ahead.verdict && std::isinf(total)) return *ahead.verdict;
      if (ahead.rises_until > longest_) break;
      if (!ahead.falls) continue;
      const double log_floor =
          uses_balls_ ? std::max(sum_.log_upper(), magnitude_.log_abs() - 300) : magnitude_.log_abs();
      if (ahead.log_bound <= log_floor - 38) {
        return estimate_of(sum_ + Real::from(0, Wide::from_log(ahead.log_bound)), magnitude_);
      }
      if (length < terms_before_tail || std::isfinite(total)) continue;
      if (const std::optional<Estimate> tail = smooth_tail()) return estimate_of(sum_, magnitude_) + *tail;
      if (const std::optional<Estimate> whole = ahead.may_cancel ? by_windows(head) : std::nullopt) return *whole;
      if (is_exhausted()) return Estimate::undecided("the series converges too slowly, if at all");
    }
    return sum_all(total);
  }

 private:
  Estimate sum_all(double total) {
    if (total > longest_) {
      const std::string reason = fmt::format("a sum or product needs more than {:.0f} terms", longest_);
      // An inner sum may be long only where it does not matter.
      if (body_.is_outermost) throw Refusal(Fault::too_much_work, reason);
      return Estimate::undecided(reason);
    }
    add_terms(total);
    return failure_.value_or(estimate_of(sum_, magnitude_));
  }

  bool is_exhausted() const { return body_.has_binders || count_ >= std::min(most_terms_in_windows, longest_ / 2); }

  void add_terms(double length) {
    for (; count_ < length && !failure_; ++count_) {
      const Real next = terms_(count_);
      if (!next.is_finite()) failure_ = body_.tape.explain(body_.root);
      sum_ = sum_ + next;
      magnitude_ = magnitude_ + abs(next);
      if (count_ < most_terms_in_windows) kept_.push_back(next);
      if (uses_balls_) precise_sum_ = precise_sum_ + body_.at(to_ball(terms_.index(count_), precise_bits));
    }
    if (uses_balls_ && precise_sum_.is_finite()) sum_ = to_real(precise_sum_);
  }

  // Under a smooth window whatever oscillates cancels almost exactly, and the rest nears its sum like a power of the
  // window's width.
  std::optional<Estimate> by_windows(double head) const {
    const auto count = static_cast<double>(kept_.size());
    const bool is_last = is_exhausted();
    // A step may come so seldom that narrow windows all miss it.
    const bool has_late_terms =
        std::any_of(kept_.end() - kept_.size() / 32, kept_.end(), [](const Real& x) { return !x.may_be_zero(); });
    if (!has_late_terms || (body_.has_steps() && !is_last)) return {};
    std::vector<witness::Term> sums;
    for (double width = head / 4; 2 * width <= count; width *= 2) {
      Real sum;
      for (int n = 0; n < 2 * width; ++n)
        sum = sum + kept_[n] * Real{std::erfc(6 * (n / width - 1)) / 2, 4 * unit_roundoff};
      body_.tape.spend(static_cast<std::int64_t>(8 * width));
      const Real share = sum / magnitude_.midpoint();
      sums.push_back({share.to_double(), share.error().to_double()});
    }
    const std::optional<witness::Term> limit = witness::extrapolate_sequence(sums);
    if (!limit || limit->error > (is_last ? 1e-6 : 1e-11)) return {};
    return estimate_of(Real{limit->value, limit->error} * magnitude_.midpoint(), magnitude_);
  }

  // The Euler-Maclaurin formula about midpoints, with differences for derivatives.
  std::optional<Estimate> smooth_tail() const {
    if (terms_.are_rough() || body_.uses({Code::series})) return {};
    const Real start = terms_.index(count_ - 0.5);
    // Powers of a negative number, and Γ of one, are not smooth between the terms.
    const Real between = body_.at(start);
    if (!between.is_finite() || (between * terms_(count_)).is_negative() ||
        (between * terms_(count_ - 1)).is_negative())
      return {};
    const Real slope = terms_(count_) - terms_(count_ - 1);
    const Real third = terms_(count_ + 1) - terms_(count_ - 2) - Real{3} * slope;
    const Real correction = slope / Real{24} - third * Real{17.0 / 5760, 17.0 / 5760};
    const auto [from, to] = std::minmax({start, terms_.index(HUGE_VAL)});
    const Estimate integral = integrate_body(body_, from, to);
    if (integral.status == Status::diverges) return Estimate::diverging("the terms fall too slowly", integral.value);
    if (!integral.has_value()) return {};
    return integral + estimate_of(correction, {});
  }

  Terms terms_;
  const Body& body_;
  bool uses_balls_;
  double longest_ = body_.is_outermost ? most_terms : most_inner_terms;
  double count_ = 0;
  Real sum_;
  Ball precise_sum_;
  Real magnitude_;
  std::vector<Real> kept_;
  std::optional<Estimate> failure_;
};

Estimate sum_terms(const Terms& terms, double length) {
  Estimate sum = Series(terms, false).sum(length);
  const Body& body = terms.body;
  const bool has_cancelled = sum.has_value() && sum.error > 1e-10 * abs(sum.value) && sum.error < 1e-12 * sum.magnitude;
  if (!has_cancelled || body.tape.mode() != Mode::confirm || !body.is_outermost || body.has_binders) return sum;
  Estimate precise = Series(terms, true).sum(length);
  return precise.has_value() && precise.error < sum.error ? precise : sum;
}

double whole_end(const Real& end) {
  if (end.is_infinite() || end.log_abs() > std::log(0x1p53)) return end.to_double();
  const std::optional<double> whole = end.whole();
  if (!whole)
    throw Refusal(Fault::not_whole, "an end of a sum is " + to_string(end.value(), 6) + ", not a whole number");
  return *whole;
}

}  // namespace

Estimate sum_series(const Body& body, const Real& from, const Real& to) {
  const double first = whole_end(from);
  const double last = whole_end(to);
  const auto is_vast = [](double end) { return std::abs(end) > 0x1p52; };
  const bool is_beyond_doubles = (std::isinf(first) && from.is_finite()) || (std::isinf(last) && to.is_finite());
  if (is_beyond_doubles || (is_vast(first) && std::isfinite(first)) ||
      (std::isinf(first) && is_vast(last) && std::isfinite(last))) {
    return Estimate::undecided("an end of a sum is too large");
  }
  if (last < first || first == HUGE_VAL || last == -HUGE_VAL) return Estimate::exact(0);
  if (std::isinf(first) && std::isinf(last)) {
    const Estimate upwards = sum_terms({body, 0, 1}, HUGE_VAL);
    return upwards + sum_terms({body, -1, -1}, HUGE_VAL);
  }
  return sum_terms(std::isinf(first) ? Terms{body, last, -1} : Terms{body, first, 1}, last - first + 1);
}

}  // namespace hence::evaluate
