// Values for free symbols, within what the document says of them.
#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

using Is = Condition::Kind;

constexpr int max_size = 60;

Expr as_formula(const std::string& name, const evaluate::Array& value, Draw& draw) {
  const double number = value.entries.front();
  draw.point.values.insert_or_assign(name, value);
  const bool count =
      value.shape.is_scalar() && number == std::floor(number) && std::abs(number) < 1e6 && value.relative_error == 0;
  return count ? Expr(static_cast<int>(number)) : formula::symbol(name, value.shape);
}

}  // namespace

Domain Resolver::domain_of(const Node& symbol) const { return context_.conditions.of(symbol, scene_.passage); }

int Resolver::size_of(Shapes::Dimension dimension) {
  if (dimension == Shapes::one) return 1;
  const Shapes::Size& size = shapes_->size(dimension);
  if (++depth_ > 500) throw Unreadable{"a matrix is a block of itself"};
  int total = 0;
  for (const Shapes::Dimension part : size.parts) total += size_of(shapes_->find(part));
  --depth_;
  if (total > 0) return total;
  const std::string own = fmt::format("\\#{}", dimension);
  Tree name = size.name;
  // An exponent such as that of (2π)^n may be this dimension, though nothing says so.
  for (const Tree& side : step_.sides) {
    if (name || mode_ != Mode::drawn) break;
    for (const Tree& count : latex::symbols_of(side)) {
      const Shapes::Size* sized = shapes_->named(count->key);
      const auto taken = size_names_.find(count->key);
      // One count for two dimensions would make a tall matrix square.
      if ((sized != nullptr && sized->tall != size.tall) || (taken != size_names_.end() && taken->second != dimension))
        continue;
      if (name || !is_one_of(count->key, "n p k m d q v D N K M") || shapes_->of(*count) ||
          bound(count->key) != nullptr)
        continue;
      if (latex::mentions(step_.sides[0], count->key) != latex::mentions(step_.sides[1], count->key) ||
          !scene_.whole.contains(count->key)) {
        trace_.doubt("`" + count->key + "` may be the size of a vector or matrix");
      }
      if (takes(Offer::Kind::notation, "size " + own + count->key,
                "`" + count->key + "` is the size of a vector or matrix"))
        name = count;
    }
  }
  if (name && !size.name) size_names_.emplace(name->key, dimension);
  if (!name && !draw_.point.values.contains(own)) {
    draw_.point.values[own] = size.integrated ? 2 : draw_.whole(own, size.tall ? 5 : 2, 2, max_size);
  }
  total = name ? whole(name) : static_cast<int>(draw_.point.values[own].entries.front());
  if (total < 1) throw Inadmissible{};
  if (total > max_size) throw Unreadable{fmt::format("a dimension is past the limit of {}", max_size)};
  return total;
}

Shape Resolver::shape_of(const Node& node) {
  const std::optional<Shapes::Extent> extent = mode_ == Mode::symbolic ? std::nullopt : shapes_->of(node);
  if (!extent) return {};
  const int rows = size_of(extent->rows);
  return {rows, size_of(extent->columns)};
}

Interval Resolver::interval_of(const Node& symbol) {
  const Domain domain = domain_of(symbol);
  Interval interval{.any_sign = domain.get(Is::real) != nullptr,
                    .signed_by_habit = is_one_of(letter_of(symbol.text), "x y z u \\mu"),
                    .fraction = scene_.fractions.contains(symbol.text)};
  drawing_.insert(symbol.key);
  const bool was_counting = std::exchange(counting_, false);
  const auto end = [&](Is kind) -> std::optional<double> {
    const Condition* condition = domain.get(kind);
    if (condition == nullptr) return std::nullopt;
    const auto unsettled = [&](const Node& node) {
      return node.is(Kind::apply) || node.is(Kind::dots) || node.is(Kind::list) ||
             (node.is(Kind::symbol) && (drawing_.contains(node.key) || bound(node.key) != nullptr));
    };
    if (latex::any_node(condition->first, unsettled)) return std::nullopt;
    // A bound is no part of the step, so what it mentions is not among the step's leaves.
    const Names leaves = trace_.leaves[side_];
    std::vector<Frame> frames = std::exchange(frames_, {});
    Scope scope(*this);
    scope.forget();
    const double value = value_of(resolve(condition->first));
    frames_ = std::move(frames);
    trace_.leaves[side_] = leaves;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
  };
  interval.from = end(Is::above);
  interval.to = end(Is::below);
  counting_ = was_counting;
  drawing_.erase(symbol.key);
  if (interval.from && interval.to && *interval.from >= *interval.to) {
    // Conditions that contradict each other belong to different cases, and the later is the present one.
    if (domain.get(Is::above)->position != domain.get(Is::below)->position) {
      (domain.get(Is::above)->position < domain.get(Is::below)->position ? interval.from : interval.to).reset();
    } else if (*interval.from > *interval.to) {
      throw Inadmissible{};
    }
  }
  if (!interval.from && interval.to <= 0.0 && interval.to &&
      takes(Offer::Kind::structure, "positive " + symbol.key, "`" + symbol.key + " > 0`")) {
    interval.to.reset();
  }
  return interval;
}

