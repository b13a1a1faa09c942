#pragma once

#include <vector>

#include "proof/context/conditions.hpp"
#include "proof/context/facts.hpp"
#include "proof/context/families.hpp"
#include "proof/context/outline.hpp"

namespace hence::proof {

/// All that a document says, indexed for look-up from any of its passages.
struct Context {
  explicit Context(const document::Document& document)
      : document(document), passages(outline(document)), families(passages), facts(passages), conditions(passages) {}
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() = default;

  /// Where a passage's side begins: at the relation sign before it, if there is one.
  Location locate(const Passage& passage, std::size_t side) const {
    if (side == 0 && passage.origin) return locate(passages[*passage.origin], passages[*passage.origin].links.size());
    return document.locate(*passage.span, side == 0 ? passage.sides[0].offset : passage.links[side - 1].offset);
  }

  const document::Document& document;
  const std::vector<Passage> passages;
  const Families families;
  const Facts facts;
  const Conditions conditions;
};

}  // namespace hence::proof
