// Draws of vectors and matrices: 1000 into an array, laid out as each library likes, and one call at a time.
// Peers are timed on the example matrix as a covariance, and hence on it as a precision; the work is the same.

#include <boost/random/discrete_distribution.hpp>
#include <boost/random/gamma_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <random>

#include "engines.hpp"
#include "hence/distributions/dirichlet.hpp"
#include "hence/distributions/multinomial.hpp"
#include "hence/distributions/multivariate_t.hpp"
#include "hence/distributions/wishart.hpp"
#include "matrices.hpp"
#include "work.hpp"

#ifdef HENCE_HAVE_GSL
#include <gsl/gsl_randist.h>
#endif

namespace hence::bench::multivariate_draws {
namespace {

using Eigen::Index;

constexpr int draws = 1000;
constexpr double student_dof = 5;

/// Room for the largest batch.
double* space() {
  static Vector all(draws * 20 * 20);
  return all.data();
}

template <class Draw>
void measure_single(const std::string& name, const std::string& who, Draw draw) {
  measure("single/draw/" + name, who, draws, [=]() mutable {
    for (int i = 0; i < draws; ++i) {
      draw(space());
      benchmark::ClobberMemory();
    }
  });
}

/// A peer without a bulk form; `draw(into)` makes one draw of `size` numbers.
template <class Draw>
void looping_peer(const std::string& name, const std::string& who, Index size, Draw draw) {
  measure("draw/" + name, who, draws, [=]() mutable {
    for (Index i = 0; i < draws; ++i) {
      draw(space() + i * size);
    }
  });
  measure_single(name, who, draw);
}

template <class Point, class D>
void ours(const std::string& name, const D& d) {
  Rng first({});
  const Point point = d.sample(first);
  measure("draw/" + name, "hence", draws,
          [d, size = point.size(), rng = first]() mutable { d.sample(rng, Matrix::Map(space(), draws, size)); });
  measure_single(name, "hence", [d, x = point, rng = first](double* /*into*/) mutable { d.sample_into(rng, x); });
}

/// Boost's ziggurat and libstdc++'s Gamma, the faster of each.
struct ScalarDraws {
  Xoshiro engine;
  double normal() { return boost::random::normal_distribution<double>()(engine); }
  double gamma(double shape, double scale) { return gammas(engine, decltype(gammas)::param_type(shape, scale)); }
  std::gamma_distribution<double> gammas;
};

/// Eigen's best: fixed sizes for D = 3, and triangular products for D = 20.
template <int D>
struct EigenAlgebra {
  static constexpr int size = D <= 4 ? D : Eigen::Dynamic;
  using Square = Eigen::Matrix<double, size, size>;
  using Column = Eigen::Matrix<double, size, 1>;

  Square factor = example_factor(D);
  Column mean = example_mean(D);

