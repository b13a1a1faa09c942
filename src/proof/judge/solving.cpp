// Rows of an equation being solved.
#include "proof/judge/solving.hpp"

#include <Eigen/Cholesky>
#include <cmath>
#include <utility>

namespace hence::proof {
namespace {

using Eigen::VectorXd;

constexpr int max_iterations = 40;
constexpr int max_unknown_entries = 16;
constexpr std::size_t max_unknowns = 3;
constexpr int points = 5;
constexpr double root_error = 1e-9;
constexpr std::int64_t max_solving_work = 1'000'000;

// Gauss-Newton on the entries of one symbol.
class Solver {
 public:
  Solver(Sampler& sampler, Expr residual, evaluate::Point& point, const std::string& unknown)
      : sampler_(sampler), residual_(std::move(residual)), point_(point), value_(point.values.at(unknown)) {}

  // Leaves the root in the point.
  bool run() {
    VectorXd x = Eigen::Map<const VectorXd>(value_.entries.data(), std::ssize(value_.entries));
    VectorXd here = at(x);
    const double first_size = here.norm();
    const std::int64_t start = sampler_.work();
    for (int i = 0; i < max_iterations && here.allFinite() && sampler_.work() - start < max_solving_work; ++i) {
      VectorXd step = newton_step(x, here);
      if (!step.allFinite() || x.norm() > 1e5) return false;
      if (step.norm() <= 1e-12 * (1e-3 + x.norm())) {
        value_.relative_error = root_error;
        return at(x).norm() <= 1e-9 * first_size;
      }
      VectorXd next = at(x + step);
      for (int halvings = 0; !(next.norm() < here.norm()); next = at(x + step)) {
        if (++halvings > 8) return false;
        step /= 3;
      }
      x += step;
      here = next;
    }
    return false;
  }

 private:
  VectorXd at(const VectorXd& x) {
    std::copy(x.begin(), x.end(), value_.entries.begin());
    const evaluate::Result result = sampler_.value(residual_, point_);
    VectorXd values(result.entries.size());
    for (std::size_t i = 0; i < result.entries.size(); ++i) {
      values[static_cast<Eigen::Index>(i)] = result.has_value() ? result.entries[i].value.to_double() : NAN;
    }
    return values;
  }

  VectorXd newton_step(const VectorXd& x, const VectorXd& here) {
    Eigen::MatrixXd slopes(here.size(), x.size());
    for (Eigen::Index j = 0; j < x.size(); ++j) {
      const double h = 1e-7 * (1e-2 + std::abs(x[j]));
      VectorXd there = at(x + h * VectorXd::Unit(x.size(), j));
      if (there.size() != here.size()) return there;
      slopes.col(j) = (there - here) / h;
    }
    Eigen::MatrixXd normal = slopes.transpose().lazyProduct(slopes);
    normal.diagonal().array() += 1e-13 * normal.trace();
    return -normal.llt().solve(slopes.transpose().lazyProduct(here));
  }

