// Replacing an expression by what the document says it equals.
#include <fmt/core.h>

#include <utility>

#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

constexpr int max_rank = 3;

// The symbol that an argument of a function's definition introduces: x, or σ for σ².
const Node* parameter_of(const Node& argument) {
  if (argument.is(Kind::power) && argument.args[1]->key == "2") return parameter_of(*argument.args[0]);
  return argument.is(Kind::symbol) ? &argument : nullptr;
}

}  // namespace

bool Resolver::chooses(const Fact& fact, const std::string& subject, const std::string& leaf, int& rank) {
  const auto circular = [&](const Fact* open) { return open->equation == fact.equation; };
  if (std::any_of(expanding_.begin(), expanding_.end(), circular)) return false;
  if (mode_ == Mode::given) return !fact.special;
  std::string name = fmt::format("fact {}", fact.id);
  const Passage& source = context_.passages[fact.position];
  if (rank > max_rank && !reading_.contains(name)) return false;
  const bool cited = context_.facts.is_cited(fact, step_.cited);
  // After `b > 0`, a `b = 1` in passing is an example, unless it leads into this very passage.
  const bool near = fact.position <= scene_.passage.horizon && fact.position + 4 > scene_.passage.position;
  // A later equation explains a symbol that is new here, but says nothing of one that has been in use.
  const bool on_both_sides =
      latex::mentions(step_.sides[0], fact.subject->key) && latex::mentions(step_.sides[1], fact.subject->key);
  const bool later = fact.position > scene_.passage.position && !cited;
  const bool is_solution = source.span == scene_.passage.span || latex::symbols_of(step_.sides[0]).empty() ||
                           latex::symbols_of(step_.sides[1]).empty();
  const bool is_new =
      !on_both_sides && !is_solution && context_.families.first_use(*fact.subject) >= scene_.passage.position;
  if (later && !is_new && (fact.position > scene_.passage.horizon || (on_both_sides && fact.special))) return false;
  const bool special = fact.special && !cited;
  if (special && !near && !source.displayed() && !domain_of(*fact.subject).empty()) return false;
  const bool taken = takes({.kind = special ? Offer::Kind::special : Offer::Kind::definition,
                            .name = std::move(name),
                            .subject = subject,
                            .leaf = leaf,
                            .rank = rank++,
                            .cited = cited,
                            .position = fact.position});
  if (!taken) return false;
  if (used_.insert(fact.id).second && !fact.subject->text.starts_with("\\bar")) ++trace_.definitions;
  const bool meant = source.declared() || (cited && !fact.reversed);
  trace_.far_fetched = trace_.far_fetched || (!meant && (rank > 1 || fact.reversed || !is_name(fact.subject))) ||
                       source.named_case || (later && fact.position > scene_.passage.horizon);
  // The offers that were passed over on the way to this one are no longer open.
  std::erase_if(trace_.offers, [&](const Offer& offer) { return offer.subject == subject && offer.leaf == leaf; });
  trace_.restates = trace_.restates || (side_ == 0 && expanding_.empty() && fact.subject->key == step_.sides[0]->key &&
                                        !subject.starts_with("law of"));
  trace_.notes.insert(fmt::format("`{}` is as on line {}", fact.subject->key, context_.locate(source, 0).line));
  if (fact.special) trace_.conditions.insert(fmt::format("`{} = {}`", fact.subject->key, fact.value->key));
  if (special)
    trace_.doubt("`" + fact.subject->key + "` may have had its value only for a while",
                 near ? Doubt::open : Doubt::misread);
  if (special && !near && on_both_sides) {
    trace_.guesses.insert(fmt::format("`{} = {}`", fact.subject->key, fact.value->key));
  }
  return true;
}

Expr Resolver::expand(const Fact& fact) {
  expanding_.push_back(&fact);
  Expr value = resolve(fact.value);
  expanding_.pop_back();
  return value;
}

bool Resolver::matches_symbol(const Node& pattern, const Node& symbol, Scope* scope) const {
  for (std::size_t place = 0; place < pattern.args.size(); ++place) {
    if (pattern.args[place]->key == symbol.args[place]->key) continue;
    const Node& index = *script_content(pattern.args[place]);
    const std::optional<int> value = literal(*script_content(symbol.args[place]));
    const bool alike = pattern.args[place]->is(Kind::label) == symbol.args[place]->is(Kind::label);
    if (!alike || !context_.families.is_index(index) || !(value > 0)) return false;
    if (scope != nullptr) scope->bind_index(index.key, *value);
  }
  return true;
}

