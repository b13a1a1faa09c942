#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "evaluate/lower/operations.hpp"
#include "hence/formula/law.hpp"

namespace hence::evaluate {

using formula::Expr;
using formula::Op;

/// Writes a formula out on a tape: symbols become their values, and matrices and short sums single operations.
class Lowering {
 public:
  Lowering(Tape& tape, const Point& point) : tape_(tape), point_(point), slots_(64) { memo_.reserve(64); }

  /// Throws a Refusal or a ShapeError.
  Tensor lower(const Expr& e);

 private:
  /// A symbol, or with indices one member of a family.
  using Name = std::pair<std::string, std::vector<int>>;

  struct Scope {
    Name name;
    std::uint64_t name_bit = 0;
    Tensor value;
    std::int64_t serial = 0;  ///< Never reused, so it stands for this scope and all those around it.
  };

  /// The latest value of a subformula, and the innermost scope that could have affected it.
  struct Remembered {
    std::int64_t serial = -1;
    Tensor value;
  };

  struct ByContent {
    std::size_t operator()(const Expr* e) const { return e->hash(); }
    bool operator()(const Expr* a, const Expr* b) const { return *a == *b; }
  };

  /// Whether an exact zero absorbs an undefined factor.
  enum class Zeros { beside_logarithms, always, never };

  // lowering.cpp
  Tensor lower_afresh(const Expr& e);
  Ref scalar(const Expr& e);
  Name name_of(const Expr& variable);
  Tensor look_up(const Name& name, std::size_t scopes);
  Tensor free_value(const Name& name);
  Tensor lower_with(const Expr& body, const Name& name, Tensor value, Zeros zeros);
  Tensor cases(std::span<const Expr> args);

  // sums.cpp
  Tensor sum_or_product(const Expr& e);
  Tensor series(const Expr& e, Ref from, Ref to);
  Tensor sum_over(const Expr& e);
  Tensor sum_over_counts(const Expr& e);
  void accumulate(Op op, std::optional<Tensor>& so_far, const Tensor& next);

  // integrals.cpp
  Tensor binder(const Expr& e);
  Tensor integral(const Expr& e);
  Tensor multiple_integral(const Expr& variable, const Expr& body, const Domain& domain, Shape shape);
  Tensor bind_each(Code code, const Binder& binder, Tensor body, Ref from = zero, Ref to = zero);
  int size(const Expr& e);

  // limits.cpp
  Tensor limit(const Expr& e, Ref target, Ref side);
  Tensor bracket(const Expr& e);
  Tensor derivative(const Expr& e);
  Tensor gradient(const Expr& body, const Name& name);
  /// The derivative by entry k of the variable, from its definition. `centre` is the body's present value.
  Tensor limit_of_quotient(const Expr& body, const Name& name, Tensor variable, int k, const Tensor& centre);

  // laws.cpp
  Tensor density_or_cdf(const Expr& e);
  Tensor expectation(const Expr& e);
  std::optional<Tensor> gaussian_polynomial_mean(const Expr& e, Shape shape);
  /// Builds formulas once for a subformula, and keeps them alive for the memo.
  const std::vector<Expr>& expansion(const Expr& e, const std::function<std::vector<Expr>()>& build);

  Tape& tape_;
  const Point& point_;
  std::vector<Scope> scopes_;
  std::int64_t serial_ = 0;
  Zeros zeros_ = Zeros::beside_logarithms;
  std::map<Name, Tensor> free_values_;
  /// Equal subformulas share a slot in the memo. They outlive this object, so it need not own them.
  boost::unordered_flat_map<const Expr*, std::size_t, ByContent, ByContent> slots_;
  std::vector<Remembered> memo_;
  std::unordered_map<Expr, std::vector<Expr>> expansions_;
};

}  // namespace hence::evaluate
