// Each vector or matrix is reduced to statistics whose laws are known, and those are tested for fit.

#include "distributions/examples.hpp"
#include "hence/distributions/conjugate.hpp"
#include "hence/distributions/multinomial.hpp"
#include "hence/math/special.hpp"
#include "math/fit.hpp"
#include "math/targets.hpp"

namespace hence::test {
namespace {

using Eigen::Index;

/// Not a whole number of tiles or vectors.
constexpr Index rows = fit_draws / 2 + 21;

struct Statistic {
  std::function<Vector(const Matrix&)> of;
  Bins bins;
};

struct Battery {
  Index columns;
  std::vector<Statistic> statistics;
  Rng rng{{.seed = 1}};

  void add(std::function<Vector(const Matrix&)> statistic, const Cdf& cdf) {
    statistics.push_back({std::move(statistic), Bins(cdf)});
  }

  boost::test_tools::assertion_result passes(const std::function<void(Matrix&)>& fill) const {
    Matrix x = Matrix::Constant(rows, columns, nan);
    fill(x);
    for (const Statistic& statistic : statistics) {
      Vector values = statistic.of(x);
      if (auto result = statistic.bins.fits(entries(values)); !result) {
        result.message() << ", in statistic " << &statistic - statistics.data();
        return result;
      }
    }
    return true;
  }

  boost::test_tools::assertion_result passes_singly(const std::function<Matrix()>& draw) const {
    return passes([&](Matrix& x) {
      for (Index i = 0; i < rows; ++i) {
        x.row(i) = Eigen::RowVectorXd::Map(draw().data(), columns);
      }
    });
  }

