// Everyday integrals to 1e-10, by family and all together. The peers get the plain formula, and hence a batch of its
// logarithms. An integral that any peer gets wrong is left out for all.

#include "hence/witness/quadrature.hpp"

#include <boost/math/quadrature/exp_sinh.hpp>
#include <boost/math/quadrature/sinh_sinh.hpp>
#include <boost/math/quadrature/tanh_sinh.hpp>
#include <cmath>
#include <map>
#include <numbers>
#include <stdexcept>

#include "hence/math/kernels.hpp"
#include "ordinary_integrals.hpp"
#include "work.hpp"

#ifdef HENCE_HAVE_GSL
#include <gsl/gsl_errno.h>
#include <gsl/gsl_integration.h>
#endif

namespace hence::bench {
namespace {

using std::abs, std::exp, std::log, std::pow, std::sqrt, std::numbers::pi;
using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

constexpr double tolerance = 1e-10;

/// One integral, by each library.
using Job = std::map<std::string, std::function<double()>>;

double square(double x) { return x * x; }
double whole_power(double x, double k) { return k == 0 ? 1 : k == 1 ? x : x * x; }

/// A kernel that has underflowed wins over a factor that has overflowed, as a careful user would arrange.
template <class Factor>
double damped(double kernel, Factor factor) {
  return kernel == 0 ? 0 : kernel * factor();
}

template <class F>
void each(std::span<double> out, F f) {
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = f(i);
}

/// Multiplies a batch by a factor of either sign.
template <class F>
void multiply(const Values& v, F factor) {
  each(v.sign, factor);
  each(v.rounding, [&](std::size_t i) { return abs(v.sign[i]); });
  math::log(v.rounding, v.rounding);
  for (std::size_t i = 0; i < v.sign.size(); ++i) v.log_abs[i] += std::exchange(v.rounding[i], 0);
}

/// Multiplies a batch by x to the power 0, 1 or 2.
void multiply_by_power(const Points& p, const Values& v, double k) {
  if (k != 0) each(v.log_abs, [&](std::size_t i) { return v.log_abs[i] + k * p.log_x[i]; });
  if (k == 1) std::ranges::copy(p.x, v.sign.begin());
}

#ifdef HENCE_HAVE_GSL
template <class F>
double by_gsl(F f, Interval interval) {
  constexpr std::size_t limit = 1000;
  static gsl_integration_workspace* const space = (gsl_set_error_handler_off(), gsl_integration_workspace_alloc(limit));
  gsl_function function{[](double x, void* self) { return (*static_cast<F*>(self))(x); }, &f};
  const auto [lower, upper] = interval;
  double value = 0, error = 0;
  if (std::isinf(lower) && std::isinf(upper)) {
    gsl_integration_qagi(&function, 0, tolerance, limit, space, &value, &error);
  } else if (std::isinf(upper)) {
    gsl_integration_qagiu(&function, lower, 0, tolerance, limit, space, &value, &error);
  } else if (std::isinf(lower)) {
    gsl_integration_qagil(&function, upper, 0, tolerance, limit, space, &value, &error);
  } else {
    gsl_integration_qags(&function, lower, upper, 0, tolerance, limit, space, &value, &error);
  }
  return value;
}
#endif

/// Boost's rules keep their tables between calls.
template <class Rule>
Rule& rule() {
  static Rule shared;
  return shared;
}

using TanhSinh = boost::math::quadrature::tanh_sinh<double, Policy>;
using ExpSinh = boost::math::quadrature::exp_sinh<double, Policy>;
using SinhSinh = boost::math::quadrature::sinh_sinh<double, Policy>;

template <class F>
Job job(Interval interval, [[maybe_unused]] F f, const Integrand& batch, std::function<double()> by_boost) {
  Job result{{"hence", [=] { return integrate(batch, interval, {.tolerance = tolerance}).value.to_double(); }},
             {"boost", std::move(by_boost)}};
#ifdef HENCE_HAVE_GSL
  result["gsl"] = [=] { return by_gsl(f, interval); };
#endif
  return result;
}

template <class F>
Job on_line(F f, const Integrand& batch) {
  return job(real_line, f, batch, [=] { return rule<SinhSinh>().integrate(f, tolerance); });
}

template <class F>
Job on_half_line(F f, const Integrand& batch) {
  return job(positive_reals, f, batch, [=] { return rule<ExpSinh>().integrate(f, tolerance); });
}

/// f takes x and 1 - x, which Boost's two-argument form supplies without cancellation.
template <class F>
Job on_unit_interval(F f, const Integrand& batch) {
  const auto with_complement = [=](double x, double rest) { return f(x, rest > 0 ? rest : 1 - x); };
  return job(
      unit_interval, [=](double x) { return f(x, 1 - x); }, batch,
      [=] { return rule<TanhSinh>().integrate(with_complement, 0.0, 1.0, tolerance); });
}

using Parameters = std::array<double, 5>;

/// x^(a-1) e^(-bx), plainly and in a batch.
struct GammaKernel {
  double a, b;

