#include "hence/claims/audit_test.hpp"

#include <boost/math/distributions/cauchy.hpp>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <map>

#include "hence/distributions/free_functions.hpp"

using namespace hence;

namespace {

/// An exponential distribution with all its functions right.
AuditSubject exponential(double rate) {
  return {.lower = 0,
          .upper = INFINITY,
          .pdf = [=](double x) { return rate * std::exp(-rate * x); },
          .logpdf = [=](double x) { return std::log(rate) - rate * x; },
          .cdf = [=](double x) { return -std::expm1(-rate * x); },
          .cdf_complement = [=](double x) { return std::exp(-rate * x); },
          .quantile = [=](double p) { return -std::log1p(-p) / rate; },
          .quantile_complement = [=](double q) { return -std::log(q) / rate; },
          .mean = [=] { return 1 / rate; },
          .variance = [=] { return 1 / (rate * rate); },
          .skewness = [] { return 2.0; },
          .kurtosis = [] { return 9.0; },
          .kurtosis_excess = [] { return 6.0; },
          .mode = [] { return 0.0; },
          .median = [=] { return std::log(2) / rate; },
          .entropy = [=] { return 1 - std::log(rate); }};
}

/// Failures before the first success. Its formulas make sense between the integers too, as Boost's do.
AuditSubject geometric(double p) {
  const double q = 1 - p;
  const auto quantile = [=](double level) { return std::max(0.0, std::ceil(std::log1p(-level) / std::log(q)) - 1); };
  return {.lower = 0,
          .upper = INFINITY,
          .pdf = [=](double k) { return p * std::pow(q, k); },
          .logpdf = [=](double k) { return std::log(p) + k * std::log(q); },
          .cdf = [=](double k) { return 1 - std::pow(q, k + 1); },
          .cdf_complement = [=](double k) { return std::pow(q, k + 1); },
          .quantile = quantile,
          .quantile_complement = [=](double level) { return quantile(1 - level); },
          .mean = [=] { return q / p; },
          .variance = [=] { return q / (p * p); },
          .skewness = [=] { return (2 - p) / std::sqrt(q); },
          .kurtosis = [=] { return 9 + p * p / q; },
          .kurtosis_excess = [=] { return 6 + p * p / q; },
          .mode = [] { return 0.0; },
          .median = [=] { return quantile(0.5); },
          .entropy = [=] { return -(q * std::log(q) + p * std::log(p)) / p; }};
}

/// The functions that do not hold, with their verdicts.
std::string failures(const std::vector<Finding>& findings) {
  std::string names;
  for (const Finding& finding : findings) {
    if (finding.verdict != Verdict::holds)
      names += finding.statement + " " + std::string(to_string(finding.verdict)) + ";";
  }
  return names;
}

/// Breaks each function in turn, by `step` where its values are points of the support, and otherwise by 1e-5.
void expect_each_fault_found(const AuditSubject& right, double step) {
  BOOST_TEST(audit(right).size() == 14);
  BOOST_TEST(failures(audit(right)) == "");
  const auto off = [step](const std::string& name, double value) {
    return name.starts_with("quantile") || name == "mode" || name == "median" ? value + step : value * (1 + 1e-5);
  };
  using S = AuditSubject;
  for (const auto& entry : std::map<std::string, std::function<double()> S::*>{{"mean", &S::mean},
                                                                               {"variance", &S::variance},
                                                                               {"skewness", &S::skewness},
                                                                               {"kurtosis", &S::kurtosis},
                                                                               {"kurtosis_excess", &S::kurtosis_excess},
                                                                               {"mode", &S::mode},
                                                                               {"median", &S::median},
                                                                               {"entropy", &S::entropy}}) {
    S wrong = right;
    wrong.*entry.second = [&] { return off(entry.first, (right.*entry.second)()); };
    BOOST_TEST(failures(audit(wrong)) == entry.first + " refuted;");
  }
  for (const auto& entry :
       std::map<std::string, std::function<double(double)> S::*>{{"logpdf", &S::logpdf},
                                                                 {"cdf", &S::cdf},
                                                                 {"cdf(complement)", &S::cdf_complement},
                                                                 {"quantile", &S::quantile},
                                                                 {"quantile(complement)", &S::quantile_complement}}) {
    S wrong = right;
    wrong.*entry.second = [&](double x) { return off(entry.first, (right.*entry.second)(x)); };
    BOOST_TEST(failures(audit(wrong)) == entry.first + " refuted;");
  }
  S unnormalised = right;
  unnormalised.logpdf = nullptr;
  unnormalised.pdf = [&](double x) { return right.pdf(x) * (1 - 1e-5); };
  BOOST_TEST(failures(audit(unnormalised)) == "normalization refuted;");
}

/// A user's type that offers only a little.
struct Lomax {
  double shape;
};
std::pair<double, double> support(const Lomax& /*unused*/) { return {0, std::numeric_limits<double>::max()}; }
double pdf(const Lomax& d, double x) { return d.shape * std::pow(1 + x, -d.shape - 1); }
double mean(const Lomax& d) { return d.shape > 1 ? 1 / (d.shape - 1) : INFINITY; }
// The condition on the shape is missing.
double variance(const Lomax& d) { return d.shape / ((d.shape - 1) * (d.shape - 1) * (d.shape - 2)); }

}  // namespace

