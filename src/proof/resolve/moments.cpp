// Expectations, variances and covariances: under a named law, or exactly under a random finite one.
#include <utility>

#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

constexpr std::size_t max_enumerated = 8;

Expr transposed(const Expr& value) {
  return value.shape() && value.shape()->is_scalar() ? value : make(Op::transpose, value);
}

// What stands below the operator: p(x | y) in ⟨f⟩_{p(x | y)}, or x ~ q in E_{x ~ q}[f].
Tree subscript_of(const Node& node) {
  if (node.is(Kind::angle)) return node.args[1];
  const std::vector<Tree>& scripts = node.args[0]->args;
  return scripts.size() == 1 ? scripts[0] : latex::none();
}

std::vector<Tree> variables_in(const Tree& subscript) {
  if (subscript->is(Kind::relation, "\\sim")) return latex::symbols_of(subscript->args[0]);
  if (subscript->is(Kind::apply) && !(law_call(*subscript) && subscript->text.empty()))
    return latex::symbols_of(subscript->args[1]);
  return {};
}

// The name of the law in E_{x ~ q} or E_q.
std::string sampled_from(const Tree& law) { return law->is(Kind::symbol, "q") ? law->key : "p"; }

}  // namespace

bool Resolver::is_random(const Tree& symbol) {
  const std::string& name = symbol->text;
  const bool outside = step_.outside.contains(name);
  const bool usual = is_one_of(latex::plain_name(name), "X Y Z U V W") && !shapes_->of(*symbol);
  const auto same = [&](const Fact* fact) {
    return fact->subject->args.size() == symbol->args.size()
               ? matches_symbol(*fact->subject, *symbol, nullptr)
               : context_.families.is_index(*(symbol->args.empty() ? fact->subject : symbol)->args.back()) ||
                     range_at(*symbol, 0) != nullptr;
  };
  const std::vector<const Fact*> laws = context_.facts.laws_of(name, scene_.passage, step_.cited);
  if (usual || std::any_of(laws.begin(), laws.end(), same))
    return !outside || is_capital(name) || scene_.averaged.contains(name);
  if (outside || counting_ || scene_.whole.contains(leaf_of(*symbol))) return false;
  if (scene_.averaged.contains(name)) return true;
  // Nothing says whether it is random. A step that holds if it is holds in any case.
  const bool plain = !is_one_of(letter_of(name), "a b c t A B C \\mu \\sigma \\theta \\alpha \\beta \\Sigma") ||
                     name != letter_of(name);
  return plain !=
         takes(Offer::Kind::notation, "random " + name, "`" + name + (plain ? "` is not random" : "` is random"));
}

std::optional<Expr> Resolver::random_variable(const Tree& symbol) {
  const std::string name = variable_name(symbol->text);
  for (std::size_t level = frames_.size(); level-- > 0;) {
    if (frames_[level].only.empty() ? !is_random(symbol) : !frames_[level].only.contains(symbol->key)) continue;
    for (const RandomVariable& known : frames_[level].variables) {
      if (known.symbol->key == symbol->key) return known.variable;
    }
    std::optional<LawCall> stated = law_of(symbol);
    const Shape shape = shape_of(*symbol);
    if (!stated && shape.columns == 1 && shape.rows > 1 && range_of_entries(*symbol) != nullptr &&
        frames_[level].only.empty()) {
      return std::nullopt;  // Its entries are the variables.
    }
    if (!stated) add_leaf("law of " + variable_name(leaf_of(*symbol)));
    const Expr variable = formula::symbol(symbol->key + "~" + std::to_string(level), shape);
    frames_[level].variables.push_back({symbol, variable, std::move(stated)});
    return variable;
  }
  return std::nullopt;
}

