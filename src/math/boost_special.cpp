// Everything that the library takes from Boost.Math, in one file because it is slow to compile.

#include "math/boost_special.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

#include "hence/math/special.hpp"

namespace hence::math {
namespace {

namespace policies = boost::math::policies;
using Policy =
    policies::policy<policies::promote_double<false>, policies::domain_error<policies::ignore_error>,
                     policies::pole_error<policies::ignore_error>, policies::overflow_error<policies::ignore_error>>;

}  // namespace

double digamma(double x) { return boost::math::digamma(x, Policy{}); }

double log_gamma_1p(double x) { return x < 0.5 ? std::log1p(boost::math::tgamma1pm1(x, Policy{})) : log_gamma(1 + x); }

namespace from_boost {

double incomplete_gamma(Tail tail, double a, double x) {
  return tail == Tail::lower ? boost::math::gamma_p(a, x, Policy{}) : boost::math::gamma_q(a, x, Policy{});
}

double incomplete_gamma_inverse(Tail tail, double a, double p) {
  return tail == Tail::lower ? boost::math::gamma_p_inv(a, p, Policy{}) : boost::math::gamma_q_inv(a, p, Policy{});
}

double student_t_cdf(double dof, double t) { return cdf(boost::math::students_t_distribution<double, Policy>{dof}, t); }

double incomplete_beta_inverse_odds(double a, double b, double p) {
  double complement = 0;
  const double x = boost::math::ibeta_inv(a, b, p, &complement, Policy{});
  return x / complement;
}

}  // namespace from_boost
}  // namespace hence::math
