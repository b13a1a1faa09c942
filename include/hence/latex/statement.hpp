#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "hence/latex/syntax.hpp"

namespace hence::latex {

/// Brackets, fractions and the like may nest this deep.
inline constexpr int max_depth = 100;
/// One side of a relation may have this many tokens.
inline constexpr std::size_t max_tokens = 10'000;

/// How a document uses its letters, which settles what one formula cannot: `q(1-q)` against `f(1-q)`.
struct Vocabulary {
  std::set<std::string, std::less<>> numbers;    ///< Keys of symbols that are used in arithmetic.
  std::set<std::string, std::less<>> functions;  ///< Keys of symbols that are plainly called.
  bool prime_transposes = false;                 ///< The document writes X'X.
};

/// One expression of a statement. It has a tree or else an error.
struct Side {
  Tree tree;
  std::string source;  ///< As written, without layout.
  std::size_t offset = 0;
  std::string error;
  std::size_t error_offset = 0;  ///< Where the parser stopped.
};

/// The relation between two neighbouring sides.
struct Link {
  std::string sign;  ///< "=", "\leq", "\propto", "\sim", "\in", ":=", ...
  std::size_t offset = 0;
  std::vector<std::string> cites;  ///< Labels and equation numbers over the sign.
};

/// How a statement is joined to the one before it in the same formula.
enum class Joint : std::uint8_t {
  first,
  row,      ///< a new row
  beside,   ///< a comma, a wide space or words
  implies,  ///< an arrow
};

/// A chain e0 R e1 R e2 ...; there is one more side than there are links.
struct Statement {
  std::vector<Side> sides;
  std::vector<Link> links;
  Joint joint = Joint::first;
  bool continues = false;           ///< It opens with a relation, so its first side is the last of an earlier display.
  bool named_case = false;          ///< It follows a name and a colon, as a hypothesis `H_0: \mu = 0` does.
  std::vector<std::string> labels;  ///< From `\label` and `\tag`.
};

/// Splits a formula into statements and parses each side. A side that cannot be parsed costs only itself.
std::vector<Statement> parse_statements(std::string_view formula, const Vocabulary& vocabulary);

/// Parses all of `formula` as one expression.
Side parse_expression(std::string_view formula, const Vocabulary& vocabulary);

/// Adds to `vocabulary` what a formula shows of its letters.
void learn(Vocabulary& vocabulary, std::string_view formula);

}  // namespace hence::latex