BOOST_AUTO_TEST_SUITE(audits)

BOOST_AUTO_TEST_CASE(our_scalar_distributions_hold) {
  for (const double shape : {0.3, 1.0, 2.5, 900.0}) HENCE_TEST_AUDIT(Gamma{{.shape = shape, .rate = 0.4}});
  for (const double mean : {0.0, -3.0, 250.0}) HENCE_TEST_AUDIT(Gaussian{{.mean = mean, .precision = 7}});
  for (const double q : {0.5, 1.0, 3.0, 12.0}) HENCE_TEST_AUDIT(GeneralizedGaussian{{.sigma2 = 1.7, .q = q}});
  for (const double dof : {0.7, 1.0, 2.0, 2.5, 3.5, 4.0, 6.0, 1e6})
    HENCE_TEST_AUDIT(StudentT{{.mean = 1.5, .precision = 0.3, .dof = dof}});
}

BOOST_AUTO_TEST_CASE(each_wrong_continuous_function_is_named) { expect_each_fault_found(exponential(0.3), 1e-3); }

BOOST_AUTO_TEST_CASE(each_wrong_discrete_function_is_named) { expect_each_fault_found(geometric(0.22), 1); }

BOOST_AUTO_TEST_CASE(a_finite_value_for_a_divergent_moment_is_refuted) {
  BOOST_TEST(audit(Lomax{3.5}).size() == 3);
  BOOST_TEST(failures(audit(Lomax{3.5})) == "");
  BOOST_TEST(failures(audit(Lomax{1.5})) == "variance refuted;");
  BOOST_TEST(failures(audit(Lomax{0.5})) == "variance refuted;");
}

BOOST_AUTO_TEST_CASE(any_point_of_a_level_top_is_a_mode) {
  AuditSubject steps{.lower = 0, .upper = 2, .pdf = [](double x) { return x < 1 ? 0.75 : 0.25; }};
  steps.mode = [] { return 0.3; };
  BOOST_TEST(failures(audit(steps)) == "");
  steps.mode = [] { return 1.5; };
  BOOST_TEST(failures(audit(steps)) == "mode refuted;");
}

BOOST_AUTO_TEST_CASE(a_discrete_median_may_be_left_unrounded_but_not_rounded_wrongly) {
  AuditSubject subject = geometric(0.3);
  subject.median = [] { return 0.94; };
  BOOST_TEST(failures(audit(subject)) == "");
  subject.median = [] { return 0.0; };
  BOOST_TEST(failures(audit(subject)) == "median refuted;");
}

BOOST_AUTO_TEST_CASE(a_tail_that_loses_its_digits_spoils_no_moment) {
  // 1 - x / (1 + x) cancels, and is zero past 1e16.
  const auto pdf = [](double x) { return 7 * std::pow(1 - x / (1 + x), 8); };
  BOOST_TEST(failures(audit(AuditSubject{.lower = 0, .upper = INFINITY, .pdf = pdf, .mean = [] { return 1.0 / 6; }})) ==
             "");
}

BOOST_AUTO_TEST_CASE(moments_that_boost_refuses_to_compile_are_passed_over) {
  const std::vector<Finding> findings = audit(boost::math::cauchy_distribution<>(1, 2));
  BOOST_TEST(std::ranges::count(findings, "normalization", &Finding::statement) == 1);
  BOOST_TEST(std::ranges::count(findings, "mean", &Finding::statement) == 0);
}

BOOST_AUTO_TEST_CASE(a_finding_reads_as_one_line) {
  AuditSubject wrong = exponential(2);
  wrong.mean = [] { return 2.0; };
  const std::vector<Finding> findings = audit(wrong);
  const std::string line = describe_audit(*std::ranges::find(findings, "mean", &Finding::statement));
  BOOST_TEST(line.starts_with("mean refuted: it returns 2, but the density gives 0.5 ± "), line);
}

BOOST_AUTO_TEST_CASE(a_density_without_mass_decides_nothing) {
  BOOST_TEST(failures(audit(AuditSubject{.lower = 0, .upper = 1, .pdf = [](double) { return 0.0; }})) ==
             "normalization undecided;");
  BOOST_CHECK_THROW(audit(AuditSubject{}), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
