// Log densities of scalar distributions, at points drawn from them: in batches, and one call at a time.

#include <Eigen/Core>
#include <boost/math/distributions/gamma.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cstring>

#include "hence/distributions/free_functions.hpp"
#include "work.hpp"

#ifdef HENCE_HAVE_GSL
#include <gsl/gsl_randist.h>
#endif

namespace hence::bench::scalar_densities {
namespace {

using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using Array = Eigen::Map<Eigen::ArrayXd, Eigen::Aligned16>;

constexpr std::array<std::size_t, 2> batch_sizes{100, 1'000'000};
constexpr std::size_t single_calls = 1000;

/// Times `fill(x, out)` on n points of `d`. All works share two arrays, so none is luckier in its alignment.
template <class D, class Fill>
void measure_on(const std::string& work, const std::string& who, const D& d, std::size_t n, Fill fill) {
  measure(work, who, n, [=, x = std::span<double>(), out = std::span<double>()]() mutable {
    if (x.empty()) {
      x = shared_array(0, n);
      out = shared_array(1, n);
      Rng rng({});
      d.sample(rng, x);
    }
    fill(x, out);
  });
}

template <class D>
struct Work {
  std::string name;
  D d;

  template <class Fill>
  void batches(const std::string& who, Fill fill) const {
    for (const std::size_t n : batch_sizes) {
      measure_on("log_density/" + name + "/" + std::to_string(n), who, d, n, fill);
    }
  }

  template <class F>
  static auto loop(F f) {
    return [f](std::span<double> x, std::span<double> out) { std::transform(x.begin(), x.end(), out.begin(), f); };
  }

  void ours() const {
    batches("hence", [d = d](std::span<double> x, std::span<double> out) { d.log_density(x, out); });
    measure_on("single/log_density/" + name, "hence", d, single_calls,
               loop([d = d](double x) { return d.log_density(x); }));
  }

  template <class F>
  void looping_peer(const std::string& who, F f) const {
    batches(who, loop(f));
    measure_on("single/log_density/" + name, who, d, single_calls, loop(f));
  }

  /// The textbook formula, with its constant worked out beforehand. On one point it inlines to scalar code.
  template <class Formula>
  void eigen(Formula formula) const {
    batches("eigen", [=](std::span<double> x, std::span<double> out) {
      Array(out.data(), std::ssize(out)) = formula(Array(x.data(), std::ssize(x)));
    });
    measure_on("floor/single/log_density/" + name, "formula", d, single_calls,
               loop([=](double x) { return formula(Eigen::Array<double, 1, 1>(x))[0]; }));
  }
};

void gaussian() {
  const Work<Gaussian> work{"gaussian", Gaussian{{.mean = 1, .precision = 0.3}}};
  const double mean = work.d.mean();
  const double deviation = std::sqrt(work.d.variance());
  work.ours();
  for (const std::size_t n : batch_sizes) {
    measure_on("floor/log_density/gaussian/" + std::to_string(n), "memcpy", work.d, n,
               [](std::span<double> x, std::span<double> out) { std::memcpy(out.data(), x.data(), x.size_bytes()); });
  }
  work.eigen([=, peak = work.d.log_density(mean), half = work.d.precision() / 2](const auto& x) {
    return peak - half * (x - mean).square();
  });
  work.looping_peer("boost", [d = boost::math::normal_distribution<double, Policy>(mean, deviation)](double x) {
    return logpdf(d, x);
  });
#ifdef HENCE_HAVE_GSL
  work.looping_peer("gsl", [=](double x) { return std::log(gsl_ran_gaussian_pdf(x - mean, deviation)); });
#endif
}

void gamma(const std::string& name, double shape, double rate) {
  const Work<Gamma> work{name, Gamma{{.shape = shape, .rate = rate}}};
  work.ours();
  work.eigen(
      [=, constant = work.d.log_normaliser()](const auto& x) { return constant + (shape - 1) * x.log() - rate * x; });
  work.looping_peer("boost", [d = boost::math::gamma_distribution<double, Policy>(shape, 1 / rate)](double x) {
    return logpdf(d, x);
  });
#ifdef HENCE_HAVE_GSL
  work.looping_peer("gsl", [=, scale = 1 / rate](double x) { return std::log(gsl_ran_gamma_pdf(x, shape, scale)); });
#endif
}

void student_t(const std::string& name, double dof) {
  const Work<StudentT> work{name, StudentT{{.dof = dof}}};
  work.ours();
  work.eigen([=, peak = work.d.log_density(0)](const auto& x) {
    return peak - (dof + 1) / 2 * (1 + x.square() * (1 / dof)).log();
  });
  work.looping_peer("boost", [d = boost::math::students_t_distribution<double, Policy>(dof)](double x) {
    return std::log(pdf(d, x));
  });
#ifdef HENCE_HAVE_GSL
  work.looping_peer("gsl", [=](double x) { return std::log(gsl_ran_tdist_pdf(x, dof)); });
#endif
}

void generalized_gaussian(const std::string& name, double q) {
  const Work<GeneralizedGaussian> work{name, GeneralizedGaussian{{.sigma2 = 0.5, .q = q}}};
  work.ours();
  // Faster than Eigen's pow.
  work.eigen([=, peak = work.d.log_normaliser()](const auto& x) { return peak - (q * x.abs().log()).exp(); });
#ifdef HENCE_HAVE_GSL
  work.looping_peer("gsl", [=](double x) { return std::log(gsl_ran_exppow_pdf(x, 1, q)); });
#endif
}

const bool registered = [] {
  gaussian();
  gamma("gamma_2.5", 2.5, 3);
  gamma("gamma_50", 50, 3);
  student_t("student_t_5", 5);
  generalized_gaussian("generalized_gaussian_1.3", 1.3);
  return true;
}();

}  // namespace
}  // namespace hence::bench::scalar_densities