  template <class Right, class Out>
  void multiply(const Right& right, Out&& out) const {
    if constexpr (D <= 4) {
      out.noalias() = factor.lazyProduct(right);
    } else {
      out.noalias() = factor.template triangularView<Eigen::Lower>() * right;
    }
  }
};

template <int D>
void elliptical_in_eigen(const std::string& name, bool student) {
  using Batch = Eigen::Matrix<double, EigenAlgebra<D>::size, Eigen::Dynamic>;
  using Column = typename EigenAlgebra<D>::Column;
  const auto fill = [student](ScalarDraws& random, double* z) {
    const double stretch = student ? 1 / std::sqrt(random.gamma(student_dof / 2, 2 / student_dof)) : 1;
    for (int j = 0; j < D; ++j) {
      z[j] = stretch * random.normal();
    }
  };
  measure("draw/" + name, "eigen", draws,
          [fill, e = EigenAlgebra<D>(), random = ScalarDraws(), z = Batch(D, draws)]() mutable {
            for (Index i = 0; i < draws; ++i) {
              fill(random, &z(0, i));
            }
            auto x = Batch::Map(space(), D, draws);
            e.multiply(z, x);
            x.colwise() += e.mean;
          });
  measure_single(
      name, "eigen",
      [fill, e = EigenAlgebra<D>(), random = ScalarDraws(), z = Column(example_mean(D))](double* into) mutable {
        fill(random, z.data());
        auto x = Column::Map(into, D);
        e.multiply(z, x);
        x += e.mean;
      });
}

template <int D>
void elliptical(bool student) {
  const std::string name = (student ? "multivariate_t_" : "multivariate_gaussian_") + std::to_string(D);
  if (student) {
    ours<Vector>(name, MultivariateT{{.mean = example_mean(D), .precision = example_matrix(D), .dof = student_dof}});
  } else {
    ours<Vector>(name, MultivariateGaussian{{.mean = example_mean(D), .precision = example_matrix(D)}});
  }
  elliptical_in_eigen<D>(name, student);
  // A t is a centred Gaussian draw, stretched and then moved.
  [[maybe_unused]] const auto stretch = [mean = example_mean(D)](double* x, double precision) {
    Eigen::Vector<double, D>::Map(x) = Eigen::Vector<double, D>::Map(x) * (1 / std::sqrt(precision)) + mean;
  };
  [[maybe_unused]] Vector centre = student ? Vector::Zero(D) : example_mean(D);
  [[maybe_unused]] Matrix upper = example_factor(D).transpose();
#ifdef HENCE_HAVE_GSL
  looping_peer(name, "gsl", D, [=](double* into) mutable {
    const gsl_matrix factor = transposed_view(upper);
    const gsl_vector mean = vector_view(centre.data(), D);
    gsl_vector x = vector_view(into, D);
    gsl_ran_multivariate_gaussian(gsl_engine(), &mean, &factor, &x);
    if (student) {
      stretch(into, gsl_ran_gamma(gsl_engine(), student_dof / 2, 2 / student_dof));
    }
  });
#endif
#ifdef HENCE_HAVE_MKL
  measure("draw/" + name, "mkl", draws, [=, precisions = Vector(draws)]() mutable {
    vdRngGaussianMV(VSL_RNG_METHOD_GAUSSIANMV_ICDF, mkl_engine(), draws, space(), D, VSL_MATRIX_STORAGE_FULL,
                    centre.data(), upper.data());
    if (student) {
      vdRngGamma(VSL_RNG_METHOD_GAMMA_GNORM, mkl_engine(), draws, precisions.data(), student_dof / 2, 0,
                 2 / student_dof);
      for (Index i = 0; i < draws; ++i) {
        stretch(space() + i * D, precisions[i]);
      }
    }
  });
#endif
}

/// Bartlett's construction; `entry(i, j)` draws a normal below the diagonal, and a chi-square on it.
template <int D>
struct EigenWishart : EigenAlgebra<D> {
  using Square = typename EigenAlgebra<D>::Square;
  Square a = Square::Zero(D, D);
  Square l = a;

