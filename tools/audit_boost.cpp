// Audits every distribution of the installed Boost.Math. A fault in Boost is a result, so the exit status is 0.

#include <fmt/ranges.h>

#include <boost/math/distributions.hpp>
#include <boost/version.hpp>
#include <map>
#include <set>

#include "hence/claims/audit.hpp"

namespace {

namespace math = boost::math;
using hence::Verdict;

class Survey {
 public:
  /// Audits the distribution at each set of parameters, and prints each function's first failure.
  template <class D, class... Parameters>
  void add(const std::string& name, std::initializer_list<std::tuple<Parameters...>> parameter_sets) {
    std::map<std::string, std::pair<Verdict, std::string>> gravest;
    for (const auto& parameters : parameter_sets) {
      for (const hence::Finding& finding : hence::audit(std::make_from_tuple<D>(parameters))) {
        auto& [verdict, line] = gravest[finding.statement];
        if (finding.verdict == Verdict::holds || finding.verdict == verdict || verdict == Verdict::refuted) continue;
        verdict = finding.verdict;
        line = fmt::format("{}_distribution{}: {}\n", name, parameters, hence::describe_audit(finding));
      }
    }
    for (const auto& [function, outcome] : gravest) {
      fmt::print("{}", outcome.second);
      ++tally_[outcome.first];
    }
    audited_.insert(name);
  }

  void conclude() {
    // CMake lists the installed headers that define a distribution.
    for (const char* name : {HENCE_BOOST_DISTRIBUTIONS}) {
      if (!audited_.contains(name))
        fmt::print("{}_distribution is installed, but has no parameters to try in this program\n", name);
    }
    fmt::print("Boost {}.{}, {} distributions: {} quantities hold, {} are wrong, {} undecided\n",
               BOOST_VERSION / 100000, BOOST_VERSION / 100 % 1000, audited_.size(), tally_[Verdict::holds],
               tally_[Verdict::refuted], tally_[Verdict::undecided]);
  }

 private:
  std::set<std::string> audited_;
  std::map<Verdict, int> tally_;
};

}  // namespace

// The first parameters of each set the types of the rest.
#define SURVEY(name, first, ...) survey.add<math::name##_distribution<>>(#name, {std::tuple first, __VA_ARGS__})

int main() {
  // No parameter is 0 or 1 throughout, since a misplaced factor hides there.
  Survey survey;
  SURVEY(arcsine, (0.0, 1.0), {-2, 3}, {2, 2.5});
  SURVEY(bernoulli, (0.3), {0.5}, {0.85});
  SURVEY(beta, (2.5, 4.0), {7, 1.5}, {0.7, 3});
  SURVEY(binomial, (12.0, 0.3), {10, 0.19}, {200, 0.85});
  SURVEY(cauchy, (1.5, 2.0), {-40, 0.25});
  SURVEY(chi_squared, (5.0), {1.5}, {40});
  SURVEY(exponential, (2.5), {0.1});
  SURVEY(extreme_value, (1.5, 2.0), {-3, 0.4});
  SURVEY(fisher_f, (5.0, 12.0), {9, 30}, {3, 7});
  SURVEY(gamma, (3.0, 2.0), {0.6, 0.25}, {40, 5});
  SURVEY(geometric, (0.3), {0.04}, {0.8});
  SURVEY(hyperexponential, (std::vector{0.3, 0.7}, std::vector{0.5, 4.0}), {{0.2, 0.3, 0.5}, {0.1, 2, 9}});
  SURVEY(hypergeometric, (20U, 12U, 50U), {7, 5, 13}, {150, 60, 400});
  SURVEY(inverse_chi_squared, (12.0, 0.5), {30, 3}, {5, 2});
  SURVEY(inverse_gamma, (6.0, 2.0), {14, 0.3}, {2.5, 3});
  SURVEY(inverse_gaussian, (1.5, 4.0), {3, 0.8});
  SURVEY(kolmogorov_smirnov, (10.0), {250});
  SURVEY(laplace, (1.5, 2.0), {-3, 0.4});
  SURVEY(logistic, (1.5, 2.0), {-3, 0.4});
  SURVEY(lognormal, (0.5, 0.7), {-2, 0.25}, {3, 1.2});
  SURVEY(negative_binomial, (5.0, 0.4), {2.5, 0.15}, {30, 0.8});
  SURVEY(non_central_beta, (2.5, 4.0, 3.0), {6, 2, 12});
  SURVEY(non_central_chi_squared, (5.0, 3.0), {2.5, 14});
  SURVEY(non_central_f, (5.0, 14.0, 3.0), {8, 30, 10});
  SURVEY(non_central_t, (9.0, 1.5), {20, -0.7});
  SURVEY(normal, (1.5, 2.0), {-250, 0.4});
  SURVEY(pareto, (2.0, 6.0), {0.4, 11}, {3, 2.5});
  SURVEY(poisson, (3.5), {0.4}, {60});
  SURVEY(rayleigh, (2.0), {0.3});
  SURVEY(skew_normal, (1.5, 2.0, 3.0), {-3, 0.4, -1.2});
  SURVEY(students_t, (7.0), {2.5}, {40});
  SURVEY(triangular, (-1.0, 0.5, 4.0), {1, 5, 6}, {-7, -6, -2}, {2, 3, 5}, {-4, 1.5, 2});
  SURVEY(uniform, (-1.0, 4.0), {2.25, 2.5});
  SURVEY(weibull, (2.5, 3.0), {0.8, 0.4});
#if BOOST_VERSION >= 108700
  SURVEY(holtsmark, (1.5, 2.0), {-3, 0.4});
  SURVEY(landau, (1.5, 2.0), {-3, 0.4});
  SURVEY(mapairy, (1.5, 2.0), {-3, 0.4});
  SURVEY(saspoint5, (1.5, 2.0), {-3, 0.4});
#endif
  survey.conclude();
}
