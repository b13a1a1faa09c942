#pragma once

/// Boost.Math's functions as they are. Their callers keep them away from the ranges where they fail.
namespace hence::math::from_boost {

enum class Tail { lower, upper };

double incomplete_gamma(Tail tail, double a, double x);
double incomplete_gamma_inverse(Tail tail, double a, double p);
double student_t_cdf(double dof, double t);
/// x / (1 - x), where I_x(a, b) = p.
double incomplete_beta_inverse_odds(double a, double b, double p);

}  // namespace hence::math::from_boost
