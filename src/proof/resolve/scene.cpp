#include "proof/resolve/scene.hpp"

#include <utility>

#include "proof/context/operators.hpp"

namespace hence::proof {
namespace {

constexpr std::size_t passages_behind = 10;
constexpr std::size_t max_neighbours = 32;

// A passage may be a chain of any length, and each of its neighbours would pay for that.
bool is_small(const Passage& passage) { return passage.sides.size() <= 40; }

bool is_compound_event(const Tree& event) {
  const Node& node = *latex::likeliest(event);
  const bool compound = (node.is(Kind::operation) || node.is(Kind::big)) &&
                        is_one_of(node.text, "\\cup \\cap \\setminus \\bigcup \\bigcap");
  return (compound || (complemented(node) && is_one_of(letter_of(complemented(node)->text), "A B C E F"))) &&
         !latex::any_node(event, [](const Node& part) {
           return part.is(Kind::list, "{}") || (part.is(Kind::relation) && is_capital(part.args[0]->text));
         });
}

Names differentials_of(const Tree& side) {
  Names found;
  latex::walk(side, [&](const Tree& node) {
    if (node->is(Kind::integral)) found.insert(node->args[1]->key);
    return true;
  });
  return found;
}

Names citations(const Passage& passage) {
  Names cited;
  for (const latex::Link& link : passage.links) cited.insert(link.cites.begin(), link.cites.end());
  return cited;
}

}  // namespace

Scene::Scene(const Context& context, const Passage& passage) : context(context), passage(passage) {
  gather_neighbours();
  for (const Passage* neighbour : neighbours_) {
    for (const latex::Side& side : neighbour->sides) {
      if (!side.tree) continue;
      latex::walk(side.tree, [&](const Tree& node) {
        if (node->is(Kind::sum) && node->args[0]->key == "1" && node->args[1]->is(Kind::negate)) {
          const Tree& part = node->args[1]->args[0];
          fractions.insert((part->is(Kind::power) ? part->args[0] : part)->text);
        }
        if (is_moment(operator_of(*node))) {
          for (const Tree& operand : operands_of_moment(*node)) {
            if (operand->is(Kind::symbol)) averaged.insert(operand->text);
          }
        }
        return true;
      });
    }
  }
}

// The chain itself, then the definitions that it depends on, then what lies around it.
void Scene::gather_neighbours() {
  const auto add = [&](std::size_t position) {
    const Passage* other = &context.passages[position];
    const bool known = std::find(neighbours_.begin(), neighbours_.end(), other) != neighbours_.end();
    if (!known && is_small(*other)) neighbours_.push_back(other);
  };
  neighbours_.push_back(&passage);
  const Names cited = citations(passage);
  Names seen;
  for (std::size_t next = 0; next < neighbours_.size() && neighbours_.size() < max_neighbours; ++next) {
    for (const latex::Side& side : neighbours_[next]->sides) {
      if (!side.tree) continue;
      latex::walk(side.tree, [&](const Tree& node) {
        const bool named = node->is(Kind::symbol) || node->is(Kind::apply);
        if (!named || !seen.insert(node->key).second || neighbours_.size() >= max_neighbours)
          return !node->is(Kind::symbol);
        for (const auto& facts :
             {context.facts.about(*node, passage, cited), context.facts.laws_of(node->text, passage, cited)}) {
          const auto same = [&](const Fact* fact) { return fact->subject->key == node->key; };
          if (const auto fact = std::find_if(facts.begin(), facts.end(), same); fact != facts.end())
            add((*fact)->position);
        }
        return !node->is(Kind::symbol);
      });
    }
  }
  for (std::size_t position = passage.position + 1; position <= passage.horizon; ++position) add(position);
  for (std::size_t position = passage.position, count = 0; position > 0 && count < passages_behind;) {
    const Passage& earlier = context.passages[--position];
    if (earlier.links.empty()) continue;
    add(position);
    ++count;
  }
}

const Shapes& Scene::shapes(bool declared) {
  std::optional<Shapes>& shapes = shapes_[static_cast<std::size_t>(declared)];
  if (!shapes) shapes.emplace(context, passage, declared ? neighbours_ : std::vector{&passage}, declared);
  return *shapes;
}

Step::Step(Scene& scene, Tree left, Tree right, std::string sign, Names cited)
    : scene(&scene), sides{std::move(left), std::move(right)}, sign(std::move(sign)), cited(std::move(cited)) {
  const Names before = differentials_of(sides[0]);
  const Names after = differentials_of(sides[1]);
  integrals_on_both = !before.empty() && !after.empty() && is_equality(this->sign);
  changes_variable = integrals_on_both && !std::includes(before.begin(), before.end(), after.begin(), after.end());
  for (const Tree& side : sides) {
    latex::walk(side, [&](const Tree& node) {
      if (node->is(Kind::symbol)) outside.insert(node->text);
      return !node->is(Kind::symbol) && !is_moment(operator_of(*node));
    });
    latex::walk(side, [&](const Tree& node) {
      const Operator op = operator_of(*node);
      has_derivative = has_derivative || node->is(Kind::derivative);
      const bool samples = node->is(Kind::relation, "\\sim") && is_one_of(node->args[1]->text, "p q");
      has_density = has_density || samples || (is_moment(op) && node->text == "|");
      if (node->is(Kind::symbol, "p") && node->key == "p_{\\theta}") parameter = node->args[0];
      if (op != Operator::density && op != Operator::probability) return true;
      for (const Tree& given : latex::symbols_of(node->args[2])) conditioned_on.push_back(given);
      for (const Tree& event : arguments_of(*node)) {
        has_events = has_events || is_compound_event(event);
        const bool compares = event->is(Kind::relation) && is_inequality(event->text);
        has_density = has_density || !compares;
        has_compound_event = has_compound_event || (compares && !event->args[0]->is(Kind::symbol));
      }
      return true;
    });
  }
}

}  // namespace hence::proof