Expr Resolver::expectation(const Node& node, const std::function<Expr()>& operand) {
  Frame frame;
  for (const Tree& variable : variables_in(subscript_of(node))) frame.only.insert(concrete(variable)->key);
  // In ⟨y⟩_{Gam(a, b)} the law is that of the one symbol that it does not mention.
  if (const Tree law = subscript_of(node); frame.only.empty() && law_call(*law)) {
    for (const Tree& symbol : latex::symbols_of(operands_of_moment(node).front())) {
      if (frame.only.empty() && !latex::mentions(law, symbol->key)) frame.only.insert(symbol->key);
    }
  }
  if (node.text == "|") frame.given = observations(node, 2);
  Scope scope(*this);
  scope.forget();
  for (const Observed& given : frame.given) scope.bind(given.variable->key, given.value);
  frames_.push_back(std::move(frame));
  Expr mean = average(operand(), node);
  frames_.pop_back();
  return mean;
}

// Averages over the variables of the innermost frame. A law's parameters may be random too, and join them.
Expr Resolver::average(Expr body, const Node& node) {
  const Tree subscript = subscript_of(node);
  const LawCall below = law_call(subscript->is(Kind::relation, "\\sim") ? *subscript->args[1] : *subscript);
  std::vector<RandomVariable> unnamed;
  for (std::size_t i = 0; i < frames_.back().variables.size(); ++i) {
    RandomVariable variable = frames_.back().variables[i];
    if (below) variable.law = below;
    const bool alone = frames_.back().variables.size() == 1 && frames_.size() == 1;
    if (variable.law) {
      if (!frames_.back().given.empty())
        throw Unreadable{"the conditional law of `" + variable.symbol->key + "` is not stated"};
      if (frames_.back().variables.size() > max_enumerated) throw Unreadable{"an expectation has too many variables"};
      body = average_under_law(body, variable, alone);
    } else if (const std::optional<Expr> arbitrary =
                   alone && variable.variable.shape()->is_scalar() ? continuous_law(variable.symbol) : std::nullopt) {
      body = make(Op::expectation, variable.variable, body, *arbitrary);
    } else {
      unnamed.push_back(variable);
    }
  }
  if (frames_.back().variables.size() > 1 && unnamed.size() < frames_.back().variables.size()) {
    trace_.conditions.insert("the random variables are independent");
    trace_.doubt("the joint law is not stated", Doubt::stand_in);
  }
  if (frames_.back().variables.empty() && frames_.size() == 1)
    trace_.doubt("it is not clear what is random", Doubt::misread);
  if (!unnamed.empty() && mode_ == Mode::given)
    throw Unreadable{"the law of `" + unnamed[0].symbol->key + "` is not stated"};
  return unnamed.empty() ? body : average_finitely(body, unnamed, node);
}

Expr Resolver::average_under_law(const Expr& body, const RandomVariable& variable, bool alone) {
  const Expr named = law(*variable.law);
  const Expr& value = variable.variable;
  const Shape shape = *value.shape();
  const bool gaussian =
      variable.law->name->law == formula::Law::normal || variable.law->name->law == formula::Law::matrix_normal;
  if (!gaussian || (alone && shape.is_scalar())) return make(Op::expectation, value, body, named);
  // Points at ±√n along each axis have a Gaussian's moments up to the third, at a fraction of an integral's cost.
  trace_.doubt("only the first three moments of `" + variable.symbol->key + "` were used", Doubt::stand_in);
  const auto root = [](const Expr& covariance, int size) {
    return make(Op::cholesky, covariance * make(Op::identity, size));
  };
  const Expr rows = root(named[1], shape.rows) * make(Op::sqrt, shape.size());
  const Expr columns = named.args().size() > 2 ? root(named[2], shape.columns) : Expr(1);
  std::vector<Expr> values;
  for (int i = 1; i <= shape.rows; ++i) {
    for (int j = 1; j <= shape.columns; ++j) {
      const Expr step = make(Op::column, rows, i) * transposed(make(Op::column, columns, j));
      values.push_back(make(Op::let, value, body, named[0] + step));
      values.push_back(make(Op::let, value, body, named[0] - step));
    }
  }
  return combine(Op::add, values) / static_cast<int>(values.size());
}

