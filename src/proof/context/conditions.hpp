#pragma once

#include <cstdint>
#include <vector>

#include "proof/context/outline.hpp"

namespace hence::proof {

/// One thing that a document says of a symbol's values.
struct Condition {
  enum class Kind : std::uint8_t {
    real,
    whole,
    above,    ///< first: the bound
    below,    ///< first: the bound
    among,    ///< first: a list of values
    array,    ///< first: rows; second: columns, or null for a vector
    simplex,  ///< first: the number of parts, or null
    positive_definite,
    tends,  ///< first: the limit
  };
  Kind kind = Kind::real;
  Tree first;
  Tree second;
  bool strict = false;
  bool implied = false;  ///< By a law, rather than stated.
  std::size_t position = 0;
  Tree subject;
};

/// The latest condition of each kind on a symbol.
class Domain {
 public:
  const Condition* get(Condition::Kind kind) const;
  bool empty() const { return conditions_.empty(); }
  /// Whether the author restricts the values outright, which shows the symbol to be free within them.
  bool is_stated() const;
  /// ", above 0, below 1", to follow the symbol's kind.
  std::string in_words() const;

 private:
  friend class Conditions;
  std::vector<const Condition*> conditions_;
};

/// What a document's inline formulas, side remarks and declarations say of its symbols.
class Conditions {
 public:
  explicit Conditions(const std::vector<Passage>& passages);

  /// What holds for a passage of this symbol, or of the family that it belongs to.
  Domain of(const Node& symbol, const Passage& at) const;

 private:
  void read(const Tree& left, const std::string& sign, const Tree& right);
  void read_set(const Tree& subjects, const Tree& set);
  void read_law(const Tree& subjects, const Node& law);
  void add(const Tree& subjects, Condition condition);

  ByName<std::vector<Condition>> conditions_;
  std::size_t position_ = 0;
  bool in_law_ = false;
};

/// Whether an inequality only bounds a symbol, as `0 < p < 1` does, and so claims nothing.
bool is_bound(const Passage& passage);

}  // namespace hence::proof
