#include "document/macros.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hence::document {
namespace {

bool same(const Token& a, const Token& b) { return a.text == b.text || (a.is_blank() && b.is_blank()); }

}  // namespace

std::shared_ptr<const Macro> Macros::find(const Token& name) const {
  if (name.original || by_name.empty()) return nullptr;
  const auto found = by_name.find(std::string(name.text));
  return found == by_name.end() ? nullptr : found->second;
}

std::optional<Tokens> Arguments::read(const Parameter& parameter) {
  switch (parameter.form) {
    case Parameter::Form::required: return parameter.delimiter.empty() ? required() : until(parameter.delimiter);
    case Parameter::Form::bracketed: return optional();
    case Parameter::Form::braced: return stream_.accept("{") ? std::optional(until({{"}"}})) : std::nullopt;
    case Parameter::Form::star: return stream_.accept("*") ? std::optional(Tokens()) : std::nullopt;
  }
  return std::nullopt;
}

Tokens Arguments::required() {
  const Token token = stream_.next_visible();
  if (token == "{") return until({{"}"}});
  if (token && token != "}") return {token};
  stream_.put_back(token);
  fail("lacks an argument");
}

std::optional<Tokens> Arguments::optional() {
  if (!stream_.accept("[")) return std::nullopt;
  return until({{"]"}});
}

Tokens Arguments::until(const Tokens& delimiter) {
  Tokens tokens;
  int depth = 0;
  while (const Token token = stream_.next()) {
    tokens.push_back(token);
    if (depth == 0 && tokens.size() >= delimiter.size()) {
      if (delimiter.size() > 1) spend(delimiter.size());
      if (std::equal(delimiter.rbegin(), delimiter.rend(), tokens.rbegin(), same)) {
        tokens.resize(tokens.size() - delimiter.size());
        return tokens;
      }
    }
    if (token == "{") ++depth;
    if (token == "}" && --depth < 0) break;
  }
  // What follows is still worth reading. Rereading is charged, or many such commands would take quadratic time.
  stream_.put_back(tokens);
  spend(tokens.size());
  fail(fmt::format("has an argument that no {} ends", spell(delimiter)));
}

void Arguments::spend(std::size_t bytes) {
  if (bytes > macros_.allowance) {
    throw LimitReached{command_.origin,
                       "the document's macros expand past their limit, so the rest is not read; does one call itself?"};
  }
  macros_.allowance -= bytes;
}

void Arguments::fail(std::string_view problem) const {
  throw ReadError(command_.origin, fmt::format("{:.60} {}", command_.text, problem));
}

}  // namespace hence::document
