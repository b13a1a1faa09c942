#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "document/text.hpp"
#include "hence/document/source.hpp"

namespace hence::document {

/// A command, one character, or a run of white space spelt " ", "\n" or "\n\n". Empty at the end of the input.
struct Token {
  std::string_view text;
  Position origin;
  bool expanded = false;  ///< It came out of a macro.
  bool original = false;  ///< It has the meaning that `\let` saved, whatever was defined since.

  explicit operator bool() const { return !text.empty(); }
  bool operator==(std::string_view other) const { return text == other; }
  bool is_command() const { return text.size() > 1 && text.front() == '\\'; }
  bool is_blank() const { return is_space(at(text, 0)); }
};
using Tokens = std::vector<Token>;

std::string spell(const Tokens& tokens);
/// An argument of `command` with its braces again, so that it can be put back.
Tokens braced(Tokens argument, const Token& command);

/// A part of one source.
struct Range {
  std::string_view whole;  ///< All of the source's text.
  std::uint32_t source = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  bool is_markdown = false;  ///< So it may have HTML's comments.
  int quote_depth = 0;       ///< How many of Markdown's `>` start each line after the first.

  std::string_view text() const { return whole.substr(begin, end - begin); }
  Position start() const { return {source, static_cast<std::uint32_t>(begin)}; }
  Range part(std::size_t from, std::size_t to) const { return {whole, source, from, to, is_markdown, quote_depth}; }
};

/// Input that TeX would stop at, or that is past a limit. It costs the formula that it is in.
struct ReadError : std::runtime_error {
  ReadError(Position where, const std::string& message) : std::runtime_error(message), origin(where) {}
  Position origin;
};

/// The document as a whole is past a limit, and reading must stop.
struct LimitReached {
  Position origin;
  std::string message;
};

/// The tokens of a range, and of those opened within it, without comments.
class TokenStream {
 public:
  using CommentHandler = std::function<void(const Range&)>;

  TokenStream(const Range& range, CommentHandler on_comment);

  Token next();
  Token next_visible();
  /// Consumes the next token that is not white space, if it is `text`.
  bool accept(std::string_view text);

  /// Makes these the next tokens.
  void put_back(const Token& token);
  void put_back(const Tokens& tokens);
  void drop_expansion();

  /// Reads `range` before anything else.
  void open(const Range& range);
  /// Skips the rest of the innermost range.
  void close();
  std::size_t depth() const { return frames_.size(); }

  /// The text that is not yet split into tokens; verbatim matter is read from here.
  std::string_view raw() const;
  void skip_raw(std::size_t bytes);
  /// Where the next token starts.
  Position position() const;

 private:
  struct Frame {
    Range rest;
    Tokens pending;  // in reverse order
  };

  Token lex();
  std::string_view lex_blank();
  void lex_comment(std::size_t opener, std::size_t length, std::size_t closer);

  std::vector<Frame> frames_;
  CommentHandler on_comment_;
};

}  // namespace hence::document
