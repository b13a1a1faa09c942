#include "proof/context/forms.hpp"

#include "proof/context/ellipsis.hpp"
#include "proof/context/law_names.hpp"
#include "proof/context/operators.hpp"

namespace hence::proof {
namespace {

using Is = Condition::Kind;

Form transposed(Form form) { return form == Form::column ? Form::row : form == Form::row ? Form::column : form; }

Form times(Form left, Form right) {
  if (!is_array(left)) return is_array(right) || left == Form::scalar ? right : left;
  if (!is_array(right)) return left;
  if (left == Form::row) return right == Form::column ? Form::scalar : Form::row;
  return right == Form::column ? Form::column : Form::matrix;
}

Form usual_form(const Node& symbol) { return is_capital(symbol.text) ? Form::matrix : Form::column; }

bool has_capital(const Tree& tree) {
  const std::vector<Tree> symbols = latex::symbols_of(tree);
  return std::any_of(symbols.begin(), symbols.end(), [](const Tree& symbol) { return is_capital(symbol->text); });
}

// Whether each term's last factor is a capital: Y - XB is a matrix, but Y - Xb is a vector.
bool ends_in_capital(const Tree& tree) {
  const Node& node = *latex::likeliest(tree);
  switch (node.kind) {
    case Kind::symbol: return is_capital(node.text);
    case Kind::sum: return std::all_of(node.args.begin(), node.args.end(), ends_in_capital);
    case Kind::product: return ends_in_capital(node.args.back());
    case Kind::negate:
    case Kind::power:
    case Kind::transpose: return ends_in_capital(node.args[0]);
    default: return false;
  }
}

template <class Visit>
void each_node(const Passage& passage, Visit visit) {
  for (const latex::Side& side : passage.sides) {
    if (!side.tree) continue;
    latex::walk(side.tree, [&](const Tree& node) {
      visit(*node);
      return !node->is(Kind::symbol);
    });
  }
}

}  // namespace

bool is_constant_array(const Node& node) {
  if (!node.is(Kind::symbol)) return false;
  const std::string_view letter = letter_of(node.text);
  return letter == "0" || letter == "1" ||
         (letter == "I" && node.args.size() <= 1 && node.key != "I_0" && node.key != "I_1");
}

std::string Forms::key_of(const Node& node) const {
  if (!node.is(Kind::symbol) || node.args.empty()) return node.key;
  std::string key = node.text;
  for (std::size_t place = 0; place < node.args.size(); ++place) {
    const Node& script = *script_content(node.args[place]);
    const Range* range = context_.families.range(node.text, node.args.size(), place, at_.position);
    const bool last = range != nullptr && range->to && range->to->key == script.key && !context_.facts.defines(node);
    const bool member = context_.families.is_index(script) || last || (range != nullptr && literal(script) > 0);
    // The examples x^{(i)} have the shape of x.
    if (member && node.args[place]->is(Kind::label)) continue;
    key += member ? " #" : " " + script.key;
  }
  return key;
}

void Forms::set(const Node& node, Form form) {
  if (form == Form::unknown) return;
  forms_.emplace(key_of(node), form);
  any_array_ = any_array_ || is_array(form);
}

void Forms::declare(const Tree& tree) {
  for (const Tree& symbol : latex::symbols_of(tree)) {
    const Domain domain = context_.conditions.of(*symbol, at_);
    if (const Condition* array = domain.get(Is::array)) {
      set(*symbol, array->second && array->second->key != "1" ? Form::matrix : Form::column);
    } else if (domain.get(Is::positive_definite) != nullptr) {
      set(*symbol, Form::matrix);
    } else if (domain.get(Is::real) != nullptr) {
      set(*symbol, Form::scalar);
    }
  }
}

void Forms::infer(const std::vector<const Passage*>& passages) {
  for (const Passage* passage : passages) {
    each_node(*passage, [&](const Node& node) { find_scalars(node); });
    each_node(*passage, [&](const Node& node) { find_arrays(node); });
    if (!passage->links.empty() && passage->links[0].sign == "\\sim" && passage->head && passage->sides[1].tree) {
      find_in_law(passage->head, *passage->sides[1].tree);
    }
  }
  if (!any_array_ && std::none_of(passages.begin(), passages.end(), [](const Passage* passage) {
        return passage->span->text.find("matrix}") != std::string::npos;
      })) {
    return;
  }
  for (std::size_t known = 0, round = 0; round < 4 && (round == 0 || known < forms_.size()); ++round) {
    known = forms_.size();
    for (const Passage* passage : passages) {
      each_node(*passage, [&](const Node& node) { spread(node); });
      for (std::size_t i = 0; i < passage->links.size(); ++i) {
        const Tree& left = passage->sides[i].tree;
        const Tree& right = passage->sides[i + 1].tree;
        if (left && right && is_equality(passage->links[i].sign)) agree({left, right});
        if (left && right && passage->links[i].sign == "\\sim") find_in_law(left, *right);
      }
    }
  }
}

Form Forms::of(const Tree& tree) const {
  const Node& node = *latex::likeliest(tree);
  switch (node.kind) {
    case Kind::symbol: return of_key(key_of(node));
    case Kind::number: return node.text == "0" ? Form::unknown : Form::scalar;
    case Kind::sum: {
      Form form = Form::unknown;
      for (const Tree& term : node.args) form = std::max(form, of(term));
      return form;
    }
    case Kind::product: return of_product(node);
    case Kind::transpose: return transposed(of(node.args[0]));
    case Kind::negate:
    case Kind::fraction:
    case Kind::power:
    case Kind::angle:
    case Kind::integral:
    case Kind::limit:
    case Kind::evaluated:
    case Kind::cases:
    case Kind::big: return of(node.args[0]);
    case Kind::derivative: return is_array(of(node.args[1])) ? Form::unknown : of(node.args[0]);
    case Kind::operation: return node.text == "\\otimes" ? Form::matrix : of(node.args[0]);
    case Kind::function: return node.text == "diag" ? Form::matrix : node.text == "vec" ? Form::column : Form::scalar;
    case Kind::list: return node.text.empty() ? Form::unknown : Form::column;
    case Kind::matrix:
      return node.args[0]->args.size() == 1 && of(node.args[0]->args[0]) < Form::row ? Form::column : Form::matrix;
    case Kind::apply: return of_call(node);
    default: return Form::scalar;
  }
}

Form Forms::of_product(const Node& product) const {
  Form form = Form::scalar;
  for (const Tree& factor : product.args) form = times(form, of(factor));
  return form;
}

Form Forms::of_call(const Node& call) const {
  switch (operator_of(call)) {
    case Operator::none: return law_call(call) ? Form::scalar : of_key(call.key);
    case Operator::expectation: return of(call.args[1]->args[0]);
    case Operator::variance:
    case Operator::covariance: {
      const Form form = of(call.args[1]->args[0]);
      return is_array(form) ? Form::matrix : form;
    }
    default: return Form::scalar;
  }
}

void Forms::expect(const Tree& tree, Form form) {
  const Node& node = *latex::likeliest(tree);
  switch (node.kind) {
    case Kind::symbol:
      if (form != Form::row) set(node, form == Form::matrix ? usual_form(node) : form);
      break;
    case Kind::apply:
      if (operator_of(node) == Operator::expectation) expect(node.args[1]->args[0], form);
      if (operator_of(node) == Operator::variance && form == Form::matrix) expect(node.args[1]->args[0], Form::column);
      if (operator_of(node) == Operator::none && is_array(form)) set(node, form);
      break;
    case Kind::sum:
      for (const Tree& term : node.args) expect(term, form);
      break;
    case Kind::product: expect_product(node, form); break;
    case Kind::transpose: expect(node.args[0], transposed(form)); break;
    case Kind::power:
      if (form == Form::scalar || (form == Form::matrix && has_capital(node.args[0]))) expect(node.args[0], form);
      break;
    case Kind::negate:
    case Kind::fraction:
    case Kind::angle:
    case Kind::big: expect(node.args[0], form); break;
    default: break;
  }
}

void Forms::expect_product(const Node& product, Form form) {
  if (!is_array(form) || of_product(product) == form) return;
  if (form == Form::matrix) {
    for (const Tree& factor : product.args) {
      if (of(factor) == Form::unknown && has_capital(factor)) expect(factor, form);
    }
    if (is_array(of_product(product))) return;
  }
  const auto open =
      std::find_if(product.args.rbegin(), product.args.rend(), [&](const Tree& f) { return of(f) != Form::scalar; });
  if (open != product.args.rend() && of(*open) == Form::unknown) expect(*open, form);
}

void Forms::find_scalars(const Node& node) {
  const auto scalar = [&](const Tree& tree) {
    for (const Tree& part : tree->is(Kind::product) ? tree->args : std::vector{tree}) {
      if (!latex::any_node(tree, [](const Node& n) { return n.is(Kind::transpose); })) expect(part, Form::scalar);
    }
  };
  if (node.is(Kind::fraction)) scalar(node.args[1]);
  if (node.is(Kind::fraction) && node.args[0]->is(Kind::symbol) && !is_capital(node.args[0]->text)) {
    if (literal(*node.args[1])) scalar(node.args[0]);
  }
  if (node.is(Kind::power)) scalar(node.args[1]);
  if (node.is(Kind::power) && !has_capital(node.args[0]) && node.args[0]->is(Kind::symbol)) scalar(node.args[0]);
  if (node.is(Kind::big)) scalar(node.args[2]);
  if (node.is(Kind::factorial) || (node.is(Kind::apply) && node.args[0]->text == "\\Gamma")) {
    scalar(node.is(Kind::apply) ? node.args[1]->args[0] : node.args[0]);
  }
  if (node.is(Kind::function) && is_one_of(node.text, "ln log exp sqrt")) scalar(node.args[0]);
}

void Forms::find_arrays(const Node& node) {
  if (node.is(Kind::transpose) || node.is(Kind::norm)) {
    const bool matrix = node.args[0]->is(Kind::sum) ? ends_in_capital(node.args[0]) : has_capital(node.args[0]);
    expect(node.args[0], matrix ? Form::matrix : Form::column);
  } else if (is_inverse(node) && ends_in_capital(node.args[0])) {
    // Nobody writes (AB)⁻¹ for numbers, but N⁻¹ and T⁻¹ are common.
    const std::vector<Tree> symbols = latex::symbols_of(node.args[0]);
    if (is_one_of(letter_of(symbols.front()->text), "A B \\Sigma \\Lambda")) expect(node.args[0], Form::matrix);
  } else if (node.is(Kind::function) && is_one_of(node.text, "tr det vec rank")) {
    expect(node.args[0], Form::matrix);
  } else if (node.is(Kind::function, "diag") || node.is(Kind::derivative, "\\nabla")) {
    expect(node.args[node.is(Kind::function) ? 0 : 1], Form::column);
  } else if (node.is(Kind::operation, "\\otimes")) {
    for (const Tree& operand : node.args) expect(operand, Form::matrix);
  } else if (node.is(Kind::bars)) {
    // |X| may be the modulus of a random number, but |Σ| is a determinant.
    for (const Tree& symbol : latex::symbols_of(node.args[0])) {
      if (is_one_of(letter_of(symbol->text), "\\Sigma \\Lambda \\Omega \\Psi")) set(*symbol, Form::matrix);
    }
  } else if (node.is(Kind::integral) && node.args[2]->is(Kind::power, "") &&
             node.args[2]->args[0]->key == "\\mathbb{R}") {
    if (node.args[2]->args[1]->key != "1" && node.args[1]->is(Kind::symbol))
      expect(node.args[1], usual_form(*node.args[1]));
  } else if (node.is(Kind::entry)) {
    expect(node.args[0], node.args.size() == 2 ? Form::column : Form::matrix);
  } else if (node.is(Kind::symbol)) {
    const bool sized = is_constant_array(node) && (!node.args.empty() || node.text != "I");
    if (sized || node.text.find("\\mathbf") != std::string::npos) set(node, usual_form(node));
  } else if (const LawCall call = law_call(node)) {
    find_in_law(call.at, node);
  }
}

void Forms::find_in_law(const Tree& variable, const Node& law) {
  const LawCall call = law_call(law);
  if (!call) return;
  const std::string_view roles = call.name->parameters;
  const bool of_matrices = roles == "v+" || roles == "mvv";
  bool of_vectors = variable && is_array(of(variable));
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const bool covariance = roles[i] == 'v' && has_capital(call.parameters[i]) &&
                            of(call.parameters[i]) != Form::scalar &&
                            call.parameters[i]->key.find("frac") == std::string::npos;
    of_vectors = of_vectors || covariance || roles[i] == 's' || roles[i] == 'a' || is_array(of(call.parameters[i]));
  }
  if (!of_matrices && !of_vectors) return;
  const Form value = of_matrices ? Form::matrix : Form::column;
  if (variable) expect(variable, value);
  for (std::size_t i = 0; i < roles.size(); ++i) {
    expect(call.parameters[i], roles[i] == 'v'                      ? Form::matrix
                               : roles[i] == '+' || roles[i] == 'n' ? Form::scalar
                                                                    : value);
  }
}

