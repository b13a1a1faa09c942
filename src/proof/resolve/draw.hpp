#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "hence/evaluate/point.hpp"
#include "proof/context/trees.hpp"

namespace hence::proof {

/// Where a number may lie.
struct Interval {
  std::optional<double> from;
  std::optional<double> to;
  bool any_sign = false;         ///< The document says that it is real.
  bool signed_by_habit = false;  ///< Its letter is one that is seldom assumed to be positive.
  bool fraction = false;         ///< It probably lies between 0 and 1.
};

/// The values of the free symbols at one point. Each depends only on the symbol's name and the draw's number, so the
/// same document meets the same points on every run.
class Draw {
 public:
  enum class Style : std::uint8_t {
    plain,     ///< Positive unless stated otherwise, and near 1.
    mixed,     ///< Some below 1, some well above.
    unit,      ///< All between 0 and 1.
    negative,  ///< Of either sign unless stated otherwise.
    wide,      ///< From near 0 to several dozen.
    round,     ///< Small whole numbers and halves, for a counterexample.
  };

  Draw(int number, Style style) : number_(number), style_(style) {}
  /// The draws in the order in which a step tries them.
  static Draw nth(int number);

  int number() const { return number_; }
  Style style() const { return style_; }

  double real(std::string_view name, const Interval& interval) const;
  /// A count between the limits, near `usual`, and if possible unlike the counts drawn before it.
  int whole(std::string_view name, int usual, int least, int most);
  evaluate::Array matrix(std::string_view name, formula::Shape shape, bool positive_definite) const;
  /// A positive constant near 1, for building arbitrary functions.
  double constant(std::string_view name) const;

  evaluate::Point point;
  /// Values that the caller has fixed, by name.
  ByName<evaluate::Array> fixed;
  /// Symbols that take other values than they would have.
  Names redrawn;
  /// The names of the values to show in a counterexample, and the leaves that they belong to.
  ByName<std::string> shown;

 private:
  bool is_redrawn(std::string_view name) const;
  double uniform(std::string_view name, std::uint64_t stream) const;

  int number_;
  Style style_;
  std::vector<int> counts_;
};

}  // namespace hence::proof
