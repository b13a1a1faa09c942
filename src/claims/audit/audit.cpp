#include "hence/claims/audit.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <stdexcept>

#include "claims/audit/measure.hpp"
#include "hence/claims/compare.hpp"
#include "hence/claims/witness.hpp"

namespace hence {
namespace {

using audit_detail::attempt;
using audit_detail::Measure;

/// The distribution functions are tried where the density puts these masses below.
constexpr std::array levels{0.001, 0.05, 0.3, 0.5, 0.6, 0.9, 0.999};

Estimate shifted(Estimate estimate, double by) {
  estimate.magnitude = std::max(estimate.magnitude, abs(estimate.value));
  estimate.value += by;
  return estimate;
}

Estimate square_root(Estimate estimate) {
  if (!estimate.has_value()) return estimate;
  const Wide root = Wide::from_log(estimate.value.log_abs() / 2);
  return {.value = root, .error = estimate.error / root};
}

/// One distribution's functions, judged under one measure.
class Audit {
 public:
  Audit(const AuditSubject& subject, const Measure& measure, std::string method, double tolerance)
      : subject_(subject),
        measure_(measure),
        method_(std::move(method)),
        tolerance_(tolerance),
        mass_(measure.total([](double, double) { return 1; }, 0)) {}

  std::vector<Finding> run() && {
    judge("normalization", "", 1, mass_);
    judge_pointwise();
    judge_moments();
    if (const auto mode = attempt(subject_.mode)) judge("mode", "", *mode, measure_.peak(*mode));
    if (const auto median = attempt(subject_.median)) {
      // A library may leave a discrete median unrounded, between the integers around the jump.
      judge("median", "", *median, point_with(0.5, *median, *median != std::floor(*median)));
    }
    if (const auto entropy = attempt(subject_.entropy)) {
      const double log_mass = mass_.value.log_abs();
      judge("entropy", "", *entropy, mean_of([=](double, double density) { return log_mass - std::log(density); }, 0));
    }
    return std::move(findings_);
  }

 private:
  // All but the normalization are judged on the density scaled to unit mass, so one fault shows once.
  Estimate mean_of(const Measure::Weight& weight, int degree) const { return measure_.total(weight, degree) / mass_; }

  Estimate point_with(double level, double near, bool either_rounding) const {
    if (!mass_.has_value()) return Estimate::undecided(mass_.reason);
    return measure_.point_with(std::min(level, 1 - level) * mass_.value.to_double(), level > 0.5, near,
                               either_rounding);
  }

  void judge_pointwise() {
    for (const double level : levels) {
      const auto quantile = attempt(subject_.quantile, level);
      const Estimate point = point_with(level, quantile.value_or(measure_.centre()), true);
      if (quantile) judge("quantile", fmt::format("p = {}", level), *quantile, point);
      if (const auto from_above = attempt(subject_.quantile_complement, 1 - level)) {
        judge("quantile(complement)", fmt::format("q = {:.3g}", 1 - level), *from_above,
              point_with(level, *from_above, true));
      }

      const Estimate place = point_with(level, point.value.to_double(), false);
      const double x = place.has_value() ? place.value.to_double() : measure_.centre();
      const std::string at = fmt::format("x = {:.9g}", x);
      if (const auto cdf = attempt(subject_.cdf, x)) judge("cdf", at, *cdf, measure_.below(x) / mass_);
      if (const auto survival = attempt(subject_.cdf_complement, x))
        judge("cdf(complement)", at, *survival, measure_.above(x) / mass_);
      const auto density = attempt(subject_.pdf, x);
      if (const auto logpdf = attempt(subject_.logpdf, x); logpdf && density) {
        judge("logpdf", at, *logpdf, {.value = std::log(*density), .magnitude = 1});
      }
    }
  }

  void judge_moments() {
    const auto moment_about = [&](double centre, int order) {
      const auto weight = [=](double x, double) {
        Wide product = 1;
        for (int i = 0; i < order; ++i) product *= x - centre;
        return product;
      };
      return mean_of(weight, order);
    };
    const Estimate mean = shifted(moment_about(measure_.centre(), 1), measure_.centre());
    // Without a mean the higher moments still diverge, about any centre.
    const double centre = mean.has_value() ? mean.value.to_double() : measure_.centre();
    const Estimate variance = moment_about(centre, 2);
    const auto standardised = [&](int order, const Estimate& unit) {
      return variance.status == Status::diverges ? Estimate::diverging(variance.reason)
                                                 : moment_about(centre, order) / unit;
    };

    if (const auto value = attempt(subject_.mean)) judge("mean", "", *value, mean);
    if (const auto value = attempt(subject_.variance)) judge("variance", "", *value, variance);
    if (const auto value = attempt(subject_.skewness))
      judge("skewness", "", *value, standardised(3, variance * square_root(variance)));
    if (!subject_.kurtosis && !subject_.kurtosis_excess) return;
    const Estimate kurtosis = standardised(4, variance * variance);
    if (const auto value = attempt(subject_.kurtosis)) judge("kurtosis", "", *value, kurtosis);
    if (const auto value = attempt(subject_.kurtosis_excess))
      judge("kurtosis_excess", "", *value, shifted(kurtosis, -3));
  }

