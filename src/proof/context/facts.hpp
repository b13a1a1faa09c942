#pragma once

#include <vector>

#include "proof/context/outline.hpp"

namespace hence::proof {

/// An equation of the document, read as "`subject` may be replaced by `value`", or a law, as in X ~ N(0, 1).
struct Fact {
  int id = 0;
  int equation = 0;  ///< Shared by facts that read one equation in its two directions.
  std::size_t position = 0;
  Tree subject;
  Tree value;
  bool reversed = false;  ///< The subject stands on the right.
  bool special = false;   ///< It gives a symbol one particular number.
};

class Facts {
 public:
  explicit Facts(const std::vector<Passage>& passages);

  /// The facts that may speak of `node` for the passage `at`, likeliest first. A fact about a symbol or a call is found
  /// by its name alone, and one about a product by its first factor, so the caller has still to match the rest.
  std::vector<const Fact*> about(const Node& node, const Passage& at, const Names& cited) const;
  std::vector<const Fact*> about_products_from(const Node& factor, const Passage& at, const Names& cited) const;
  std::vector<const Fact*> laws_of(std::string_view variable, const Passage& at, const Names& cited) const;

  bool is_cited(const Fact& fact, const Names& cited) const;
  bool defines(const Node& symbol) const { return defined_.contains(symbol.key); }

 private:
  void read(const Passage& passage);
  void add(const Passage& passage, Tree subject, Tree value, bool reversed);
  void add_law(const Passage& passage, const Tree& subject, const Tree& law);
  std::vector<const Fact*> lookup(const std::string& key, const Passage& at, const Names& cited) const;

  const std::vector<Passage>& passages_;
  ByName<std::vector<Fact>> facts_;
  ByName<std::vector<std::size_t>> labelled_;
  Names defined_;
  int count_ = 0;
  int equations_ = 0;
};

/// Whether a tree names one quantity, as x_i, f(x), σ² and ln p(x) do, rather than computing with several.
bool is_name(const Tree& tree);

}  // namespace hence::proof
