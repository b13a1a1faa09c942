// Holds the witnesses against random problems with known answers.
//
//     calibration [INTERVALS = 10000] [DOMAINS = 1000] [MEANS = 1000] [SEED = 1] [NAME]
//
// These count the integrals on intervals; those on other domains, tried by rules and again by sampling; and the
// runs of each sampled mean. NAME keeps to the families whose names contain it.
// Fails if any result is silently wrong, or if under 99% are decided.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "calibration.hpp"

namespace hence::calibration {
namespace {

enum class Outcome { decided, undecided, wrong };

/// How far the estimate is from the truth, in error bars.
double miss(const Trial& trial) {
  const Estimate& e = trial.estimate;
  // Both are scaled by a power of two, which is exact.
  const double exponent = e.magnitude.exponent();
  const long double log_scaled = trial.truth.log_abs - exponent * std::log(2.0L);
  const long double truth = trial.truth.sign * std::exp(log_scaled);
  const long double own_error = 1e-18L * (std::abs(trial.truth.log_abs) + 1) * std::abs(truth);
  const Wide unit(1, exponent);
  return static_cast<double>(std::abs((e.value / unit).to_double() - truth) /
                             ((e.error / unit).to_double() + own_error));
}

Outcome judge(const Trial& trial, double decisive) {
  const Estimate& e = trial.estimate;
  if (e.status == Status::undecided || e.status == Status::undefined) return Outcome::undecided;
  if ((e.status == Status::diverges) != trial.truth.diverges) return Outcome::wrong;
  if (trial.truth.diverges) return Outcome::decided;
  if (!(miss(trial) <= 1)) return Outcome::wrong;
  return e.error <= decisive * e.magnitude ? Outcome::decided : Outcome::undecided;
}

void describe(const char* outcome, const Family& family, const Draw& draw, const Trial& trial) {
  const Estimate& e = trial.estimate;
  fmt::print("  {}: {} gave {} +- {} {}; the truth is {}; drawn: {}\n", outcome, family.name, to_string(e.value),
             to_string(e.error, 2), e.reason,
             trial.truth.diverges
                 ? "divergence"
                 : to_string(Wide::from_log(static_cast<double>(trial.truth.log_abs), trial.truth.sign)),
             fmt::join(draw.drawn(), ", "));
}

bool check(const std::vector<Family>& families, int count, std::uint64_t seed, const std::string& name) {
  if (count == 0) return true;
  const int each = (count - 1) / static_cast<int>(families.size()) + 1;
  int trials = 0, in_scope = 0, decided_in_scope = 0, all_decided = 0, all_wrong = 0;
  fmt::print("{:32} {:>7} {:>7} {:>5} {:>10} {:>11}\n", "family", "trials", "decided", "wrong", "worst miss",
             "evaluations");
  for (std::size_t f = 0; f < families.size(); ++f) {
    if (families[f].name.find(name) == std::string::npos) continue;
    trials += each;
    in_scope += families[f].is_in_scope ? each : 0;
    int decided = 0, wrong = 0;
    double worst = 0, evaluations = 0;
    for (int i = 0; i < each; ++i) {
      Draw draw({.seed = seed, .stream = f, .block = static_cast<std::uint64_t>(i)});
      const Trial trial = families[f].trial(draw);
      const Outcome outcome = judge(trial, families[f].decisive);
      decided += outcome == Outcome::decided ? 1 : 0;
      wrong += outcome == Outcome::wrong ? 1 : 0;
      if (outcome == Outcome::wrong && wrong <= 3) describe("WRONG", families[f], draw, trial);
      if (outcome == Outcome::undecided && i - decided - wrong < 3) describe("undecided", families[f], draw, trial);
      if (trial.estimate.has_value() && !trial.truth.diverges) worst = std::max(worst, miss(trial));
      evaluations += static_cast<double>(trial.estimate.evaluations);
    }
    fmt::print("{:32} {:7} {:7} {:5} {:10.2g} {:11.0f}\n", families[f].name, each, decided, wrong, worst,
               evaluations / each);
    all_decided += decided;
    decided_in_scope += families[f].is_in_scope ? decided : 0;
    all_wrong += wrong;
  }
  fmt::print("{} trials: {} decided, {} silently wrong\n\n", trials, all_decided, all_wrong);
  return all_wrong == 0 && decided_in_scope >= 0.99 * in_scope;
}

}  // namespace
}  // namespace hence::calibration

int main(int argc, char** argv) {
  using namespace hence::calibration;
  const auto number = [&](int i, int otherwise) { return argc > i ? std::stoi(argv[i]) : otherwise; };
  const int intervals = number(1, 10'000), domains = number(2, 1000), means = number(3, 1000), seed = number(4, 1);
  const std::string name = argc > 5 ? argv[5] : "";
  bool passes = check(interval_families(), intervals, seed, name);
  passes = check(domain_families(false), domains, seed, name) && passes;
  passes = check(domain_families(true), domains, seed, name) && passes;
  passes = check_coverage(means, seed, name) && passes;
  return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}
