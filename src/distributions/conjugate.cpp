#include "hence/distributions/conjugate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "distributions/counts.hpp"
#include "distributions/linear_algebra.hpp"
#include "distributions/validate.hpp"
#include "hence/distributions/multinomial.hpp"
#include "hence/math/special.hpp"

namespace hence {

using namespace detail;

Update<GaussGamma, StudentT> update(const GaussGamma& prior, std::span<const double> data) {
  const auto n = static_cast<double>(data.size());
  // Two passes about the first observation, so that a large common offset costs no digits.
  const double origin = data.empty() ? prior.location() : data.front();
  double offset = 0;
  for (std::size_t i = 0; i < data.size(); ++i) {
    offset += (finite({"update", "data", static_cast<std::ptrdiff_t>(i)}, data[i]) - origin) / n;
  }
  double scatter = 0;
  for (const double x : data) {
    scatter += (x - origin - offset) * (x - origin - offset);
  }
  const double gap = (origin - prior.location()) + offset;

  const double beta = prior.beta() + n;
  const double rate_gain = (scatter + prior.beta() / beta * n * gap * gap) / 2;
  // The weighted mean, as a step from whichever end is heavier.
  const double mean =
      n < prior.beta() ? prior.location() + n / beta * gap : origin + (offset - prior.beta() / beta * gap);
  const double rate = finite({"update", "the posterior's rate"}, prior.rate() + rate_gain);
  const GaussGamma posterior{{.mean = mean, .beta = beta, .shape = prior.shape() + n / 2, .rate = rate}};

  const double log_evidence =
      math::log_gamma_ratio(prior.shape(), n / 2) - prior.shape() * math::log1p_ratio(rate_gain, prior.rate()) -
      n / 2 * (std::log(posterior.rate()) + math::log_two_pi) - math::log1p_ratio(n, prior.beta()) / 2;
  const Gamma precision{{.shape = posterior.shape(), .rate = posterior.rate() * (1 + 1 / beta)}};
  return {posterior, log_evidence, StudentT::from_precision_mixture(mean, precision)};
}

Update<Wishart, MultivariateT> update(const Wishart& prior, const VectorView& mean, const Rows& data) {
  require_size("update", "the size of mean", mean.size(), prior.dimension());
  require_size("update", "the number of columns in data", data.cols(), prior.dimension());
  require_finite({"update", "mean"}, mean);
  require_finite({"update", "data"}, data);
  const auto n = static_cast<double>(data.rows());
  const auto d = static_cast<double>(prior.dimension());

  ShrunkScale shrunk = add_scatter_to_inverse(prior.scale(), data.rowwise() - mean.transpose());
  // Too few observations under a very vague prior leave a scale that rounds to singular.
  checked_cholesky({"update", "the posterior's scale"}, shrunk.scale);
  const Wishart posterior{{.scale = shrunk.scale, .dof = prior.dof() + n}};

  double log_evidence =
      n / 2 * (shrunk.log_determinant - d * std::log(std::numbers::pi)) - prior.dof() / 2 * shrunk.log_shrinkage;
  for (Eigen::Index i = 0; i < prior.dimension(); ++i) {
    log_evidence += math::log_gamma_ratio((prior.dof() - static_cast<double>(i)) / 2, n / 2);
  }
  const double dof = posterior.dof() - (d - 1);
  return {posterior, log_evidence, MultivariateT{{.mean = mean, .precision = dof * posterior.scale(), .dof = dof}}};
}

Update<Dirichlet, Categorical> update(const Dirichlet& prior, std::span<const std::int64_t> counts) {
  require_size("update", "the size of counts", counts.size(), prior.dimension());
  const std::int64_t trials = checked_total_count("update", counts);
  const Dirichlet posterior{{.alpha = prior.alpha() + to_vector(counts)}};
  const Vector mean = posterior.mean();
  // Bayes' rule holds at any point. At the posterior mean its three densities stay accurate at counts where the
  // textbook's log-gammas cancel.
  const double log_evidence = Multinomial{{.trials = trials, .probabilities = mean}}.log_density(counts) +
                              (prior.log_density(mean) - posterior.log_density(mean));
  return {posterior, log_evidence, Categorical{{.probabilities = mean}}};
}

}  // namespace hence
