// Log densities of vectors and matrices, at points drawn from them: in batches, and one call at a time.

#include <cstring>

#include "hence/distributions/dirichlet.hpp"
#include "hence/distributions/multinomial.hpp"
#include "hence/distributions/multivariate_t.hpp"
#include "hence/distributions/wishart.hpp"
#include "matrices.hpp"
#include "work.hpp"

#ifdef HENCE_HAVE_GSL
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_randist.h>
#endif

namespace hence::bench::multivariate_densities {
namespace {

using Eigen::Index;
using Batch = Eigen::Map<Matrix>;

template <class D>
struct Work {
  std::string name;
  D d;
  Index size;

  /// Times `fill(x, out)` on n points, which are the rows of x or, if `contiguous`, its columns.
  template <class Fill>
  void measure_on(const std::string& work, const std::string& who, Index n, bool contiguous, Fill fill) const {
    measure(work, who, n, [=, *this, x = static_cast<double*>(nullptr), out = std::span<double>()]() mutable {
      if (x == nullptr) {
        x = shared_array(0, n * size).data();
        out = shared_array(1, n);
        Rng rng({});
        d.sample(rng, Batch(x, n, size));
        if (contiguous) {
          Batch(x, size, n) = Batch(x, n, size).transpose().eval();
        }
      }
      fill(contiguous ? Batch(x, size, n) : Batch(x, n, size), out);
    });
  }

  template <class Fill>
  void batches(const std::string& who, bool contiguous, Fill fill) const {
    for (const Index n : {100, 1'000'000}) {
      measure_on("log_density/" + name + "/" + std::to_string(n), who, n, contiguous, fill);
    }
  }

  template <class F>
  static auto loop(F f) {
    return [f](Batch x, std::span<double> out) mutable {
      for (Index i = 0; i < x.cols(); ++i) {
        out[i] = f(&x(0, i));
      }
    };
  }

  template <class F>
  void single(const std::string& who, F f) const {
    measure_on("single/log_density/" + name, who, 1000, true, loop(f));
  }

  template <class F>
  void looping_peer(const std::string& who, F f) const {
    batches(who, true, loop(f));
    single(who, f);
  }

  void our_batches() const {
    batches("hence", false, [d = d](const Batch& x, std::span<double> out) { d.log_density(x, out); });
  }

