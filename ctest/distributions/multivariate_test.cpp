#include <numbers>

#include "distributions/examples.hpp"
#include "hence/distributions/conjugate.hpp"
#include "hence/distributions/multinomial.hpp"
#include "hence/math/special.hpp"
#include "math/targets.hpp"

namespace hence::test {
namespace {

using Eigen::Index;

/// Batches of different points, in a block of a larger matrix, agree with single calls. A point is `rows` high.
template <class D>
void check_batches(const D& d, Index rows, Index columns) {
  on_every_target([&] {
    Rng rng{{.seed = 1}};
    Matrix x = Matrix::Constant(24, rows * columns, nan);
    d.sample(rng, x.middleRows(3, 19));
    BOOST_TEST((x.row(2).array().isNaN().all() && x.row(22).array().isNaN().all()));
    Vector logs(22);
    Vector plain(22);
    d.log_density(x.topRows(22), entries(logs));
    d.density(x.topRows(22), entries(plain));
    for (Index i = 0; i < 22; ++i) {
      Matrix point = x.row(i);
      point.resize(rows, columns);
      BOOST_TEST(std::isfinite(logs[i]) == (i >= 3));
      BOOST_TEST(close(logs[i], d.log_density(point), 1e-13, 1));
      BOOST_TEST(close(plain[i], d.density(point), 1e-12));
    }
  });
}

BOOST_AUTO_TEST_SUITE(multivariate_families)

BOOST_AUTO_TEST_CASE(elliptical_closed_forms) {
  for (const Index d : {1, 3, 4, 9}) {
    const Vector mean = example_vector(d);
    const Matrix precision = example_matrix(d);
    const MultivariateGaussian g{{.mean = mean, .precision = precision}};
    const MultivariateT t{{.mean = mean, .precision = precision, .dof = 7}};
    check_batches(g, d, 1);
    check_batches(t, d, 1);
    check_batches(MultivariateT{{.mean = mean, .precision = precision, .dof = inf}}, d, 1);
    BOOST_TEST(all_close(times(g.covariance(), precision), Matrix::Identity(d, d), 1e-13, 1));
    BOOST_TEST(all_close(t.covariance(), 1.4 * g.covariance()));
    BOOST_TEST((g.mean() == mean && g.mode() == mean && t.mean() == mean && t.mode() == mean));

    const Vector x = 1.2 * mean;
    BOOST_TEST(close(g.squared_distance(x), 0.04 * mean.dot(times(precision, mean).col(0))));
    const MultivariateT near{{.mean = mean, .precision = precision, .dof = 1e7}};
    BOOST_TEST(close(1e7 * (near.log_density(x) - g.log_density(x)), near.limit_coefficient(x), 1e-4));
  }
}

BOOST_AUTO_TEST_CASE(multivariate_t_at_its_edges) {
  const auto t = [](double dof) {
    return MultivariateT{{.mean = Vector::Zero(2), .precision = Matrix::Identity(2, 2), .dof = dof}};
  };
  on_every_target([&] {
    BOOST_TEST(close(t(1e10).log_density(vector({1, 2})), -4.337877066284345, 1e-15));
    BOOST_TEST(close(t(inf).log_density(vector({1, 2})), -4.337877066409345, 1e-15));
    BOOST_TEST(close(t(2).log_density(vector({1e200, 1e200})), -math::log_two_pi - 800 * std::numbers::ln10));
    BOOST_TEST((t(2).log_density(vector({inf, -inf})) == -inf && t(inf).log_density(vector({inf, 0})) == -inf));
  });
  BOOST_TEST(all_close(t(1).mean(), vector({nan, nan})));
  BOOST_TEST(all_close(t(1.01).mean(), vector({0, 0})));
  BOOST_TEST(all_close(t(1).covariance(), Matrix::Constant(2, 2, nan)));
  BOOST_TEST(all_close(t(2).covariance(), Matrix{{inf, nan}, {nan, inf}}));
}

BOOST_AUTO_TEST_CASE(dirichlet_closed_forms) {
  const Dirichlet d{{.alpha = vector({1, 2, 4})}};
  check_batches(d, 3, 1);
  BOOST_TEST(close(d.log_normaliser(), std::log(120)));
  BOOST_TEST(all_close(d.mean(), vector({1, 2, 4}) / 7));
  BOOST_TEST(all_close(d.mode(), vector({0, 0.25, 0.75})));
  BOOST_TEST(all_close(d.covariance(), Matrix{{6, -2, -4}, {-2, 10, -8}, {-4, -8, 12}} / (49 * 8)));
  BOOST_TEST(all_close(d.mean_log(), vector({-2.45, -1.45, -37.0 / 60})));
  BOOST_TEST(all_close(Dirichlet({.alpha = vector({0.9, 5})}).mode(), vector({nan, nan})));
  BOOST_TEST(all_close(Dirichlet({.alpha = vector({1, 1})}).mode(), vector({nan, nan})));

  const Dirichlet lopsided{{.alpha = vector({1, 1e17})}};
  BOOST_TEST(close(lopsided.covariance()(1, 1), 1e-34));
  BOOST_TEST(close(lopsided.log_normaliser(), std::log(1e17)));
}

BOOST_AUTO_TEST_CASE(dirichlet_on_and_off_the_simplex) {
  const Dirichlet d{{.alpha = vector({0.5, 1, 50})}};
  on_every_target([&] {
    BOOST_TEST(close(d.log_density(vector({0.25, 0, 0.75})), d.log_normaliser() + std::log(2) + 49 * std::log(0.75)));
    BOOST_TEST((d.log_density(vector({0, 0.5, 0.5})) == inf && d.log_density(vector({0, 1, 0})) == -inf));
    BOOST_TEST((d.density(vector({0.2, 0.3, 0.4999})) == 0 && d.density(vector({0.6, -0.1, 0.5})) == 0));
    Vector out(1);
    d.log_density_from_log(Matrix{{-2000, std::log(0.25), std::log(0.75)}}, entries(out));
    BOOST_TEST(close(out[0], d.log_normaliser() + 1000 + 49 * std::log(0.75)));
  });
}

BOOST_AUTO_TEST_CASE(wishart_closed_forms) {
  const Matrix scale{{2, 1}, {1, 3}};
  const Wishart w{{.scale = scale, .dof = 4.5}};
  check_batches(w, 2, 2);
  check_batches(Wishart{{.scale = example_matrix(5), .dof = 70}}, 5, 5);
  BOOST_TEST(all_close(w.mean(), 4.5 * scale));
  BOOST_TEST(all_close(w.mode(), 1.5 * scale));
  BOOST_TEST(all_close(w.variance(), 4.5 * Matrix{{8, 7}, {7, 18}}));
  BOOST_TEST(all_close(w.covariance(), 4.5 * Matrix{{8, 4, 4, 2}, {4, 7, 7, 6}, {4, 7, 7, 6}, {2, 6, 6, 18}}));
  BOOST_TEST(all_close(Wishart({.scale = scale, .dof = 3}).mode(), Matrix::Zero(2, 2)));
  BOOST_TEST(std::isnan(Wishart({.scale = scale, .dof = 2.9}).mode()(0, 0)));
  BOOST_TEST(close(w.log_density(scale), w.log_normaliser() + 0.75 * std::log(5) - 1));
  // E[ln det] is twice the derivative of -ln B in ν.
  const auto log_b = [&](double dof) { return Wishart{{.scale = scale, .dof = dof}}.log_normaliser(); };
  BOOST_TEST(close(w.mean_log_determinant(), (log_b(4.4999) - log_b(4.5001)) / 1e-4, 1e-8));
  BOOST_TEST(close(Wishart({.scale = Matrix::Identity(3, 3), .dof = 2.05}).mean_log_determinant(), -40.83936988488918));
}

BOOST_AUTO_TEST_CASE(wishart_draws_into_a_block) {
  const Wishart w{{.scale = example_matrix(2), .dof = 3}};
  Rng rng{{.seed = 1}};
  Rng replay = rng;
  Eigen::MatrixXd larger = Eigen::MatrixXd::Zero(3, 2);
  w.sample_into(rng, larger.topRows(2));
  BOOST_TEST(all_close(larger.topRows(2), w.sample(replay)));
  BOOST_CHECK_THROW(w.sample_into(rng, larger), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(wishart_judges_symmetry_relative_to_the_matrix) {
  const Wishart law{{.scale = Matrix::Identity(2, 2), .dof = 3}};
  for (const double size : {1e-12, 1.0, 1e12}) {
    BOOST_TEST(std::isfinite(law.log_density(size * Matrix{{1, 0.5}, {0.5 + 1.5e-9, 1}})));
    BOOST_TEST(std::isinf(law.log_density(size * Matrix{{1, 0.5}, {0.5 + 2.5e-9, 1}})));
  }
}

BOOST_AUTO_TEST_CASE(wishart_on_and_off_the_cone) {
  const Wishart w{{.scale = example_matrix(2), .dof = 1.5}};
  on_every_target([&] {
    BOOST_TEST((w.density(Matrix{{1, 2}, {2, 1}}) == 0 && w.density(Matrix{{1, 0.1}, {0.2, 1}}) == 0 &&
                w.density(Matrix{{inf, 0}, {0, 1}}) == 0));
    BOOST_TEST(std::isnan(w.log_density(Matrix{{1, nan}, {0, 1}})));
    const Matrix larger{{4, 6}, {6, 34}, {nan, nan}};
    Vector out(5);
    w.log_density_from_log_cholesky(
        Matrix{{std::log(2), 3, std::log(5)}, {0, 3, -100}, {0, 3, -2100}, {800, 0, 0}, {0, nan, 0}}, entries(out));
    BOOST_TEST(close(out[0], w.log_density(larger.topRows(2))));
    BOOST_TEST(close(out[2] - out[1], 3000));
    BOOST_TEST((out[3] == -inf && std::isnan(out[4])));
  });
}

BOOST_AUTO_TEST_CASE(categorical_closed_forms) {
  const Vector p = vector({0, 0.25, 0, 0.75, 0});
  const Categorical c{{.probabilities = p}};
  const Counts k{-1, 0, 1, 3, 5};
  Vector out(5);
  c.density(k, entries(out));
  BOOST_TEST(all_close(out, vector({0, 0, 0.25, 0.75, 0})));
  c.log_density(k, entries(out));
  BOOST_TEST(all_close(out, vector({-inf, -inf, std::log(0.25), std::log(0.75), -inf})));
  BOOST_TEST((c.cdf(-1) == 0 && c.cdf(0) == 0 && c.cdf(1) == 0.25 && c.cdf(3) == 1 && c.cdf(9) == 1));
  BOOST_TEST((c.quantile(0) == 1 && c.quantile(0.25) == 1 && c.quantile(0.26) == 3 && c.quantile(1) == 3));
  c.cdf(k, entries(out));
  BOOST_TEST(all_close(out, vector({0, 0, 0.25, 1, 1})));
  Counts back(5);
  c.quantile(entries(out), back);
  BOOST_TEST((back == Counts{1, 1, 1, 3, 3}));
  BOOST_TEST((c.mode() == 3 && c.mean() == p));
  BOOST_TEST(all_close(c.covariance(), Matrix(p.asDiagonal()) - times(p, p.transpose())));
  BOOST_TEST(close(Categorical({.probabilities = vector({0.5, 0.5 + 1e-10})}).probabilities().sum(), 1));
}

BOOST_AUTO_TEST_CASE(multinomial_against_enumeration) {
  const Vector p = vector({0.07, 0.3, 0.63});
  for (const std::int64_t n : {0, 1, 7, 128, 129}) {
    const Multinomial d{{.trials = n, .probabilities = p}};
    double mass = 0;
    double highest = 0;
    Vector mean = Vector::Zero(3);
    Matrix covariance = Matrix::Zero(3, 3);
    for (std::int64_t a = 0; a <= n; ++a) {
      for (std::int64_t b = 0; a + b <= n; ++b) {
        const double chance = d.density(Counts{a, b, n - a - b});
        const Vector m = vector({static_cast<double>(a), static_cast<double>(b), static_cast<double>(n - a - b)});
        mass += chance;
        highest = std::max(highest, chance);
        mean += chance * m;
        covariance += chance * times(m - d.mean(), (m - d.mean()).transpose());
      }
    }
    BOOST_TEST(close(mass, 1, 1e-12));
    BOOST_TEST(d.density(d.mode()) == highest);
    BOOST_TEST(all_close(d.mean(), mean, 1e-12));
    BOOST_TEST(all_close(d.covariance(), covariance, 1e-12));
  }
}

BOOST_AUTO_TEST_CASE(multinomial_at_its_edges) {
  const Multinomial d = Multinomial::maximum_likelihood(Counts{1, 0, 3});
  BOOST_TEST((d.trials() == 4 && d.probabilities() == vector({0.25, 0, 0.75})));
  Vector out(5);
  d.density(CountMatrix{{1, 0, 3}, {1, 1, 2}, {1, 0, 2}, {2, 0, 3}, {-1, 0, 5}}, entries(out));
  BOOST_TEST(all_close(out, vector({0.421875, 0, 0, 0, 0})));
  BOOST_TEST(close(Multinomial::log_coefficient(Counts{1, 4, 0, 4, 2}), std::log(34650)));
  BOOST_TEST(close(Multinomial::log_coefficient(Counts{1, 999'999'999'999}), std::log(1e12)));
}

BOOST_AUTO_TEST_SUITE_END()

// Posterior times evidence equals prior times likelihood at every point, which fixes both.
BOOST_AUTO_TEST_SUITE(conjugate_updates)

BOOST_AUTO_TEST_CASE(gauss_gamma_obeys_bayes_rule) {
  const std::vector<double> data{0.3, -1.2, 2.5, 4};
  for (const double beta : {0.25, 9.0}) {
    const GaussGamma prior{{.mean = -2, .beta = beta, .shape = 2.5, .rate = 0.7}};
    const auto all = update(prior, data);
    for (const GaussGamma::Point at : {GaussGamma::Point{0.5, 0.3}, {-1, 2}}) {
      double joint = prior.log_density(at);
      for (const double x : data) {
        joint += Gaussian{{.mean = at.mu, .precision = at.tau}}.log_density(x);
      }
      BOOST_TEST(close(all.posterior.log_density(at) + all.log_marginal_likelihood, joint));
    }
    const auto some = update(prior, std::span(data).first(3));
    BOOST_TEST(close(some.log_marginal_likelihood + some.predictive.log_density(4), all.log_marginal_likelihood));
    const auto none = update(prior, {});
    BOOST_TEST((none.log_marginal_likelihood == 0 && none.posterior.location() == -2 && none.posterior.rate() == 0.7));
  }
}

BOOST_AUTO_TEST_CASE(wishart_obeys_bayes_rule) {
  const Wishart prior{{.scale = example_matrix(3), .dof = 2.5}};
  const Vector mean = example_vector(3);
  const Matrix data{{1, 2, 3}, {-1, 0.5, 0}, {0.2, -2, -1}, {3, 0, 1}};
  const auto all = update(prior, mean, data);
  for (const Matrix& at : {example_matrix(3), Matrix(example_matrix(3).reverse() / 7)}) {
    Vector likelihoods(4);
    MultivariateGaussian{{.mean = mean, .precision = at}}.log_density(data, entries(likelihoods));
    BOOST_TEST(
        close(all.posterior.log_density(at) + all.log_marginal_likelihood, prior.log_density(at) + likelihoods.sum()));
  }
  const auto some = update(prior, mean, data.topRows(3));
  BOOST_TEST(close(some.log_marginal_likelihood + some.predictive.log_density(vector({3, 0, 1})),
                   all.log_marginal_likelihood));
  BOOST_TEST(update(prior, mean, data.topRows(0)).log_marginal_likelihood == 0);
}

BOOST_AUTO_TEST_CASE(dirichlet_is_polyas_urn) {
  const Dirichlet prior{{.alpha = vector({0.5, 2, 3})}};
  const auto result = update(prior, Counts{2, 0, 1});
  BOOST_TEST(all_close(result.posterior.alpha(), vector({2.5, 2, 4})));
  BOOST_TEST(all_close(result.predictive.probabilities(), vector({2.5, 2, 4}) / 8.5));
  BOOST_TEST(close(result.log_marginal_likelihood, std::log(3 * 0.5 / 5.5 * 1.5 / 6.5 * 3 / 7.5)));
}

BOOST_AUTO_TEST_CASE(evidence_does_not_cancel) {
  // From mpmath.
  BOOST_TEST(close(update(Dirichlet{{.alpha = vector({0.5, 2, 3})}}, Counts{300'000'000, 500'000'000, 200'000'000})
                       .log_marginal_likelihood,
                   -42.064266428815596));
  // The gain in the rate, over the prior's, is not a double.
  BOOST_TEST(
      close(update(GaussGamma{{.shape = 0.5, .rate = 1e-200}}, std::vector{-1e100, 1e100}).log_marginal_likelihood,
            -924.1143675889217));
  // Priors this sure of themselves predict a standard Gaussian.
  const GaussGamma sure{{.mean = 1e9, .beta = 1e15, .shape = 1e15, .rate = 1e15}};
  BOOST_TEST(close(update(sure, std::vector{1e9 + 1, 1e9 + 2}).log_marginal_likelihood, -4.337877066409345));
  const Wishart certain{{.scale = Matrix::Identity(2, 2) / 1e15, .dof = 1e15}};
  BOOST_TEST(close(update(certain, Vector::Zero(2), Matrix{{1, 2}}).log_marginal_likelihood, -4.337877066409345));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hence::test