Expr Resolver::average_finitely(const Expr& body, const std::vector<RandomVariable>& variables, const Node& node) {
  trace_.doubt("the law of `" + variables.front().symbol->key + "` is not stated");
  const auto outcome = [&](const std::vector<Expr>& values) {
    Expr value = body;
    for (std::size_t i = 0; i < variables.size(); ++i) value = make(Op::let, variables[i].variable, value, values[i]);
    return value;
  };
  const auto weighted = [](const std::vector<Expr>& values, const std::vector<Expr>& weights) {
    std::vector<Expr> terms;
    for (std::size_t k = 0; k < values.size(); ++k) terms.push_back(weights[k] * values[k]);
    return combine(Op::add, terms) / combine(Op::add, weights);
  };
  if (!step_.has_density && independent()) {
    if (variables.size() > max_enumerated) throw Unreadable{"an expectation has too many variables"};
    Expr mean = body;
    for (const RandomVariable& random : variables) {
      std::vector<Expr> values = support(random.symbol, *random.variable.shape(), 2);
      for (Expr& value : values) value = make(Op::let, random.variable, mean, value);
      mean = weighted(values, {1, constant(random.symbol->key + " odds")});
    }
    return mean;
  }

  // Without densities to agree with, four outcomes on which all the variables depend are as general as any law.
  const int size = step_.has_density ? 3 : 4;
  if (step_.has_density && variables.size() > 4) throw Unreadable{"an expectation has too many variables"};
  std::vector<std::vector<Expr>> supports;
  int outcomes = step_.has_density ? 1 : size;
  for (const RandomVariable& random : variables) {
    supports.push_back(support(random.symbol, *random.variable.shape(), size));
    if (step_.has_density) outcomes *= size;
  }
  const Tree subscript = subscript_of(node);
  const Tree& density = subscript->is(Kind::relation, "\\sim") ? subscript->args[1] : subscript;
  std::vector<Expr> values;
  std::vector<Expr> weights;
  for (int k = 0; k < outcomes; ++k) {
    std::vector<Expr> point;
    std::vector<Observed> observed;
    for (int rest = k; point.size() < variables.size(); rest /= step_.has_density ? size : 1) {
      observed.push_back(
          {variables[point.size()].symbol, supports[point.size()][static_cast<std::size_t>(rest % size)]});
      point.push_back(observed.back().value);
    }
    values.push_back(outcome(point));
    observed.insert(observed.end(), frames_.back().given.begin(), frames_.back().given.end());
    weights.push_back(!step_.has_density ? constant("outcome " + std::to_string(k) + subscript->key)
                      : operator_of(*density) == Operator::density ? conditional(*density, observed)
                                                                   : joint(sampled_from(density), observed));
  }
  return weighted(values, weights);
}

Expr Resolver::moment(const Node& node, Operator op) {
  const auto is_plain = [](const Tree& given) {
    return (given->is(Kind::relation, "=") ? given->args[0] : given)->is(Kind::symbol);
  };
  if (!node.text.empty() &&
      (node.text != "|" || !std::all_of(node.args[2]->args.begin(), node.args[2]->args.end(), is_plain)))
    return opaque(node);
  const std::vector<Tree> operands = operands_of_moment(node);
  const auto mean = [&](const Tree& operand) { return expectation(node, [&] { return resolve(operand); }); };
  if (op == Operator::expectation) return mean(operands[0]);
  const auto covariance = [&](const Tree& first, const Tree& second) {
    const Expr first_mean = mean(first);
    const Expr second_mean = first == second ? first_mean : mean(second);
    return expectation(node, [&] {
      const Expr deviation = resolve(first) - first_mean;
      return deviation * transposed(first == second ? deviation : resolve(second) - second_mean);
    });
  };
  Expr value = covariance(operands.front(), operands.back());
  if (op != Operator::correlation) return value;
  const Expr first = covariance(operands[0], operands[0]);
  return value / make(Op::sqrt, first * covariance(operands[1], operands[1]));
}

}  // namespace hence::proof
