#pragma once

#include <algorithm>
#include <array>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <functional>
#include <span>
#include <vector>

// A goodness-of-fit test whose false-alarm chance is a bound, not an approximation. It holds the count in each bin, and
// the count below each edge, to Chernoff's bound on a binomial. That is as strict in the tails as in the bulk.
namespace hence::test {

using Cdf = std::function<double(double)>;

/// Enough to reveal a shift of 0.02 standard deviations, or a missing tail of mass 2e-4.
inline constexpr std::size_t fit_draws = std::size_t{1} << 18U;

/// A right sampler fails one call of `fits` with a chance below this.
inline constexpr double fit_false_alarm = 1e-9;

/// The logarithm of Chernoff's bound, negated, for `count` successes in `n` trials of chance `p`.
inline double surprise(double count, double n, double p) {
  const auto term = [](double seen, double expected) {
    return seen > 0 ? seen * std::log(seen / std::fmax(expected, 0)) : 0;
  };
  return term(count, n * p) + term(n - count, n * (1 - p));
}

/// Whether counts in consecutive bins fit their cumulative probabilities.
inline boost::test_tools::assertion_result counts_fit(std::span<const double> counts,
                                                      std::span<const double> cumulative, double n) {
  const double limit = std::log(4 * static_cast<double>(counts.size()) / fit_false_alarm);
  double below = 0;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    below += counts[k];
    const double mass = cumulative[k] - (k > 0 ? cumulative[k - 1] : 0);
    if (!(surprise(counts[k], n, mass) <= limit && surprise(below, n, cumulative[k]) <= limit)) {
      boost::test_tools::assertion_result failure = false;
      failure.message() << "bin " << k << " has " << counts[k] << " for " << n * mass << ", and " << below
                        << " up to it for " << n * cumulative[k];
      return failure;
    }
  }
  return true;
}

/// Where the CDF reaches p, by bisection on a scale that spans all doubles.
inline double invert(const Cdf& cdf, double p) {
  const auto point = [](double t) { return std::copysign(std::exp(std::abs(t) - 700), t); };
  double low = -1400;
  double high = 1400;
  for (int step = 0; step < 52; ++step) {
    (cdf(point((low + high) / 2)) < p ? low : high) = (low + high) / 2;
  }
  return point(high);
}

/// Bins of equal mass in the bulk, and ever smaller ones out to 1e-7 in each tail.
class Bins {
 public:
  explicit Bins(const Cdf& cdf) {
    std::vector<double> levels;
    for (int k = 1; k < 16; ++k) {
      levels.push_back(k / 16.0);
    }
    for (const double tail : {3e-2, 1e-2, 3e-3, 1e-3, 2e-4, 3e-5, 3e-6, 1e-7}) {
      levels.insert(levels.end(), {tail, 1 - tail});
    }
    std::sort(levels.begin(), levels.end());
    for (std::size_t k = 0; k < edges_.size(); ++k) {
      edges_[k] = invert(cdf, levels[k]);
      cumulative_[k] = cdf(edges_[k]);
    }
    cumulative_.back() = 1;
  }

  /// A NaN falls in no bin, which fails the last cumulative count.
  [[nodiscard]] boost::test_tools::assertion_result fits(std::span<const double> draws) const {
    std::array<double, size> counts{};
    const double* const edges = edges_.data();
    for (const double x : draws) {
      std::size_t k = 16 * static_cast<std::size_t>(edges[15] < x);
      k += 8 * static_cast<std::size_t>(edges[k + 7] < x);
      k += 4 * static_cast<std::size_t>(edges[k + 3] < x);
      k += 2 * static_cast<std::size_t>(edges[k + 1] < x);
      counts[k + static_cast<std::size_t>(edges[k] < x)] +=
          x == x ? 1 : 0;  // NOLINT(misc-redundant-expression): tests for NaN
    }
    return counts_fit(counts, cumulative_, static_cast<double>(draws.size()));
  }

  /// The draws of a sampler that never enters the outer 2e-4 of one tail.
  [[nodiscard]] std::vector<double> without_tail(std::span<const double> draws, bool upper) const {
    std::vector<double> result(draws.begin(), draws.end());
    const double edge = upper ? edges_[size - 5] : edges_[3];
    std::erase_if(result, [=](double x) { return upper ? x > edge : x <= edge; });
    return result;
  }

 private:
  static constexpr std::size_t size = 32;
  std::array<double, size - 1> edges_{};
  std::array<double, size> cumulative_{};
};

inline boost::test_tools::assertion_result fits(std::span<const double> draws, const Cdf& cdf) {
  return Bins(cdf).fits(draws);
}

/// Whether draws that lie `lag` apart are above their median together as often as independent ones.
inline boost::test_tools::assertion_result independent(std::span<const double> draws, double median, std::size_t lag) {
  std::array<double, 4> counts{};
  double pairs = 0;
  for (std::size_t start = 0; start + 2 * lag <= draws.size(); start += 2 * lag) {
    for (std::size_t i = start; i < start + lag; ++i) {
      ++counts[2 * static_cast<std::size_t>(draws[i] > median) + static_cast<std::size_t>(draws[i + lag] > median)];
      ++pairs;
    }
  }
  return counts_fit(counts, std::array{0.25, 0.5, 0.75, 1.0}, pairs);
}

}  // namespace hence::test
