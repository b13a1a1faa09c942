#pragma once

#include <array>
#include <optional>
#include <vector>

#include "proof/context/context.hpp"
#include "proof/context/shapes.hpp"

namespace hence::proof {

/// What holds throughout one chain.
class Scene {
 public:
  Scene(const Context& context, const Passage& passage);

  /// Inferred with the document's declarations first, or else with the chain's own use of its symbols first.
  const Shapes& shapes(bool declared);
  const std::vector<const Passage*>& neighbours() const { return neighbours_; }

  const Context& context;
  const Passage& passage;
  Names whole;      ///< Symbols that have turned out to be counts.
  Names fractions;  ///< Symbols that are subtracted from 1, and so probably lie below it.
  Names averaged;   ///< Symbols whose own mean or variance is taken, and so are random.

 private:
  void gather_neighbours();

  std::vector<const Passage*> neighbours_;
  std::array<std::optional<Shapes>, 2> shapes_;
};

/// Two expressions of a chain and the relation claimed between them.
struct Step {
  Step(Scene& scene, Tree left, Tree right, std::string sign = "=", Names cited = {});

  Scene* scene;
  std::array<Tree, 2> sides;
  std::string sign;
  Names cited;
  Names outside;  ///< Symbols that occur outside every expectation.
  bool integrals_on_both = false;
  bool changes_variable = false;  ///< The later side has a differential that the earlier lacks.
  bool indefinite = false;        ///< An integral without bounds is an antiderivative.
  bool has_density = false;       ///< An unnamed one, such as p(x | y).
  bool has_compound_event = false;
  bool has_events = false;  ///< Unions, intersections or complements of them.
  bool has_derivative = false;
  Tree parameter;                    ///< The θ of p_θ.
  std::vector<Tree> conditioned_on;  ///< The variables that stand after a density's bar.
};

}  // namespace hence::proof
