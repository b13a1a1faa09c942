// Elementary and special functions, and functions that the document leaves unspecified.
#include <array>
#include <utility>

#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

struct Named {
  std::string_view name;
  Op op;
};

constexpr std::array<Named, 34> of_one_operand{{
    {"exp", Op::exp},
    {"sqrt", Op::sqrt},
    {"sin", Op::sin},
    {"cos", Op::cos},
    {"tan", Op::tan},
    {"arcsin", Op::asin},
    {"arccos", Op::acos},
    {"arctan", Op::atan},
    {"sin^{-1}", Op::asin},
    {"cos^{-1}", Op::acos},
    {"tan^{-1}", Op::atan},
    {"sinh", Op::sinh},
    {"cosh", Op::cosh},
    {"tanh", Op::tanh},
    {"arsinh", Op::asinh},
    {"arcosh", Op::acosh},
    {"artanh", Op::atanh},
    {"sinh^{-1}", Op::asinh},
    {"cosh^{-1}", Op::acosh},
    {"tanh^{-1}", Op::atanh},
    {"erf", Op::erf},
    {"erfc", Op::erfc},
    {"erf^{-1}", Op::erf_inverse},
    {"sgn", Op::sign},
    {"floor", Op::floor},
    {"ceil", Op::ceil},
    {"det", Op::determinant},
    {"tr", Op::trace},
    {"vec", Op::vec},
    {"rank", Op::rank},
    {"diag", Op::diag},
    {"max", Op::max},
    {"min", Op::min},
    {"exp^{-1}", Op::log},
}};

constexpr std::array<Named, 4> reciprocals{{{"cot", Op::tan}, {"sec", Op::cos}, {"csc", Op::sin}, {"coth", Op::tanh}}};

// A special function by its head, its separator and its number of arguments. A subscript is the first argument.
struct Special {
  std::string_view heads;
  bool subscript;
  std::size_t count;
  Op op;
};

constexpr std::array<Special, 16> specials{{
    {"\\Gamma", false, 1, Op::gamma},
    {"\\Gamma", false, 2, Op::upper_gamma},
    {"\\Gamma", true, 1, Op::multivariate_gamma},
    {"\\gamma", false, 2, Op::lower_gamma},
    {"\\psi \\Psi \\mathrm{digamma}", false, 1, Op::digamma},
    {"\\psi", true, 1, Op::polygamma},
    {"B \\mathrm{B} \\mathrm{Beta}", false, 2, Op::beta},
    {"\\mathrm{B}", false, 1, Op::beta},
    {"B \\mathrm{B}", false, 3, Op::incomplete_beta},
    {"I \\mathrm{I}", true, 2, Op::regularized_beta},
    {"I", false, 3, Op::regularized_beta},
    {"I", true, 1, Op::bessel_i},
    {"K", true, 1, Op::bessel_k},
    {"\\Phi", false, 1, Op::normal_cdf},
    {"\\Phi^{- 1}", false, 1, Op::normal_quantile},
    {"\\zeta", false, 1, Op::zeta},
}};

template <std::size_t size>
std::optional<Op> op_named(const std::array<Named, size>& table, std::string_view name) {
  const auto found = std::find_if(table.begin(), table.end(), [&](const Named& entry) { return entry.name == name; });
  return found == table.end() ? std::nullopt : std::optional(found->op);
}

// The subscript of K_{10} is one order, where that of A_{12} is two indices.
Tree with_digits_joined(const Tree& head) {
  std::string digits;
  for (const Tree& script : head->args) {
    if (!head->is(Kind::symbol) || !script->is(Kind::number)) return head;
    digits += script->text;
  }
  return head->args.size() < 2 ? head : latex::symbol(head->text, {latex::make(Kind::number, digits)});
}

}  // namespace

Expr Resolver::function(const Node& node) {
  const Tree& operand = node.args[0];
  if (node.is(Kind::factorial)) return make(Op::factorial, resolve(operand));
  if (node.is(Kind::binomial)) {
    std::vector<Expr> args{resolve(operand)};
    const Tree& bottom = node.args[1];
    // The multinomial coefficient's parts are written with or without commas.
    const bool parts = bottom->is(Kind::big, "\\prod");
    const std::vector<Expr> below =
        list_items(parts ? latex::make(Kind::big, "\\operatorname{list}", bottom->args) : bottom);
    args.insert(args.end(), below.begin(), below.end());
    return {below.size() == 1 ? Op::binomial : Op::multinomial, std::move(args)};
  }
  if (is_one_of(node.text, "ln log lg")) return logarithm(node);
  if (*node.args[1]) return opaque(node);  // An extremum over a variable.
  if (const std::optional<Op> op = op_named(of_one_operand, node.text)) {
    const bool several = *op == Op::max || *op == Op::min || *op == Op::diag;
    if (*op == Op::rank || ((*op == Op::max || *op == Op::min) && latex::items(operand).size() == 1))
      trace_.doubt("`" + node.text + "` may range over more than is shown", Doubt::misread);
    return {*op, several ? list_items(operand) : std::vector{resolve(operand)}};
  }
  if (const std::optional<Op> op = op_named(reciprocals, node.text)) return 1 / make(*op, resolve(operand));
  if (node.text == "sigmoid") return 1 / (1 + make(Op::exp, -resolve(operand)));
  if (node.text != "logit") return opaque(node);
  const Expr chance = resolve(operand);
  return make(Op::log, chance / (1 - chance));
}

