#pragma once

/// Scalar special functions, in forms that do not cancel. All are safe to call from any thread.
/// They do not validate their arguments. Overflow gives an infinity.
namespace hence::math {

inline constexpr double log_two_pi = 1.8378770664093454836;

/// ln |Γ(x)|.
double log_gamma(double x);
/// ln Γ(1 + x) for x >= 0, to full relative accuracy near 0.
double log_gamma_1p(double x);
double digamma(double x);

/// ln(1 + x) - x.
double log1pmx(double x);

/// ln(a / b) and ln(1 + a / b) for a >= 0 and b > 0, also where the ratio is not a double.
double log_ratio(double a, double b);
double log1p_ratio(double a, double b);

/// What Stirling's formula leaves out: ln Γ(a) - [(a - 1/2) ln a - a + ln(2π)/2], about 1/(12a).
double stirling_remainder(double a);

/// ψ(a) - ln a, about -1/(2a).
double digamma_remainder(double a);

/// ln[Γ(a + h) / (Γ(a) a^h)] for a > 0 and h >= 0: about h(h - 1)/(2a), and 0 at a = inf.
double log_scaled_gamma_ratio(double a, double h);

/// ln[Γ(a + h) / Γ(a)] for a > 0 and h >= 0.
double log_gamma_ratio(double a, double h);

/// The regularised incomplete gamma functions P and Q = 1 - P, and their inverses in x.
double gamma_p(double a, double x);
double gamma_q(double a, double x);
double gamma_p_inverse(double a, double p);
double gamma_q_inverse(double a, double q);

/// The standard normal CDF and its inverse.
double normal_cdf(double z);
double normal_quantile(double p);

/// The standard Student-t CDF and its inverse; `dof` may be infinite.
double student_t_cdf(double dof, double t);
double student_t_quantile(double dof, double p);

}  // namespace hence::math
