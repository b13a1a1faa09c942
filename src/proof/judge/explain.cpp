#include "proof/judge/explain.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

namespace hence::proof {
namespace {

constexpr int round_points = 12;
constexpr int plotted_points = 25;
constexpr std::int64_t max_explaining_work = 8'000'000;

bool is_near(double a, double b) { return std::abs(a - b) <= 1e-6 * std::max(std::abs(a), std::abs(b)); }

// "2", "3/4", "2π" or "√2", if the number is one of that kind.
std::optional<std::string> as_simple_number(double value) {
  constexpr double pi = std::numbers::pi;
  const std::array<std::pair<double, const char*>, 6> units{
      {{1, ""}, {pi, "π"}, {std::sqrt(2), "√2"}, {std::sqrt(pi), "√π"}, {1 / pi, "/π"}, {1 / std::sqrt(2), "/√2"}}};
  for (int below = 1; below <= 12; ++below) {
    for (const auto& [unit, name] : units) {
      const double above = std::round(value / unit * below);
      if (std::abs(above) > 100 || !is_near(above * unit / below, value)) continue;
      const std::string count = above == 1 && unit > 1 ? "" : fmt::format("{}", above);
      return count + name + (below > 1 ? fmt::format("/{}", below) : "");
    }
  }
  return std::nullopt;
}

std::optional<double> scalar_at(const Probe& point, const std::string& name) {
  const auto found = point.draw.point.values.find(name);
  if (found == point.draw.point.values.end() || !found->second.shape.is_scalar()) return std::nullopt;
  return found->second.entries.front();
}

class Explainer {
 public:
  Explainer(Sampler& sampler, const Claim& claim, const Trial& trial, bool adjacent, Finding& finding)
      : sampler_(sampler),
        claim_(claim),
        trial_(trial),
        adjacent_(adjacent),
        finding_(finding),
        start_(sampler.work()) {}

  bool run() {
    const std::optional<Probe> example = counterexample();
    if (!example) return false;
    finding_.evidence = {evidence_of(*example)};
    finding_.reading = reading_of(claim_, example->trace);
    finding_.message = difference(*example);
    if (example->outcome == Outcome::differs && claim_.relation <= Relation::at_least) plot(*example);
    return true;
  }

 private:
  bool tired() const { return sampler_.work() - start_ > max_explaining_work; }
  Probe at(const Draw& draw, evaluate::Mode mode = evaluate::Mode::fast) {
    return probe(sampler_, claim_, trial_.reading, draw, mode);
  }

  Probe with(const Probe& point, const std::string& name, const evaluate::Array& value) {
    Draw draw(point.draw.number(), point.draw.style());
    draw.fixed[name] = value;
    return at(draw);
  }

  // Two symbols with one value would leave the reader unsure which is which.
  bool is_telling(const Probe& point, bool distinct) const {
    std::set<double> values;
    for (const auto& [name, leaf] : point.draw.shown) {
      const std::optional<double> value = scalar_at(point, name);
      if (distinct && value && point.draw.shown.size() <= 3 && !values.insert(*value).second) return false;
    }
    return point.outcome == trial_.outcome();
  }

  // Small whole numbers if they will do, and otherwise the point at which the difference was found.
  std::optional<Probe> counterexample() {
    for (int number = 0; number <= round_points; ++number) {
      const bool last = number == round_points || tired();
      const Draw draw =
          last ? Draw(trial_.probe.draw.number(), trial_.probe.draw.style()) : Draw(number, Draw::Style::round);
      if (last || is_telling(at(draw), number < round_points / 2)) {
        Probe confirmed = at(draw, evaluate::Mode::confirm);
        if (confirmed.outcome == trial_.outcome()) return confirmed;
      }
      if (last) break;
    }
    return std::nullopt;
  }

