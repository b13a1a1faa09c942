// Long sums and infinite series.
#include <fmt/format.h>

#include <array>
#include <deque>

#include "evaluate/calculus/bounds.hpp"

namespace hence::evaluate {
namespace {

constexpr double most_terms = 2e6;
// After this many terms a series that has not settled is taken to fall like a power, and its tail is estimated.
constexpr double terms_before_tail = 1024;
constexpr double last_probe = 0x1p44;
constexpr int most_cells = 100;

Estimate estimate_of(const Real& sum, const Real& magnitude) {
  return {.value = sum.value(), .error = sum.error(), .magnitude = magnitude.value()};
}

[[noreturn]] void refuse_length() {
  throw Refusal(Fault::too_much_work, fmt::format("a sum needs more than {:.0f} terms", most_terms));
}

// Term n is the body at first + direction · n.
class Series {
 public:
  Series(const Body& body, double first, double direction) : body_(body), first_(first), direction_(direction) {}

  Estimate finite(double length) {
    if (length > most_terms) refuse_length();
    add_terms(length);
    return failure_.value_or(estimate_of(sum_, magnitude_));
  }

  Estimate infinite() {
    const Real start{first_};
    const Real end{direction_ * HUGE_VAL};
    double length = 32;
    for (const Real& place : find_landmarks(body_, std::min(start, end), std::max(start, end))) {
      length = std::max(length, std::abs(place.to_double() - first_) + 32);
    }
    for (length = std::ceil(length); length <= most_terms; length *= 2) {
      if (add_terms(length); failure_) return *failure_;
      const Outlook ahead = look_ahead();
      if (ahead.verdict) return *ahead.verdict;
      if (!ahead.falls) continue;
      if (const std::optional<double> peak = find_hidden_term()) {
        length = std::max(length, *peak);
        continue;
      }
      if (ahead.log_bound <= magnitude_.log_abs() - 38) {
        return estimate_of(sum_ + Real::from(0, Wide::from_log(ahead.log_bound)), magnitude_);
      }
      if (length < terms_before_tail) continue;
      const std::optional<Estimate> tail = ahead.alternates   ? alternating_tail()
                                           : ahead.keeps_sign ? smooth_tail()
                                                              : std::nullopt;
      if (tail) return estimate_of(sum_, magnitude_) + *tail;
      if (length >= 32 * terms_before_tail) return Estimate::undecided("the series converges too slowly, if at all");
    }
    refuse_length();
  }

 private:
  struct Outlook {
    bool falls = true;
    bool alternates = true;
    bool keeps_sign = true;
    double log_bound = -HUGE_VAL;  ///< On the sum of the remaining terms' sizes, if they fall.
    std::optional<Estimate> verdict;
  };

  Real index(double n) const { return normalized({first_ + direction_ * n}); }
  Real term(double n) const { return body_.at(index(n)); }

  void add_terms(double length) {
    for (; count_ < length && !failure_; ++count_) {
      const Real next = term(count_);
      if (!next.is_finite()) failure_ = body_.tape.explain(body_.root);
      sum_ = sum_ + next;
      magnitude_ = magnitude_ + abs(next);
    }
  }

  // Probes pairs of terms ever further out. Reals do not underflow, so the slope towards a distant peak shows.
  Outlook look_ahead() const {
    Outlook outlook;
    std::vector<double> sizes;
    double sign = 0;
    // An inner sum may be as long as the index is large.
    const double last = body_.has_binders ? 4 * count_ : last_probe;
    for (double n = count_; n <= last; n *= n < 64 * count_ ? 2 : 16) {
      const Real a = term(n);
      const Real b = term(n + 1);
      if (!a.is_finite() || !b.is_finite()) break;
      const double size = std::max(a.log_upper(), b.log_upper());
      const bool matters = size + std::log(n) > magnitude_.log_abs() - 45;
      if (!sizes.empty() && size > sizes.back() && (!a.may_be_zero() || !b.may_be_zero())) outlook.falls = false;
      outlook.log_bound = std::max(outlook.log_bound, size + std::log(n) + 6);
      if (a.may_be_zero() && b.may_be_zero()) continue;
      sizes.push_back(size);
      if (sign == 0) sign = a.mid;
      outlook.alternates &= !matters || a.mid * b.mid < 0;
      outlook.keeps_sign &= !matters || (a.mid * b.mid > 0 && a.mid * sign > 0);
    }
    const std::size_t probes = sizes.size();
    if (!body_.has_binders && probes >= 8 && sizes[probes - 1] > sizes[probes - 2] - 1e-9 &&
        sizes[probes - 2] > sizes[probes - 3] - 1e-9 && sizes[probes - 1] > sizes[probes - 6] - 1e-9) {
      outlook.verdict =
          Estimate::diverging("the terms do not tend to zero", outlook.keeps_sign ? sign * HUGE_VAL : NAN);
    }
    if (!term(count_).is_finite()) outlook.falls = false;
    return outlook;
  }

