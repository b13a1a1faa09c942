#pragma once

#include <string_view>
#include <vector>

#include "document/symbols.hpp"
#include "document/tokens.hpp"
#include "hence/document/document.hpp"

namespace hence::document {

/// Spells expanded tokens as the text of a span, in ASCII where LaTeX has a way to.
class SpanWriter {
 public:
  explicit SpanWriter(SpanKind kind) { span_.kind = kind; }

  void write(const Token& token);
  /// Forgets what was written, and the braces that it left open.
  void restart() { *this = SpanWriter(span_.kind); }
  Span finish(Position end) &&;

  /// Whether a command such as `\frac` will take the next token as a whole argument.
  bool awaits_argument() const { return groups_.back().awaited > 0; }
  std::size_t brace_depth() const { return groups_.size() - 1; }

 private:
  struct Group {
    bool is_text = false;  // inside \text{…}, where characters stay as they are
    bool text_follows = false;
    bool in_degree = false;
    int awaited = 0;  // arguments
  };

  void follow_groups(const Token& token);
  void write_maths(const Token& token);
  void write_unicode(const Spelling& spelling, Position origin);
  void extend_radicals(std::string_view next, Position origin);
  bool decode_entity();
  void append(std::string_view text, Position origin);
  void truncate(std::size_t size);

  Span span_;
  std::vector<Group> groups_{1};
  bool after_word_ = false;      // the text ends in a command that a letter would run into
  std::size_t last_symbol_ = 0;  // where it starts, for a combining accent
  Spelling::Role last_role_ = Spelling::Role::none;
  /// For each √ whose operand is still open: how many brackets are, or `in_number`.
  std::vector<int> radicals_;
  bool after_radical_ = false;
};

}  // namespace hence::document
