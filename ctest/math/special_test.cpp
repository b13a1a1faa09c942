// The expected values are from mpmath at 60 digits.

#include "hence/math/special.hpp"

#include <array>
#include <vector>

#include "math/close.hpp"

namespace hence::test {
namespace {

template <std::size_t N>
using Table = std::vector<std::array<double, N>>;

BOOST_AUTO_TEST_SUITE(special_functions)

BOOST_AUTO_TEST_CASE(remainders_on_both_sides_of_the_switch_to_series) {
  for (const auto& [a, stirling, digamma] : Table<3>{{0.001, 2.5422704679670945, -993.66781665282814},
                                                     {2.5, 0.033162873519936287, -0.21313409122891188},
                                                     {9.5, 0.0087687001341393855, -0.053553922203545617},
                                                     {10.0, 0.0083305634333628713, -0.050832503927324576},
                                                     {257.0, 0.00032425405166224436, -0.0019467869794722901},
                                                     {1000.0, 8.3333330555556349e-5, -0.000500083333325},
                                                     {1e15, 8.3333333333333333e-17, -5.0000000000000008e-16}}) {
    BOOST_TEST(close(math::stirling_remainder(a), stirling, a < 10 ? 1e-12 : 1e-15));
    BOOST_TEST(close(math::digamma_remainder(a), digamma, a < 10 ? 1e-13 : 1e-15));
  }
}

BOOST_AUTO_TEST_CASE(logarithms_that_would_cancel_or_overflow) {
  for (const double x : {-0.9, -0.26, -0.25, -0.01, 0.01, 0.25, 0.26, 40.0}) {
    BOOST_TEST(close(math::log1pmx(x), static_cast<double>(::log1pl(x) - x), 2e-15));
    BOOST_TEST(close(math::log1p_ratio(3 * std::abs(x), 3), std::log1p(std::abs(x)), 1e-15));
  }
  BOOST_TEST(close(math::log1pmx(1e-10), -4.9999999996666667e-21, 1e-15));
  BOOST_TEST(close(math::log_ratio(1e-200, 1e200), -400 * std::log(10), 1e-15));
  BOOST_TEST(close(math::log1p_ratio(1e200, 1e-200), 400 * std::log(10), 1e-15));
}

BOOST_AUTO_TEST_CASE(gamma_ratios_do_not_cancel) {
  for (const auto& [a, h, ratio, scaled] : Table<4>{{1.0e-8, 0.5, -17.848315814890609, -8.6379754429144261},
                                                    {3.0, 2.5, 3.264666787058771, 0.51813606538849676},
                                                    {10.0, 0.5, 1.138797739322294, -0.01249480717472882},
                                                    {12.0, 1e6, 12815652.853032461, 10330746.203244461},
                                                    {1e15, 0.5, 17.269388197455343, -1.25e-16},
                                                    {1e10, 100.0, 2302.5850934890457, 4.9499999835825001e-7}}) {
    BOOST_TEST(close(math::log_gamma_ratio(a, h), ratio, 1e-14));
    BOOST_TEST(close(math::log_scaled_gamma_ratio(a, h), scaled, 1e-14));
  }
  BOOST_TEST(math::log_scaled_gamma_ratio(inf, 1.5) == 0);
  BOOST_TEST(close(math::log_gamma_1p(1e-10), -5.7721566481928618e-11));
  BOOST_TEST(close(math::log_gamma_1p(0.25), -0.098271836421813161));
  BOOST_TEST(close(math::log_gamma_1p(3.5), 2.4537365708424422));
}

BOOST_AUTO_TEST_CASE(incomplete_gamma_up_to_huge_shapes) {
  for (const auto& [a, x, tail] : Table<3>{{0.3, 0.1, 0.5459128495917965},
                                           {50, 120, 1.6008226793344829e-13},
                                           {1e5, 100100, 0.3755548692955945},
                                           {1e5, 90000, 1.9782570322356405e-235},
                                           {1e5, 111000, 1.311285382649487e-247},
                                           {1e12, 999980000000, 2.7462909290344114e-89},
                                           {1e15, 1000000100000000, 0.00078270138401229487}}) {
    BOOST_TEST(close(x > a ? math::gamma_q(a, x) : math::gamma_p(a, x), tail, 4e-15 * (1 - std::log(tail))));
    BOOST_TEST(close(math::gamma_p(a, x) + math::gamma_q(a, x), 1));
    BOOST_TEST(close(x > a ? math::gamma_q_inverse(a, tail) : math::gamma_p_inverse(a, tail), x, 1e-14));
  }
  for (const double a : {2.0, 1e9}) {
    BOOST_TEST((math::gamma_p(a, 0) == 0 && math::gamma_p(a, inf) == 1 && std::isnan(math::gamma_p(a, nan))));
    BOOST_TEST((math::gamma_p_inverse(a, 0) == 0 && math::gamma_p_inverse(a, 1) == inf));
  }
}

BOOST_AUTO_TEST_CASE(student_t_far_into_heavy_tails) {
  for (const auto& [dof, t, p] : Table<3>{{0.01, -1e200, 0.0048526328575586999},
                                          {0.1, -1e9, 0.052545068332135795},
                                          {0.1, -1e8, 0.066150321787786711},
                                          {1, -1e299, 3.1830988618379065e-300},
                                          {1, -1e-3, 0.49968169021991944},
                                          {2.5, -1e100, 7.1933971908317221e-251},
                                          {4, -0.001, 0.49962500007812498},
                                          {30, -8, 3.1329112378503795e-9},
                                          {1000, -30, 7.6873437220217411e-142},
                                          {inf, -1, 0.15865525393145705}}) {
    BOOST_TEST(close(math::student_t_cdf(dof, t), p, 1e-12));
    BOOST_TEST(close(math::student_t_cdf(dof, -t), 1 - p));
    BOOST_TEST(close(math::student_t_quantile(dof, p), t, 1e-12));
  }
  BOOST_TEST(close(math::student_t_cdf(1, 1e-8), 0.50000000318309886, 1e-15));
  BOOST_TEST(close(math::student_t_quantile(1, 0.75), 1));
  BOOST_TEST((math::student_t_quantile(3, 0) == -inf && math::student_t_quantile(3, 1) == inf &&
              math::student_t_quantile(1e-30, 0.5) == 0));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hence::test