  double operator()(double x) const {
    return damped(exp(-b * x), [&] { return pow(x, a - 1); });
  }
  void operator()(const Points& p, const Values& v) const {
    each(v.log_abs, [&, *this](std::size_t i) { return (a - 1) * p.log_x[i] - b * p.x[i]; });
  }
};

/// The Gaussian density, plainly and in a batch.
struct Bell {
  Bell(double mean, double deviation)
      : m(mean), rate(0.5 / square(deviation)), top(sqrt(rate / pi)), log_top(log(top)) {}

  double operator()(double x) const { return top * exp(-rate * square(x - m)); }
  void operator()(const Points& p, const Values& v) const {
    each(v.log_abs, [&, *this](std::size_t i) { return log_top - rate * square(p.x[i] - m); });
  }

  double m, rate, top, log_top;
};

Job gamma(Parameters t) {
  const GammaKernel kernel{t[0], t[1]};
  return on_half_line(kernel, kernel);
}

Job gamma_moment(Parameters t) {
  const GammaKernel kernel{t[0], t[1]};
  return on_half_line([=](double x) { return damped(kernel(x), [&] { return square(x - t[2]); }); },
                      [=](const Points& p, const Values& v) {
                        kernel(p, v);
                        multiply(v, [&](std::size_t i) { return square(p.x[i] - t[2]); });
                      });
}

Job gamma_log_moment(Parameters t) {
  const GammaKernel kernel{t[0], t[1]};
  return on_half_line([=](double x) { return kernel(x) * log(x); },
                      [=](const Points& p, const Values& v) {
                        kernel(p, v);
                        multiply(v, [&](std::size_t i) { return p.log_x[i]; });
                      });
}

Job cf_gamma(Parameters t) {
  const GammaKernel kernel{t[1], t[2]};
  return on_half_line([=](double x) { return damped(kernel(x), [&] { return std::sin(t[0] * x); }); },
                      [=](const Points& p, const Values& v) {
                        kernel(p, v);
                        multiply(v, [&](std::size_t i) { return v.log_abs[i] < -700 ? 0 : std::sin(t[0] * p.x[i]); });
                      });
}

/// x^(a-1) exp(-bx - c/x) / √(2π).
Job mixture(double a, double b, double c) {
  const double constant = 1 / sqrt(2 * pi), log_constant = log(constant);
  return on_half_line(
      [=](double x) { return damped(exp(-b * x - (c == 0 ? 0 : c / x)), [&] { return constant * pow(x, a - 1); }); },
      [=](const Points& p, const Values& v) {
        each(v.log_abs, [=](std::size_t i) {
          return log_constant + (a - 1) * p.log_x[i] - b * p.x[i] - (c == 0 ? 0 : c / p.x[i]);
        });
      });
}

Job precision_mixture(Parameters t) { return mixture(t[0] + 0.5, t[1] + square(t[2]) / 2, 0); }
Job variance_mixture(Parameters t) { return mixture(t[0] - 0.5, t[1], square(t[2]) / 2); }

Job inverse_gamma(Parameters t) {
  const double power = -t[0] - 1, b = t[1];
  return on_half_line([=](double x) { return damped(exp(-b / x), [&] { return pow(x, power); }); },
                      [=](const Points& p, const Values& v) {
                        each(v.log_abs, [=](std::size_t i) { return power * p.log_x[i] - b / p.x[i]; });
                      });
}

Job lognormal(Parameters t) {
  const auto log_f = [m = t[0], rate = 0.5 / square(t[1]), power = t[2] - 1](double u) {
    return power * u - rate * square(u - m);
  };
  return on_half_line(
      [=](double x) { return exp(log_f(log(x))); },
      [=](const Points& p, const Values& v) { each(v.log_abs, [=](std::size_t i) { return log_f(p.log_x[i]); }); });
}

Job weibull(Parameters t) {
  const double k = t[0], scale = t[1], log_scale = log(scale), power = k - 1 + t[2];
  return on_half_line([=](double x) { return damped(exp(-pow(x / scale, k)), [&] { return pow(x, power); }); },
                      [=](const Points& p, const Values& v) {
                        each(v.log_abs, [=](std::size_t i) { return k * (p.log_x[i] - log_scale); });
                        math::exp(v.log_abs, v.log_abs);
                        each(v.log_abs, [=](std::size_t i) { return power * p.log_x[i] - v.log_abs[i]; });
                      });
}

Job beta_kernel(double a, double b, bool with_log) {
  return on_unit_interval(
      [=](double x, double rest) { return pow(x, a - 1) * pow(rest, b - 1) * (with_log ? log(x) : 1); },
      [=](const Points& p, const Values& v) {
        each(v.log_abs, [=](std::size_t i) { return (a - 1) * p.log_x[i] + (b - 1) * p.log_to_upper[i]; });
        if (with_log) multiply(v, [&](std::size_t i) { return p.log_x[i]; });
      });
}

Job beta(Parameters t) { return beta_kernel(t[0], t[1], false); }
Job beta_log_moment(Parameters t) { return beta_kernel(t[0], t[1], true); }

Job gaussian(Parameters t) {
  const Bell bell(t[0], t[1]);
  return on_line([=](double x) { return damped(bell(x), [&] { return whole_power(x, t[2]); }); },
                 [=](const Points& p, const Values& v) {
                   bell(p, v);
                   multiply_by_power(p, v, t[2]);
                 });
}

Job gaussian_interval(Parameters t) {
  const Bell bell(t[0], t[1]);
  const auto f = [=](double x) { return bell(x); };
  return job({t[2], t[3]}, f, bell, [=] {
    return std::isinf(t[3] - t[2]) ? rule<ExpSinh>().integrate(f, t[2], t[3], tolerance)
                                   : rule<TanhSinh>().integrate(f, t[2], t[3], tolerance);
  });
}

Job gaussian_entropy(Parameters t) {
  const Bell bell(t[0], t[1]);
  return on_line(
      [=](double x) { return damped(bell(x), [&] { return bell.rate * square(x - bell.m) - bell.log_top; }); },
      [=](const Points& p, const Values& v) {
        bell(p, v);
        multiply(v, [&](std::size_t i) { return -v.log_abs[i]; });
      });
}

Job cf_gaussian(Parameters t) {
  const Bell bell(t[1], t[2]);
  return on_line([=](double x) { return damped(bell(x), [&] { return std::cos(t[0] * x); }); },
                 [=](const Points& p, const Values& v) {
                   bell(p, v);
                   multiply(v, [&](std::size_t i) { return v.log_abs[i] < -700 ? 0 : std::cos(t[0] * p.x[i]); });
                 });
}

Job two_bumps(Parameters t) {
  const double w = t[0], m1 = t[1], rate1 = 0.5 / square(t[2]), m2 = t[3], rate2 = 0.5 / square(t[4]);
  return on_line([=](double x) { return w * exp(-rate1 * square(x - m1)) + (1 - w) * exp(-rate2 * square(x - m2)); },
                 [=](const Points& p, const Values& v) {
                   each(v.log_abs, [=](std::size_t i) { return -rate1 * square(p.x[i] - m1); });
                   each(v.sign, [=](std::size_t i) { return -rate2 * square(p.x[i] - m2); });
                   math::exp(v.log_abs, v.log_abs);
                   math::exp(v.sign, v.sign);
                   each(v.log_abs, [=](std::size_t i) { return w * v.log_abs[i] + (1 - w) * v.sign[i]; });
                   math::log(v.log_abs, v.log_abs);
                 });
}

Job student_t(Parameters t) {
  const double inverse = 1 / t[0], power = -(t[0] + 1) / 2, m = t[1];
  return on_line(
      [=](double x) { return damped(pow(1 + inverse * square(x - m), power), [&] { return whole_power(x, t[2]); }); },
      [=](const Points& p, const Values& v) {
        each(v.log_abs, [=](std::size_t i) { return 1 + inverse * square(p.x[i] - m); });
        math::log(v.log_abs, v.log_abs);
        each(v.log_abs, [=](std::size_t i) { return power * v.log_abs[i]; });
        multiply_by_power(p, v, t[2]);
      });
}

Job generalized_gaussian(Parameters t) {
  const double q = t[0], s = t[1], log_s = log(s), m = t[2], k = t[3];
  return on_line([=](double x) { return damped(exp(-pow(abs(x - m) / s, q)), [&] { return whole_power(x - m, k); }); },
                 [=](const Points& p, const Values& v) {
                   each(v.log_abs, [=](std::size_t i) { return abs(p.x[i] - m); });
                   math::log(v.log_abs, v.log_abs);
                   each(v.sign, [=](std::size_t i) { return q * (v.log_abs[i] - log_s); });
                   math::exp(v.sign, v.sign);
                   each(v.log_abs, [=](std::size_t i) { return (k == 0 ? 0 : k * v.log_abs[i]) - v.sign[i]; });
                 });
}

Job cauchy_entropy(Parameters t) {
  const auto inverse_density = [s = t[0]](double x) { return pi * (s + x * x / s); };
  return on_line([=](double x) { return damped(1 / inverse_density(x), [&] { return log(inverse_density(x)); }); },
                 [=](const Points& p, const Values& v) {
                   each(v.log_abs, [=](std::size_t i) { return 1 / inverse_density(p.x[i]); });
                   math::log(v.log_abs, v.log_abs);
                   multiply(v, [&](std::size_t i) { return -v.log_abs[i]; });
                 });
}

bool is_right(const std::function<double()>& run, double value) {
  try {
    return abs(run() / value - 1) <= tolerance;
  } catch (const std::exception&) {
    return false;
  }
}

void measure_jobs(const std::string& work, const std::vector<Job>& jobs) {
  if (jobs.empty()) return;
  for (const auto& entry : jobs.front()) {
    std::vector<std::function<double()>> runs;
    runs.reserve(jobs.size());
    for (const Job& job : jobs) runs.push_back(job.at(entry.first));
    measure(work, entry.first, runs.size(), [runs] {
      for (const auto& run : runs) benchmark::DoNotOptimize(run());
    });
  }
}

const bool registered = [] {
  std::vector<Job> all;
  std::size_t tried = 0;
  const auto family = [&](const std::string& name, Job (*make)(Parameters), const ordinary::Cases& cases) {
    std::vector<Job> jobs;
    for (const ordinary::Case& one : cases) {
      const Job job = make(one.parameters);
      if (!is_right(job.at("hence"), one.value))
        throw std::logic_error("hence is wrong on an integral of the family " + name);
      if (std::ranges::all_of(job, [&](const auto& entry) { return is_right(entry.second, one.value); }))
        jobs.push_back(job);
    }
    measure_jobs("quadrature/" + name, jobs);
    all.insert(all.end(), jobs.begin(), jobs.end());
    tried += cases.size();
  };
  family("gamma", gamma, ordinary::gamma);
  family("beta", beta, ordinary::beta);
  family("gaussian", gaussian, ordinary::gaussian);
  family("student_t", student_t, ordinary::student_t);
  family("inverse_gamma", inverse_gamma, ordinary::inverse_gamma);
  family("lognormal", lognormal, ordinary::lognormal);
  family("weibull", weibull, ordinary::weibull);
  family("generalized_gaussian", generalized_gaussian, ordinary::generalized_gaussian);
  family("precision_mixture", precision_mixture, ordinary::precision_mixture);
  family("gamma_log_moment", gamma_log_moment, ordinary::gamma_log_moment);
  family("gamma_moment", gamma_moment, ordinary::gamma_moment);
  family("variance_mixture", variance_mixture, ordinary::variance_mixture);
  family("two_bumps", two_bumps, ordinary::two_bumps);
  family("beta_log_moment", beta_log_moment, ordinary::beta_log_moment);
  family("gaussian_interval", gaussian_interval, ordinary::gaussian_interval);
  family("gaussian_entropy", gaussian_entropy, ordinary::gaussian_entropy);
  family("cf_gaussian", cf_gaussian, ordinary::cf_gaussian);
  family("cf_gamma", cf_gamma, ordinary::cf_gamma);
  family("cauchy_entropy", cauchy_entropy, ordinary::cauchy_entropy);
  measure_jobs("quadrature/all_" + std::to_string(all.size()) + "_of_" + std::to_string(tried), all);
  return true;
}();

}  // namespace
}  // namespace hence::bench