int Resolver::count(const Node& symbol, const Domain& domain) {
  const Interval interval = interval_of(symbol);
  const auto strict = [&](Is kind) { return domain.get(kind)->strict; };
  int least = !interval.from ? 1
                             : static_cast<int>(strict(Is::above) ? std::floor(std::min(*interval.from, 1e6)) + 1
                                                                  : std::ceil(std::clamp(*interval.from, -1e6, 1e6)));
  int most = !interval.to ? 2'000'000
                          : static_cast<int>(strict(Is::below) ? std::ceil(std::clamp(*interval.to, -1e6, 1e6)) - 1
                                                               : std::floor(std::clamp(*interval.to, -1e6, 1e6)));
  if (!interval.from) least = std::min(least, most);
  if (least > most) throw Inadmissible{};
  const Shapes::Size* size = shapes_->named(symbol.key);
  if (context_.families.is_index(symbol) && size == nullptr && !context_.families.is_bound(symbol.key)) {
    if (context_.families.is_time(symbol.key)) return std::clamp(3 + draw_.number() % 2, least, most);
    // Two free indices differ, unless a Kronecker delta shows that they need not.
    const int own = step_.outside.contains("\\delta") && draw_.number() % 4 >= 2 ? 0 : symbol.key.back();
    return std::clamp(1 + (draw_.number() + own) % 2, least, most);
  }
  if (size != nullptr && size->integrated) return std::clamp(2 + static_cast<int>(draw_.number() == 2), least, most);
  if (!symbol.args.empty() && range_at(symbol, 0) != nullptr) {
    return std::clamp(2 + static_cast<int>(draw_.constant(symbol.key) * 2.4 - 0.9), least, most);
  }
  const bool large =
      (size != nullptr && size->tall) || is_one_of(symbol.key, "n N") || context_.families.is_time(symbol.key);
  return draw_.whole(symbol.key, large && draw_.style() != Draw::Style::round ? 5 : 2, least, most);
}

bool Resolver::on_simplex(const Tree& vector) {
  const Domain domain = domain_of(*vector);
  const Range* range = range_of_entries(*vector);
  const Condition* stated = domain.get(Is::simplex);
  if (stated != nullptr) return stated->first || shapes_->of(*vector) || (range != nullptr && range->to);
  const bool weights =
      is_one_of(letter_of(vector->text), "p q w r t y \\pi \\lambda \\theta \\alpha \\mu \\omega \\phi a c");
  return weights && range != nullptr && range->to && !counting_ &&
         takes(Offer::Kind::structure, "simplex " + vector->key, "the entries of `" + vector->key + "` sum to 1");
}

// An entry of a vector on the simplex.
Expr Resolver::weight(const Tree& symbol, const Tree& vector) {
  const Condition* stated = domain_of(*vector).get(Is::simplex);
  const int parts = shapes_->of(*vector)                 ? shape_of(*vector).rows
                    : stated != nullptr && stated->first ? whole(stated->first)
                                                         : whole(range_of_entries(*vector)->to);
  const auto share = [&](int index) { return draw_.real(fmt::format("{}_{}", vector->key, index), {.from = 0}); };
  if (parts > max_size) throw Unreadable{fmt::format("a dimension is past the limit of {}", max_size)};
  double total = 0;
  for (int index = 1; index <= parts; ++index) total += share(index);
  evaluate::Array value(share(*literal(*symbol->args.back())) / total);
  draw_.shown[symbol->key] = leaf_of(*symbol);
  return as_formula(symbol->key, value, draw_);
}

Expr Resolver::drawn_value(const Tree& symbol, const std::string& name, Shape shape) {
  if (const auto known = draw_.point.values.find(name);
      known != draw_.point.values.end() && known->second.shape == shape) {
    return formula::symbol(name, shape);
  }
  evaluate::Array value(shape, {});
  if (shape.is_scalar()) {
    value = draw_.real(name, interval_of(*symbol));
  } else if (shape.is_vector()) {
    const Interval interval = interval_of(*symbol);
    for (int i = 1; i <= shape.size(); ++i)
      value.entries.push_back(draw_.real(fmt::format("{}_{}", name, i), interval));
    if (domain_of(*symbol).get(Is::simplex) != nullptr) {
      double total = 0;
      for (double& entry : value.entries) total += entry = std::abs(entry);
      for (double& entry : value.entries) entry /= total;
    }
  } else {
    bool definite = shape.is_square() && domain_of(*symbol).get(Is::positive_definite) != nullptr;
    if (shape.is_square() && !definite) {
      definite =
          takes(Offer::Kind::structure, "symmetric", "`" + leaf_of(*symbol) + "` is symmetric positive definite");
    }
    value = draw_.matrix(name, shape, definite);
  }
  draw_.point.values.insert_or_assign(name, value);
  return formula::symbol(name, shape);
}