  template <class Entry>
  void draw(double* into, Entry entry) {
    for (int j = 0; j < D; ++j) {
      a(j, j) = std::sqrt(entry(j, j));
      for (int i = j + 1; i < D; ++i) {
        a(i, j) = entry(i, j);
      }
    }
    this->multiply(a, l);
    if constexpr (D <= 4) {
      Square::Map(into).noalias() = l * l.transpose();
    } else {
      Square::Map(into, D, D).noalias() = l.template triangularView<Eigen::Lower>() * l.transpose();
    }
  }
};

template <int D>
void wishart() {
  constexpr double dof = D + 2.5;
  const std::string name = "wishart_" + std::to_string(D);
  ours<Matrix>(name, Wishart{{.scale = example_matrix(D), .dof = dof}});
  looping_peer(name, "eigen", D * D, [w = EigenWishart<D>(), random = ScalarDraws()](double* into) mutable {
    w.draw(into, [&](int i, int j) { return i == j ? random.gamma((dof - i) / 2, 2) : random.normal(); });
  });
#ifdef HENCE_HAVE_GSL
  looping_peer(name, "gsl", D * D,
               [upper = Matrix(example_factor(D).transpose()), spare = Matrix(D, D)](double* into) mutable {
                 const gsl_matrix factor = transposed_view(upper);
                 gsl_matrix work = transposed_view(spare);
                 gsl_matrix x = gsl_matrix_view_array(into, D, D).matrix;
                 gsl_ran_wishart(gsl_engine(), dof, &factor, &x, &work);
               });
#endif
#ifdef HENCE_HAVE_MKL
  // MKL has no Wishart, so it supplies the variates and Eigen the products.
  measure("draw/" + name, "mkl", draws,
          [w = EigenWishart<D>(), normals = Vector(draws * D * (D - 1) / 2), squares = Matrix(draws, D)]() mutable {
            vdRngGaussian(VSL_RNG_METHOD_GAUSSIAN_ICDF, mkl_engine(), static_cast<int>(normals.size()), normals.data(),
                          0, 1);
            for (int i = 0; i < D; ++i) {
              vdRngGamma(VSL_RNG_METHOD_GAMMA_GNORM, mkl_engine(), draws, &squares(0, i), (dof - i) / 2, 0, 2);
            }
            const double* normal = normals.data();
            for (Index n = 0; n < draws; ++n) {
              w.draw(space() + n * D * D, [&](int i, int j) { return i == j ? squares(n, i) : *normal++; });
            }
          });
#endif
}

template <class GammaDistribution>
void dirichlet_from(const std::string& name, const std::string& who, const Vector& alpha) {
  looping_peer(
      name, who, 4,
      [parts = std::vector<GammaDistribution>(alpha.begin(), alpha.end()), engine = Xoshiro()](double* into) mutable {
        Eigen::Vector4d x;
        for (int k = 0; k < 4; ++k) {
          x[k] = parts[k](engine);
        }
        Eigen::Vector4d::Map(into) = x / x.sum();
      });
}

void dirichlet() {
  const std::string name = "dirichlet_4";
  const Vector alpha = example_alpha();
  ours<Vector>(name, Dirichlet{{.alpha = alpha}});
  dirichlet_from<std::gamma_distribution<double>>(name, "libstdc++", alpha);
  dirichlet_from<boost::random::gamma_distribution<double>>(name, "boost", alpha);
#ifdef HENCE_HAVE_GSL
  looping_peer(name, "gsl", 4, [=](double* into) { gsl_ran_dirichlet(gsl_engine(), 4, alpha.data(), into); });
#endif
#ifdef HENCE_HAVE_MKL
  measure("draw/" + name, "mkl", draws, [=, reciprocals = Eigen::ArrayXd(draws)]() mutable {
    auto x = Eigen::ArrayX4d::Map(space(), draws, 4);
    for (int k = 0; k < 4; ++k) {
      vdRngGamma(VSL_RNG_METHOD_GAMMA_GNORM, mkl_engine(), draws, &x(0, k), alpha[k], 0, 1);
    }
    reciprocals = (x.col(0) + x.col(1) + x.col(2) + x.col(3)).inverse();
    x.colwise() *= reciprocals;
  });
#endif
}

void categorical() {
  const Vector p = example_alpha() / example_alpha().sum();
  measure_single("categorical_4", "hence",
                 [d = Categorical{{.probabilities = p}}, rng = Rng({})](double* into) mutable {
                   *into = static_cast<double>(d.sample(rng));
                 });
  measure_single("categorical_4", "boost",
                 [d = boost::random::discrete_distribution<>(p.begin(), p.end()),
                  engine = Xoshiro()](double* into) mutable { *into = d(engine); });
}

void multinomial(unsigned trials) {
  const std::string name = "multinomial_" + std::to_string(trials);
  const Vector p = example_alpha() / example_alpha().sum();
  measure_single(name, "hence",
                 [d = Multinomial{{.trials = trials, .probabilities = p}}, m = Counts(4),
                  rng = Rng({})](double* /*into*/) mutable { d.sample_into(rng, m); });
#ifdef HENCE_HAVE_GSL
  measure_single(name, "gsl", [=, m = std::array<unsigned, 4>()](double* /*into*/) mutable {
    gsl_ran_multinomial(gsl_engine(), 4, trials, p.data(), m.data());
  });
#endif
}

const bool registered = [] {
  dirichlet();
  for (const bool student : {false, true}) {
    elliptical<3>(student);
    elliptical<20>(student);
  }
  wishart<3>();
  wishart<20>();
  categorical();
  multinomial(20);
  multinomial(10000);
  return true;
}();

}  // namespace
}  // namespace hence::bench::multivariate_draws
