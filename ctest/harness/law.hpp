#pragma once

#include <functional>

#include "harness/factor.hpp"
#include "hence/claims/integrals.hpp"
#include "hence/distributions/conjugate.hpp"
#include "hence/distributions/generalized_gaussian.hpp"

namespace hence::check {

/// Room for a batch of draws, one in each row, in the forms that Coordinates describes.
struct Draws {
  Matrix x;
  Matrix log_x;
  Matrix cholesky;
};

/// A distribution as the witnesses see it: a density to integrate, and a sampler to draw from.
struct Law {
  Domain domain;
  Factor density;
  std::function<void(Rng&, Draws&)> draw;
};

// The library's distributions convert by these.

Law law_of(const Gamma& gamma);
Law law_of(const Gaussian& gaussian);
Law law_of(const GeneralizedGaussian& generalized);
Law law_of(const StudentT& student);
Law law_of(const MultivariateT& student);
Law law_of(const GaussGamma& gauss_gamma);
Law law_of(const Dirichlet& dirichlet);
Law law_of(const Wishart& wishart);

/// Proposals for importance sampling that owe nothing to the library: a logistic law on the real
/// line, and one on the logarithm of a positive number.
Law logistic(double centre, double width);
Law log_logistic(double centre, double width);

/// The mean of f over draws from the law.
Witnesses monte_carlo(const Law& law, const Factor& f);

/// The integral of f, by importance sampling.
Witnesses importance_sampling(const Factor& f, const Law& proposal);

/// The integral of f times the law's density.
Witnesses integral(const Law& law, const Factor& f);

/// Both `integral` and `monte_carlo`.
Witnesses expectation(const Law& law, const Factor& f);

/// The mean of f, or of coordinate k, under a density that need not be normalised. A witness of a
/// variance centres on this, and so owes nothing to the closed form of the mean.
double mean_by_quadrature(const Law& law, const Factor& f);
double mean_by_quadrature(const Law& law, int k = 0);

}  // namespace hence::check
