#include "hence/claims/claim.hpp"

#include <boost/test/unit_test.hpp>

using namespace hence;

namespace {

const SweepPoint ordinary{"a = 3"};
const SweepPoint extreme{"a = 1e7", true};

Witnesses exact(double value) { return found_by(method::quadrature, {.value = value, .error = 1e-12}); }
Witnesses sampled(double value, double error) {
  return found_by(method::monte_carlo, {.value = value, .error = error});
}

std::string_view verdict(const SweepPoint& point, std::initializer_list<Witnesses> witnesses,
                         Finding::Kind kind = Finding::Kind::claim) {
  Claim claim{{.kind = kind}};
  claim.at(point, 1);
  for (const Witnesses& witness : witnesses) claim.against(witness);
  return to_string(claim.verdict());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(claims)

BOOST_AUTO_TEST_CASE(every_witness_must_agree) {
  BOOST_TEST(verdict(ordinary, {exact(1), sampled(1.001, 0.002)}) == "holds");
  BOOST_TEST(verdict(ordinary, {exact(1 + 1e-9), sampled(1, 0.002)}) == "refuted");
  BOOST_TEST(verdict(ordinary, {exact(1), sampled(1.01, 0.002)}) == "refuted");
  BOOST_TEST(verdict(ordinary, {}) == "undecided");
}

BOOST_AUTO_TEST_CASE(variance_widens_a_tolerance_only_at_an_extreme_point) {
  BOOST_TEST(verdict(ordinary, {exact(1), sampled(1.02, 0.05)}) == "undecided");
  BOOST_TEST(verdict(extreme, {exact(1), sampled(1.02, 0.05)}) == "holds");
  BOOST_TEST(verdict(extreme, {exact(1), sampled(1.2, 0.05)}) == "refuted");
  BOOST_TEST(verdict(extreme, {found_by(method::quadrature, {.value = 1, .error = 1e-6})}) == "undecided");
}

BOOST_AUTO_TEST_CASE(rounding_sets_its_own_tolerance) {
  Claim claim{{}};
  claim.at(extreme, 1).against(found_by(method::quadrature, {.value = 1 + 1e-9, .error = 1e-8, .rounding = 8e-9}));
  BOOST_TEST(to_string(claim.verdict()) == "holds");
  BOOST_TEST((claim.trials().front().bound == Trial::Bound::rounding));
  BOOST_TEST(claim.trials().front().catches == 3e-8, boost::test_tools::tolerance(1e-3));
}

BOOST_AUTO_TEST_CASE(where_one_witness_abstains_another_must_decide) {
  for (const Witnesses& abstaining : {sampled(1, 0.2), inapplicable(method::monte_carlo, "infinite variance")}) {
    BOOST_TEST(verdict(extreme, {exact(1), abstaining}) == "holds");
    BOOST_TEST(verdict(extreme, {abstaining}) == "undecided");
    BOOST_TEST(verdict(extreme, {abstaining, found_by(method::printed, rounded(1))}) == "undecided");
    BOOST_TEST(verdict(ordinary, {exact(1), abstaining}) == "undecided");
  }
}

BOOST_AUTO_TEST_CASE(a_control_must_be_refuted_by_every_witness) {
  BOOST_TEST(verdict(ordinary, {exact(4), sampled(4, 0.01)}, Finding::Kind::control) == "refuted");
  BOOST_TEST(verdict(ordinary, {exact(1.001), sampled(1.001, 0.002)}, Finding::Kind::control) == "holds");
}

BOOST_AUTO_TEST_CASE(the_worst_trial_is_the_evidence) {
  Claim claim{{.statement = "x = 1"}};
  claim.at({"near"}, 1).against(exact(1)).at({"wrong"}, 1).against(exact(2)).at({"far"}, 1).against(exact(1 + 5e-11));
  BOOST_TEST(claim.failures().size() == 1);
  BOOST_TEST(claim.finding().evidence.at(0).point == "wrong");
}

BOOST_AUTO_TEST_CASE(a_quotient_carries_both_error_bars) {
  const Estimate quotient = Estimate{.value = 6, .error = 0.06} / Estimate{.value = -2, .error = 0.04};
  BOOST_TEST(quotient.value.to_double() == -3);
  BOOST_TEST(quotient.error.to_double() == 6.06 / 1.96 - 3, boost::test_tools::tolerance(1e-12));
  BOOST_TEST(!(Estimate::exact(1) / Estimate{.value = 1e-3, .error = 1}).has_value());
}

BOOST_AUTO_TEST_SUITE_END()