Expr Resolver::logarithm(const Node& node) {
  Expr natural = make(Op::log, resolve(node.args[0]));
  if (*node.args[1]) return natural / make(Op::log, resolve(node.args[1]));
  if (node.text == "ln" || mode_ != Mode::drawn) return node.text == "lg" ? natural / make(Op::log, 10) : natural;
  // A power of ten shows the base, whatever the rest of the document uses.
  const Node& operand = *node.args[0];
  if (is_one_of((operand.is(Kind::power) ? *operand.args[0] : operand).key, "10 100 1000 10000") &&
      takes(Offer::Kind::notation, "decimal " + node.key, "`" + node.key + "` is to base 10")) {
    return natural / make(Op::log, 10);
  }
  if (takes(Offer::Kind::convention, "log 2", "logarithms are to base 2")) return natural / make(Op::log, 2);
  const bool decimal = node.text == "lg" || takes(Offer::Kind::convention, "log 10", "logarithms are to base 10");
  return decimal ? natural / make(Op::log, 10) : natural;
}

Expr Resolver::call(const Tree& tree) {
  const Node& node = *tree;
  const Operator op = operator_of(node);
  if (is_moment(op) && mode_ != Mode::symbolic) return moment(node, op);
  if (node.is(Kind::angle)) {
    if (op != Operator::none || node.args[0]->args.size() != 2)
      throw Unreadable{"`" + node.key + "` is not understood"};
    const Expr left = make(Op::transpose, resolve(node.args[0]->args[0]));
    return left * resolve(node.args[0]->args[1]);
  }
  if (const LawCall named = law_call(node); named && (named.at || !special_function(node))) return named_law(named);
  if (const std::optional<Expr> value = special_function(node)) return *value;
  if (mode_ != Mode::drawn) throw Unreadable{"the function `" + node.args[0]->key + "` is not known"};
  if (const std::optional<Expr> value = divergence(node)) return *value;
  if (step_.has_events && (op == Operator::density || op == Operator::probability)) return chance_of_event(node);
  if (op == Operator::density) return density(node);
  if (op == Operator::probability) return probability(node);
  return op == Operator::cdf ? distribution_function(node) : unknown_function(node);
}

std::optional<Expr> Resolver::special_function(const Node& node) {
  const Tree written = with_digits_joined(node.args[0]);
  const Node& head = *written;
  const std::vector<Tree> arguments = arguments_of(node);
  const bool subscript = head.is(Kind::symbol) && head.args.size() == 1;
  const std::string& name = head.is(Kind::symbol) ? head.text : head.key;
  if (is_one_of(latex::word_of(latex::plain_name(name)), "1 I") && arguments.size() == 1 &&
      arguments[0]->is(Kind::relation)) {
    trace_.coarse = true;
    return condition(arguments[0]);
  }
  if (name == "\\psi'" && arguments.size() == 1) return make(Op::polygamma, 1, resolve(arguments[0]));
  for (const Special& special : specials) {
    if (!is_one_of(name, special.heads) && name != special.heads) continue;
    if (special.subscript != subscript || special.count != arguments.size() || head.args.size() > 2) continue;
    if (subscript && is_capital(head.args[0]->text) && special.op != Op::multivariate_gamma) continue;
    // Letters such as B and ψ may be the author's own.
    if (name != "\\Gamma" && mode_ == Mode::drawn &&
        takes(Offer::Kind::guess, "own " + head.key, "a definition of `" + head.key + "`")) {
      return std::nullopt;
    }
    std::vector<Expr> args;
    if (subscript && special.op == Op::multivariate_gamma) whole_if_closed(head.args[0]);
    if (subscript) args.push_back(resolve(script_content(head.args[0])));
    for (const Tree& argument : arguments) {
      for (const Expr& item : list_items(argument)) args.push_back(item);
    }
    const bool numbers =
        std::all_of(args.begin(), args.end(), [](const Expr& arg) { return !arg.shape() || arg.shape()->is_scalar(); });
    if (!numbers && args.size() > 1) return std::nullopt;
    return Expr(special.op, std::move(args));
  }
  return std::nullopt;
}

