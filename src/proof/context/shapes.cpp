#include "proof/context/shapes.hpp"

#include <utility>

#include "proof/context/ellipsis.hpp"
#include "proof/context/law_names.hpp"
#include "proof/context/operators.hpp"

namespace hence::proof {

Shapes::Shapes(const Context& context, const Passage& at, const std::vector<const Passage*>& passages, bool declared)
    : context_(context), at_(at), declared_(declared), forms_(context, at) {
  for (const Passage* passage : passages) {
    for (const latex::Side& side : passage->sides) {
      if (declared && side.tree) forms_.declare(side.tree);
    }
  }
  forms_.infer(passages);
  if (!forms_.any_array()) return;
  for (const Passage* passage : passages) {
    Maybe shared;
    for (std::size_t i = 0; i < passage->sides.size(); ++i) {
      const Tree& tree = passage->sides[i].tree;
      const std::string_view sign = i == 0 ? "=" : std::string_view(passage->links[i - 1].sign);
      if (!tree || sign == "\\in") continue;
      const bool is_law = law_call(*tree) && !law_call(*tree).at;
      const Maybe own = is_law ? visit_law(*tree) : visit(tree);
      shared = is_equality(sign) || is_law ? unify(shared, own) : own;
    }
  }
  for (const auto& [dimension, name] : hints_) unify(dimension, dimension_named(name));
}

Shapes::Dimension Shapes::find(Dimension dimension) const {
  while (parents_[dimension] != dimension) dimension = parents_[dimension];
  return dimension;
}

std::optional<Shapes::Extent> Shapes::of(const Node& node) const {
  if (extents_.empty()) return std::nullopt;
  const auto found = extents_.find(forms_.key_of(node));
  if (found == extents_.end() || is_scalar(found->second)) return std::nullopt;
  return Extent{find(found->second.rows), find(found->second.columns)};
}

const Shapes::Size* Shapes::named(std::string_view key) const {
  const auto found = names_.find(key);
  return found == names_.end() ? nullptr : &size(found->second);
}

Shapes::Dimension Shapes::fresh() {
  parents_.push_back(parents_.size());
  sizes_.emplace_back();
  return parents_.back();
}

Shapes::Dimension Shapes::dimension_named(const Tree& name) {
  if (name->key == "1") return one;
  if (!names_.contains(name->key)) {
    names_[name->key] = fresh();
    sizes_.back().name = name;
  }
  return names_[name->key];
}

// A demand that conflicts with what is known is dropped; evaluation will find the misfit.
void Shapes::unify(Dimension a, Dimension b) {
  a = find(a);
  b = find(b);
  const auto fixed = [&](Dimension d) { return d == one || sizes_[d].name || !sizes_[d].parts.empty(); };
  if (a == b) return;
  if (fixed(a) && fixed(b)) {
    if (sizes_[a].parts.size() != sizes_[b].parts.size()) return;
    const std::vector<Dimension> parts = std::exchange(sizes_[b].parts, {});  // Blocks may be nested in themselves.
    for (std::size_t i = 0; i < parts.size() && i < sizes_[a].parts.size(); ++i) unify(sizes_[a].parts[i], parts[i]);
    sizes_[b].parts = parts;
    return;
  }
  for (const Extent& extent : oblong_) {
    if (std::minmax({find(extent.rows), find(extent.columns)}) == std::minmax({a, b})) return;
  }
  if (fixed(b)) std::swap(a, b);
  const std::vector<Dimension>& parts = sizes_[a].parts;
  if (std::any_of(parts.begin(), parts.end(), [&](Dimension part) { return find(part) == b; })) return;
  parents_[b] = a;
  sizes_[a].tall = sizes_[a].tall || sizes_[b].tall;
  sizes_[a].integrated = sizes_[a].integrated || sizes_[b].integrated;
}

Shapes::Maybe Shapes::unify(Maybe a, Maybe b) {
  if (!a || !b) return a ? a : b;
  unify(a->rows, b->rows);
  unify(a->columns, b->columns);
  return is_scalar(*a) ? b : a;
}

Shapes::Extent Shapes::extent_of_name(const Node& node) {
  const std::string key = forms_.key_of(node);
  const Form form = forms_.of_key(key);
  if (!is_array(form)) return {};
  if (const auto found = extents_.find(key); found != extents_.end()) return found->second;
  const Extent extent = extents_[key] = {fresh(), form == Form::matrix ? fresh() : one};
  if (node.is(Kind::symbol)) declare(node, extent);
  return extent;
}

void Shapes::declare(const Node& symbol, const Extent& extent) {
  const Domain domain = context_.conditions.of(symbol, at_);
  if (const Condition* array = domain.get(Condition::Kind::array); array != nullptr && declared_) {
    unify(extent, Extent{dimension_named(array->first), array->second ? dimension_named(array->second) : one});
    if (array->second && array->second->key != "1" && array->second->key != array->first->key) {
      sizes_[find(extent.rows)].tall = is_one_of(array->first->key, "n N m T");
    }
  }
  if (domain.get(Condition::Kind::positive_definite) != nullptr) unify(extent.rows, extent.columns);
  // A vector is as long as the family of its entries.
  const std::size_t count = symbol.args.size();
  const Range* range = context_.families.range(symbol.text, count + 1, count, at_.position);
  if (range == nullptr || !range->to || find(extent.columns) != one || range->from->key != "1") return;
  std::vector<Tree> scripts = symbol.args;
  scripts.push_back(range->index);
  if (!is_array(forms_.of(latex::symbol(latex::plain_name(symbol.text), scripts))))
    unify(extent.rows, dimension_named(range->to));
}

Shapes::Maybe Shapes::square(const Tree& tree) {
  const Maybe extent = visit(tree);
  if (extent && find(extent->rows) != one && find(extent->columns) != one) unify(extent->rows, extent->columns);
  return extent;
}

Shapes::Maybe Shapes::visit(const Tree& tree) {
  const Node& node = *latex::likeliest(tree);
  switch (node.kind) {
    case Kind::number: return node.text == "0" ? Maybe() : Extent{};
    case Kind::symbol: return visit_symbol(node);
    case Kind::sum: {
      Maybe extent;
      for (const Tree& term : node.args) extent = unify(extent, visit(term));
      return extent;
    }
    case Kind::product: return visit_product(node);
    case Kind::transpose: {
      const Maybe extent = visit(node.args[0]);
      return extent ? Extent{extent->columns, extent->rows} : extent;
    }
    case Kind::power: unify(visit(node.args[1]), Extent{}); return square(node.args[0]);
    case Kind::fraction:
      unify(visit(node.args[1]), Extent{});
      name_by_normaliser(tree);
      return visit(node.args[0]);
    case Kind::bars: square(node.args[0]); return Extent{};
    case Kind::function: return visit_function(node);
    case Kind::apply: return visit_call(node);
    case Kind::matrix: return visit_blocks(node);
    case Kind::list: return visit_list(node);
    case Kind::integral:
    case Kind::derivative: return visit_calculus(node);
    case Kind::angle: visit(node.args[1]); return visit(node.args[0]);
    case Kind::negate:
    case Kind::big:
    case Kind::limit:
    case Kind::evaluated:
    case Kind::cases: return visit(node.args[0]);
    default:
      for (const Tree& arg : node.args) visit(arg);
      return node.is(Kind::operation) ? Maybe() : Extent{};
  }
}

// In |Λ| / (2π)^n, n is the size of Λ if nothing else says what that is.
void Shapes::name_by_normaliser(const Tree& fraction) {
  std::vector<Tree> determinants;
  std::vector<Tree> counts;
  latex::walk(fraction, [&](const Tree& node) {
    if (node->is(Kind::bars)) determinants.push_back(node->args[0]);
    if (node->is(Kind::power) && node->args[0]->key == "2 \\pi") counts = latex::symbols_of(node->args[1]);
    return !node->is(Kind::symbol) && !node->is(Kind::bars) && !node->is(Kind::function, "exp");
  });
  if (determinants.size() != 1 || counts.size() != 1) return;
  if (const Maybe extent = visit(determinants[0])) hints_.emplace_back(extent->rows, counts[0]);
}

Shapes::Maybe Shapes::visit_symbol(const Node& symbol) {
  if (!is_constant_array(symbol) || !is_array(forms_.of_key(forms_.key_of(symbol)))) return extent_of_name(symbol);
  const bool identity = letter_of(symbol.text) == "I";
  if (symbol.args.empty()) {
    const Dimension rows = fresh();
    return identity ? Extent{rows, rows} : letter_of(symbol.text) == "0" ? Maybe() : extent_of_name(symbol);
  }
  const std::vector<Tree>& sizes = symbol.args[0]->is(Kind::product) ? symbol.args[0]->args : symbol.args;
  const Dimension rows = dimension_named(sizes[0]);
  return Extent{rows, identity ? rows : sizes.size() > 1 ? dimension_named(sizes[1]) : one};
}

Shapes::Maybe Shapes::visit_product(const Node& product) {
  std::vector<Extent> open;  // A row after a matrix starts a product of its own: A x'y.
  for (const Tree& factor : product.args) {
    const Maybe extent = visit(factor);
    if (!extent) return extent;
    if (is_scalar(*extent)) continue;
    if (open.empty() || (find(extent->rows) == one && find(open.back().columns) != one)) {
      open.push_back(*extent);
      continue;
    }
    unify(open.back().columns, extent->rows);
    open.back().columns = extent->columns;
    if (is_scalar(open.back())) open.pop_back();
  }
  if (open.size() == 2) unify(open[0].columns, open[1].rows);
  // X'X and X'VX are written for an X that is not square.
  const Node& first = *product.args.front();
  if (first.is(Kind::transpose) && first.args[0]->key == product.args.back()->key && first.args[0]->is(Kind::symbol)) {
    const Extent extent = extent_of_name(*first.args[0]);
    if (find(extent.columns) != one && find(extent.columns) != find(extent.rows) &&
        is_one_of(letter_of(first.args[0]->text), "X Y Z \\Phi")) {
      sizes_[find(extent.rows)].tall = true;
      if (oblong_.size() < 8) oblong_.push_back(extent);
    }
  }
  return open.empty() ? Extent{} : Extent{open.front().rows, open.back().columns};
}

Shapes::Maybe Shapes::visit_function(const Node& function) {
  if (is_one_of(function.text, "tr det")) {
    square(function.args[0]);
    return Extent{};
  }
  const Maybe operand = visit(function.args[0]);
  if (function.text == "diag" && operand && find(operand->columns) == one) return Extent{operand->rows, operand->rows};
  if (is_one_of(function.text, "diag vec")) return std::nullopt;
  if (is_one_of(function.text, "exp ln log")) unify(operand, Extent{});
  return Extent{};
}

Shapes::Maybe Shapes::visit_call(const Node& call) {
  if (const LawCall law = law_call(call)) {
    const Maybe value = visit_law(call);
    if (law.at) unify(value, visit(law.at));
    return Extent{};
  }
  std::vector<Maybe> arguments;
  for (const Tree& argument : arguments_of(call)) arguments.push_back(visit(argument));
  switch (operator_of(call)) {
    case Operator::none: return extent_of_name(call);
    case Operator::expectation: return arguments[0];
    case Operator::variance:
    case Operator::covariance: {
      const Maybe& last = arguments[call.args[1]->args.size() - 1];
      if (!arguments[0] || !last) return std::nullopt;
      unify(arguments[0]->columns, one);
      unify(last->columns, one);
      return Extent{arguments[0]->rows, last->rows};
    }
    default: return Extent{};
  }
}

// Returns the shape of the law's values.
Shapes::Maybe Shapes::visit_law(const Node& law) {
  const LawCall call = law_call(law);
  const std::string_view roles = call.name->parameters;
  Maybe value;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const Maybe extent = roles[i] == 'v' ? square(call.parameters[i]) : visit(call.parameters[i]);
    if (!extent || is_scalar(*extent)) continue;
    if (roles[i] != 'v' || i == 0) {
      value = extent;
    } else {
      if (!value) value = Extent{fresh(), fresh()};
      unify(i == 1 ? value->rows : value->columns, extent->rows);
      if (roles != "mvv") unify(value->columns, one);
    }
  }
  return value;
}

