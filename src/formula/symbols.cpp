// Free symbols and substitution. Every walk remembers the nodes it has seen, because a formula with shared
// subtrees can be exponentially larger as a tree.
#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <unordered_map>

#include "hence/formula/expr.hpp"

namespace hence::formula {
namespace {

using Names = std::set<std::string>;
using Values = std::map<std::string, Expr>;

// A binder over an entry binds that member alone, so the family's name stays free.
bool binds_name(const Expr& e) { return is_binder(e.op()) && e[0].op() == Op::symbol; }

using Seen = boost::unordered_flat_set<const void*>;

struct NamesUsed {
  boost::unordered_flat_set<std::string_view> all;
  boost::unordered_flat_set<std::string_view> bound;  ///< Somewhere, though perhaps free elsewhere.
};

void collect_names(const Expr& e, NamesUsed& names, Seen& seen) {
  if (e.name_bits() == 0 || !seen.insert(e.id()).second) return;
  if (e.op() == Op::symbol || e.op() == Op::entry) names.all.insert(e.text());
  if (binds_name(e)) names.bound.insert(e[0].text());
  for (const Expr& arg : e.args()) collect_names(arg, names, seen);
}

bool find_free(const Expr& e, std::string_view name, std::uint64_t bit, Seen& seen) {
  if ((e.name_bits() & bit) == 0) return false;
  if ((e.op() == Op::symbol || e.op() == Op::entry) && e.text() == name) return true;
  if (e.args().empty() || !seen.insert(e.id()).second) return false;
  const std::span<const Expr> args = e.args().subspan(!binds_name(e) ? 0 : e[0].text() == name ? 2 : 1);
  return std::any_of(args.begin(), args.end(), [&](const Expr& arg) { return find_free(arg, name, bit, seen); });
}

Expr with_args(const Expr& e, std::vector<Expr> args) {
  const auto is_same = [](const Expr& a, const Expr& b) { return a.id() == b.id(); };
  if (std::equal(args.begin(), args.end(), e.args().begin(), is_same)) return e;
  return {e.op(), std::move(args), e.text(), e.shape()};
}

class Substitution {
 public:
  explicit Substitution(Values values) : values_(std::move(values)) {
    for (const auto& pair : values_) bits_ |= name_bit(pair.first);
  }

  Expr operator()(const Expr& e) {
    if ((e.name_bits() & bits_) == 0) return e;
    if (const auto found = done_.find(e.id()); found != done_.end()) return found->second;
    return done_.emplace(e.id(), change(e)).first->second;
  }

 private:
  Expr change(const Expr& e) {
    if (binds_name(e)) return change_binder(e);
    if (e.op() == Op::derivative || is_binder(e.op())) {
      // A derivative at a value, or a binder over one member of a family, needs the name to stay a name.
      const Expr& variable = e[0].op() == Op::power ? e[0][0] : e[0];
      if (const auto found = values_.find(variable.text()); found != values_.end()) {
        return change_binder(make(Op::let, symbol(found->first), e, symbol(found->first)));
      }
    }
    std::vector<Expr> args;
    for (const Expr& arg : e.args()) args.push_back((*this)(arg));
    const auto found = e.op() == Op::symbol || e.op() == Op::entry ? values_.find(e.text()) : values_.end();
    if (found == values_.end()) return with_args(e, std::move(args));
    const Expr& value = found->second;
    if (e.op() == Op::symbol) return value;
    if (value.op() == Op::symbol) return entry(value.text(), std::move(args), e.shape());
    args.insert(args.begin(), value);
    return {Op::element, std::move(args)};
  }

  Expr change_binder(const Expr& e) {
    Names taken = free_symbols(e[1]);
    Values inner;
    for (const auto& [name, value] : values_) {
      if (name != e[0].text() && taken.contains(name)) inner.emplace(name, value);
    }
    Names incoming;
    for (const auto& pair : inner) incoming.merge(free_symbols(pair.second));
    Expr variable = e[0];
    Expr body = e[1];
    if (incoming.contains(variable.text())) {
      std::string fresh = variable.text();
      while (incoming.contains(fresh) || taken.contains(fresh) || inner.contains(fresh)) fresh += '\'';
      variable = symbol(fresh, variable.shape());
      body = rename(body, e[0].text(), variable);
    }
    std::vector<Expr> args = {variable, Substitution(std::move(inner))(body)};
    for (const Expr& arg : e.args().subspan(2)) args.push_back((*this)(arg));
    return with_args(e, std::move(args));
  }

  static Expr rename(const Expr& e, const std::string& name, const Expr& fresh) {
    return Substitution({{name, fresh}})(e);
  }

  Values values_;
  std::uint64_t bits_ = 0;
  std::unordered_map<const void*, Expr> done_;
};

Expr rewrite_once(const Expr& e, const std::function<Expr(const Expr&)>& change,
                  std::unordered_map<const void*, Expr>& done) {
  if (const auto found = done.find(e.id()); found != done.end()) return found->second;
  std::vector<Expr> args;
  args.reserve(e.args().size());
  for (const Expr& arg : e.args()) args.push_back(rewrite_once(arg, change, done));
  return done.emplace(e.id(), change(with_args(e, std::move(args)))).first->second;
}

}  // namespace

std::set<std::string> free_symbols(const Expr& e) {
  NamesUsed used;
  Seen seen(256);
  collect_names(e, used, seen);
  Names names;
  for (const std::string_view name : used.all) {
    if (!used.bound.contains(name) || depends_on(e, name)) names.emplace(name);
  }
  return names;
}

bool depends_on(const Expr& e, std::string_view name) {
  Seen seen;
  return find_free(e, name, name_bit(name), seen);
}

Expr substitute(const Expr& e, const std::map<std::string, Expr>& values) { return Substitution(values)(e); }

Expr rewrite(const Expr& e, const std::function<Expr(const Expr&)>& change) {
  std::unordered_map<const void*, Expr> done;
  return rewrite_once(e, change, done);
}

}  // namespace hence::formula