  void ours() const {
    our_batches();
    single("hence", [d = d, size = size](const double* x) { return d.log_density(Vector::Map(x, size)); });
  }
};

/// The textbook Δ² in Eigen arrays, a coordinate at a time, in blocks that stay in cache. `finish` maps it to the log
/// density.
template <class Finish>
auto elliptical_in_eigen(Index d, Finish finish) {
  return [=, factor = example_factor(d), mean = example_mean(d)](const Batch& x, std::span<double> out) {
    constexpr Index block = 512;
    using Column = Eigen::Array<double, Eigen::Dynamic, 1, 0, block>;
    for (Index first = 0; first < x.rows(); first += block) {
      const Index n = std::min(block, x.rows() - first);
      const auto centred = [&](Index j) { return x.col(j).segment(first, n).array() - mean[j]; };
      Column sum = Column::Zero(n);
      for (Index i = 0; i < d; ++i) {
        Column y = factor(i, i) * centred(i);
        for (Index j = i + 1; j < d; ++j) {
          y += factor(j, i) * centred(j);
        }
        sum += y.square();
      }
      Eigen::ArrayXd::Map(&out[first], n) = finish(sum);
    }
  };
}

void gaussian(Index d) {
  const Work<MultivariateGaussian> work{"multivariate_gaussian_" + std::to_string(d),
                                        MultivariateGaussian{{example_mean(d), example_matrix(d)}}, d};
  work.ours();
  work.batches("eigen", false, elliptical_in_eigen(d, [peak = work.d.log_density(work.d.mean())](const auto& squares) {
                 return peak - 0.5 * squares;
               }));
  if (d == 3) {
    constexpr std::size_t n = 1'000'000;
    measure("floor/log_density/" + work.name + "/1000000", "memcpy", n,
            [] { std::memcpy(shared_array(1, 3 * n).data(), shared_array(0, 3 * n).data(), 3 * n * sizeof(double)); });
    const Eigen::Matrix3d upper = example_factor(3).transpose();
    work.measure_on("floor/single/log_density/" + work.name, "formula", 1000, true,
                    work.loop([upper, mean = Eigen::Vector3d(example_mean(3)),
                               peak = work.d.log_density(work.d.mean())](const double* x) {
                      return peak - 0.5 * upper.lazyProduct(Eigen::Vector3d::Map(x) - mean).squaredNorm();
                    }));
  }
#ifdef HENCE_HAVE_GSL
  work.looping_peer("gsl", [d, upper = Matrix(example_factor(d).transpose()), centre = example_mean(d),
                            spare = Vector(d)](double* point) mutable {
    const gsl_matrix factor = transposed_view(upper);
    const gsl_vector mean = vector_view(centre.data(), d);
    const gsl_vector x = vector_view(point, d);
    gsl_vector scratch = vector_view(spare.data(), d);
    double result = 0;
    gsl_ran_multivariate_gaussian_log_pdf(&x, &mean, &factor, &result, &scratch);
    return result;
  });
#endif
}

void student_t(Index d, double dof) {
  const Work<MultivariateT> work{"multivariate_t_" + std::to_string(d),
                                 MultivariateT{{example_mean(d), example_matrix(d), dof}}, d};
  work.our_batches();
  work.batches("eigen", false,
               elliptical_in_eigen(d, [=, peak = work.d.log_density(work.d.mean())](const auto& squares) {
                 return peak - (dof + static_cast<double>(d)) / 2 * (1 + squares * (1 / dof)).log();
               }));
}

void dirichlet() {
  const Vector alpha = example_alpha();
  const Work<Dirichlet> work{"dirichlet_4", Dirichlet{{.alpha = alpha}}, 4};
  work.ours();
  work.batches("eigen", false, [=, constant = work.d.log_normaliser()](const Batch& x, std::span<double> out) {
    const auto term = [&](Index k) { return (alpha[k] - 1) * x.col(k).array().log(); };
    Eigen::ArrayXd::Map(out.data(), x.rows()) = constant + term(0) + term(1) + term(2) + term(3);
  });
#ifdef HENCE_HAVE_GSL
  work.looping_peer("gsl", [=](const double* x) { return gsl_ran_dirichlet_lnpdf(4, alpha.data(), x); });
#endif
}

void wishart(Index d, double dof) {
  const Work<Wishart> work{"wishart_" + std::to_string(d), Wishart{{example_matrix(d), dof}}, d * d};
  work.our_batches();
  work.single("hence", [d, w = work.d](const double* x) { return w.log_density(Matrix::Map(x, d, d)); });
#ifdef HENCE_HAVE_GSL
  work.looping_peer("gsl", [=, upper = Matrix(example_factor(d).transpose()), root = Matrix(d, d),
                            spare = Matrix(d, d)](double* point) mutable {
    root = Matrix::Map(point, d, d);
    const gsl_matrix x = gsl_matrix_view_array(point, d, d).matrix;
    const gsl_matrix factor = transposed_view(upper);
    gsl_matrix x_factor = transposed_view(root);
    gsl_matrix scratch = transposed_view(spare);
    gsl_linalg_cholesky_decomp1(&x_factor);
    double result = 0;
    gsl_ran_wishart_log_pdf(&x, &x_factor, dof, &factor, &result, &scratch);
    return result;
  });
#endif
}

void multinomial(unsigned trials) {
  constexpr Index n = 100;
  const std::string work = "log_density/multinomial_" + std::to_string(trials) + "/100";
  const Multinomial d{{.trials = trials, .probabilities = example_alpha() / example_alpha().sum()}};
  CountMatrix counts(n, 4);
  Rng rng({});
  d.sample(rng, counts);
  measure(work, "hence", n, [=] { d.log_density(counts, shared_array(1, n)); });
#ifdef HENCE_HAVE_GSL
  measure(work, "gsl", n, [d, m = Eigen::Matrix4X<unsigned>(counts.transpose().cast<unsigned>())] {
    const std::span<double> out = shared_array(1, n);
    for (Index i = 0; i < n; ++i) {
      out[i] = gsl_ran_multinomial_lnpdf(4, d.probabilities().data(), &m(0, i));
    }
  });
#endif
}

const bool registered = [] {
  gaussian(3);
  gaussian(20);
  student_t(3, 5);
  dirichlet();
  wishart(3, 5.5);
  multinomial(20);
  multinomial(10000);
  return true;
}();

}  // namespace
}  // namespace hence::bench::multivariate_densities
