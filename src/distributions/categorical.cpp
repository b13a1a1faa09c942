#include "hence/distributions/categorical.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "distributions/batch.hpp"
#include "distributions/linear_algebra.hpp"
#include "distributions/validate.hpp"

namespace hence {

using namespace detail;

namespace {

Vector checked_probabilities(const char* family, Vector p) {
  double sum = 0;
  for (Eigen::Index k = 0; k < p.size(); ++k) {
    sum += probability({family, "probabilities", k}, p[k]);
  }
  const double error = std::abs(sum - 1);
  if (error > simplex_slack) {
    reject({family, "the sum of probabilities"}, sum, "be 1");
  }
  if (error > static_cast<double>(p.size()) * std::numeric_limits<double>::epsilon()) {
    p /= sum;
  }
  return p;
}

}  // namespace

Categorical::Categorical(Parameters parameters) : Categorical("Categorical", std::move(parameters)) {}

Categorical::Categorical(const char* family, Parameters parameters)
    : probabilities_(checked_probabilities(family, std::move(parameters.probabilities))),
      cells_(alias_table(probabilities_)) {
  double sum = 0;
  for (const double p : probabilities_) {
    log_probabilities_.push_back(std::log(p));
    cumulative_.push_back(sum += p);
  }
  for (double& c : cumulative_) {
    c /= sum;
  }
}

// Vose's construction: each cell below the average is topped up from one above it.
std::vector<Categorical::Cell> Categorical::alias_table(const Vector& probabilities) {
  std::vector<Cell> cells;
  std::vector<std::size_t> below;
  std::vector<std::size_t> above;
  for (Eigen::Index k = 0; k < probabilities.size(); ++k) {
    const double share = probabilities[k] * static_cast<double>(probabilities.size());
    (share < 1 ? below : above).push_back(cells.size());
    cells.push_back({.keep = share, .alias = k});
  }
  while (!below.empty() && !above.empty()) {
    Cell& small = cells[below.back()];
    Cell& large = cells[above.back()];
    below.pop_back();
    small.alias = static_cast<std::int64_t>(above.back());
    large.keep -= 1 - small.keep;
    if (large.keep < 1) {
      below.push_back(above.back());
      above.pop_back();
    }
  }
  return cells;
}

double Categorical::log_density(std::int64_t k) const {
  return k >= 0 && k < dimension() ? log_probabilities_[static_cast<std::size_t>(k)] : -infinity;
}

double Categorical::density(std::int64_t k) const { return k >= 0 && k < dimension() ? probabilities_[k] : 0; }

double Categorical::cdf(std::int64_t k) const {
  return k < 0 ? 0 : cumulative_[std::min(static_cast<std::size_t>(k), cumulative_.size() - 1)];
}

std::int64_t Categorical::quantile(double p) const {
  const double level = std::max(probability({"Categorical", "p"}, p), std::numeric_limits<double>::denorm_min());
  return std::lower_bound(cumulative_.begin(), cumulative_.end(), level) - cumulative_.begin();
}

void Categorical::log_density(std::span<const std::int64_t> k, std::span<double> out) const {
  apply_each(*this, &Categorical::log_density, k, out);
}

void Categorical::density(std::span<const std::int64_t> k, std::span<double> out) const {
  apply_each(*this, &Categorical::density, k, out);
}

void Categorical::cdf(std::span<const std::int64_t> k, std::span<double> out) const {
  apply_each(*this, &Categorical::cdf, k, out);
}

void Categorical::quantile(std::span<const double> p, std::span<std::int64_t> out) const {
  apply_each(*this, &Categorical::quantile, p, out);
}

Matrix Categorical::covariance() const { return one_hot_covariance(probabilities_); }

std::int64_t Categorical::mode() const {
  return std::max_element(probabilities_.begin(), probabilities_.end()) - probabilities_.begin();
}

std::int64_t Categorical::sample(Rng& rng) const {
  const double position = rng.uniform() * static_cast<double>(dimension());
  const auto k = static_cast<std::int64_t>(position);
  const Cell cell = cells_[static_cast<std::size_t>(k)];
  // Arithmetic, since a branch here could not be predicted.
  return k + (cell.alias - k) * static_cast<std::int64_t>(position - static_cast<double>(k) >= cell.keep);
}

void Categorical::sample(Rng& rng, std::span<std::int64_t> out) const {
  for (std::int64_t& k : out) {
    k = sample(rng);
  }
}

}  // namespace hence