  std::string difference(const Probe& example) {
    const bool own_line = finding_.right_name.starts_with("line");
    const std::string later = own_line ? "this line" : finding_.right_name;
    if (example.outcome == Outcome::diverges) {
      return fmt::format("{} diverges, but {} is finite", example.side == 1 ? later : finding_.left_name,
                         example.side == 1 ? finding_.left_name : later);
    }
    switch (claim_.relation) {
      case Relation::at_most: return fmt::format("{} is not above {}", later, finding_.left_name);
      case Relation::at_least: return fmt::format("{} is not below {}", later, finding_.left_name);
      case Relation::proportional: return "the ratio of the sides depends on " + quoted(claim_.active);
      case Relation::up_to_constant: return "the difference of the sides depends on " + quoted(claim_.active);
      case Relation::up_to_order:
        return fmt::format("the sides differ by more than the order of `{}`", claim_.order->key);
      case Relation::equal: break;
    }
    std::vector<Probe> points{example};
    for (int number = 0; number < 6 && points.size() < 4 && !tired(); ++number) {
      if (Probe point = at(Draw::nth(number)); point.outcome <= Outcome::differs) points.push_back(std::move(point));
    }
    const std::string earlier = adjacent_ ? "the one before" : own_line ? finding_.left_name : "the left";
    if (points.size() > 2 && example.evidence.point.empty()) {
      if (const std::optional<std::string> simple = simple_difference(points, earlier)) return later + " " + *simple;
    }
    for (const auto& shown : example.draw.shown) {
      const std::string& name = shown.first;
      if (!scalar_at(example, name) || tired() || !claim_.step.scene->whole.contains(shown.second)) continue;
      const auto agrees_at_one = [&](const Probe& point) { return with(point, name, 1).outcome == Outcome::agrees; };
      if (points.size() > 1 && std::all_of(points.begin(), points.end(), agrees_at_one)) {
        separating_ = name;
        return fmt::format("the sides agree only at {} = 1", name);
      }
    }
    return fmt::format("{} differs from {}", later, earlier);
  }

  // A sign, a constant, or a power of one symbol.
  std::optional<std::string> simple_difference(const std::vector<Probe>& points, const std::string& earlier) {
    const auto ratio = [](const Probe& p) { return (p.evidence.right.value / p.evidence.left.value).to_double(); };
    const auto gap = [](const Probe& p) { return (p.evidence.right.value - p.evidence.left.value).to_double(); };
    const auto everywhere = [&](auto measure) {
      return std::all_of(points.begin(), points.end(),
                         [&](const Probe& p) { return is_near(measure(p), measure(points[0])); });
    };
    if (everywhere(ratio) && is_near(ratio(points[0]), -1)) return "has the opposite sign to " + earlier;
    if (const auto factor = as_simple_number(ratio(points[0])); factor && everywhere(ratio) && ratio(points[0]) != 0) {
      return fmt::format("is {} times {}", *factor, earlier);
    }
    if (const auto term = as_simple_number(std::abs(gap(points[0]))); term && everywhere(gap)) {
      return fmt::format("is {} {} than {}", *term, gap(points[0]) > 0 ? "more" : "less", earlier);
    }
    for (const auto& shown : points[0].draw.shown) {
      const std::string& name = shown.first;
      const auto exponent = [&](const Probe& p) {
        return std::log(ratio(p)) / std::log(scalar_at(p, name).value_or(NAN));
      };
      const std::optional<std::string> power = as_simple_number(exponent(points[0]));
      if (!power || *power == "0" || !everywhere(exponent)) continue;
      separating_ = name;
      return fmt::format("is {}{} times {}", name,
                         *power == "1"        ? ""
                         : power->size() == 1 ? "^" + *power
                                              : "^{" + *power + "}",
                         earlier);
    }
    return std::nullopt;
  }

  static std::string quoted(const Names& names) {
    Names items;
    for (const std::string& name : names) items.insert("`" + name + "`");
    return listed(items);
  }

  // The symbol that moves the sides' ratio most.
  std::string most_telling(const Probe& example) {
    const auto ratio = [](const Probe& p) { return (p.evidence.right.value / p.evidence.left.value).to_double(); };
    std::pair<double, std::string> best{-1, ""};
    for (const auto& [name, leaf] : example.draw.shown) {
      const std::optional<double> value = scalar_at(example, name);
      if (!value || tired() || claim_.step.scene->whole.contains(leaf)) continue;
      const Probe moved = with(example, name, *value * 0.875);
      const double change = std::abs(ratio(moved) - ratio(example));
      if (moved.outcome <= Outcome::differs && !(change <= best.first)) best = {change, name};
    }
    return best.second;
  }