  Comparison weigh(double returned, const Estimate& found) const {
    // NaN and infinity are the usual ways to say that a moment does not exist. Boost also uses the largest double.
    if (!(std::abs(returned) < std::numeric_limits<double>::max())) {
      if (found.status == Status::diverges) return {.verdict = Verdict::holds};
      return found.has_value() ? Comparison{.verdict = Verdict::refuted, .difference = 1}
                               : Comparison{.reason = found.reason};
    }
    // A mean or a skewness near zero is judged against the size of what cancels in it.
    const Wide size = std::max(abs(found.value), Wide(std::abs(returned)));
    const double cancellation =
        found.has_value() && size > found.error ? std::max(1.0, (found.magnitude / size).to_double()) : 1;
    return compare(Estimate::exact(returned), found, tolerance_ * cancellation);
  }

  /// Adds one comparison to the function's finding, whose evidence starts with the gravest.
  void judge(const std::string& name, std::string point, double returned, Estimate found) {
    auto finding = std::ranges::find(findings_, name, &Finding::statement);
    if (finding == findings_.end()) {
      finding = findings_.insert(finding, {.kind = Finding::Kind::claim,
                                           .verdict = Verdict::holds,
                                           .statement = name,
                                           .left_name = name,
                                           .right_name = "the density"});
    }
    const Comparison result = weigh(returned, found);
    const bool graver =
        result.verdict != Verdict::holds && result.verdict != finding->verdict && finding->verdict != Verdict::refuted;
    finding->evidence.insert(
        graver ? finding->evidence.begin() : finding->evidence.end(),
        {std::move(point), method_, Estimate::exact(returned), std::move(found), tolerance_, result.verdict});
    if (graver) {
      finding->verdict = result.verdict;
      finding->message = result.reason;
    }
  }

  const AuditSubject& subject_;
  const Measure& measure_;
  std::string method_;
  double tolerance_;
  Estimate mass_;
  std::vector<Finding> findings_;
};

/// Where the distribution says that its mass is.
std::vector<double> landmarks_of(const AuditSubject& subject) {
  std::vector<std::optional<double>> said{attempt(subject.mode), attempt(subject.mean), attempt(subject.median)};
  for (const double level : levels) said.push_back(attempt(subject.quantile, level));
  std::vector<double> landmarks;
  for (const std::optional<double>& x : said) {
    if (x && std::isfinite(*x)) landmarks.push_back(*x);
  }
  return landmarks;
}

std::ptrdiff_t count_holding(const std::vector<Finding>& findings) {
  return std::ranges::count(findings, Verdict::holds, &Finding::verdict);
}

}  // namespace

std::vector<Finding> audit(const AuditSubject& subject, const AuditOptions& options) {
  if (!subject.pdf) throw std::invalid_argument("audit: the distribution has no pdf");
  if (!(subject.lower <= subject.upper)) {
    throw std::invalid_argument(
        fmt::format("audit: the support is [{}, {}], but its ends must be in order", subject.lower, subject.upper));
  }
  if (!(options.tolerance >= 0 && options.tolerance < 1)) {
    throw std::invalid_argument(
        fmt::format("audit: the tolerance is {}, but must be from 0 to below 1", options.tolerance));
  }
  const double tolerance = options.tolerance > 0 ? options.tolerance : std::max(1e-7, 1000 * subject.epsilon);
  const std::vector<double> landmarks = landmarks_of(subject);
  const auto under = [&](const std::unique_ptr<Measure>& measure, const char* method) {
    return measure ? Audit(subject, *measure, method, tolerance).run() : std::vector<Finding>();
  };

  using Values = AuditOptions::Values;
  std::vector<Finding> best;
  if (options.values != Values::integers)
    best = under(audit_detail::measure_on_reals(subject, landmarks, tolerance / 100), "quadrature");
  const bool whole_ends = subject.lower == std::floor(subject.lower) && subject.upper == std::floor(subject.upper);
  const bool in_doubt = best.empty() || count_holding(best) < std::ssize(best);
  if (options.values == Values::integers || (options.values == Values::either && whole_ends && in_doubt)) {
    std::vector<Finding> summed = under(audit_detail::measure_on_integers(subject, landmarks), "summation");
    if (best.empty() || count_holding(summed) > count_holding(best)) best = std::move(summed);
  }
  if (!best.empty()) return best;
  return {{.kind = Finding::Kind::claim,
           .statement = "normalization",
           .message = "the density is zero or fails wherever it was tried"}};
}

std::string describe_audit(const Finding& finding) {
  std::string text = fmt::format("{} {}", finding.statement, to_string(finding.verdict));
  if (finding.evidence.empty()) return text + ": " + finding.message;
  const Evidence& evidence = finding.evidence.front();
  if (!evidence.point.empty()) text += " at " + evidence.point;
  const Estimate& found = evidence.right;
  text += fmt::format(": {} {}, {} the density gives ",
                      finding.statement == "normalization" ? "the mass should be" : "it returns",
                      to_string(evidence.left.value, 10), finding.verdict == Verdict::refuted ? "but" : "and");
  text += found.has_value() ? to_string(found.value, 10) : "no value";
  if (found.has_value() && found.error > 0) text += " ± " + to_string(found.error, 1);
  return finding.message.empty() && found.reason.empty()
             ? text
             : fmt::format("{} ({})", text, finding.message.empty() ? found.reason : finding.message);
}

}  // namespace hence
