// Sums and products: written out if they are short, and left to the evaluator if they are long or endless.
#include <utility>

#include "proof/context/ellipsis.hpp"
#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

constexpr int longest_written_out = 64;

// The first symbol in `body` that has `index` among its scripts, and where.
std::optional<std::pair<Tree, std::size_t>> member_indexed_by(const Tree& body, const Tree& index) {
  std::optional<std::pair<Tree, std::size_t>> found;
  latex::walk(body, [&](const Tree& node) {
    for (std::size_t place = 0;
         !found && (node->is(Kind::symbol) || node->is(Kind::entry)) && place < node->args.size(); ++place) {
      if (script_content(node->args[place])->key == index->key) found.emplace(node, place);
    }
    return !found;
  });
  return found;
}

// What follows `index \in` below the sign.
Tree set_of(const Node& big, const Tree& index) {
  Tree set;
  latex::walk(big.args[1], [&](const Tree& node) {
    if (node->is(Kind::relation, "\\in") && node->args[0]->key == index->key) set = node->args[1];
    return !set;
  });
  return set;
}

}  // namespace

Expr Resolver::big(const Node& node) {
  if (!is_one_of(node.text, "\\sum \\prod")) return opaque(node);
  if (const std::optional<Expr> total = over_compositions(node)) return *total;
  std::vector<Tree> indices = latex::indices_of(node);
  if (!*node.args[1]) {  // A bare Σ runs over the first index in its body.
    latex::walk(node.args[0], [&](const Tree& part) {
      if (indices.empty() && context_.families.is_index(*part) && bound(part->key) == nullptr) indices.push_back(part);
      return indices.empty();
    });
  }
  if (indices.empty()) throw Unreadable{"it is not clear what `" + node.text + "` runs over"};
  if (indices.size() == 1) {
    if (const std::optional<Expr> total = series(node, indices.front())) return *total;
  }
  std::vector<Expr> terms;
  each_term(node, indices, terms);
  return combine(node.text == "\\sum" ? Op::add : Op::multiply, terms);
}

// Fills in the ends that the sign leaves out from the family that the index runs over. Both stay null for a variable
// that is no index, such as x in Σ_x p(x).
Range Resolver::complete_range(const Node& node, const Tree& index) {
  Range range = range_of(node, index);
  if (range.from && range.to) return range;
  const auto member = member_indexed_by(node.args[0], index);
  if (!member && !context_.families.is_index(*index)) {
    if (range.from && node.args[1]->is(Kind::relation, "=")) range.to = range.from;
    if (range.from && !range.to) range.to = latex::make(Kind::infinity);
    if (range.to && !range.from) throw Unreadable{"it is not clear where `" + node.text + "` starts"};
    return range;
  }
  const Tree set = set_of(node, index);
  const Range* usual = member && member->first->is(Kind::symbol) ? range_at(*member->first, member->second) : nullptr;
  if (usual == nullptr || !usual->to) usual = context_.families.range_of_letter(index->key, scene_.passage.position);
  if (set || usual == nullptr || !usual->to) trace_.doubt("the range of `" + index->key + "` is not stated");
  if (!range.from) range.from = usual != nullptr && usual->from ? usual->from : latex::number(1);
  if (!range.to)
    range.to = !set && usual != nullptr && usual->to ? usual->to : latex::symbol("\\#" + (set ? set->key : "index"));
  return range;
}

// The conditions below the sign that are not the ends of a range: j ≠ k, i < j.
bool Resolver::passes_filters(const Node& node) {
  bool passes = true;
  latex::walk(node.args[1], [&](const Tree& part) {
    if (!part->is(Kind::relation)) return passes;
    if (part->text == "\\neq" || is_inequality(part->text)) passes = passes && value_of(condition(part)) == 1;
    return false;
  });
  return passes;
}

