#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "proof/context/trees.hpp"

namespace hence::proof {

/// One way to understand a step: the names of the offers that it takes up. The empty reading takes every symbol as
/// free, and all notation in its likeliest sense.
using Reading = Names;

/// Something that the resolver could have done differently.
struct Offer {
  enum class Kind : std::uint8_t {
    definition,  ///< Replace a symbol or an expression by what the document says it equals; or give a variable its law.
    special,     ///< Give a symbol the one number that the document gave it somewhere.
    method,      ///< Work something out in full that was only treated formally.
    structure,   ///< Assume symmetry, independence, or weights that sum to 1.
    notation,    ///< Take the less likely sense of some notation.
    convention,  ///< Likewise, where a document keeps to one sense throughout.
    guess,       ///< Assume what the document does not say.
  };
  Kind kind = Kind::notation;
  std::string name;
  std::string subject;  ///< What it is about. A reading takes at most one definition of a subject.
  std::string leaf;     ///< The free quantity that a definition would remove.
  int rank = 0;         ///< 0 for the likeliest offer on its subject.
  bool cited = false;
  std::size_t position = 0;  ///< Of the passage that a definition comes from.
  unsigned sides = 0;        ///< Bit 0 if it arose on the left, bit 1 on the right.
};

/// How far a doubt weakens a difference between two sides.
enum class Doubt : std::uint8_t {
  none,
  open,      ///< The document leaves a law or a function open, and an example was taken.
  stand_in,  ///< Something stood in for a value, so the sides may differ where the true ones agree.
  misread,   ///< The notation may well mean something else.
};

/// What the resolver met on its way through a step.
struct Trace {
  std::vector<Offer> offers;
  std::array<Names, 2> leaves;  ///< The free quantities of each side. A family or a function counts as one.
  Names stated;                 ///< The leaves whose values the document restricts, which shows them to be free.
  Names notes;                  ///< How the reading departs from the plain one.
  Names conditions;             ///< What was assumed, which a verdict of "holds" must state.
  Names doubts;                 ///< Why a difference would not be enough to accuse the step.
  Names guesses;                ///< Declarations that would justify a guess. With any, the step cannot hold.
  Names conventions;            ///< The offers of that kind that were taken.
  ByName<std::string> domains;  ///< Where each leaf was drawn, in words.
  bool expands_function = false;
  bool restates = false;  ///< The earlier side was replaced whole by what it was said to be before.
  Doubt gravest = Doubt::none;
  std::string gravest_doubt;
  int definitions = 0;       ///< How many of the document's equations were used, other than those for means.
  bool far_fetched = false;  ///< One of them was not the likeliest, or does not define a name.
  bool rounded = false;      ///< Decimals carry the error of their last digit.
  bool coarse = false;       ///< The sides take few values, so they may agree by chance.

  void doubt(std::string reason, Doubt weight = Doubt::open) {
    if (weight > gravest) gravest_doubt = reason;
    gravest = std::max(gravest, weight);
    doubts.insert(std::move(reason));
  }

  /// The leaves that only one side has.
  Names one_sided() const {
    Names found;
    std::set_symmetric_difference(leaves[0].begin(), leaves[0].end(), leaves[1].begin(), leaves[1].end(),
                                  std::inserter(found, found.end()));
    return found;
  }
};

}  // namespace hence::proof