void Forms::agree(const std::vector<Tree>& trees) {
  Form form = Form::unknown;
  for (const Tree& tree : trees) {
    // A column is surer than a matrix, which may be a vector with a capital name.
    const Form own = of(tree);
    if (own == Form::column || (form != Form::column && own > form)) form = own;
  }
  for (const Tree& tree : trees) {
    if (is_array(form) || (form == Form::scalar && !has_capital(tree))) expect(tree, form);
  }
}

void Forms::spread(const Node& node) {
  if (node.is(Kind::sum)) agree(node.args);
  if (node.is(Kind::product)) spread_in_product(node);
  if (node.is(Kind::symbol, "I") && node.args.empty()) set(node, Form::matrix);
  if ((node.is(Kind::bars) || is_inverse(node)) && has_capital(node.args[0])) expect(node.args[0], Form::matrix);
  if (const LawCall call = law_call(node)) find_in_law(call.at, node);
}

// Among arrays a capital is a matrix, and what ends a product after a matrix or a row is a vector.
void Forms::spread_in_product(const Node& product) {
  const auto array = [&](const Tree& factor) { return is_array(of(factor)); };
  if (std::none_of(product.args.begin(), product.args.end(), array)) return;
  Form so_far = Form::scalar;
  for (std::size_t i = 0; i < product.args.size(); ++i) {
    const Tree& factor = latex::likeliest(product.args[i]);
    const bool last = i + 1 == product.args.size() || of(product.args[i + 1]) == Form::scalar;
    if (of(factor) == Form::unknown && !factor->is(Kind::apply) && !factor->is(Kind::fraction)) {
      const bool count = is_one_of(factor->key, "N K D") || (so_far == Form::scalar && last);
      if (has_capital(factor) && !count) {
        expect(factor, factor->is(Kind::symbol) || factor->is(Kind::power) || !last ? Form::matrix : Form::column);
      } else if (last && (so_far == Form::matrix || so_far == Form::row)) {
        expect(factor, Form::column);
      }
    }
    const Form own = of(factor);
    so_far = times(so_far, own == Form::unknown ? Form::scalar : own);
  }
}

}  // namespace hence::proof
