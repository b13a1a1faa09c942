#include "proof/judge/claim.hpp"

#include <utility>

#include "proof/context/operators.hpp"

namespace hence::proof {
namespace {

const Tree& unsigned_term(const Tree& term) { return term->is(Kind::negate) ? term->args[0] : term; }

// Takes the terms that pass `test` out of a side, and returns the last of them.
template <class Test>
Tree take_terms(Tree& side, Test test) {
  Tree taken;
  std::vector<Tree> kept;
  for (const Tree& term : side->is(Kind::sum) ? side->args : std::vector{side}) {
    if (test(latex::likeliest(unsigned_term(term)))) {
      taken = latex::likeliest(unsigned_term(term));
    } else {
      kept.push_back(term);
    }
  }
  if (taken) side = latex::join(Kind::sum, std::move(kept));
  return taken;
}

bool is_order_term(const Tree& term) {
  return term->is(Kind::apply) && is_one_of(latex::word_of(term->args[0]->key), "O o") &&
         arguments_of(*term).size() == 1;
}

bool is_named_constant(const Tree& term) {
  return term->is(Kind::symbol) && is_one_of(latex::word_of(term->text), "const Const constant Constant cst cte konst");
}

// The variable of an integral without bounds, if it is free elsewhere in the step.
Tree indefinite_variable(const Tree& left, const Tree& right) {
  Tree found;
  for (const Tree& side : {left, right}) {
    latex::walk(side, [&](const Tree& node) {
      if (node->is(Kind::integral) && !*node->args[2] && !*node->args[3] && node->args[1]->is(Kind::symbol))
        found = node->args[1];
      return !node->is(Kind::integral);
    });
  }
  bool free = false;
  for (const Tree& side : {left, right}) {
    latex::walk(side, [&](const Tree& node) {
      free = free || (found && node->key == found->key);
      // Where an unnamed density has the variable, the integral is over its support.
      return !is_one_of(node->text, "\\sum \\prod") && !node->is(Kind::integral) && !node->is(Kind::evaluated) &&
             !node->is(Kind::angle) && (!node->is(Kind::apply) || operator_of(*node) == Operator::none);
    });
  }
  return free ? found : nullptr;
}

// The arguments before the bar of the call at a chain's head: θ for ln p(θ | y).
Names variables_of(const Tree& head) {
  Names active;
  if (!head) return active;
  latex::walk(head, [&](const Tree& node) {
    if (!node->is(Kind::apply) || !active.empty()) return active.empty();
    for (const Tree& symbol : latex::symbols_of(node->args[1])) active.insert(symbol->key);
    return false;
  });
  return active;
}

// The limit is the one that the document states. Otherwise counts, and what the order divides by, grow.
void find_limit(Claim& claim) {
  const Scene& scene = *claim.step.scene;
  const std::vector<Tree> symbols = latex::symbols_of(claim.order);
  for (const Tree& symbol : symbols) {
    if (const Condition* limit = scene.context.conditions.of(*symbol, scene.passage).get(Condition::Kind::tends)) {
      claim.variable = symbol;
      claim.to_zero = limit->first->key == "0";
      if (!claim.to_zero && !limit->first->is(Kind::infinity)) claim.variable = nullptr;
      return;
    }
  }
  const auto other = [&](const Tree& symbol) { return symbol->key != symbols.front()->key; };
  if (symbols.empty() || std::any_of(symbols.begin(), symbols.end(), other)) return;
  claim.variable = symbols.front();
  claim.to_zero = !is_one_of(claim.variable->key, "n N") && !latex::any_node(claim.order, [&](const Node& node) {
    return node.is(Kind::negate) || (node.is(Kind::fraction) && latex::mentions(node.args[1], claim.variable->key));
  });
}

// A last term C that the document says nothing of, and that only one side has, is a constant of integration.
bool takes_letter_constant(Tree& side, const Tree& other, const Scene& scene) {
  if (!side->is(Kind::sum) || !is_one_of(side->args.back()->key, "C c")) return false;
  const Tree letter = side->args.back();
  Tree rest = side;
  take_terms(rest, [&](const Tree& term) { return term == letter; });
  if (latex::mentions(rest, letter->key) || latex::mentions(other, letter->key) ||
      scene.context.facts.defines(*letter) || !scene.context.conditions.of(*letter, scene.passage).empty()) {
    return false;
  }
  side = rest;
  return true;
}

}  // namespace

bool is_testable(std::string_view sign) {
  return is_equality(sign) || is_inequality(sign) || is_one_of(sign, "\\propto \\approx \\sim");
}

Claim Claim::between(const Tree& left, const Tree& right) const {
  Claim other = *this;
  other.step = Step(*step.scene, left, right, step.sign, step.cited);
  other.step.indefinite = step.indefinite;
  return other;
}

Claim claim_of(Scene& scene, Tree left, Tree right, const std::string& sign, const Names& cited) {
  Tree order;
  bool constant = false;
  const Tree indefinite = is_equality(sign) ? indefinite_variable(left, right) : nullptr;
  const Names variables = indefinite ? Names{indefinite->key} : variables_of(scene.passage.head);
  if (is_equality(sign)) {
    for (Tree* side : {&left, &right}) {
      if (const Tree term = take_terms(*side, is_order_term)) order = term;
      constant = take_terms(*side, is_named_constant) || constant;
    }
    const auto is_c = [](const Tree& term) { return term->key == "C"; };
    const auto ends_in_c = [&](const Tree& side) { return side->is(Kind::sum) && is_c(side->args.back()); };
    // In an antiderivative, C takes in any constant that arises.
    if (ends_in_c(left) && ends_in_c(right) && !scene.context.facts.defines(*left->args.back())) {
      constant = take_terms(left, is_c) && take_terms(right, is_c);
    }
    if (!variables.empty())
      constant = takes_letter_constant(right, left, scene) || takes_letter_constant(left, right, scene) || constant;
  }
  Claim claim{.step = Step(scene, std::move(left), std::move(right), sign, cited), .active = variables};
  claim.step.indefinite = indefinite != nullptr;
  if (order) {
    claim.relation = Relation::up_to_order;
    claim.order = arguments_of(*order).front();
    claim.little_o = latex::word_of(order->args[0]->key) == "o";
    find_limit(claim);
  } else if (constant || indefinite) {
    claim.relation = Relation::up_to_constant;
  } else if (sign == "\\propto") {
    claim.relation = Relation::proportional;
  } else if (is_inequality(sign)) {
    claim.relation = is_one_of(sign, "< \\leq") ? Relation::at_most : Relation::at_least;
  }
  return claim;
}

}  // namespace hence::proof
