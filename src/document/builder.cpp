#include "document/builder.hpp"

#include <fmt/format.h>

#include <utility>

namespace hence::document {
namespace {

// Past this many, further messages would only bury the first.
constexpr std::size_t most_diagnostics = 100;

/// Moves the start of `range` past `word` and the white space before it, if they are there.
bool skip_word(Range& range, std::string_view word) {
  const std::string_view text = trim(range.text());
  if (!text.starts_with(word)) return false;
  range.begin += text.data() - range.text().data() + word.size();
  return true;
}

}  // namespace

Range Builder::add_source(std::string path, int cell, std::string_view bytes) {
  const std::string_view text = document_.sources.emplace_back(std::move(path), cell, bytes).text();
  text_bytes_ += bytes.size();
  macros_.allowance += limits::expansion_per_byte * bytes.size();
  return {.whole = text, .source = static_cast<std::uint32_t>(document_.sources.size() - 1), .end = text.size()};
}

void Builder::add_formula(SpanKind kind, const Range& range) {
  TokenStream stream(range, [this, kind](const Range& comment) {
    if (kind != SpanKind::declaration) add_comment(comment);
  });
  Expander expander(stream, macros_);
  SpanWriter writer(kind);
  bool spoilt = false;
  const Token end = copy_formula(
      expander, writer, [](const Token&) { return false; }, spoilt);
  if (!spoilt) add_span(std::move(writer).finish(end.origin));
}

void Builder::add_comment(const Range& comment) {
  Range rest = comment;
  while (at(rest.text(), 0) == '%') ++rest.begin;
  if (!skip_word(rest, "hence:")) return;
  if (!skip_word(rest, "ignore")) {
    add_formula(SpanKind::declaration, rest);
    return;
  }
  const bool is_for_all = skip_word(rest, "-all");
  skip_word(rest, ":");
  const std::string_view reason = trim(rest.text());
  if (reason.empty()) {
    report(Severity::warning, comment.start(), "this silences nothing until it has a reason: hence: ignore REASON");
    return;
  }
  Silence silence{document_.locate(comment.start()), std::string(reason)};
  if (is_for_all) {
    document_.silence_for_all = std::move(silence);
  } else {
    document_.silences.push_back(std::move(silence));
  }
}

void Builder::add_span(Span span) {
  if (trim(span.text).empty()) return;
  if (span.text.size() > limits::formula_bytes) {
    return lose_formula(span.origins.front(),
                        fmt::format("the formula is longer than the limit of {} MiB", limits::formula_bytes >> 20));
  }
  if (document_.spans.size() == limits::formulas) {
    throw LimitReached{span.origins.front(),
                       fmt::format("there are more than {} formulas, so the rest is not read", limits::formulas)};
  }
  span.prose_before = std::exchange(document_.prose_after, {});
  document_.spans.push_back(std::move(span));
}

Token Builder::copy_formula(Expander& expander, SpanWriter& writer, const std::function<bool(const Token&)>& ends,
                            bool& spoilt) {
  for (;;) {
    try {
      const Token token = expander.next(writer.awaits_argument() ? Expander::Mode::argument : Expander::Mode::maths);
      if (!token || ends(token)) return token;
      writer.write(token);
      continue;
    } catch (const RunawayMacro& error) {
      report(Severity::error, error.origin, error.what());
    } catch (const ReadError& error) {
      if (!spoilt) lose_formula(error.origin, error.what());
    }
    spoilt = true;
    writer.restart();
  }
}

void Builder::lose_formula(Position origin, std::string reason) {
  if (document_.lost.size() < most_diagnostics) document_.lost.push_back({document_.locate(origin), std::move(reason)});
}

void Builder::report(Severity severity, Position origin, std::string message) {
  const std::size_t room = severity == Severity::error ? 2 * most_diagnostics : most_diagnostics;
  if (document_.diagnostics.size() >= room) return;
  document_.diagnostics.push_back({severity, document_.locate(origin), std::move(message)});
}

void Builder::reject(std::string message) {
  document_.diagnostics.push_back({Severity::error, {.file = document_.path}, std::move(message)});
}

}  // namespace hence::document
