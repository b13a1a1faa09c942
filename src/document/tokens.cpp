#include "document/tokens.hpp"

#include <utility>

#include "hence/document/utf8.hpp"

namespace hence::document {
namespace {

std::size_t token_size(std::string_view text) {
  if (text.front() != '\\' || text.size() == 1) return first_character(text).size;
  std::size_t size = 1;
  while (is_letter(at(text, size))) ++size;
  return size > 1 ? size : 1 + first_character(text.substr(1)).size;
}

}  // namespace

std::string spell(const Tokens& tokens) {
  std::string text;
  for (const Token& token : tokens) text += token.text;
  return text;
}

Tokens braced(Tokens argument, const Token& command) {
  argument.insert(argument.begin(), {"{", command.origin, command.expanded});
  argument.push_back({"}", command.origin, command.expanded});
  return argument;
}

TokenStream::TokenStream(const Range& range, CommentHandler on_comment) : on_comment_(std::move(on_comment)) {
  open(range);
}

Token TokenStream::next() {
  while (frames_.back().pending.empty()) {
    if (!frames_.back().rest.text().empty()) return lex();
    if (frames_.size() == 1) return {.origin = position()};
    frames_.pop_back();
  }
  const Token token = frames_.back().pending.back();
  frames_.back().pending.pop_back();
  return token;
}

Token TokenStream::next_visible() {
  Token token = next();
  while (token.is_blank()) token = next();
  return token;
}

bool TokenStream::accept(std::string_view text) {
  const Token first = next();
  const Token token = first.is_blank() ? next_visible() : first;
  if (token == text) return true;
  put_back(token);
  if (first.is_blank()) put_back(first);
  return false;
}

void TokenStream::put_back(const Token& token) {
  if (token) frames_.back().pending.push_back(token);
}

void TokenStream::put_back(const Tokens& tokens) {
  frames_.back().pending.insert(frames_.back().pending.end(), tokens.rbegin(), tokens.rend());
}

void TokenStream::drop_expansion() {
  Tokens& pending = frames_.back().pending;
  while (!pending.empty() && pending.back().expanded) pending.pop_back();
}

void TokenStream::open(const Range& range) { frames_.push_back({.rest = range}); }

void TokenStream::close() {
  frames_.back().pending.clear();
  skip_raw(raw().size());
}

std::string_view TokenStream::raw() const {
  return frames_.back().pending.empty() ? frames_.back().rest.text() : std::string_view();
}

void TokenStream::skip_raw(std::size_t bytes) { frames_.back().rest.begin += std::min(bytes, raw().size()); }

Position TokenStream::position() const {
  const Frame& frame = frames_.back();
  return frame.pending.empty() ? frame.rest.start() : frame.pending.back().origin;
}

Token TokenStream::lex() {
  const std::string_view text = raw();
  const Position origin = position();
  if (is_space(text.front())) return {lex_blank(), origin};
  if (text.front() == '%') {
    lex_comment(1, end_of_line(text, 0) - 1, 0);
    // A line that holds only a comment does not end a paragraph.
    return {lex_blank() == "\n\n" ? "\n\n" : " ", origin};
  }
  if (frames_.back().rest.is_markdown && text.starts_with("<!--")) {
    lex_comment(4, std::min(text.find("-->", 4), text.size()) - 4, 3);
    return {" ", origin};
  }
  if (text.starts_with("\\\n")) {
    skip_raw(1);
    return {"\\ ", origin};
  }
  const std::size_t size = token_size(text);
  skip_raw(size);
  return {text.substr(0, size), origin};
}

std::string_view TokenStream::lex_blank() {
  const std::string_view text = raw();
  int lines = 0;
  int quotes = 0;
  std::size_t size = 0;
  for (; size < text.size(); ++size) {
    if (text[size] == '\n') {
      ++lines;
      quotes = frames_.back().rest.quote_depth;
    } else if (text[size] == '>' && quotes > 0) {
      --quotes;
    } else if (!is_space(text[size])) {
      break;
    }
  }
  skip_raw(size);
  return lines > 1 ? "\n\n" : lines == 1 ? "\n" : " ";
}

void TokenStream::lex_comment(std::size_t opener, std::size_t length, std::size_t closer) {
  const Range& rest = frames_.back().rest;
  if (on_comment_) on_comment_(rest.part(rest.begin + opener, rest.begin + opener + length));
  skip_raw(opener + length + closer);
}

}  // namespace hence::document