Shapes::Maybe Shapes::visit_blocks(const Node& matrix) {
  std::vector<Dimension> rows;
  std::vector<Dimension> columns;
  for (const Tree& row : matrix.args) {
    rows.push_back(fresh());
    for (std::size_t j = 0; j < row->args.size(); ++j) {
      if (j == columns.size()) columns.push_back(fresh());
      if (row->args[j]->is(Kind::dots)) return std::nullopt;
      unify(Extent{rows.back(), columns[j]}, visit(row->args[j]));
    }
  }
  const auto total = [&](const std::vector<Dimension>& parts) {
    if (parts.size() == 1) return parts.front();
    const Dimension whole = fresh();
    sizes_[whole].parts = parts;
    return whole;
  };
  return Extent{total(rows), total(columns)};
}

Shapes::Maybe Shapes::visit_list(const Node& list) {
  for (const Tree& item : list.args) {
    const Maybe extent = visit(item);
    if (extent && !is_scalar(*extent)) return std::nullopt;
  }
  if (list.text.empty()) return std::nullopt;
  const bool run = list.args.size() == 1 && list.args[0]->is(Kind::big, run_of_items);
  const Dimension length =
      dimension_named(run ? list.args[0]->args[2] : latex::number(static_cast<long>(list.args.size())));
  return Extent{length, one};
}

Shapes::Maybe Shapes::visit_calculus(const Node& node) {
  const Maybe body = visit(node.args[0]);
  const Maybe variable = visit(node.args[1]);
  if (!variable || is_scalar(*variable)) return body;
  if (node.is(Kind::integral)) {
    const Node& region = *node.args[2];
    if (region.is(Kind::power) && region.args[0]->key == "\\mathbb{R}" && !region.args[1]->is(Kind::product)) {
      unify(variable->rows, dimension_named(region.args[1]));
    }
    sizes_[find(variable->rows)].integrated = true;
    return body;
  }
  if (node.args[2]->key == "2") return Extent{variable->rows, variable->rows};
  return body && !is_scalar(*body) ? Extent{body->rows, variable->rows} : variable;
}

}  // namespace hence::proof
