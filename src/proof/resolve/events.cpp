// Probabilities of unions, intersections and complements, on a random finite space. An event is a column with a 1 for
// each outcome in it.
#include <fmt/core.h>

#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

constexpr int outcomes = 24;

Expr complement(const Expr& event) { return make(Op::ones, outcomes, 1) - event; }

Expr joined(bool is_union, std::vector<Expr> events) {
  if (events.empty()) return make(is_union ? Op::zeros : Op::ones, outcomes, 1);
  for (Expr& event : events) event = is_union ? complement(event) : event;
  return is_union ? complement(combine(Op::hadamard, events)) : combine(Op::hadamard, events);
}

}  // namespace

Expr Resolver::named_event(const Tree& written) {
  const Tree symbol = concrete(written);
  add_leaf("event " + leaf_of(*symbol));
  const Range* range = symbol->args.size() == 1 && literal(*symbol->args[0]) ? range_at(*symbol, 0) : nullptr;
  const bool partition =
      range != nullptr && range->to &&
      takes(Offer::Kind::structure, "partition " + symbol->text, "exactly one of the `" + symbol->text + "_i` happens");
  const bool disjoint = !partition && takes(Offer::Kind::structure, "disjoint", "the events are disjoint");
  if (disjoint && std::find(events_.begin(), events_.end(), symbol->key) == events_.end())
    events_.push_back(symbol->key);
  std::vector<Expr> members;
  for (int k = 0; k < outcomes; ++k) {
    const bool member = partition  ? k % std::max(1, whole(range->to)) + 1 == literal(*symbol->args[0])
                        : disjoint ? static_cast<std::size_t>(k % 8) < events_.size() &&
                                         events_[static_cast<std::size_t>(k % 8)] == symbol->key
                                   : draw_.constant(fmt::format("{} has {}", symbol->key, k)) > 1;
    members.emplace_back(static_cast<int>(member));
  }
  work_ += outcomes;
  return {Op::above, std::move(members)};
}

Expr Resolver::event(const Tree& tree) {
  const Node& node = *latex::likeliest(tree);
  if (node.key == "\\Omega" || node.key == "\\emptyset") return joined(node.key == "\\emptyset", {});
  if (const Tree whole = complemented(node)) return complement(event(whole));
  if (node.is(Kind::symbol)) return named_event(latex::likeliest(tree));
  if (node.is(Kind::operation, "\\setminus"))
    return joined(false, {event(node.args[0]), complement(event(node.args[1]))});
  std::vector<Expr> parts;
  if (node.is(Kind::list, "") || (node.is(Kind::operation) && is_one_of(node.text, "\\cup \\cap"))) {
    for (const Tree& part : node.args) parts.push_back(event(part));
    return joined(node.text == "\\cup", std::move(parts));
  }
  const std::vector<Tree> indices = node.is(Kind::big) ? latex::indices_of(node) : std::vector<Tree>();
  const Range range =
      indices.size() == 1 && is_one_of(node.text, "\\bigcup \\bigcap") ? complete_range(node, indices[0]) : Range{};
  if (!range.to) throw Unreadable{"the event `" + node.key + "` is not understood"};
  for (int index = whole(range.from), last = whole(range.to); index <= last; ++index) {
    Scope scope(*this);
    scope.bind_index(indices[0]->key, index);
    parts.push_back(event(node.args[0]));
    spend(1);
  }
  return joined(node.text == "\\bigcup", std::move(parts));
}

Expr Resolver::chance_of_event(const Node& node) {
  trace_.doubt("the events may be related");
  std::vector<Expr> weights;
  weights.reserve(outcomes);
  for (int k = 0; k < outcomes; ++k) weights.push_back(constant(fmt::format("outcome {}", k)));
  const Expr row(Op::beside, std::move(weights));
  const Expr given = event(node.args[2]);
  return row * make(Op::hadamard, event(node.args[1]), given) / (row * given);
}

}  // namespace hence::proof
