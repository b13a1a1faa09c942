// One formula by itself: without context, or at values that the caller gives.
#include <stdexcept>

#include "hence/proof/check.hpp"
#include "proof/context/ellipsis.hpp"
#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

// Throws std::invalid_argument.
Expr resolve_alone(Scene& scene, const Tree& tree, Draw& draw, Resolver::Mode mode) {
  try {
    const Step step(scene, tree, latex::number(0));
    const Reading plain;
    return Resolver(step, plain, draw, mode).resolve_side(0, tree);
  } catch (const Unreadable& error) {
    throw std::invalid_argument(error.reason);
  } catch (const Inadmissible&) {
    throw std::invalid_argument("a size or the end of a sum is not a whole number in its range");
  }
}

// A family's length and a vector's dimension follow from its value.
void add_sizes(const Context& context, const Passage& passage, const Values& values, Draw& draw) {
  const auto fix = [&](const Tree& size, int value) {
    if (size && size->is(Kind::symbol)) draw.fixed.emplace(size->key, value);
  };
  for (const auto& [name, value] : values) {
    const Tree symbol = latex::symbol(name);
    const Range* members = context.families.range(name, 1, 0, passage.position);
    const Tree member = members != nullptr ? latex::symbol(name, {latex::number(1)}) : symbol;
    const Condition* own = context.conditions.of(*symbol, passage).get(Condition::Kind::array);
    const Condition* of_member = context.conditions.of(*member, passage).get(Condition::Kind::array);
    if (own != nullptr) fix(own->first, value.shape.rows);
    if (own != nullptr) fix(own->second, value.shape.columns);
    if (members != nullptr) fix(members->to, value.shape.rows);
    if (members != nullptr && of_member != nullptr) fix(of_member->first, value.shape.columns);
  }
}

}  // namespace

Parsed parse_formula(std::string_view latex) {
  latex::Vocabulary vocabulary;
  latex::learn(vocabulary, latex);
  const latex::Side side = latex::parse_expression(latex, vocabulary);
  if (!side.tree) return {.error = side.error, .error_offset = side.error_offset};
  const document::Document empty;
  const document::Span span;
  const Context context(empty);
  Passage passage;
  passage.span = &span;
  Scene scene(context, passage);
  Draw draw = Draw::nth(0);
  try {
    return {resolve_alone(scene, expand_ellipses(side.tree), draw, Resolver::Mode::symbolic)};
  } catch (const std::invalid_argument& error) {
    return {.error = error.what(), .error_offset = side.offset};
  }
}

TaggedValue evaluate_tagged(const document::Document& document, std::string_view tag, End end, const Values& values) {
  const Context context(document);
  const auto passage = std::find_if(context.passages.begin(), context.passages.end(), [&](const Passage& candidate) {
    return !candidate.links.empty() &&
           std::find(candidate.labels.begin(), candidate.labels.end(), tag) != candidate.labels.end();
  });
  if (passage == context.passages.end()) throw std::invalid_argument("no equation is marked " + std::string(tag));
  const latex::Side& side = end == End::left ? passage->sides.front() : passage->sides.back();
  if (!side.tree) throw std::invalid_argument(side.error);

  Scene scene(context, *passage);
  Draw draw = Draw::nth(0);
  draw.fixed.insert(values.begin(), values.end());
  add_sizes(context, *passage, values, draw);
  const Expr formula = resolve_alone(scene, side.tree, draw, Resolver::Mode::given);
  return {context.locate(*passage, end == End::left ? 1 : passage->links.size()),
          evaluate::evaluate(formula, draw.point)};
}

}  // namespace hence::proof