  // Bounds the terms between the probes, and bisects where one might rise above the next term and matter.
  std::optional<double> find_hidden_term() const {
    if (body_.has_binders || !body_.uses({Code::add, Code::subtract})) return {};
    const double log_height =
        std::max({term(count_).log_upper() + 1, term(count_ + 1).log_upper() + 1, magnitude_.log_abs() - 45});
    Bounds bounds(body_, body_.root);
    std::deque<std::array<double, 2>> cells = {{count_, 4 * most_terms}};
    for (int count = 0; count < most_cells && !cells.empty(); ++count, cells.pop_front()) {
      const auto [from, to] = cells.front();
      if (to - from < 2 || bounds.over(index(from), index(to)).largest_size().log_abs() < log_height) continue;
      const double middle = std::max(std::floor(std::sqrt(from * to)), from + 1);
      if (const Real there = term(middle); !there.may_be_zero() && there.log_abs() > log_height) return middle;
      cells.insert(cells.end(), {{from, middle}, {middle, to}});
    }
    return {};
  }

  // Averaging neighbouring partial sums again and again is Euler's transform.
  std::optional<Estimate> alternating_tail() const {
    std::array<Real, 16> partial{};
    for (std::size_t i = 1; i < partial.size(); ++i) partial[i] = partial[i - 1] + term(count_ + i - 1);
    for (std::size_t left = partial.size() - 1; left > 1; --left) {
      for (std::size_t i = 0; i < left; ++i) partial[i] = Real{0.5} * (partial[i] + partial[i + 1]);
    }
    return estimate_of(partial[0] + Real::from(0, 2 * abs((partial[1] - partial[0]).value())), {});
  }

  // The Euler-Maclaurin formula about midpoints, with differences for derivatives.
  std::optional<Estimate> smooth_tail() const {
    if (body_.uses({Code::floor, Code::is_whole, Code::sin, Code::cos, Code::series})) return {};
    const Real slope = term(count_) - term(count_ - 1);
    const Real third = term(count_ + 1) - term(count_ - 2) - Real{3} * slope;
    const Real correction = slope / Real{24} - third * Real{17.0 / 5760, 17.0 / 5760};
    const Real start{first_ + direction_ * (count_ - 0.5)};
    const Real end{direction_ * HUGE_VAL};
    const Estimate integral = integrate_body(body_, std::min(start, end), std::max(start, end));
    if (integral.status == Status::diverges) return Estimate::diverging("the terms fall too slowly", integral.value);
    if (!integral.has_value()) return {};
    return integral + estimate_of(correction, {});
  }

  const Body& body_;
  double first_;
  double direction_;
  double count_ = 0;
  Real sum_;
  Real magnitude_;
  std::optional<Estimate> failure_;
};

double whole_end(const Real& end) {
  if (end.is_infinite()) return end.mid;
  const std::optional<double> whole = end.whole();
  if (end.log_abs() > std::log(0x1p50)) refuse_length();
  if (!whole)
    throw Refusal(Fault::not_whole, "an end of a sum is " + to_string(end.value(), 6) + ", not a whole number");
  return *whole;
}

}  // namespace

Estimate sum_series(const Body& body, const Real& from, const Real& to) {
  const double first = whole_end(from);
  const double last = whole_end(to);
  if (last < first || first == HUGE_VAL || last == -HUGE_VAL) return Estimate::exact(0);
  if (std::isinf(first) && std::isinf(last)) {
    const Estimate upwards = Series(body, 0, 1).infinite();
    return upwards + Series(body, -1, -1).infinite();
  }
  if (std::isinf(first)) return Series(body, last, -1).infinite();
  return std::isinf(last) ? Series(body, first, 1).infinite() : Series(body, first, 1).finite(last - first + 1);
}

}  // namespace hence::evaluate
