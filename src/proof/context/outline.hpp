#pragma once

#include <optional>
#include <vector>

#include "hence/document/document.hpp"
#include "hence/latex/statement.hpp"
#include "proof/context/trees.hpp"

namespace hence::proof {

/// A statement in its place in the document.
struct Passage : latex::Statement {
  const document::Span* span = nullptr;
  std::size_t position = 0;  ///< Its index among the passages.
  /// The last passage that can qualify it, as "where x > 0" does from after it.
  std::size_t horizon = 0;
  /// What the chain is about: its first side, or that of the display which it continues.
  Tree head;
  /// If it continues a display, the passage that its first side comes from.
  std::optional<std::size_t> origin;

  bool displayed() const { return span->kind == document::SpanKind::display; }
  bool declared() const { return span->kind == document::SpanKind::declaration; }
};

/// The statements of a document in reading order.
std::vector<Passage> outline(const document::Document& document);

}  // namespace hence::proof