bool Resolver::matches_call(const Node& pattern, const Node& call) {
  if (pattern.key == call.key) return true;
  const Operator op = operator_of(pattern);
  const std::vector<Tree> parameters = arguments_of(pattern);
  const std::vector<Tree> arguments = arguments_of(call);
  if (is_moment(op) || pattern.text != call.text || parameters.size() != arguments.size() ||
      pattern.args[1]->args.size() != call.args[1]->args.size()) {
    return false;
  }
  // Densities are named by their arguments: p(y | θ) says nothing of p(θ | y), nor p(x) of p(y).
  const bool named_by_arguments =
      (op == Operator::density || op == Operator::probability) && pattern.args[0]->args.empty();
  bool anchored = !named_by_arguments;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const bool same = parameters[i]->key == arguments[i]->key;
    const Node* parameter = parameter_of(*parameters[i]);
    const Node* argument = parameter_of(*arguments[i]);
    if (!same && (parameter == nullptr || arguments[i]->is(Kind::relation) || arguments[i]->is(Kind::opaque)))
      return false;
    // H(X) is a property of X, and LME(m_1) of one model.
    if (!same && ((is_capital(parameter->text) && parameters.size() == 1 &&
                   !is_one_of(letter_of(pattern.args[0]->key).substr(0, 1), "f g")) ||
                  !parameter->args.empty())) {
      if (argument == nullptr || argument->text != parameter->text ||
          !is_one_of(parameter->args.empty() ? "" : parameter->args[0]->key, "i j k n"))
        return false;
    }
    anchored = anchored || same || argument == nullptr || letter_of(argument->text) == letter_of(parameter->text);
  }
  return anchored;
}

void Resolver::bind_parameters(const Node& pattern, const Node& call, Scope& scope) {
  const std::vector<Tree> parameters = arguments_of(pattern);
  const std::vector<Tree> arguments = arguments_of(call);
  std::vector<std::pair<std::string, Expr>> values;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i]->key == arguments[i]->key) continue;
    const Expr value = resolve(arguments[i]);
    values.emplace_back(parameter_of(*parameters[i])->key,
                        parameters[i]->is(Kind::power) ? make(Op::sqrt, value) : value);
  }
  for (const auto& [name, value] : values) scope.bind(name, value);
}

std::optional<Expr> Resolver::defined(const Tree& tree) {
  if (mode_ == Mode::symbolic) return std::nullopt;
  const Node& node = *tree;
  int rank = 0;
  for (const Fact* fact : context_.facts.about(node, scene_.passage, step_.cited)) {
    const Node& pattern = *fact->subject;
    const bool is_symbol = node.is(Kind::symbol);
    if (is_symbol ? !matches_symbol(pattern, node, nullptr) : node.is(Kind::apply) && !matches_call(pattern, node))
      continue;
    // With given values, only what would otherwise have none is replaced.
    const bool computable = !is_symbol && (!node.is(Kind::apply) || law_call(node) ||
                                           pattern.args[0]->text == "\\Gamma" || is_moment(operator_of(node)));
    if (mode_ == Mode::given && computable) continue;
    const std::string leaf = is_symbol ? leaf_of(node)
                             : node.is(Kind::apply) && operator_of(node) == Operator::none && !law_call(node)
                                 ? node.args[0]->key + "()"
                                 : "";
    if (!chooses(*fact, is_symbol ? shapes_->forms().key_of(node) : node.key, leaf, rank)) continue;
    Scope scope(*this);
    if (is_symbol) matches_symbol(pattern, node, &scope);
    trace_.expands_function = trace_.expands_function || node.is(Kind::apply);
    if (node.is(Kind::apply)) bind_parameters(pattern, node, scope);
    return expand(*fact);
  }
  return std::nullopt;
}

// L stands for L(w) once that is defined.
std::optional<Expr> Resolver::defined_as_function(const Tree& symbol) {
  if (mode_ != Mode::drawn || !step_.has_derivative) return std::nullopt;
  const Tree call = latex::make(Kind::apply, {}, {symbol, latex::make(Kind::list), latex::make(Kind::list)});
  int rank = 0;
  for (const Fact* fact : context_.facts.about(*call, scene_.passage, step_.cited)) {
    if (operator_of(*fact->subject) == Operator::none && chooses(*fact, symbol->key + "()", leaf_of(*symbol), rank))
      return expand(*fact);
  }
  return std::nullopt;
}

// A fact about a product applies to a run of factors within a longer one.
std::optional<Expr> Resolver::defined_run(std::span<const Tree>& factors) {
  if (mode_ != Mode::drawn || factors.size() < 2) return std::nullopt;
  int rank = 0;
  for (const Fact* fact : context_.facts.about_products_from(*factors.front(), scene_.passage, step_.cited)) {
    const std::vector<Tree>& run = fact->subject->args;
    const auto same = [](const Tree& a, const Tree& b) { return a->key == b->key; };
    if (run.size() > factors.size() || !std::equal(run.begin(), run.end(), factors.begin(), same)) continue;
    if (!chooses(*fact, fact->subject->key, "", rank)) continue;
    factors = factors.subspan(run.size());
    return expand(*fact);
  }
  return std::nullopt;
}

}  // namespace hence::proof
