#include "proof/judge/special_values.hpp"

#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "proof/judge/likeness.hpp"

namespace hence::proof {
namespace {

using Vector = std::vector<double>;

constexpr int special_points = 3;
constexpr std::int64_t max_special_work = 3'000'000;
// What the arithmetic of this file may leave in a value.
constexpr double rounding = 1e-12;

// The numbers drawn for one leaf: a matrix by rows, or the members of a family in order.
struct Drawn {
  Vector entries;
  formula::Shape shape;  // Of a member.

  bool is_matrix() const { return shape.rows > 1 && shape.columns > 1 && std::ssize(entries) == shape.size(); }
  bool is_list() const { return entries.size() > 1 && (shape.is_scalar() || shape.is_vector()); }
};

struct Property {
  std::string words;
  std::vector<std::string> leaves;
  // Changes the leaves' values so that they have the property. The number tells one point from the next.
  std::function<void(std::vector<Drawn>&, int)> impose;
};

Drawn drawn_for(const Draw& draw, const std::string& leaf) {
  Drawn drawn;
  for (const auto& [name, value] : draw.point.values) {
    if (find_or_empty(draw.shown, name) != leaf) continue;
    drawn.entries.insert(drawn.entries.end(), value.entries.begin(), value.entries.end());
    drawn.shape = value.shape;
  }
  return drawn;
}

void fix(const Draw& from, const std::string& leaf, const Vector& entries, Draw& draw) {
  auto next = entries.begin();
  for (const auto& [name, value] : from.point.values) {
    if (find_or_empty(from.shown, name) != leaf) continue;
    evaluate::Array& fixed = draw.fixed[name] = value;
    for (double& entry : fixed.entries) entry = *next++;
    fixed.relative_error = rounding;
  }
}

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.begin() + std::min(std::ssize(a), std::ssize(b)), b.begin(), 0.0);
}

void normalise(Vector& vector) {
  const double length = std::sqrt(dot(vector, vector));
  for (double& entry : vector) entry /= length;
}

void make_orthogonal(Vector& vector, const Vector& other) {
  const double share = dot(vector, other) / dot(other, other);
  for (std::size_t i = 0; i < std::min(vector.size(), other.size()); ++i) vector[i] -= share * other[i];
}

// Gram–Schmidt on the columns, or on the rows of a wide matrix.
void make_orthonormal(Drawn& matrix) {
  const auto rows = static_cast<std::size_t>(matrix.shape.rows);
  const auto columns = static_cast<std::size_t>(matrix.shape.columns);
  std::vector<Vector> lines(std::min(rows, columns), Vector(std::max(rows, columns)));
  const auto cell = [&](std::size_t line, std::size_t place) -> double& {
    return matrix.entries[rows < columns ? line * columns + place : place * columns + line];
  };
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (std::size_t place = 0; place < lines[i].size(); ++place) lines[i][place] = cell(i, place);
    for (std::size_t before = 0; before < i; ++before) make_orthogonal(lines[i], lines[before]);
    normalise(lines[i]);
    for (std::size_t place = 0; place < lines[i].size(); ++place) cell(i, place) = lines[i][place];
  }
}

// Onto the line through the first row.
void make_projection(Drawn& matrix) {
  Vector line(matrix.entries.begin(), matrix.entries.begin() + matrix.shape.columns);
  normalise(line);
  for (std::size_t i = 0; i < matrix.entries.size(); ++i)
    matrix.entries[i] = line[i / line.size() % line.size()] * line[i % line.size()];
}

Property two_valued(const std::string& leaf, int low) {
  return {fmt::format("`{}` takes only the values {} and 1", leaf, low), {leaf}, [low](auto& drawn, int turn) {
            for (double& entry : drawn[0].entries) entry = turn++ % 3 == 1 ? low : 1;
          }};
}

void add_properties_of_vectors(const ByName<Drawn>& leaves, std::vector<Property>& properties) {
  const auto unit = [](std::vector<Drawn>& drawn, int) {
    for (Drawn& vector : drawn) normalise(vector.entries);
  };
  const auto orthogonal = [](std::vector<Drawn>& drawn, int) { make_orthogonal(drawn[0].entries, drawn[1].entries); };
  for (const auto& [u, first] : leaves) {
    if (!first.is_list()) continue;
    properties.push_back({fmt::format("`{}` has length 1", u), {u}, unit});
    for (const auto& [v, second] : leaves) {
      if (v <= u || !second.is_list() || second.entries.size() != first.entries.size()) continue;
      properties.push_back({fmt::format("`{}` and `{}` have length 1", u, v), {u, v}, unit});
      properties.push_back({fmt::format("`{}` and `{}` are orthogonal", u, v), {u, v}, orthogonal});
    }
  }
}

void add_properties_of_matrices(const ByName<Drawn>& leaves, bool mendable, std::vector<Property>& properties) {
  for (const auto& [leaf, drawn] : leaves) {
    // A matrix that was drawn symmetric is meant to be positive definite.
    if (!drawn.is_matrix() || drawn.entries[1] == drawn.entries[static_cast<std::size_t>(drawn.shape.columns)])
      continue;
    if (drawn.shape.is_square())
      properties.push_back({"`" + leaf + "` is a projection", {leaf}, [](auto& all, int) { make_projection(all[0]); }});
    // XᵀX = I would excuse a forgotten inverse.
    if (!mendable)
      properties.push_back({"`" + leaf + "` is orthonormal", {leaf}, [](auto& all, int) { make_orthonormal(all[0]); }});
  }
}

