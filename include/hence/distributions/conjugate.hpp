#pragma once

#include <cstdint>
#include <span>

#include "hence/distributions/categorical.hpp"
#include "hence/distributions/dirichlet.hpp"
#include "hence/distributions/gauss_gamma.hpp"
#include "hence/distributions/matrix.hpp"
#include "hence/distributions/multivariate_t.hpp"
#include "hence/distributions/student_t.hpp"
#include "hence/distributions/wishart.hpp"

namespace hence {

/// What a conjugate prior becomes after data. With no data, `predictive` is the prior predictive.
template <class Posterior, class Predictive>
struct Update {
  Posterior posterior;
  double log_marginal_likelihood = 0;  ///< ln p(data), the evidence.
  Predictive predictive;               ///< Of one more observation.
};

/// Gaussian observations of unknown mean and precision.
Update<GaussGamma, StudentT> update(const GaussGamma& prior, std::span<const double> data);

/// Gaussian observations, one in each row, of known mean and unknown precision matrix.
Update<Wishart, MultivariateT> update(const Wishart& prior, const VectorView& mean, const Rows& data);

/// Counts of categorical observations. The evidence is that of the counts; for one ordered
/// sequence, subtract Multinomial::log_coefficient(counts).
Update<Dirichlet, Categorical> update(const Dirichlet& prior, std::span<const std::int64_t> counts);

}  // namespace hence