  void plot(const Probe& example) {
    std::string name = separating_.empty() ? most_telling(example) : separating_;
    // Without a number to vary, a vector or matrix is scaled.
    for (const auto& [symbol, leaf] : example.draw.shown) {
      if (name.empty() && !scalar_at(example, symbol) && example.draw.point.values.contains(symbol)) name = symbol;
    }
    if (name.empty() && !example.draw.shown.empty()) name = example.draw.shown.begin()->first;
    if (!example.draw.point.values.contains(name)) return;
    const evaluate::Array& usual = example.draw.point.values.find(name)->second;
    const double centre = scalar_at(example, name).value_or(1.6);
    const bool count = claim_.step.scene->whole.contains(example.draw.shown.at(name));
    Series left{.kind = count ? Series::Kind::points : Series::Kind::line, .label = finding_.left_name};
    Series right{.kind = left.kind, .label = finding_.right_name};
    for (int i = 1; i <= (count ? 5 : plotted_points) && !tired(); ++i) {
      const double x = count ? i : std::min(centre, 0.0) * 1.25 + std::abs(centre) * 1.25 * i / plotted_points;
      evaluate::Array value = usual;
      for (double& entry : value.entries) entry = usual.shape.is_scalar() ? x : entry * x;
      const Probe point = with(example, name, value);
      if (point.outcome > Outcome::differs || point.evidence.point != example.evidence.point) continue;
      left.x.push_back(x);
      left.y.push_back(point.evidence.left.value.to_double());
      right.y.push_back(point.evidence.right.value.to_double());
    }
    right.x = left.x;
    const std::string axis = usual.shape.is_scalar() ? name : "a factor on " + name;
    const std::string shown = example.evidence.point.empty() ? "value" : example.evidence.point;
    if (left.x.size() > 2) finding_.plots.push_back({"Both sides against " + axis, {axis}, {shown}, {left, right}});
  }

  Sampler& sampler_;
  const Claim& claim_;
  const Trial& trial_;
  bool adjacent_;  // The earlier side is on the line before.
  Finding& finding_;
  std::int64_t start_;
  std::string separating_;  // The symbol on which the difference depends.
};

}  // namespace

std::string listed(const Names& items) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : &item == &*items.rbegin() ? " and " : ", ") + item;
  return text;
}

bool explain_failure(Sampler& sampler, const Claim& claim, const Trial& trial, bool adjacent, Finding& finding) {
  return Explainer(sampler, claim, trial, adjacent, finding).run();
}

void explain_success(const Claim& claim, const Trial& trial, Finding& finding) {
  constexpr std::size_t points_kept = 4;
  Names conditions = trial.trace().conditions;
  if (trial.where_defined) conditions.insert("both sides are defined and finite");
  if (!conditions.empty()) finding.message = "if " + listed(conditions);
  if (claim.is_inequality() && trial.evidence.size() > 1) {
    finding.notes.push_back(
        fmt::format("it was tried at {} points, which is weak evidence for an inequality", trial.evidence.size()));
  }
  finding.evidence = trial.evidence;
  finding.evidence.resize(std::min(finding.evidence.size(), points_kept));
}

std::vector<std::string> reading_of(const Claim& claim, const Trace& trace) {
  std::vector<std::string> lines;
  if (claim.relation == Relation::proportional || claim.relation == Relation::up_to_constant) {
    lines.push_back("as functions of " + listed(claim.active));
  }
  if (claim.variable)
    lines.push_back(fmt::format("as `{}` tends to {}", claim.variable->key, claim.to_zero ? "0" : "∞"));
  lines.insert(lines.end(), trace.notes.begin(), trace.notes.end());
  for (const auto& [leaf, domain] : trace.domains) lines.push_back(fmt::format("`{}` is {}", leaf, domain));
  return lines;
}

}  // namespace hence::proof
