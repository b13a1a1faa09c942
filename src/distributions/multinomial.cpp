#include "hence/distributions/multinomial.hpp"

#include <algorithm>
#include <array>
#include <boost/random/binomial_distribution.hpp>
#include <cmath>
#include <queue>
#include <utility>

#include "distributions/counts.hpp"
#include "distributions/validate.hpp"
#include "hence/distributions/detail/gamma_forms.hpp"
#include "hence/math/kernels.hpp"
#include "hence/math/special.hpp"
#include "math/sizes.hpp"

namespace hence {

using namespace detail;

namespace {

constexpr const char* multinomial = "Multinomial";

/// Up to this many trials, the textbook formula is accurate.
constexpr std::int64_t few_trials = 128;

double log_small_factorial(std::int64_t m) {
  static const auto table = [] {
    std::array<double, few_trials + 1> logs{};
    for (std::size_t k = 0; k < logs.size(); ++k) {
      logs[k] = math::log_gamma_1p(static_cast<double>(k));
    }
    return logs;
  }();
  return table[static_cast<std::size_t>(m)];
}

/// The log probability of m under a Poisson law of mean N p. Large counts take Loader's saddle-point form.
double log_poisson(std::int64_t count, double trials, double p) {
  const auto m = static_cast<double>(count);
  if (count < 10) {
    return (count > 0 ? m * std::log(trials * p) : 0) - trials * p - log_small_factorial(count);
  }
  const double excess = std::fma(trials, p, -m);
  const double fall =
      std::abs(excess) < m / 2 ? m * math::log1pmx(excess / m) : m * math::log_ratio(trials * p, m) - excess;
  return fall - math::stirling_remainder(m) - (std::log(m) + math::log_two_pi) / 2;
}

/// Boost's binomial sampler raises rounded numbers to the power n, which is accurate up to here.
constexpr std::int64_t most_direct_trials = 1 << 20;

/// How many of n uniforms fall in the first part of an interval cut in the ratio `first` : `second`. The a-th smallest
/// is Beta(a, n + 1 - a); drawing it for a near the mean leaves a problem whose mean is about the square root of this
/// one's.
std::int64_t binomial(Rng& rng, std::int64_t n, double first, double second) {
  if (n == 0 || first == 0) {
    return 0;
  }
  if (first > second) {
    return n - binomial(rng, n, second, first);
  }
  const double p = first / (first + second);
  if (n <= most_direct_trials) {
    return boost::random::binomial_distribution<std::int64_t>(n, p)(rng);
  }
  const std::int64_t a = 1 + static_cast<std::int64_t>(static_cast<double>(n) * p);
  const double before = GammaSampler(static_cast<double>(a), 1).draw(rng);
  const double cut = before / (before + GammaSampler(static_cast<double>(n + 1 - a), 1).draw(rng));
  return cut <= p ? a + binomial(rng, n - a, p - cut, 1 - p) : binomial(rng, a - 1, p, cut - p);
}

}  // namespace

Multinomial::Multinomial(Parameters parameters)
    : trials_(checked_count({multinomial, "trials"}, parameters.trials)),
      trial_(multinomial, {.probabilities = std::move(parameters.probabilities)}),
      log_constant_(trials_ <= few_trials ? log_small_factorial(trials_)
                                          : -log_poisson(trials_, static_cast<double>(trials_), 1)),
      later_(static_cast<std::size_t>(dimension())) {
  for (std::size_t k = later_.size() - 1; k > 0; --k) {
    later_[k - 1] = later_[k] + probabilities()[static_cast<Eigen::Index>(k)];
  }
}

Multinomial Multinomial::maximum_likelihood(std::span<const std::int64_t> counts) {
  const std::int64_t total = checked_total_count(multinomial, counts);
  if (total == 0) {
    reject({multinomial, "the sum of counts"}, 0, "be at least 1");
  }
  return Multinomial{{.trials = total, .probabilities = to_vector(counts) / static_cast<double>(total)}};
}

double Multinomial::log_coefficient(std::span<const std::int64_t> counts) {
  checked_total_count(multinomial, counts);
  // A product of binomial coefficients, each with its larger factorial cancelled.
  double result = 0;
  double placed = 0;
  for (const std::int64_t count : counts) {
    const auto m = static_cast<double>(count);
    result +=
        math::log_gamma_ratio(std::max(placed, m) + 1, std::min(placed, m)) - math::log_gamma_1p(std::min(placed, m));
    placed += m;
  }
  return result;
}

double Multinomial::log_density(std::span<const std::int64_t> counts) const {
  require_size(multinomial, "the size of counts", counts.size(), dimension());
  const bool few = trials_ <= few_trials;
  const auto n = static_cast<double>(trials_);
  // Independent Poisson counts, given their total, are multinomial. In that form nothing large cancels.
  double result = log_constant_;
  std::int64_t left = trials_;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    const std::int64_t m = counts[k];
    if (m < 0 || m > left) {
      return -infinity;
    }
    left -= m;
    if (!few) {
      result += log_poisson(m, n, probabilities()[static_cast<Eigen::Index>(k)]);
    } else if (m > 0) {
      result += static_cast<double>(m) * trial_.log_probabilities_[k] - log_small_factorial(m);
    }
  }
  return left == 0 ? std::min(result, 0.0) : -infinity;
}

