#pragma once

#include <concepts>
#include <limits>
#include <utility>

#include "hence/distributions/gamma.hpp"
#include "hence/distributions/gaussian.hpp"
#include "hence/distributions/generalized_gaussian.hpp"
#include "hence/distributions/student_t.hpp"

// Boost.Math's free-function interface to the continuous scalar distributions, so that generic
// code such as hence::audit takes them too.
namespace hence {

template <class D>
concept ScalarDistribution = std::same_as<D, Gamma> || std::same_as<D, Gaussian> ||
    std::same_as<D, GeneralizedGaussian> || std::same_as<D, StudentT>;

template <ScalarDistribution D>
std::pair<double, double> support(const D& /*unused*/) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return {std::same_as<D, Gamma> ? 0 : -infinity, infinity};
}

template <ScalarDistribution D>
std::pair<double, double> range(const D& d) {
  return support(d);
}

template <ScalarDistribution D>
double pdf(const D& d, double x) {
  return d.density(x);
}

template <ScalarDistribution D>
double logpdf(const D& d, double x) {
  return d.log_density(x);
}

template <ScalarDistribution D>
double cdf(const D& d, double x) {
  return d.cdf(x);
}

template <ScalarDistribution D>
double quantile(const D& d, double p) {
  return d.quantile(p);
}

template <ScalarDistribution D>
double mean(const D& d) {
  return d.mean();
}

template <ScalarDistribution D>
double variance(const D& d) {
  return d.variance();
}

template <ScalarDistribution D>
double skewness(const D& d) {
  return d.skewness();
}

template <ScalarDistribution D>
double kurtosis(const D& d) {
  return d.excess_kurtosis() + 3;
}

template <ScalarDistribution D>
double kurtosis_excess(const D& d) {
  return d.excess_kurtosis();
}

template <ScalarDistribution D>
double mode(const D& d) {
  return d.mode();
}

template <ScalarDistribution D>
double median(const D& d) {
  return d.quantile(0.5);
}

template <ScalarDistribution D>
double entropy(const D& d) {
  return d.entropy();
}

}  // namespace hence