  /// Single and bulk draws of `d` pass, and those of `wrong` do not.
  template <class D>
  void check(const D& d, const D& wrong) {
    on_every_target([&] { BOOST_TEST(passes([&](Matrix& x) { d.sample(rng, x); })); });
    BOOST_TEST(passes_singly([&] { return Matrix(d.sample(rng)); }));
    BOOST_TEST(!passes([&](Matrix& x) { wrong.sample(rng, x); }));
  }
};

template <class D>
Cdf cdf_of(const D& d) {
  return [d](double x) { return d.cdf(x); };
}

/// Beta(a, n) for a whole n, where the CDF is a finite sum.
Cdf beta_cdf(double a, int n) {
  return [=](double v) {
    const double x = std::clamp(v, 0.0, 1.0);
    double term = std::pow(x, a);
    double sum = 0;
    for (int j = 0; j < n; ++j) {
      sum += term;
      term *= (a + j) / (j + 1) * (1 - x);
    }
    return std::min(sum, 1.0);
  };
}

Vector combine(const Matrix& x, const Vector& weights) {
  Vector sum = Vector::Zero(x.rows());
  for (Index j = 0; j < x.cols(); ++j) {
    sum += weights[j] * x.col(j);
  }
  return sum;
}

/// Δ² for each row, by the Gaussian's density, which the reference values have tested.
Vector squared_distances(const MultivariateGaussian& g, const Matrix& x) {
  Vector logs(x.rows());
  g.log_density(x, entries(logs));
  return 2 * (g.log_density(g.mean()) - logs.array());
}

Battery projections(const MultivariateGaussian& g, double dof) {
  const Index d = g.dimension();
  Battery battery{.columns = d};
  for (const Vector& a : {example_vector(d), Vector(Vector::Ones(d)), Vector(Vector::Unit(d, d - 1))}) {
    const StudentT law{{.mean = a.dot(g.mean()), .precision = 1 / a.dot(combine(g.covariance(), a)), .dof = dof}};
    battery.add([a](const Matrix& x) { return combine(x, a); }, cdf_of(law));
  }
  return battery;
}

/// Whether the counts of a whole-numbered statistic fit its probabilities.
boost::test_tools::assertion_result discrete_fit(const std::function<std::int64_t(Index)>& draw,
                                                 const std::vector<double>& probabilities) {
  std::vector<double> counts(probabilities.size());
  for (Index i = 0; i < rows; ++i) {
    ++counts.at(static_cast<std::size_t>(draw(i)));
  }
  std::vector<double> cumulative = probabilities;
  double sum = 0;
  for (double& p : cumulative) {
    p = std::min(sum += p, 1.0);
  }
  cumulative.back() = 1;
  return counts_fit(counts, cumulative, rows);
}

BOOST_AUTO_TEST_SUITE(multivariate_samplers)

BOOST_AUTO_TEST_CASE(gaussian) {
  const MultivariateGaussian g{{.mean = example_vector(6), .precision = example_matrix(6)}};
  Battery battery = projections(g, inf);
  battery.add([&](const Matrix& x) { return squared_distances(g, x); }, cdf_of(Gamma{{.shape = 3, .rate = 0.5}}));
  battery.check(g, MultivariateGaussian{{.mean = g.mean(), .precision = 1.025 * g.precision()}});
}

BOOST_AUTO_TEST_CASE(student_t) {
  const MultivariateT t{{.mean = example_vector(3), .precision = example_matrix(3), .dof = 4}};
  Battery battery = projections(t.gaussian_limit(), 4);
  battery.add([&](const Matrix& x) -> Vector { return 1 - 4 / (4 + squared_distances(t.gaussian_limit(), x).array()); },
              beta_cdf(1.5, 2));
  battery.check(t, MultivariateT{{.mean = t.mean(), .precision = t.precision(), .dof = 4.5}});
}

BOOST_AUTO_TEST_CASE(dirichlet) {
  for (const double first : {0.05, 0.3}) {  // Drawn on the log scale, and plainly.
    const Dirichlet d{{.alpha = vector({first, 1 - first, 2, 1})}};
    Battery battery{.columns = 4};
    const auto share = [](Index j, Index k) {
      return [=](const Matrix& x) -> Vector { return x.col(j).cwiseQuotient(x.col(j) + x.col(k)); };
    };
    battery.add(share(0, 2), beta_cdf(first, 2));
    battery.add(share(1, 3), beta_cdf(1 - first, 1));
    battery.add([](const Matrix& x) -> Vector { return x.col(2); }, beta_cdf(2, 2));
    battery.check(d, Dirichlet{{.alpha = 1.035 * d.alpha()}});
  }
}

BOOST_AUTO_TEST_CASE(dirichlet_at_tiny_alpha) {
  const Dirichlet d{{.alpha = vector({0.0005, 0.001, 0.0015})}};
  Battery battery{.columns = 3};
  // The log ratio of two parts is a difference of exponentials, up to a relative 1e-6.
  battery.add([](const Matrix& x) -> Vector { return x.col(0) - x.col(2); },
              [](double u) { return u < 0 ? 0.75 * std::exp(0.0005 * u) : 1 - 0.25 * std::exp(-0.0015 * u); });
  BOOST_TEST(battery.passes_singly([&] { return Matrix(d.sample_log(battery.rng)); }));
  BOOST_TEST(!battery.passes([&](Matrix& x) { Dirichlet{{.alpha = 1.04 * d.alpha()}}.sample_log(battery.rng, x); }));
  on_every_target([&] {
    BOOST_TEST(battery.passes([&](Matrix& x) { d.sample_log(battery.rng, x); }));
    Matrix x(rows, 3);
    d.sample(battery.rng, x);
    BOOST_TEST(all_close(combine(x, Vector::Ones(3)), Vector::Ones(rows), 1e-15));
    BOOST_TEST(close(x.col(0).mean(), 1.0 / 6, 6.5 * std::sqrt(5.0 / rows)));
  });
}

BOOST_AUTO_TEST_CASE(wishart) {
  const Wishart w{{.scale = example_matrix(3), .dof = 3.5}};
  Battery battery{.columns = 9};
  for (const Vector& a : {vector({1, 0, 0}), vector({1, 1, 0}), vector({1, 2, 1}), vector({0, 0, 1})}) {
    const Vector weights = times(a, a.transpose()).reshaped();
    battery.add([=](const Matrix& x) { return combine(x, weights); },
                cdf_of(Gamma{{.shape = 1.75, .rate = 0.5 / weights.dot(w.scale().reshaped())}}));
  }
  // Near the cone's boundary: the first Schur complement is a chi-square with one degree of freedom fewer.
  const Matrix& s = w.scale();
  battery.add(
      [](const Matrix& x) -> Vector { return x.col(4) - x.col(1).cwiseProduct(x.col(3)).cwiseQuotient(x.col(0)); },
      cdf_of(Gamma{{.shape = 1.25, .rate = 0.5 / (s(1, 1) - s(0, 1) * s(0, 1) / s(0, 0))}}));
  battery.check(w, Wishart{{.scale = w.scale() * 3.5 / 3.7, .dof = 3.7}});
  BOOST_TEST(battery.passes_singly([&] {
    const Matrix factor = w.sample_cholesky(battery.rng);
    return times(factor, factor.transpose());
  }));
}

BOOST_AUTO_TEST_CASE(wishart_near_its_least_dof) {
  const Wishart w{{.scale = Matrix::Identity(3, 3), .dof = 2.05}};
  Battery battery{.columns = 6};
  battery.add([](const Matrix& x) -> Vector { return x.col(5); },
              [](double u) { return math::gamma_p(0.025, std::exp(2 * u) / 2); });
  battery.add([](const Matrix& x) -> Vector { return x.col(4); }, math::normal_cdf);
  on_every_target([&] {
    BOOST_TEST(battery.passes([&](Matrix& x) {
      w.sample_log_cholesky(battery.rng, x);
      BOOST_TEST(close(2 * (x.col(0) + x.col(2) + x.col(5)).mean(), -40.83936988488918, 6.5 / std::sqrt(rows)));
    }));
  });
  BOOST_TEST(!battery.passes(
      [&](Matrix& x) { Wishart{{.scale = w.scale(), .dof = 2.052}}.sample_log_cholesky(battery.rng, x); }));
}

// Every entry has the right mean, and matrices and log-Cholesky draws have the same mean log density.
BOOST_AUTO_TEST_CASE(wishart_in_more_dimensions) {
  for (const Index d : {1, 2, 7, 12}) {
    const Wishart w{{.scale = example_matrix(d), .dof = 15}};
    on_every_target([&] {
      for (const Index n : {1, 4003}) {
        Matrix x(n, d * d);
        Matrix factors(n, d * (d + 1) / 2);
        Rng rng{{.seed = 1}};
        Rng replay = rng;
        w.sample(rng, x);
        w.sample_log_cholesky(replay, factors);
        const Vector errors =
            (x.colwise().mean().transpose() - w.mean().reshaped()).cwiseQuotient(w.variance().reshaped().cwiseSqrt());
        BOOST_TEST(errors.cwiseAbs().maxCoeff() * std::sqrt(n) < 7.5);
        Vector from_factors(n);
        Vector direct(n);
        w.log_density_from_log_cholesky(factors, entries(from_factors));
        w.log_density(x, entries(direct));
        BOOST_TEST(close(direct.mean(), from_factors.mean(),
                         10 * static_cast<double>(d) / std::sqrt(n) / std::abs(from_factors.mean())));
      }
    });
  }
}

BOOST_AUTO_TEST_CASE(categorical) {
  const std::vector<double> p{0, 0.3, 0.0005, 0.11, 0, 0.45, 0.1395};
  Rng rng{{.seed = 1}};
  Counts k(rows);
  const auto draw = [&](Index i) { return k[static_cast<std::size_t>(i)]; };
  on_every_target([&] {
    Categorical{{.probabilities = Vector::Map(p.data(), 7)}}.sample(rng, k);
    BOOST_TEST(discrete_fit(draw, p));
  });
  Categorical{{.probabilities = vector({0, 0.3005, 0, 0.11, 0, 0.45, 0.1395})}}.sample(rng, k);
  BOOST_TEST(!discrete_fit(draw, p));
}

BOOST_AUTO_TEST_CASE(multinomial) {
  const Vector p = vector({0.6, 0, 0.1, 0.3});
  Rng rng{{.seed = 1}};
  CountMatrix m(rows, 4);
  for (const std::int64_t n : {10, 50, 2000}) {  // By single trials, and by binomials of small and large mean.
    const auto binomial_fit = [&](Index k, double chance) {
      const Multinomial marginal{{.trials = n, .probabilities = vector({chance, 1 - chance})}};
      std::vector<double> probabilities;
      for (std::int64_t count = 0; count <= n; ++count) {
        probabilities.push_back(marginal.density(Counts{count, n - count}));
      }
      return discrete_fit([&](Index i) { return m(i, k); }, probabilities);
    };
    const Multinomial d{{.trials = n, .probabilities = p}};
    on_every_target([&] {
      d.sample(rng, m);
      BOOST_TEST((m.rowwise().sum().array() == n).all());
      for (Index k = 0; k < 4; ++k) {
        BOOST_TEST(binomial_fit(k, p[k]));
      }
    });
    BOOST_TEST(!binomial_fit(0, 0.6 + 0.02 / std::sqrt(n)));
    BOOST_TEST(d.density(d.sample(rng)) > 0);
  }
}

BOOST_AUTO_TEST_CASE(multinomial_with_very_many_trials) {
  const Multinomial d{{.trials = 1'000'000'000'000'000, .probabilities = vector({0.25, 0.75 - 2e-15, 2e-15})}};
  Rng rng{{.seed = 1}};
  CountMatrix m(rows / 4, 3);
  const auto first_fits = [&](double mean) {
    Vector first = m.col(0).cast<double>();
    return fits(entries(first), cdf_of(Gaussian{{.mean = mean, .precision = 1 / d.covariance()(0, 0)}}));
  };
  on_every_target([&] {
    d.sample(rng, m);
    BOOST_TEST(first_fits(0.25e15));
    BOOST_TEST(close(m.col(2).cast<double>().mean(), 2, 6.5 * std::sqrt(2.0 / rows)));
  });
  BOOST_TEST(!first_fits(0.25e15 + 1e6));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hence::test
