#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hence/distributions/categorical.hpp"
#include "hence/distributions/matrix.hpp"
#include "hence/math/random.hpp"

namespace hence {

/// Mult(m | p, N) = N! ∏ p_k^(m_k) / m_k!, with 0⁰ = 1: the counts of N categorical trials.
class Multinomial {
 public:
  struct Parameters {
    std::int64_t trials = 1;
    Vector probabilities;
  };

  explicit Multinomial(Parameters parameters);

  /// The distribution under which the counts are most probable: p = m/N, for N >= 1.
  static Multinomial maximum_likelihood(std::span<const std::int64_t> counts);
  /// ln[N! / ∏ m_k!], the logarithm of the number of sequences that have these counts.
  static double log_coefficient(std::span<const std::int64_t> counts);

  [[nodiscard]] Eigen::Index dimension() const { return trial_.dimension(); }
  [[nodiscard]] std::int64_t trials() const { return trials_; }
  [[nodiscard]] const Vector& probabilities() const { return trial_.probabilities(); }

  [[nodiscard]] double log_density(std::span<const std::int64_t> counts) const;
  [[nodiscard]] double density(std::span<const std::int64_t> counts) const;
  void log_density(const Eigen::Ref<const CountMatrix>& counts, std::span<double> out) const;
  void density(const Eigen::Ref<const CountMatrix>& counts, std::span<double> out) const;

  [[nodiscard]] Vector mean() const;
  [[nodiscard]] Matrix covariance() const;
  /// One of the most probable sets of counts.
  [[nodiscard]] Counts mode() const;

  Counts sample(Rng& rng) const;
  /// One draw, without allocating.
  void sample_into(Rng& rng, std::span<std::int64_t> out) const;
  void sample(Rng& rng, Eigen::Ref<CountMatrix> out) const;

 private:
  std::int64_t trials_;
  Categorical trial_;
  double log_constant_;        ///< The terms of the log density that depend on N alone.
  std::vector<double> later_;  ///< The probability of the categories after each one.
};

}  // namespace hence
