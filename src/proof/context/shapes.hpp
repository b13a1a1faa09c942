#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "proof/context/forms.hpp"

namespace hence::proof {

/// The shapes of the symbols around one passage. Dimensions that must agree are one dimension; the rest stay distinct.
class Shapes {
 public:
  using Dimension = std::size_t;
  static constexpr Dimension one = 0;
  struct Extent {
    Dimension rows = one;
    Dimension columns = one;
  };
  /// What fixes a dimension's size: an expression, or the blocks that it spans, or nothing.
  struct Size {
    Tree name;
    std::vector<Dimension> parts;
    bool tall = false;        ///< It counts the rows of a matrix that needs more rows than columns.
    bool integrated = false;  ///< An integral runs over it, so it should be small.
  };

  /// `passages` are those that bear on `at`, most important first. With `declared`, the document's conditions come
  /// before all.
  Shapes(const Context& context, const Passage& at, const std::vector<const Passage*>& passages, bool declared);

  /// Nothing for a number.
  std::optional<Extent> of(const Node& node) const;
  const Size& size(Dimension dimension) const { return sizes_[find(dimension)]; }
  /// The dimension that a symbol names, if any.
  const Size* named(std::string_view key) const;
  Dimension find(Dimension dimension) const;
  const Forms& forms() const { return forms_; }

 private:
  using Maybe = std::optional<Extent>;  // Nothing where anything fits, as 0 does.

  Dimension fresh();
  Dimension dimension_named(const Tree& name);
  void unify(Dimension a, Dimension b);
  Maybe unify(Maybe a, Maybe b);
  bool is_scalar(const Extent& extent) const { return find(extent.rows) == one && find(extent.columns) == one; }
  Extent extent_of_name(const Node& node);
  void declare(const Node& symbol, const Extent& extent);
  Maybe visit(const Tree& tree);
  Maybe visit_symbol(const Node& symbol);
  Maybe visit_product(const Node& product);
  Maybe visit_function(const Node& function);
  Maybe visit_call(const Node& call);
  Maybe visit_blocks(const Node& matrix);
  Maybe visit_list(const Node& list);
  Maybe visit_calculus(const Node& node);
  Maybe visit_law(const Node& law);
  void name_by_normaliser(const Tree& fraction);
  Maybe square(const Tree& tree);

  const Context& context_;
  const Passage& at_;
  bool declared_;
  Forms forms_;
  std::vector<Dimension> parents_{one};
  std::vector<Size> sizes_{{}};
  ByName<Dimension> names_;
  ByName<Extent> extents_;
  std::vector<Extent> oblong_;
  std::vector<std::pair<Dimension, Tree>> hints_;  // Names for the dimensions that are left without one.
};

}  // namespace hence::proof
