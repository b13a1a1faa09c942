#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hence/distributions/matrix.hpp"
#include "hence/math/random.hpp"

namespace hence {

/// One of K categories, numbered from 0, where k has probability p_k. The mean and covariance are
/// those of the 1-of-K vector that marks the category.
class Categorical {
 public:
  struct Parameters {
    Vector probabilities;
  };

  explicit Categorical(Parameters parameters);

  [[nodiscard]] Eigen::Index dimension() const { return probabilities_.size(); }
  [[nodiscard]] const Vector& probabilities() const { return probabilities_; }

  [[nodiscard]] double log_density(std::int64_t k) const;
  [[nodiscard]] double density(std::int64_t k) const;
  [[nodiscard]] double cdf(std::int64_t k) const;
  /// The first possible category whose cdf reaches p.
  [[nodiscard]] std::int64_t quantile(double p) const;
  void log_density(std::span<const std::int64_t> k, std::span<double> out) const;
  void density(std::span<const std::int64_t> k, std::span<double> out) const;
  void cdf(std::span<const std::int64_t> k, std::span<double> out) const;
  void quantile(std::span<const double> p, std::span<std::int64_t> out) const;

  [[nodiscard]] const Vector& mean() const { return probabilities_; }
  [[nodiscard]] Matrix covariance() const;
  /// The first of the most probable categories.
  [[nodiscard]] std::int64_t mode() const;

  std::int64_t sample(Rng& rng) const;
  void sample(Rng& rng, std::span<std::int64_t> out) const;

 private:
  friend class Multinomial;
  Categorical(const char* family, Parameters parameters);

  /// Walker's alias method: cell k gives k with probability `keep`, and `alias` otherwise.
  struct Cell {
    double keep = 1;
    std::int64_t alias = 0;
  };
  static std::vector<Cell> alias_table(const Vector& probabilities);

  Vector probabilities_;
  std::vector<double> log_probabilities_;
  std::vector<double> cumulative_;
  std::vector<Cell> cells_;
};

}  // namespace hence
