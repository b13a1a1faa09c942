// Symbols that statisticians leave undefined: means with a bar, totals with a dot, and sample variances.
#include <utility>

#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

constexpr std::string_view bar = "\\bar{";

bool is_dot(const Tree& script) { return script->key == "\\bullet"; }

Tree dot() { return latex::symbol("\\bullet"); }

}  // namespace

void Resolver::each_member(const std::string& name, std::vector<Tree> scripts, std::size_t place,
                           std::vector<Expr>& members) {
  const Tree member = latex::symbol(name, scripts);
  if (place == scripts.size()) return members.push_back(concrete_symbol(member));
  const Range* range = range_at(*member, place);
  Scope scope(*this);
  if (!is_dot(scripts[place])) {
    // A later index may run up to n_{ij}.
    if (range != nullptr && literal(*scripts[place])) scope.bind_index(range->index->key, *literal(*scripts[place]));
    return each_member(name, scripts, place + 1, members);
  }
  const int last = whole(range->to ? range->to : latex::symbol("\\#" + range->index->key));
  for (int index = range->from ? whole(range->from) : 1; index <= last; ++index) {
    spend(1);
    scripts[place] = latex::number(index);
    each_member(name, scripts, place, members);
  }
}

// The mean or the total over the scripts that are dots.
std::optional<Expr> Resolver::over_family(const std::string& name, std::vector<Tree> scripts, bool mean) {
  const Tree family = latex::symbol(name, scripts);
  for (std::size_t place = 0; place < scripts.size(); ++place) {
    if (is_dot(scripts[place]) && range_at(*family, place) == nullptr) return std::nullopt;
  }
  std::vector<Expr> members;
  each_member(name, std::move(scripts), 0, members);
  const Expr total = combine(Op::add, members);
  return mean ? total / static_cast<int>(members.size()) : total;
}

std::optional<Expr> Resolver::kronecker_delta(const Node& symbol) {
  if (symbol.text != "\\delta" || symbol.args.size() != 2 || !literal(*symbol.args[0]) || !literal(*symbol.args[1]) ||
      !takes({.kind = Offer::Kind::definition, .name = "delta", .subject = "delta", .leaf = leaf_of(symbol)})) {
    return std::nullopt;
  }
  trace_.notes.insert("`\\delta` is Kronecker's");
  return static_cast<int>(symbol.args[0]->key == symbol.args[1]->key);
}

// s_x², s_{xy} and r_{xy}.
std::optional<Expr> Resolver::sample_moment(const Node& symbol) {
  const auto is_sample = [&](const Tree& name) { return name->is(Kind::symbol) && range_of_entries(*name) != nullptr; };
  if (!is_one_of(symbol.text, "s r") || symbol.args.size() > 2 || symbol.args.size() < (symbol.text == "r" ? 2 : 1) ||
      !std::all_of(symbol.args.begin(), symbol.args.end(), is_sample) ||
      !takes({.kind = Offer::Kind::definition,
              .name = "sample moments",
              .subject = "sample moments",
              .leaf = leaf_of(symbol)})) {
    return std::nullopt;
  }
  trace_.notes.insert("`" + symbol.key + "` is the usual sample statistic");
  const int lost = takes(Offer::Kind::notation, "biased", "sample variances divide by the sample's size") ? 0 : 1;
  const auto deviations = [&](const Tree& sample) {
    std::vector<Expr> members;
    each_member(sample->text, {dot()}, 0, members);
    const Expr mean = combine(Op::add, members) / static_cast<int>(members.size());
    for (Expr& member : members) member = member - mean;
    return std::pair(Expr(Op::above, members), static_cast<int>(members.size()));
  };
  const auto [first, size] = deviations(symbol.args.front());
  const Expr second = deviations(symbol.args.back()).first;
  const Expr products = make(Op::transpose, first) * second;
  if (symbol.text == "r") return products / (make(Op::norm, first) * make(Op::norm, second));
  return symbol.args.size() == 2 ? products / (size - lost) : make(Op::sqrt, products / (size - lost));
}

std::optional<Expr> Resolver::conventional(const Tree& symbol) {
  if (mode_ == Mode::symbolic) return std::nullopt;
  if (std::optional<Expr> delta = kronecker_delta(*symbol)) return delta;
  std::vector<Tree> scripts = symbol->args;
  const bool unordered =
      scripts.size() == 2 && is_one_of(symbol->text, "\\sigma \\rho s r w d k") && scripts[0]->key > scripts[1]->key;
  if (unordered && mode_ == Mode::drawn &&
      takes(Offer::Kind::structure, "unordered", "the order of two subscripts does not matter")) {
    return concrete_symbol(latex::symbol(symbol->text, {scripts[1], scripts[0]}));
  }
  const bool dotted = std::any_of(scripts.begin(), scripts.end(), is_dot);
  if (symbol->text.starts_with(bar)) {
    if (scripts.empty() && guesses_value(symbol->key, "0")) return 0;
    const std::string name = symbol->text.substr(bar.size(), symbol->text.size() - bar.size() - 1);
    const Tree sample = latex::symbol(name, scripts);
    const bool family = dotted || range_of_entries(*sample) != nullptr;
    const std::optional<Shapes::Extent> extent = shapes_->of(*sample);
    if (!family && !(extent && extent->columns == Shapes::one)) return std::nullopt;
    const Offer offer{.kind = Offer::Kind::definition,
                      .name = "mean " + symbol->text,
                      .subject = shapes_->forms().key_of(*symbol),
                      .leaf = leaf_of(*symbol),
                      .rank = static_cast<int>(context_.facts.defines(*symbol))};
    if (!takes(offer)) return std::nullopt;
    trace_.notes.insert("`" + symbol->text + "` is the mean of `" + name + "`");
    if (!family) return make(Op::total, concrete_symbol(sample)) / shape_of(*sample).rows;
    if (!dotted) scripts.push_back(dot());
    return over_family(name, std::move(scripts), true);
  }
  if (dotted) return over_family(symbol->text, std::move(scripts), false);

  // n may be the total of the n_i, and α_0 of the α_k, but need not be.
  if (scripts.size() == 1 && scripts[0]->key == "0") scripts.clear();
  for (std::size_t count = 1; scripts.empty() && count <= 2 && !shapes_->of(*symbol) && mode_ == Mode::drawn; ++count) {
    const Range* range = context_.families.range(symbol->text, count, count - 1, scene_.passage.position);
    if (range == nullptr || drawing_.contains(symbol->key) || (range->to && range->to->key == symbol->key)) continue;
    const std::string members = symbol->text + (count == 1 ? "_" + range->index->key : "_{ij}");
    if (!takes(Offer::Kind::guess, "total " + symbol->key, "`" + symbol->key + " = \\sum " + members + "`")) break;
    drawing_.insert(symbol->key);
    std::optional<Expr> total = over_family(symbol->text, std::vector(count, dot()), false);
    drawing_.erase(symbol->key);
    return total;
  }
  return sample_moment(*symbol);
}

}  // namespace hence::proof
