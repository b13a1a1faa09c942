#include <functional>

#include "distributions/examples.hpp"
#include "hence/distributions/conjugate.hpp"
#include "hence/distributions/generalized_gaussian.hpp"
#include "hence/distributions/multinomial.hpp"

namespace hence::test {
namespace {

void rejects(const std::function<void()>& action, const std::string& expected) {
  std::string message = "no error";
  try {
    action();
  } catch (const std::invalid_argument& error) {
    message = error.what();
  }
  BOOST_CHECK_EQUAL(message, expected);
}

template <class D>
void rejects(const typename D::Parameters& parameters, const std::string& expected) {
  rejects([&] { static_cast<void>(D{parameters}); }, expected);
}

BOOST_AUTO_TEST_SUITE(bad_input)

BOOST_AUTO_TEST_CASE(scalar_parameters) {
  rejects<Gamma>({.shape = -1}, "Gamma: shape is -1, but must be positive and finite");
  rejects<Gamma>({.rate = 0}, "Gamma: rate is 0, but must be positive and finite");
  rejects<Gaussian>({.mean = nan}, "Gaussian: mean is nan, but must be finite");
  rejects<Gaussian>({.precision = inf}, "Gaussian: precision is inf, but must be positive and finite");
  rejects<GeneralizedGaussian>({.sigma2 = nan}, "GeneralizedGaussian: sigma2 is nan, but must be positive and finite");
  rejects<GeneralizedGaussian>({.q = -0.75}, "GeneralizedGaussian: q is -0.75, but must be positive and finite");
  rejects<StudentT>({.precision = -2}, "StudentT: precision is -2, but must be positive and finite");
  rejects<StudentT>({.dof = 0}, "StudentT: dof is 0, but must be positive");
  rejects<GaussGamma>({.mean = inf}, "GaussGamma: mean is inf, but must be finite");
  rejects<GaussGamma>({.beta = 0}, "GaussGamma: beta is 0, but must be positive and finite");
  rejects<GaussGamma>({.rate = -3}, "GaussGamma: rate is -3, but must be positive and finite");
  rejects([] { static_cast<void>(Gamma({}).quantile(-0.1)); }, "Gamma: p is -0.1, but must be between 0 and 1");
}

BOOST_AUTO_TEST_CASE(matrices) {
  const Vector zero = Vector::Zero(2);
  rejects<MultivariateGaussian>({zero, Matrix{{1, nan}, {nan, 1}}},
                                "MultivariateGaussian: precision(1, 0) is nan, but must be finite");
  rejects<MultivariateGaussian>({vector({0, inf}), example_matrix(2)},
                                "MultivariateGaussian: mean[1] is inf, but must be finite");
  rejects<MultivariateGaussian>({zero, example_matrix(3)},
                                "MultivariateGaussian: the size of mean is 2, but must be 3");
  rejects<MultivariateT>(
      {zero, Matrix{{1, 0.5}, {0.25, 1}}},
      "MultivariateT: precision(1, 0) is 0.25, but must be symmetric with the entry across the diagonal, 0.5");
  rejects<MultivariateT>({zero, example_matrix(2), nan}, "MultivariateT: dof is nan, but must be positive");
  rejects<Wishart>({Matrix{{1, 2}, {2, 4}}, 3},
                   "Wishart: scale(1, 1) is 4, but must make the matrix positive definite, by exceeding 4");
  rejects<Wishart>(
      {Matrix::Ones(2, 3), 3},
      "Wishart: the number of rows in scale is 2, but must be at least 1 and equal the number of columns, 3");
  rejects<Wishart>({example_matrix(3), 2}, "Wishart: dof is 2, but must exceed D - 1 = 2");
  BOOST_TEST(all_close(Wishart({.scale = Matrix{{1, 0.5}, {0.5 + 2e-12, 1}}, .dof = 3}).scale(),
                       Matrix{{1, 0.5 + 1e-12}, {0.5 + 1e-12, 1}}));
}

BOOST_AUTO_TEST_CASE(simplices_and_counts) {
  rejects<Dirichlet>({vector({1, -0.5})}, "Dirichlet: alpha[1] is -0.5, but must be positive and finite");
  rejects<Dirichlet>({vector({1})}, "Dirichlet: the size of alpha is 1, but must be at least 2");
  rejects<Dirichlet>({vector({1e308, 1e308})}, "Dirichlet: the sum of alpha is inf, but must be finite");
  rejects<Dirichlet>({vector({1e-305, 1e-305})}, "Dirichlet: the sum of alpha is 2e-305, but must be at least 1e-300");
  rejects<Categorical>({vector({0.5, 0.25})}, "Categorical: the sum of probabilities is 0.75, but must be 1");
  rejects<Categorical>({}, "Categorical: the sum of probabilities is 0, but must be 1");
  rejects<Multinomial>({3, vector({-0.5, 1.5})}, "Multinomial: probabilities[0] is -0.5, but must be between 0 and 1");
  rejects<Multinomial>({-3, vector({1})}, "Multinomial: trials is -3, but must be at least 0 and below 2^53");
  rejects(
      [] {
        Multinomial::maximum_likelihood(Counts{0, 0});
      },
      "Multinomial: the sum of counts is 0, but must be at least 1");
}

BOOST_AUTO_TEST_CASE(data_and_batches) {
  const Dirichlet dirichlet{{.alpha = vector({1, 2})}};
  const Wishart wishart{{.scale = example_matrix(2), .dof = 3}};
  rejects([&] { update(dirichlet, Counts{1, -1}); }, "update: counts[1] is -1, but must be at least 0 and below 2^53");
  rejects([&] { update(dirichlet, Counts{1}); }, "update: the size of counts is 1, but must be 2");
  rejects([] { update(GaussGamma({}), std::vector{1.0, nan}); }, "update: data[1] is nan, but must be finite");
  rejects([] { update(GaussGamma({}), std::vector{1e200}); },
          "update: the posterior's rate is inf, but must be finite");
  rejects([&] { update(wishart, Vector::Zero(2), Matrix::Zero(2, 5)); },
          "update: the number of columns in data is 5, but must be 2");
  rejects([] { GeneralizedGaussian::maximum_likelihood(std::vector{0.0}, 2); },
          "GeneralizedGaussian: the sum of |residual|^q is 0, but must be positive and finite");
  rejects([&] { static_cast<void>(dirichlet.density(vector({1}))); },
          "Dirichlet: the size of the point is 1, but must be 2");
  std::vector<double> out(3);
  rejects([&] { wishart.log_density(Matrix::Zero(3, 2), out); }, "Wishart: the number of columns is 2, but must be 4");
  rejects([&] { dirichlet.log_density(Matrix::Zero(4, 2), out); },
          "the output's size is 3, but must equal the number of points, 4");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hence::test
