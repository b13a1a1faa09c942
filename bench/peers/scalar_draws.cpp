// Draws of scalar distributions: 4096 into an array by each library's best means, and one call at a time.

#include <boost/random/gamma_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/student_t_distribution.hpp>
#include <cmath>
#include <random>
#include <span>

#include "engines.hpp"
#include "hence/distributions/free_functions.hpp"
#include "work.hpp"

#ifdef HENCE_HAVE_GSL
#include <gsl/gsl_randist.h>
#endif
#ifdef HENCE_HAVE_MKL
#include <mkl_vml.h>
#endif

namespace hence::bench::scalar_draws {
namespace {

constexpr int draws = 4096;
alignas(64) std::array<double, draws> out;

template <class Draw>
void measure_loop(const std::string& work, const std::string& who, Draw draw) {
  measure(work, who, draws, [draw]() mutable {
    Draw local = draw;  // On the stack, an engine's state can stay in registers.
    for (double& x : out) {
      x = local();
    }
    draw = local;
    benchmark::DoNotOptimize(out.data());
  });
}

/// A peer without a bulk form does both works by the same loop.
template <class Draw>
void looping_peer(const std::string& name, const std::string& who, Draw draw) {
  measure_loop("draw/" + name, who, draw);
  measure_loop("single/draw/" + name, who, draw);
}

template <class Distribution>
struct WithEngine {
  Distribution distribution;
  Xoshiro engine;
  double operator()() { return distribution(engine); }
};

template <class Distribution>
void standard_peer(const std::string& name, const std::string& who, Distribution distribution) {
  looping_peer(name, who, WithEngine<Distribution>{distribution, {}});
}

template <class D>
void ours(const std::string& name, const D& d) {
  measure("draw/" + name, "hence", draws, [d, rng = Rng({})]() mutable { d.sample(rng, out); });
  measure("single/draw/" + name, "hence", draws, [d, rng = Rng({})]() mutable {
    for (double& x : out) {
      x = d.sample(rng);
    }
  });
}

/// For libraries that lack the generalized Gaussian: a Gamma variable to the power 1/q, with a random sign.
template <class GammaDistribution>
struct SignedPower {
  double q;
  GammaDistribution gamma{1 / q, 2.0};
  double operator()(Xoshiro& engine) {
    return std::copysign(std::pow(gamma(engine), 1 / q), static_cast<double>(static_cast<std::int64_t>(engine())));
  }
};

#ifdef HENCE_HAVE_GSL
struct GslDraw {
  double (*draw)(const gsl_rng*, double);
  double parameter;
  gsl_rng* engine = gsl_engine();
  double operator()() const { return draw(engine, parameter); }
};
#endif

#ifdef HENCE_HAVE_MKL
alignas(64) std::array<double, draws> spare;

/// `fill(n, into)` makes n draws.
template <class Fill>
void mkl_peer(const std::string& name, const std::string& who, Fill fill) {
  measure("draw/" + name, who, draws, [=] { fill(draws, out.data()); });
  measure("single/draw/" + name, who, draws, [=] {
    for (double& x : out) {
      fill(1, &x);
    }
  });
}
#endif

void gaussian() {
  ours("gaussian", Gaussian{{.mean = 1, .precision = 0.25}});
  standard_peer("gaussian", "libstdc++", std::normal_distribution<double>(1, 2));
  standard_peer("gaussian", "boost", boost::random::normal_distribution<double>(1, 2));
#ifdef HENCE_HAVE_GSL
  looping_peer("gaussian", "gsl", GslDraw{gsl_ran_gaussian_ziggurat, 2});
#endif
#ifdef HENCE_HAVE_MKL
  mkl_peer("gaussian", "mkl_icdf",
           [](int n, double* x) { vdRngGaussian(VSL_RNG_METHOD_GAUSSIAN_ICDF, mkl_engine(), n, x, 1, 2); });
  mkl_peer("gaussian", "mkl_box_muller",
           [](int n, double* x) { vdRngGaussian(VSL_RNG_METHOD_GAUSSIAN_BOXMULLER2, mkl_engine(), n, x, 1, 2); });
#endif
}

void gamma(const std::string& name, double shape) {
  ours(name, Gamma{{.shape = shape, .rate = 0.5}});
  standard_peer(name, "libstdc++", std::gamma_distribution<double>(shape, 2));
  standard_peer(name, "boost", boost::random::gamma_distribution<double>(shape, 2));
#ifdef HENCE_HAVE_GSL
  looping_peer(name, "gsl", GslDraw{[](const gsl_rng* r, double a) { return gsl_ran_gamma(r, a, 2); }, shape});
#endif
#ifdef HENCE_HAVE_MKL
  mkl_peer(name, "mkl",
           [=](int n, double* x) { vdRngGamma(VSL_RNG_METHOD_GAMMA_GNORM, mkl_engine(), n, x, shape, 0, 2); });
#endif
}

void student_t(const std::string& name, double dof) {
  ours(name, StudentT{{.dof = dof}});
  standard_peer(name, "libstdc++", std::student_t_distribution<double>(dof));
  standard_peer(name, "boost", boost::random::student_t_distribution<double>(dof));
#ifdef HENCE_HAVE_GSL
  looping_peer(name, "gsl", GslDraw{gsl_ran_tdist, dof});
#endif
#ifdef HENCE_HAVE_MKL
  mkl_peer(name, "mkl", [=](int n, double* x) {
    vdRngGamma(VSL_RNG_METHOD_GAMMA_GNORM, mkl_engine(), n, spare.data(), dof / 2, 0, 2 / dof);
    vmdInvSqrt(n, spare.data(), spare.data(), VML_LA);
    vdRngGaussian(VSL_RNG_METHOD_GAUSSIAN_ICDF, mkl_engine(), n, x, 0, 1);
    vmdMul(n, x, spare.data(), x, VML_LA);
  });
#endif
}

void generalized_gaussian(const std::string& name, double q) {
  ours(name, GeneralizedGaussian{{.sigma2 = 1, .q = q}});
  standard_peer(name, "libstdc++", SignedPower<std::gamma_distribution<double>>{q});
  standard_peer(name, "boost", SignedPower<boost::random::gamma_distribution<double>>{q});
#ifdef HENCE_HAVE_GSL
  looping_peer(name, "gsl", GslDraw{[](const gsl_rng* r, double power) { return gsl_ran_exppow(r, 1, power); }, q});
#endif
#ifdef HENCE_HAVE_MKL
  // Our own construction, which suits MKL too: its Gamma is faster above shape 1.
  mkl_peer(name, "mkl", [=](int n, double* x) {
    vdRngGamma(VSL_RNG_METHOD_GAMMA_GNORM, mkl_engine(), n, spare.data(), 1 + 1 / q, 0, 2);
    vmdPowx(n, spare.data(), 1 / q, spare.data(), VML_LA);
    vdRngUniform(VSL_RNG_METHOD_UNIFORM_STD, mkl_engine(), n, x, -1, 1);
    vmdMul(n, x, spare.data(), x, VML_LA);
  });
#endif
}

const bool registered = [] {
  gaussian();
  gamma("gamma_0.3", 0.3);
  gamma("gamma_2.5", 2.5);
  gamma("gamma_50", 50);
  student_t("student_t_5", 5);
  generalized_gaussian("generalized_gaussian_1.3", 1.3);
  return true;
}();

}  // namespace
}  // namespace hence::bench::scalar_draws
