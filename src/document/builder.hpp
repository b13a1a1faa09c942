#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "document/expander.hpp"
#include "document/span_writer.hpp"
#include "hence/document/document.hpp"

namespace hence::document {

/// Makes a document from what a format's scanner finds in it.
class Builder {
 public:
  explicit Builder(Document& document) : document_(document) {}

  Document& document() { return document_; }
  Macros& macros() { return macros_; }
  std::size_t text_bytes() const { return text_bytes_; }

  Range add_source(std::string path, int cell, std::string_view bytes);
  void add_prose(std::string_view text) { document_.prose_after += text; }
  /// Adds the formula that fills `range`.
  void add_formula(SpanKind kind, const Range& range);
  /// Adds a declaration or a silence, if the comment is addressed to us.
  void add_comment(const Range& comment);
  /// Adds a span, unless it is blank or too long.
  void add_span(Span span);

  /// Writes expanded tokens until `ends` accepts one, or the input ends, and returns that token.
  /// `spoilt` is set if the formula was lost on the way.
  Token copy_formula(Expander& expander, SpanWriter& writer, const std::function<bool(const Token&)>& ends,
                     bool& spoilt);

  void lose_formula(Position origin, std::string reason);
  void report(Severity severity, Position origin, std::string message);
  /// Reports a fault of the file as a whole.
  void reject(std::string message);

 private:
  Document& document_;
  Macros macros_;
  std::size_t text_bytes_ = 0;
};

/// Each scanner passes the prose, formulas and comments of one format to a builder.
void scan_markdown(const Range& range, Builder& builder);
void scan_notebook(std::string_view json, Builder& builder);
void scan_tex(const Range& range, Builder& builder);

}  // namespace hence::document