void add_totals(const ByName<Drawn>& leaves, std::vector<Property>& properties) {
  const auto total = [](std::vector<Drawn>& drawn, int) {
    for (double& count : drawn[0].entries) count = std::ceil(count);
    drawn[1].entries[0] = std::accumulate(drawn[0].entries.begin(), drawn[0].entries.end(), 0.0);
  };
  for (const auto& [size, number] : leaves) {
    if (number.entries.size() != 1 || !is_one_of(size.substr(0, size.find('_')), "n N")) continue;
    for (const auto& [leaf, counts] : leaves) {
      if (counts.is_list())
        properties.push_back({fmt::format("the entries of `{}` sum to `{}`", leaf, size), {leaf, size}, total});
    }
  }
}

void add_properties_of_numbers(const ByName<Drawn>& leaves, std::vector<Property>& properties) {
  for (const auto& [leaf, drawn] : leaves) {
    if (!drawn.shape.is_scalar()) continue;
    // Any wrong power would pass at 0 and 1, so only the letters of observations and labels are tried.
    if (drawn.is_list() && is_one_of(leaf, "x y z t")) properties.push_back(two_valued(leaf, 0));
    if (leaf == "y" || (drawn.is_list() && is_one_of(leaf, "s t"))) properties.push_back(two_valued(leaf, -1));
  }
  const auto is_number = [&](const std::string& leaf) { return find_or_empty(leaves, leaf).entries.size() == 1; };
  const auto complement = [](std::vector<Drawn>& drawn, int turn) {
    drawn[0].entries[0] = (turn + 1) / 7.0;
    drawn[1].entries[0] = 1 - drawn[0].entries[0];
  };
  if (is_number("p") && is_number("q")) properties.push_back({"`q = 1 - p`", {"p", "q"}, complement});
}

// A parameter that a null hypothesis strikes out may still reach the later side through a definition.
void add_null_values(const Claim& claim, const Trace& trace, std::vector<Property>& properties) {
  const auto zero = [](std::vector<Drawn>& drawn, int) { drawn[0].entries.assign(drawn[0].entries.size(), 0); };
  for (const std::string& leaf : trace.leaves[1]) {
    const auto is_it = [&](const Node& node) { return is_symbol_of(node, leaf); };
    if (latex::any_node(claim.step.sides[0], is_it) && !latex::any_node(claim.step.sides[1], is_it))
      properties.push_back({"`" + leaf + " = 0`", {leaf}, zero});
  }
}

std::vector<Property> likely_properties(const Claim& claim, const Probe& failure, bool mendable) {
  const Draw& draw = failure.draw;
  ByName<Drawn> leaves;
  for (const auto& [name, leaf] : draw.shown) {
    if (!leaves.contains(leaf)) leaves[leaf] = drawn_for(draw, leaf);
  }
  std::vector<Property> properties;
  // A determinant of 0 or 1 would excuse too much.
  if (!contains(failure.formulas[0], Op::determinant) && !contains(failure.formulas[0], Op::abs))
    add_properties_of_matrices(leaves, mendable, properties);
  add_totals(leaves, properties);
  if (mendable) return properties;
  add_properties_of_numbers(leaves, properties);
  add_null_values(claim, failure.trace, properties);
  if (latex::any_node(claim.step.sides[0], [](const Node& n) { return n.is(Kind::transpose) || n.is(Kind::norm); }))
    add_properties_of_vectors(leaves, properties);
  return properties;
}

bool agrees_given(Sampler& sampler, const Claim& claim, const Trial& trial, const Property& property, int turn) {
  const Draw& usual = trial.probe.draw;
  std::vector<Drawn> values;
  values.reserve(property.leaves.size());
  for (const std::string& leaf : property.leaves) {
    // Each turn moves the values, and keeps the sizes for which the property was chosen.
    int place = 0;
    for (double& entry : values.emplace_back(drawn_for(usual, leaf)).entries) entry += turn * (++place % 3) / 4.0;
  }
  property.impose(values, turn);
  Draw draw(usual.number(), usual.style());
  for (std::size_t i = 0; i < values.size(); ++i) fix(usual, property.leaves[i], values[i].entries, draw);
  const Probe special = probe(sampler, claim, trial.reading, draw);
  // A factor that has become 0 wipes out any slip.
  return special.outcome == Outcome::agrees && (special.evidence.left.value != 0 || claim.step.sides[1]->key == "0");
}

}  // namespace

std::string rescuing_property(Sampler& sampler, const Claim& claim, const Trial& trial, bool mendable) {
  const std::int64_t start = sampler.work();
  for (const Property& property : likely_properties(claim, trial.probe, mendable)) {
    if (sampler.work() - start > max_special_work) break;
    int turn = 0;
    while (turn < special_points && agrees_given(sampler, claim, trial, property, turn)) ++turn;
    if (turn == special_points) return property.words;
  }
  return {};
}

}  // namespace hence::proof