  Sampler& sampler_;
  Expr residual_;
  evaluate::Point& point_;
  evaluate::Array& value_;
};

bool solve(Sampler& sampler, Sample& equation, const std::string& unknown) {
  if (equation.state != Sample::State::resolved || !equation.draw.point.values.contains(unknown)) return false;
  const auto [left, right] = equation.formulas;
  if (left.shape() != right.shape() && left != Expr(0) && right != Expr(0)) return false;
  const Expr residual = left == Expr(0) ? right : right == Expr(0) ? left : left - right;
  if (!depends_on(residual, unknown) || !Solver(sampler, residual, equation.draw.point, unknown).run()) return false;
  // At 0, right and wrong formulas agree all too often.
  const std::vector<double>& root = equation.draw.point.values.at(unknown).entries;
  return std::any_of(root.begin(), root.end(), [](double entry) { return std::abs(entry) > 1e-4; });
}

// The real symbols of an equation; first those that stand alone on a side, then those with hats.
std::vector<std::string> unknowns_of(const Sample& equation, const Names& also_in) {
  std::vector<std::string> names;
  for (const auto& [name, leaf] : equation.draw.shown) {
    const auto value = equation.draw.point.values.find(name);
    const bool occurs = depends_on(equation.formulas[0], name) || depends_on(equation.formulas[1], name);
    if (occurs && also_in.contains(leaf) && value->second.shape.size() <= max_unknown_entries) names.push_back(name);
  }
  const auto rank = [&](const std::string& name) {
    return equation.formulas[0].text() == name      ? 0
           : name.starts_with("\\hat")              ? 1
           : depends_on(equation.formulas[0], name) ? 2
                                                    : 3;
  };
  std::stable_sort(names.begin(), names.end(),
                   [&](const std::string& a, const std::string& b) { return rank(a) < rank(b); });
  names.resize(std::min(names.size(), max_unknowns));
  return names;
}

Names leaves_of(const Sample& sample) {
  Names leaves = sample.trace.leaves[0];
  leaves.insert(sample.trace.leaves[1].begin(), sample.trace.leaves[1].end());
  return leaves;
}

Consequence test_at_roots(Sampler& sampler, const Step& solved, const Step& tested, const Reading& reading,
                          const std::string& unknown) {
  Consequence result{.unknown = unknown};
  const std::int64_t start = sampler.work();

  for (int number = 0; number < points && result.evidence.size() < 2; ++number) {
    if (result.evidence.empty() && sampler.work() - start > max_solving_work) break;
    Sample equation = sampler.sample(solved, reading, Draw::nth(number));
    if (!solve(sampler, equation, unknown)) continue;
    Sample other = sampler.sample(tested, reading, equation.draw);
    if (other.state != Sample::State::resolved || other.draw.point.values.at(unknown).relative_error == 0) break;
    const Probe probe = compare_sides(sampler, std::move(other), Relation::equal, false, evaluate::Mode::fast);
    if (probe.outcome > Outcome::differs) continue;
    if (!result.evidence.empty() && probe.outcome != result.outcome) return {.unknown = unknown};
    result.outcome = probe.outcome;
    result.evidence.push_back(evidence_of(probe));
  }
  if (result.evidence.size() < 2) result.outcome = Outcome::unclear;
  return result;
}

Consequence follows_under(Sampler& sampler, const Step& earlier, const Step& later, const Reading& reading) {
  const Sample first = sampler.sample(earlier, reading, Draw::nth(0));
  const Sample second = sampler.sample(later, reading, Draw::nth(0));
  if (first.state == Sample::State::unreadable || second.state == Sample::State::unreadable) return {};
  if (std::max(first.trace.gravest, second.trace.gravest) > Doubt::open) return {};
  const Names before = leaves_of(first);
  const Names after = leaves_of(second);
  for (const std::string& unknown : unknowns_of(second, before)) {
    Consequence result = test_at_roots(sampler, earlier, later, reading, unknown);
    // The later row may have picked another root.
    if (result.outcome != Outcome::agrees && isolates(later)) {
      const Consequence reverse = test_at_roots(sampler, later, earlier, reading, unknown);
      if (reverse.outcome == Outcome::agrees) result = reverse;
    }
    result.same_symbols = std::includes(before.begin(), before.end(), after.begin(), after.end()) &&
                          first.trace.doubts.empty() && second.trace.doubts.empty();
    if (result.outcome != Outcome::unclear) return result;
  }
  return {};
}

}  // namespace

bool isolates(const Step& equation) {
  const Tree& left = equation.sides[0]->is(Kind::power) ? equation.sides[0]->args[0] : equation.sides[0];
  return left->is(Kind::symbol) && is_name(equation.sides[0]) && !latex::mentions(equation.sides[1], left->key);
}

Consequence follows(Sampler& sampler, const Step& earlier, const Step& later, const Conventions& conventions,
                    std::size_t first_row) {
  Consequence plain = follows_under(sampler, earlier, later, conventions.taken);
  if (plain.outcome == Outcome::agrees) return plain;
  // Each other reading that the two rows offer, short of what the rows themselves state.
  constexpr std::size_t max_readings = 6;
  const std::int64_t start = sampler.work();
  Names tried;
  for (const Step* row : {&earlier, &later}) {
    for (const Offer& offer : sampler.sample(*row, conventions.taken, Draw::nth(0)).trace.offers) {
      if (offer.kind == Offer::Kind::guess || offer.rank > 0 || offer.position >= first_row ||
          tried.size() >= max_readings || sampler.work() - start > 2 * max_solving_work ||
          !tried.insert(offer.name).second) {
        continue;
      }
      Reading reading = conventions.taken;
      reading.insert(offer.name);
      Consequence other = follows_under(sampler, earlier, later, reading);
      if (other.outcome == Outcome::agrees) return other;
    }
  }
  return plain;
}

bool has_ordinary_root(Sampler& sampler, const Step& equation, const Reading& reading) {
  const Sample first = sampler.sample(equation, reading, Draw::nth(0));
  for (const std::string& unknown : unknowns_of(first, leaves_of(first))) {
    for (int number = 0; number < points; ++number) {
      Sample sample = sampler.sample(equation, reading, Draw::nth(number));
      if (!solve(sampler, sample, unknown)) continue;
      const double root = sample.draw.point.values.at(unknown).entries.front();
      if (std::abs(std::abs(root) - 1) > 1e-4) return true;
    }
  }
  return false;
}

}  // namespace hence::proof