double Multinomial::density(std::span<const std::int64_t> counts) const { return std::exp(log_density(counts)); }

void Multinomial::log_density(const Eigen::Ref<const CountMatrix>& counts, std::span<double> out) const {
  require_size(multinomial, "the number of columns", counts.cols(), dimension());
  math::require_output_size(static_cast<std::size_t>(counts.rows()), out.size());
  Counts row(later_.size());
  for (Eigen::Index i = 0; i < counts.rows(); ++i) {
    for (Eigen::Index k = 0; k < dimension(); ++k) {
      row[static_cast<std::size_t>(k)] = counts(i, k);
    }
    out[static_cast<std::size_t>(i)] = log_density(row);
  }
}

void Multinomial::density(const Eigen::Ref<const CountMatrix>& counts, std::span<double> out) const {
  log_density(counts, out);
  math::exp(out, out);
}

Vector Multinomial::mean() const { return static_cast<double>(trials_) * probabilities(); }

Matrix Multinomial::covariance() const { return static_cast<double>(trials_) * trial_.covariance(); }

Counts Multinomial::mode() const {
  // Some mode has at least floor(N p_k) everywhere; start safely below that, whatever the rounding. Each further trial
  // then goes where it multiplies the probability most.
  Counts counts;
  std::int64_t left = trials_;
  for (const double expected : mean()) {
    left -=
        counts.emplace_back(static_cast<std::int64_t>(expected * (1 - static_cast<double>(dimension() + 2) * 0x1p-52)));
  }
  std::priority_queue<std::pair<double, std::size_t>> gains;
  const auto offer = [&](std::size_t k) {
    gains.emplace(probabilities()[static_cast<Eigen::Index>(k)] / static_cast<double>(counts[k] + 1), k);
  };
  for (std::size_t k = 0; k < counts.size(); ++k) {
    offer(k);
  }
  for (; left > 0; --left) {
    const std::size_t best = gains.top().second;
    gains.pop();
    ++counts[best];
    offer(best);
  }
  return counts;
}

Counts Multinomial::sample(Rng& rng) const {
  Counts counts(later_.size());
  sample_into(rng, counts);
  return counts;
}

void Multinomial::sample_into(Rng& rng, std::span<std::int64_t> out) const {
  require_size(multinomial, "the size of out", out.size(), dimension());
  // A categorical draw costs about a sixteenth of a binomial one.
  if (trials_ <= 16 * (dimension() - 1)) {
    std::fill(out.begin(), out.end(), 0);
    for (std::int64_t trial = 0; trial < trials_; ++trial) {
      ++out[static_cast<std::size_t>(trial_.sample(rng))];
    }
    return;
  }
  std::int64_t left = trials_;
  for (std::size_t k = 0; k < out.size(); ++k) {
    left -= out[k] = binomial(rng, left, probabilities()[static_cast<Eigen::Index>(k)], later_[k]);
  }
}

void Multinomial::sample(Rng& rng, Eigen::Ref<CountMatrix> out) const {
  require_size(multinomial, "the number of columns", out.cols(), dimension());
  Counts row(later_.size());
  for (Eigen::Index i = 0; i < out.rows(); ++i) {
    sample_into(rng, row);
    for (Eigen::Index k = 0; k < dimension(); ++k) {
      out(i, k) = row[static_cast<std::size_t>(k)];
    }
  }
}

}  // namespace hence