std::optional<Expr> Resolver::given_value(const Tree& symbol) {
  if (draw_.fixed.empty()) return std::nullopt;
  if (const auto found = draw_.fixed.find(symbol->key); found != draw_.fixed.end()) {
    add_leaf(leaf_of(*symbol));
    draw_.shown[symbol->key] = leaf_of(*symbol);
    return as_formula(symbol->key, found->second, draw_);
  }
  const Tree array = mode_ == Mode::given ? without_subscripts(*symbol, 1) : nullptr;
  const auto found = array ? draw_.fixed.find(array->key) : draw_.fixed.end();
  if (found == draw_.fixed.end() || !(literal(*symbol->args.back()) > 0)) return std::nullopt;
  if (found->second.shape.is_scalar() && range_of_entries(*array) == nullptr) return std::nullopt;
  const Expr whole = as_formula(array->key, found->second, draw_);
  const int index = *literal(*symbol->args.back());
  return found->second.shape.columns == 1 && !shapes_->of(*symbol) ? make(Op::element, whole, index)
                                                                   : make(Op::transpose, make(Op::row, whole, index));
}

Expr Resolver::free_symbol(const Tree& symbol) {
  const std::string& name = symbol->key;
  if (mode_ == Mode::symbolic) return formula::symbol(name);
  if (mode_ == Mode::given) throw Unreadable{"`" + name + "` has neither a value nor a definition"};
  const std::string leaf = leaf_of(*symbol);
  const Domain domain = domain_of(*symbol);
  if (!name.starts_with("\\#")) add_leaf(leaf);
  if (domain.is_stated()) trace_.stated.insert(leaf);

  if (latex::word_of(name) == "i" && !counting_ && domain.empty() && !scene_.whole.contains(leaf)) {
    trace_.doubt("`i` may be imaginary, and complex numbers are not evaluated", Doubt::misread);
  }
  if (!shapes_->of(*symbol) && scene_.shapes(true).of(*symbol)) throw Unreadable{"`" + name + "` is not a number"};

  const Shape shape = shape_of(*symbol);
  if (!name.starts_with("\\#") && !trace_.domains.contains(leaf)) {
    const bool whole = counting_ || scene_.whole.contains(leaf) || domain.get(Is::whole) != nullptr;
    trace_.domains[leaf] = (leaf == latex::plain_name(name) ? "" : "a family; each member is ") +
                           (whole ? "a whole number" : to_string(shape)) + domain.in_words();
  }
  const Range* entries = shape.columns == 1 && shape.rows > 1 ? range_of_entries(*symbol) : nullptr;
  if (entries != nullptr) {
    std::vector<Tree> scripts = symbol->args;
    std::vector<Expr> values;
    drawing_.insert(name);
    for (scripts.emplace_back(); static_cast<int>(values.size()) < shape.rows;) {
      scripts.back() = latex::number(static_cast<long>(values.size()) + 1);
      const Tree entry = latex::symbol(latex::plain_name(symbol->text), scripts);
      if (shapes_->of(*entry)) break;
      values.push_back(concrete_symbol(entry));
    }
    drawing_.erase(name);
    if (!values.empty()) return {Op::above, std::move(values)};
  }
  if (shape.is_scalar() && !symbol->args.empty() && literal(*symbol->args.back()) > 0) {
    const Tree vector = without_subscripts(*symbol, 1);
    if (range_of_entries(*vector) != nullptr && on_simplex(vector)) {
      if (domain_of(*vector).get(Is::simplex) != nullptr) trace_.stated.insert(leaf);
      return weight(symbol, vector);
    }
  }

  if (!name.starts_with("\\#")) draw_.shown[name] = leaf;
  const auto known = draw_.point.values.find(name);
  if (counting_ && shape.is_scalar() && scene_.whole.insert(leaf).second && known != draw_.point.values.end())
    throw Recount{};
  const Condition* among = domain.get(Is::among);
  const auto is_wave = [](const Node& node) { return node.is(Kind::function) && is_one_of(node.text, "sin cos"); };
  const bool harmonic = is_one_of(name, "k m n") && latex::any_node(step_.sides[0], is_wave) &&
                        takes(Offer::Kind::notation, "harmonics", "the `n` of a harmonic is a whole number");
  if (!shape.is_scalar() ||
      (among == nullptr && !harmonic && !scene_.whole.contains(leaf) && domain.get(Is::whole) == nullptr)) {
    return drawn_value(symbol, name, shape);
  }
  if (known != draw_.point.values.end()) return as_formula(name, known->second, draw_);
  if (among == nullptr) return as_formula(name, count(*symbol, domain), draw_);
  trace_.coarse = true;
  const std::vector<Tree>& members = among->first->args;
  const auto pick = static_cast<std::size_t>(draw_.constant(name) * 256) % members.size();
  return as_formula(name, *literal(*members[pick]), draw_);
}

}  // namespace hence::proof
