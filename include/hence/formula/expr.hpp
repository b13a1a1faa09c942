#pragma once

#include <atomic>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hence/formula/op.hpp"
#include "hence/formula/shape.hpp"

namespace hence::formula {

/// A formula with exactly one meaning. It is immutable, cheap to copy and safe to share between threads.
/// Building one simplifies nothing. A subtree that is used twice is stored and evaluated once.
class Expr {
 public:
  Expr() : Expr(0) {}
  Expr(int value);  // Implicit, so that `2 * x + 1` reads as it should.
  Expr(double) = delete;

  /// Throws std::invalid_argument for the wrong number of arguments, or a variable that cannot be bound, and
  /// ShapeError if the arguments' shapes are known and do not fit. `declared` is the shape of a symbol or an entry.
  Expr(Op op, std::vector<Expr> args, std::string text = {}, std::optional<Shape> declared = {});

  Op op() const;
  std::span<const Expr> args() const;
  const Expr& operator[](std::size_t i) const { return args()[i]; }

  /// The name of a symbol, an entry's family or a law; or a number's decimal digits.
  const std::string& text() const;
  /// The double nearest to a number.
  double value() const;

  /// Known if every symbol within has a declared shape and every size is a plain number.
  std::optional<Shape> shape() const;

  int depth() const;
  std::size_t hash() const;
  /// The union of `name_bit` over every name in the formula: a quick way to rule a name out.
  std::uint64_t name_bits() const;
  /// The same for copies of one node, and different for any two living nodes.
  const void* id() const { return node_.get(); }

  /// The same tree, with the same names. A comparison that has been made before takes constant time.
  friend bool operator==(const Expr& a, const Expr& b);
  friend bool contains(const Expr& e, Op op);

 private:
  struct Node;
  std::shared_ptr<const Node> node_;
};

struct Expr::Node {
  Op op;
  int depth;
  std::size_t hash;
  std::uint64_t name_bits;
  double value;
  std::optional<Shape> shape;
  std::string text;
  std::vector<Expr> args;
  std::bitset<op_count> ops;  ///< Those used anywhere within.
  /// Nodes that were found to be equal share a number here. Zero until then.
  mutable std::atomic<std::uint64_t> equals{0};
};

inline Op Expr::op() const { return node_->op; }
inline std::span<const Expr> Expr::args() const { return node_->args; }
inline const std::string& Expr::text() const { return node_->text; }
inline double Expr::value() const { return node_->value; }
inline std::optional<Shape> Expr::shape() const { return node_->shape; }
inline int Expr::depth() const { return node_->depth; }
inline std::size_t Expr::hash() const { return node_->hash; }
inline std::uint64_t Expr::name_bits() const { return node_->name_bits; }

std::uint64_t name_bit(std::string_view name);

/// An exact decimal: "12", "0.1", "2.5e-7". A leading minus becomes a negation. Throws std::invalid_argument.
Expr number(std::string_view decimal);
/// The shortest decimal that reads back as `value`, or ±∞.
Expr number(double value);
/// Any text will do as a name. It is printed as it stands, so LaTeX serves best: "\\hat{\\beta}_0".
Expr symbol(std::string name, std::optional<Shape> shape = {});
Expr entry(std::string family, std::vector<Expr> indices, std::optional<Shape> shape = {});

/// `make(Op::binomial, n, k)`, `make(Op::integral, x, body, 0, make(Op::infinity))`, `make(Op::pi)`.
template <class... Args>
Expr make(Op op, const Args&... args) {
  return Expr(op, std::vector<Expr>{Expr(args)...});
}

inline Expr operator-(const Expr& a) { return make(Op::negate, a); }
inline Expr operator+(const Expr& a, const Expr& b) { return make(Op::add, a, b); }
inline Expr operator-(const Expr& a, const Expr& b) { return make(Op::subtract, a, b); }
inline Expr operator*(const Expr& a, const Expr& b) { return make(Op::multiply, a, b); }
inline Expr operator/(const Expr& a, const Expr& b) { return make(Op::divide, a, b); }
inline Expr pow(const Expr& a, const Expr& b) { return make(Op::power, a, b); }

/// The names of the free symbols, and of the families whose entries are used.
std::set<std::string> free_symbols(const Expr& e);
bool depends_on(const Expr& e, std::string_view name);
inline bool contains(const Expr& e, Op op) { return e.node_->ops[static_cast<std::size_t>(op)]; }

/// Puts formulas for free symbols, all at once. Bound variables are renamed rather than capture anything.
/// An entry of a replaced name becomes that element of the new value.
Expr substitute(const Expr& e, const std::map<std::string, Expr>& values);

/// Rebuilds a formula from the leaves up, passing each node through `change` once. It ignores scope.
Expr rewrite(const Expr& e, const std::function<Expr(const Expr&)>& change);

/// The derivative of a given order. Evaluation works it out by the chain rule, not by differences.
Expr differentiate(const Expr& e, const Expr& variable, int order = 1);

std::string to_latex(const Expr& e);

}  // namespace hence::formula

template <>
struct std::hash<hence::formula::Expr> {
  std::size_t operator()(const hence::formula::Expr& e) const { return e.hash(); }
};