void Resolver::each_term(const Node& node, std::span<const Tree> indices, std::vector<Expr>& terms) {
  if (indices.empty()) {
    if (node.args[1]->is(Kind::relation, "=") || passes_filters(node)) terms.push_back(resolve(node.args[0]));
    return;
  }
  const Tree& index = indices.front();
  const Tree set = set_of(node, index);
  const bool listed = set && set->is(Kind::list, "{}") && !set->args[0]->is(Kind::opaque) && !range_of(node, index).to;
  const Range range = listed ? Range{} : complete_range(node, index);
  if (range.to) {
    latex::walk(node.args[1], [&](const Tree& part) {  // The k of j ≠ k is an index too.
      if (part->is(Kind::relation, "\\neq")) whole_if_closed(part->args[1]);
      return !part->is(Kind::relation);
    });
    const int first = whole(range.from);
    const int last = whole(range.to);
    if (last < first - 1) throw Inadmissible{};
    for (int value = first; value <= last; ++value) {
      Scope scope(*this);
      scope.bind_index(index->key, value);
      spend(1);
      each_term(node, indices.subspan(1), terms);
    }
    return;
  }
  if (mode_ != Mode::drawn && !listed) throw Unreadable{"it is not clear what `" + node.text + "` runs over"};
  if (!listed) trace_.doubt("the range of `" + index->key + "` is not stated");
  const Tree variable = concrete(index);
  for (const Expr& value : listed ? list_items(set) : support(variable, shape_of(*variable))) {
    Scope scope(*this);
    scope.bind(variable->key, value);
    each_term(node, indices.subspan(1), terms);
  }
}

std::optional<Expr> Resolver::series(const Node& node, const Tree& index) {
  Range range = range_of(node, index);
  std::optional<formula::Support> implied;
  if (!range.from && !range.to && !context_.families.is_index(*index) && mode_ == Mode::drawn) {
    const std::optional<LawCall> known = law_of(index);
    if (!known || !known->name->discrete || !index->args.empty()) return std::nullopt;
    implied = formula::support(law(*known));
    if (implied->kind != formula::Support::Kind::integers) return std::nullopt;
  } else {
    if (!range.to && !member_indexed_by(node.args[0], index)) range = complete_range(node, index);
    if (!range.from || !range.to || node.args[1]->is(Kind::list)) return std::nullopt;
    const std::optional<int> first = mode_ == Mode::symbolic ? std::nullopt : whole_if_closed(range.from);
    const std::optional<int> last = mode_ == Mode::symbolic ? std::nullopt : whole_if_closed(range.to);
    const bool short_enough =
        first && last && (*last - *first < longest_written_out || member_indexed_by(node.args[0], index));
    if (short_enough) return std::nullopt;
  }
  const Expr from = implied ? implied->from : resolve(range.from);
  const Expr to = implied ? implied->to : resolve(range.to);
  Scope scope(*this);
  const Expr variable = scope.bind_variable(index, Shape{});
  return make(node.text == "\\sum" ? Op::sum : Op::product, variable, resolve(node.args[0]), from, to);
}

// Σ over c_1 + ... + c_K = N.
std::optional<Expr> Resolver::over_compositions(const Node& node) {
  const Node& below = *node.args[1];
  if (!below.is(Kind::relation, "=") || !below.args[0]->is(Kind::big, "\\sum")) return std::nullopt;
  const Node& parts = *below.args[0];
  const Tree vector = parts.args[0]->is(Kind::symbol) ? without_subscripts(*parts.args[0], 1) : nullptr;
  if (!vector || !*parts.args[2] || node.text != "\\sum")
    throw Unreadable{"it is not clear what `" + node.text + "` runs over"};
  const int count = whole(parts.args[2]);
  const int total = whole(below.args[1]);
  if (count < 2) throw Inadmissible{};
  Scope scope(*this);
  const Expr variable = scope.bind_variable(vector, Shape{count, 1});
  return make(Op::sum_over_counts, variable, resolve(node.args[0]), count, total);
}

}  // namespace hence::proof
