#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hence/formula/expr.hpp"
#include "proof/context/law_names.hpp"
#include "proof/context/operators.hpp"
#include "proof/resolve/draw.hpp"
#include "proof/resolve/reading.hpp"
#include "proof/resolve/scene.hpp"

namespace hence::proof {

using formula::Expr;
using formula::Op;
using formula::Shape;

/// The expression has no meaning under this reading.
struct Unreadable {
  std::string reason;
};
/// A symbol that was drawn as a real number has turned out to be a count, so the step must be resolved afresh.
struct Recount {};
/// The point breaks a stated condition.
struct Inadmissible {};

/// Gives the sides of a step one meaning, under one reading and at one point: it draws the free symbols, writes out
/// finite sums and definitions, and notes in its trace what it could have read otherwise.
/// Its parts are in the files of this folder, one for each kind of notation.
class Resolver {
 public:
  enum class Mode : std::uint8_t {
    drawn,
    given,     ///< Symbols have the draw's fixed values or else their definitions, and none is drawn.
    symbolic,  ///< Free symbols stay free.
  };

  Resolver(const Step& step, const Reading& reading, Draw& draw, Mode mode = Mode::drawn);

  /// Throws Unreadable, Recount, Inadmissible or formula::ShapeError.
  Expr resolve_side(std::size_t side, const Tree& tree);

  Trace trace() && { return std::move(trace_); }
  std::int64_t work() const { return work_; }

 private:
  struct Binding {
    std::string name;
    Expr value;
    std::optional<int> whole;
  };
  using Memo = ByName<Expr>;

  /// Undoes the bindings made in its lifetime.
  class Scope {
   public:
    explicit Scope(Resolver& resolver) : resolver_(resolver), size_(resolver.bindings_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();
    void bind_index(const std::string& name, int value);
    void bind(const std::string& name, const Expr& value);
    /// Binds a symbol, or the square of one, to a new variable.
    Expr bind_variable(const Tree& variable, std::optional<Shape> shape = {});
    /// Sets aside what was remembered of symbols, whose meaning is about to change.
    void forget();

   private:
    Resolver& resolver_;
    std::size_t size_;
    std::optional<Memo> memo_;
  };

  struct RandomVariable {
    Tree symbol;
    Expr variable;
    std::optional<LawCall> law;
  };
  struct Observed {
    Tree variable;
    Expr value;
  };
  /// An expectation whose operand is being resolved.
  struct Frame {
    Names only;  ///< The variables that its subscript names, if it has one.
    std::vector<RandomVariable> variables;
    std::vector<Observed> given;  ///< What it is conditional on.
  };
  /// A region of integration.
  struct Region {
    Op op = Op::integral;
    Expr from;
    Expr to;
  };

  // resolver.cpp
  bool may_take_local_shapes() const;
  Expr resolve(const Tree& tree);
  Expr resolve_plainly(const Tree& tree);
  Expr ambiguous(const Node& node);
  Expr numeral(const Node& node);
  /// Whether the reading takes this offer. If it does not, the offer is noted.
  bool takes(Offer offer);
  bool takes(Offer::Kind kind, const std::string& name, const std::string& note);
  const Binding* bound(std::string_view name) const;
  std::optional<int> whole_if_closed(const Tree& tree);
  int whole(const Tree& tree);
  void spend(std::int64_t nodes);
  double value_of(const Expr& expr);

  // arithmetic.cpp
  Expr sum(const Node& node);
  Expr product(const Node& node);
  Expr power(const Node& node);
  Expr condition(const Tree& tree);
  Expr cases(const Node& node);

  // guesses.cpp
  bool is_dropped(std::string_view key) const;
  bool guesses_value(const std::string& key, std::string_view value);
  bool guesses_zero(const Tree& term);
  std::optional<Expr> guessed_run(std::span<const Tree>& factors);

  // functions.cpp
  Expr function(const Node& node);
  Expr logarithm(const Node& node);
  Expr call(const Tree& tree);
  std::optional<Expr> special_function(const Node& node);
  Expr unknown_function(const Node& node);
  Expr opaque(const Node& node);
  Expr arbitrary(const std::string& name, const std::vector<Expr>& arguments, bool inverse = false);
  static Expr as_number(const Expr& value);
  Expr constant(const std::string& name) const;

  // symbols.cpp
  Expr symbol(const Tree& tree);
  Tree concrete(const Tree& symbol);
  Expr concrete_symbol(const Tree& symbol);
  std::optional<Expr> entry_of_array(const Tree& symbol);
  std::optional<Expr> constant_symbol(const Node& symbol);
  std::string leaf_of(const Node& symbol) const;
  const Range* range_at(const Node& symbol, std::size_t place) const;
  const Range* range_of_entries(const Node& vector) const;

  // definitions.cpp
  std::optional<Expr> defined(const Tree& tree);
  std::optional<Expr> defined_as_function(const Tree& symbol);
  std::optional<Expr> defined_run(std::span<const Tree>& factors);
  bool chooses(const Fact& fact, const std::string& subject, const std::string& leaf, int& rank);
  Expr expand(const Fact& fact);
  bool matches_symbol(const Node& pattern, const Node& symbol, Scope* scope) const;
  static bool matches_call(const Node& pattern, const Node& call);
  void bind_parameters(const Node& pattern, const Node& call, Scope& scope);