Expr Resolver::constant(const std::string& name) const { return formula::number(draw_.constant(name)); }

// A number that depends on every entry.
Expr Resolver::as_number(const Expr& value) {
  if (value.shape() && value.shape()->is_scalar()) return value;
  return make(Op::total, value) / 4 + make(Op::norm, value);
}

// a exp(b asinh t) is smooth, positive, increasing and invertible, and obeys no law of algebra.
Expr Resolver::arbitrary(const std::string& name, const std::vector<Expr>& arguments, bool inverse) {
  const Expr scale = constant(name + " scale");
  const Expr rate = constant(name + " rate");
  if (inverse) return make(Op::sinh, make(Op::log, arguments.front() / scale) / rate);
  std::vector<Expr> terms;
  terms.reserve(arguments.size());
  for (const Expr& argument : arguments) {
    terms.push_back(terms.empty() ? as_number(argument)
                                  : constant(name + std::to_string(terms.size())) * as_number(argument));
  }
  return scale * make(Op::exp, rate * make(Op::asinh, combine(Op::add, terms)));
}

Expr Resolver::unknown_function(const Node& node) {
  const bool inverse = is_inverse(*node.args[0]);
  const Tree& written = inverse ? node.args[0]->args[0] : node.args[0];
  const std::vector<Tree> arguments = arguments_of(node);
  if (!written->is(Kind::symbol)) return opaque(node);
  const Tree head = concrete(written);
  const std::size_t primes = head->text.size() - head->text.find_last_not_of('\'') - 1;
  if (primes > 0 && arguments.size() == 1 && !inverse) {
    const Tree variable = latex::symbol("\\jmath");
    const Tree plain = latex::symbol(head->text.substr(0, head->text.size() - primes), head->args);
    const Tree body = latex::make(Kind::apply, {}, {plain, latex::make(Kind::list, {}, {variable}), node.args[2]});
    Scope scope(*this);
    scope.bind(variable->key, resolve(arguments[0]));
    return derivative_at(variable, static_cast<int>(primes), [&] { return resolve(body); });
  }
  // A call of a function of laws or events, such as KL[P ‖ Q], is a number named by how it is written.
  const auto is_value = [](const Node& part) {
    return !part.is(Kind::opaque) && !part.is(Kind::relation) && !part.is(Kind::dots) && !part.is(Kind::operation) &&
           (!law_call(part) || law_call(part).at);
  };
  const Shape shape = shape_of(node);
  if (node.text == "\\|" || !shape.is_scalar() || latex::any_node(node.args[1], std::not_fn(is_value)) ||
      latex::any_node(node.args[2], std::not_fn(is_value))) {
    return opaque(node);
  }
  if (arguments.size() == 1 && arguments[0]->is(Kind::symbol) && !is_capital(head->text) && head->text.size() == 1 &&
      takes(Offer::Kind::structure, "density " + head->key, "`" + head->key + "` is a normalised density")) {
    return density(node);
  }
  std::vector<Expr> values;
  for (const Tree& argument : arguments) {
    for (const Expr& item : list_items(argument)) values.push_back(item);
  }
  const std::string name = head->key + "(" + node.text + std::to_string(values.size()) + ")";
  add_leaf(head->key + "()");
  // H(X | Y) obeys laws that tie it to H(X), which an arbitrary function of two numbers does not.
  const bool of_variables = node.text == "|" && is_capital(arguments.front()->text);
  trace_.doubt("`" + head->key + "` is not defined", of_variables ? Doubt::misread : Doubt::open);
  return arbitrary(name, values, inverse);
}

// What is not understood is an unknown function of the bound variables in it.
Expr Resolver::opaque(const Node& node) {
  if (mode_ != Mode::drawn) throw Unreadable{"`" + node.key + "` is not understood"};
  std::vector<Expr> arguments;
  for (const Tree& arg : node.args) {
    latex::walk(arg, [&](const Tree& part) {
      if (const Binding* binding = part->is(Kind::symbol) ? bound(part->key) : nullptr)
        arguments.push_back(binding->value);
      if (part->is(Kind::symbol) && !frames_.empty() && frames_.back().only.contains(variable_name(part->text))) {
        arguments.push_back(symbol(part));
      }
      return true;
    });
  }
  add_leaf(node.key);
  trace_.doubt("`" + node.key + "` is not understood", Doubt::stand_in);
  const Shape shape = shape_of(node);
  Expr factor = arbitrary(node.key, arguments);
  if (shape.is_scalar()) return factor;
  return factor * drawn_value(latex::symbol(node.key), node.key, shape);
}

}  // namespace hence::proof
