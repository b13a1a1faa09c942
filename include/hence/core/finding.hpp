#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hence/core/diagnostic.hpp"
#include "hence/core/estimate.hpp"
#include "hence/core/plot.hpp"

namespace hence {

enum class Verdict {
  holds,      ///< The sides agree, and the error bars were small enough to have shown otherwise.
  refuted,    ///< The sides differ by more than tolerance and error.
  undecided,  ///< Neither could be shown.
  given,      ///< A definition or an assumption.
};

constexpr std::string_view to_string(Verdict verdict) {
  switch (verdict) {
    case Verdict::holds: return "holds";
    case Verdict::refuted: return "refuted";
    case Verdict::undecided: return "undecided";
    case Verdict::given: return "given";
  }
  return "";
}

/// Two sides compared at one point.
struct Evidence {
  std::string point;   ///< "a = 3, b = 2"
  std::string method;  ///< "quadrature", "Monte Carlo", "balls"
  Estimate left;       ///< The earlier line of a step, or the closed form of a claim.
  Estimate right;      ///< The later line, or the witness.
  double tolerance = 0;
  Verdict verdict = Verdict::undecided;
};

/// The verdict on one step of a document or one claim of a check, with its grounds.
struct Finding {
  enum class Kind {
    step,     ///< A printed relation.
    claim,    ///< A closed form held against witnesses.
    control,  ///< A deliberately wrong closed form, which must be refuted.
  };
  Kind kind = Kind::step;
  Verdict verdict = Verdict::undecided;
  Location location;      ///< A step's relation sign, or the equation that a claim supports.
  std::string statement;  ///< What was judged, in LaTeX.
  std::string message;    ///< One line: how the sides differ, why undecided, or on what condition it holds.
  std::string left_name;  ///< What to call the sides of the evidence: "line 13", "closed form".
  std::string right_name;
  std::vector<std::string> notes;    ///< Further lines that are always shown.
  std::vector<std::string> reading;  ///< How symbols were read, and their domains; shown on request.
  std::vector<Evidence> evidence;    ///< For a refutation, the counterexample comes first.
  std::vector<Plot> plots;
  bool silenced = false;  ///< A comment made this step given, for the reason in `message`.
};

}  // namespace hence