  // statistics.cpp
  std::optional<Expr> conventional(const Tree& symbol);
  std::optional<Expr> over_family(const std::string& name, std::vector<Tree> scripts, bool mean);
  std::optional<Expr> kronecker_delta(const Node& symbol);
  std::optional<Expr> sample_moment(const Node& symbol);
  void each_member(const std::string& name, std::vector<Tree> scripts, std::size_t place, std::vector<Expr>& members);

  // values.cpp
  Expr free_symbol(const Tree& symbol);
  Expr drawn_value(const Tree& symbol, const std::string& name, Shape shape);
  std::optional<Expr> given_value(const Tree& symbol);
  Expr weight(const Tree& symbol, const Tree& vector);
  bool on_simplex(const Tree& vector);
  Interval interval_of(const Node& symbol);
  int count(const Node& symbol, const Domain& domain);
  Domain domain_of(const Node& symbol) const;
  Shape shape_of(const Node& node);
  int size_of(Shapes::Dimension dimension);
  void add_leaf(const std::string& leaf) { trace_.leaves[side_].insert(leaf); }

  // matrices.cpp
  Expr blocks(const Node& node);
  Expr bars(const Node& node);
  std::vector<Expr> list_items(const Tree& list);
  Expr stacked(const Tree& list);
  Expr entry(const Node& node);
  Expr operation(const Node& node);

  // indexed.cpp
  Expr big(const Node& node);
  void each_term(const Node& node, std::span<const Tree> indices, std::vector<Expr>& terms);
  Range complete_range(const Node& node, const Tree& index);
  bool passes_filters(const Node& node);
  std::optional<Expr> series(const Node& node, const Tree& index);
  std::optional<Expr> over_compositions(const Node& node);

  // integrals.cpp
  Expr integral(const Node& node);
  Expr integrand(const Node& node, const Tree& variable, const Expr& value);
  Expr antiderivative(const Node& node, const Tree& variable);
  Expr formal_integral(const Node& node, const Tree& variable);
  Region region(const Node& node, const Tree& variable, Shape shape);
  Region implied_region(const Node& node, const Tree& variable, Shape shape);
  Tree variable_of_integration(const Node& node) const;
  Shape shape_of_variable(const Tree& variable, const Node& integral);

  // derivatives.cpp
  Expr derivative(const Node& node);
  Expr derivative_at(const Tree& variable, int order, const std::function<Expr()>& body);
  Expr limit(const Node& node);
  Expr evaluated(const Node& node);
  Tree likely_variable(const Node& node) const;

  // laws.cpp
  Expr law(const LawCall& call);
  Expr named_law(const LawCall& call);
  std::optional<LawCall> law_of(const Tree& symbol);
  std::optional<Expr> continuous_law(const Tree& symbol);

  // moments.cpp
  Expr moment(const Node& node, Operator op);
  Expr expectation(const Node& node, const std::function<Expr()>& operand);
  Expr average(Expr body, const Node& node);
  Expr average_under_law(const Expr& body, const RandomVariable& variable, bool alone);
  Expr average_finitely(const Expr& body, const std::vector<RandomVariable>& variables, const Node& node);
  std::optional<Expr> random_variable(const Tree& symbol);
  bool is_random(const Tree& symbol);

  // densities.cpp
  Expr density(const Node& node);
  Expr probability(const Node& node);
  Expr chance_below(const Tree& variable, const Tree& bound, bool strict);
  Expr distribution_function(const Node& node);
  std::vector<Observed> observations(const Node& node, std::size_t part);
  Expr joint(const std::string& head, const std::vector<Observed>& observed);
  Expr conditional(const Node& node, std::vector<Observed> observed);
  std::vector<Expr> support(const Tree& symbol, Shape shape, int size = 3);
  bool independent();
  Tree common_cause();
  Expr mass(const std::string& name, const Observed& one, const Expr& tilt);

  // events.cpp
  Expr chance_of_event(const Node& node);
  Expr event(const Tree& tree);
  Expr named_event(const Tree& written);

  // information.cpp
  std::optional<Expr> divergence(const Node& node);

  const Step& step_;
  Scene& scene_;
  const Context& context_;
  const Reading& reading_;
  Draw& draw_;
  Mode mode_;
  Trace trace_;
  const Shapes* shapes_;

  std::size_t side_ = 0;
  std::vector<Binding> bindings_;
  std::vector<Frame> frames_;
  Memo memo_;
  std::vector<std::string> events_;       // Those that are taken to be disjoint.
  ByName<Shapes::Dimension> size_names_;  // Counts that the reading takes for the size of a dimension.
  std::set<int> used_;                    // The facts.
  std::vector<const Fact*> expanding_;
  Names drawing_;          // Symbols whose bounds or entries are being worked out.
  bool counting_ = false;  // Free symbols met now must be whole numbers.
  int depth_ = 0;
  std::int64_t work_ = 0;
};

/// Combines the terms by `op`, as a balanced tree so that long sums stay shallow.
Expr combine(Op op, std::span<const Expr> terms);

}  // namespace hence::proof
