// Everything that the library takes from Boost.Math, in one file because it is slow to compile.

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/log1p.hpp>
#include <cmath>
#include <numbers>

#include "hence/math/kernels.hpp"
#include "hence/math/special.hpp"

namespace hence::math {
namespace {

namespace policies = boost::math::policies;
using Policy =
    policies::policy<policies::promote_double<false>, policies::domain_error<policies::ignore_error>,
                     policies::pole_error<policies::ignore_error>, policies::overflow_error<policies::ignore_error>>;
using StudentsT = boost::math::students_t_distribution<double, Policy>;

}  // namespace

double digamma(double x) { return boost::math::digamma(x, Policy{}); }

double log_gamma_1p(double x) { return x < 0.5 ? std::log1p(boost::math::tgamma1pm1(x, Policy{})) : log_gamma(1 + x); }

double log1pmx(double x) { return boost::math::log1pmx(x, Policy{}); }

double gamma_p(double a, double x) { return boost::math::gamma_p(a, x, Policy{}); }

double gamma_q(double a, double x) { return boost::math::gamma_q(a, x, Policy{}); }

double gamma_p_inverse(double a, double p) { return boost::math::gamma_p_inv(a, p, Policy{}); }

double gamma_q_inverse(double a, double q) { return boost::math::gamma_q_inv(a, q, Policy{}); }

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

double normal_quantile(double p) {
  normal_quantile({&p, 1}, {&p, 1});
  return p;
}

double student_t_cdf(double dof, double t) { return cdf(StudentsT{dof}, t); }

double student_t_quantile(double dof, double p) { return quantile(StudentsT{dof}, p); }

}  // namespace hence::math
