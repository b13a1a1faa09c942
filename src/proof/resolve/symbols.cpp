// What a symbol stands for: a bound variable, a definition, an entry, a constant, or a free value.
#include <utility>

#include "proof/resolve/resolver.hpp"

namespace hence::proof {

const Range* Resolver::range_at(const Node& symbol, std::size_t place) const {
  return context_.families.range(symbol.text, symbol.args.size(), place, scene_.passage.position);
}

const Range* Resolver::range_of_entries(const Node& vector) const {
  const std::size_t count = vector.args.size();
  const bool labelled = count > 0 && vector.args.back()->is(Kind::label);
  return labelled ? nullptr : context_.families.range(vector.text, count + 1, count, scene_.passage.position);
}

// Puts numbers for the scripts that are indices, and leaves those that are labels.
Tree Resolver::concrete(const Tree& symbol) {
  std::vector<Tree> scripts = symbol->args;
  for (std::size_t place = 0; place < scripts.size(); ++place) {
    const Tree content = script_content(scripts[place]);
    const Binding* binding = bound(content->key);
    Tree value = content;
    if (binding != nullptr) {
      if (binding->whole) value = latex::number(*binding->whole);
      if (!binding->whole && context_.families.is_index(*content)) {
        throw Unreadable{"`" + symbol->key + "` has a member for each of endlessly many indices"};
      }
    } else if (mode_ != Mode::symbolic && !content->is(Kind::number)) {
      const Range* range = range_at(*symbol, place);
      const bool last =
          range != nullptr && range->to && range->to->key == content->key && !context_.facts.defines(*symbol);
      const bool shifted =
          content->is(Kind::sum) && content->args[0]->is(Kind::symbol) && content->args[0]->text.size() == 1;
      if (last || shifted ||
          (context_.families.is_index(*content) &&
           (range != nullptr || content->key < "l" || context_.families.is_time(content->key)))) {
        value = latex::number(whole(content));
      } else if (content->is(Kind::symbol) && !content->args.empty()) {
        value = concrete(content);
      }
    }
    if (value != content) scripts[place] = content == scripts[place] ? value : latex::make(Kind::label, "(", {value});
  }
  return scripts == symbol->args ? symbol : latex::symbol(symbol->text, std::move(scripts));
}

std::string Resolver::leaf_of(const Node& symbol) const {
  if (symbol.args.empty()) return latex::plain_name(symbol.text);
  std::vector<Tree> labels;
  for (std::size_t place = 0; place < symbol.args.size(); ++place) {
    const Node& script = *script_content(symbol.args[place]);
    const bool member = (literal(script) > 0 && (range_at(symbol, place) != nullptr || symbol.text == "\\delta")) ||
                        context_.families.is_index(script);
    if (!member) labels.push_back(symbol.args[place]);
  }
  return latex::symbol(latex::plain_name(symbol.text), std::move(labels))->key;
}

Expr Resolver::symbol(const Tree& tree) {
  if (const Binding* binding = bound(tree->key)) return binding->value;
  if (const std::optional<Expr> value = constant_symbol(*tree)) return *value;
  if (mode_ == Mode::symbolic && tree->args.size() == 1) {
    if (const Binding* index = bound(tree->args[0]->key)) return formula::entry(tree->text, {index->value});
  }
  return concrete_symbol(concrete(tree));
}

Expr Resolver::concrete_symbol(const Tree& symbol) {
  if (const Binding* binding = bound(symbol->key)) return binding->value;
  if (const auto known = memo_.find(symbol->key); known != memo_.end() && !counting_) return known->second;
  std::optional<Expr> value = given_value(symbol);
  if (!value) value = defined(symbol);
  if (!value) value = defined_as_function(symbol);
  if (!value) value = conventional(symbol);
  if (!value) value = entry_of_array(symbol);
  if (!value) value = random_variable(symbol);
  if (!value) value = free_symbol(symbol);
  memo_.insert_or_assign(symbol->key, *value);
  return *value;
}

std::optional<Expr> Resolver::constant_symbol(const Node& symbol) {
  const bool declared =
      mode_ != Mode::symbolic && (symbol.key == "\\pi" || symbol.key == "e") && !domain_of(symbol).empty();
  if (symbol.key == "\\pi" && !declared && !shapes_->of(symbol)) {
    const bool variable = mode_ == Mode::drawn && scene_.fractions.contains(symbol.key);
    return variable ? std::nullopt : std::optional(make(Op::pi));
  }
  if (latex::word_of(symbol.key) == "e" && !declared && !shapes_->of(symbol)) {
    const bool variable = mode_ == Mode::drawn && takes(Offer::Kind::notation, "variable e", "`e` is a variable");
    return variable ? std::nullopt : std::optional(make(Op::exp, 1));
  }
  if (!is_constant_array(symbol) || !is_array(shapes_->forms().of_key(shapes_->forms().key_of(symbol))))
    return std::nullopt;
  const std::string_view letter = letter_of(symbol.text);
  if (symbol.args.empty()) {
    if (letter == "1") return make(Op::ones, shape_of(symbol).rows, 1);
    return letter == "I" ? make(Op::identity) : Expr(0);
  }
  const std::vector<Tree>& sizes = symbol.args[0]->is(Kind::product) ? symbol.args[0]->args : symbol.args;
  const int rows = whole(sizes[0]);
  if (rows < 1) throw Inadmissible{};
  if (letter == "I") return make(Op::identity, rows);
  return make(letter == "1" ? Op::ones : Op::zeros, rows, sizes.size() > 1 ? whole(sizes[1]) : 1);
}

// x_2 is an entry of x, and A_{12} of A, if the document runs an index over them. A free vector is built from its
// entries rather than the other way round, so that what is said of them applies.
std::optional<Expr> Resolver::entry_of_array(const Tree& symbol) {
  if (symbol->args.empty() || shapes_->of(*symbol)) return std::nullopt;
  for (const std::size_t rank : {1, 2}) {
    const Tree plain = without_subscripts(*symbol, rank);
    if (!plain) break;
    std::vector<Expr> args{0};
    const auto is_label = [](const Tree& script) { return script->is(Kind::label); };
    const auto labels = static_cast<std::size_t>(std::count_if(plain->args.begin(), plain->args.end(), is_label));
    for (std::size_t place = plain->args.size() - labels; place < symbol->args.size() - labels; ++place) {
      const std::optional<int> index = literal(*symbol->args[place]);
      if (index > 0 && (range_at(*symbol, place) != nullptr || bound(plain->key) != nullptr)) args.emplace_back(*index);
    }
    if (args.size() != rank + 1) continue;
    for (const Tree& array : {plain, latex::symbol("\\mathbf{" + plain->text + "}", plain->args)}) {
      const Binding* binding = bound(array->key);
      const std::optional<Shapes::Extent> extent = shapes_->of(*array);
      std::optional<Expr> value;
      if (binding != nullptr && binding->value.shape() && !binding->value.shape()->is_scalar()) {
        value = binding->value;
      } else if (extent && (extent->columns == Shapes::one) == (rank == 1) && !drawing_.contains(array->key)) {
        value = rank == 2 || labels > 0 ? concrete_symbol(array) : defined(array);
        if (!value && !frames_.empty() && law_of(array)) value = concrete_symbol(array);
      }
      if (!value) continue;
      args[0] = *value;
      return Expr(Op::element, std::move(args));
    }
  }
  return std::nullopt;
}

}  // namespace hence::proof
