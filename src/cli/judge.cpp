#include "cli/judge.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "hence/document/settle.hpp"
#include "hence/proof/check.hpp"

namespace hence::cli {
namespace {

/// Throws a `Diagnostic`.
formula::Expr parse(std::string_view latex) {
  const document::Document document = document::read_formula(latex);
  if (!document.diagnostics.empty()) throw Diagnostic(document.diagnostics.front());
  if (!document.lost.empty()) throw Diagnostic{Severity::error, document.lost[0].location, document.lost[0].reason};
  if (document.spans.empty()) throw Diagnostic{Severity::error, {}, "the formula is empty"};
  const document::Span& span = document.spans.back();
  const proof::Parsed parsed = proof::parse_formula(span.text);
  if (!parsed.formula) throw Diagnostic{Severity::error, document.locate(span, parsed.error_offset), parsed.error};
  return *parsed.formula;
}

/// Binding the value as a formula keeps a decimal such as 0.1 exact.
formula::Expr with_value(const formula::Expr& body, std::string_view assignment) {
  try {
    const std::size_t sign = assignment.find('=');
    if (sign == std::string_view::npos) throw Diagnostic{.message = "write NAME=VALUE, and put the formula in quotes"};
    const formula::Expr name = parse(assignment.substr(0, sign));
    if (name.op() != formula::Op::symbol) {
      throw Diagnostic{.message = R"(the name is not one symbol, such as x or '\mu')"};
    }
    return formula::make(formula::Op::let, name, body, parse(assignment.substr(sign + 1)));
  } catch (const Diagnostic& error) {
    throw Diagnostic{Severity::error, {}, fmt::format("in {}: {}", assignment, error.message)};
  }
}

std::string_view without_dollars(std::string_view latex) {
  while (latex.size() > 1 && latex.front() == '$' && latex.back() == '$') latex = latex.substr(1, latex.size() - 2);
  return latex;
}

}  // namespace

report::Checked judge(document::Document read) {
  report::Checked checked{.document = std::move(read)};
  const document::Document& document = checked.document;
  checked.diagnostics = document.diagnostics;
  if (const auto& silence = document.silence_for_all) {
    checked.findings = {{.verdict = Verdict::given,
                         .location = silence->location,
                         .message = "the whole document: " + silence->reason,
                         .silenced = true}};
    return checked;
  }
  const auto add = [&](const std::vector<Diagnostic>& more) {
    checked.diagnostics.insert(checked.diagnostics.end(), more.begin(), more.end());
  };
  // After a failure, the other files are still worth checking.
  const auto fail = [&](const std::string& why) { add({{Severity::error, {.file = document.path}, why}}); };
  try {
    proof::Checked result = proof::check(document);
    checked.findings = std::move(result.findings);
    add(result.diagnostics);
    add(document::settle(document, checked.findings));
  } catch (const std::bad_alloc&) {
    fail("there is not enough memory to check this file");
  } catch (const std::exception& error) {
    fail(fmt::format("a fault in hence stopped the check: {}", error.what()));
  }
  return checked;
}

std::variant<evaluate::Result, Diagnostic> value_of(const std::string& latex, const std::vector<std::string>& values) {
  try {
    formula::Expr formula = parse(without_dollars(latex));
    // The first is outermost, so that a value may use the names before it.
    formula = std::accumulate(values.rbegin(), values.rend(), formula, with_value);
    evaluate::Result result = evaluate::evaluate(formula, {}, {.mode = evaluate::Mode::confirm});
    if (result.fault == evaluate::Fault::missing_value) {
      return Diagnostic{Severity::error, {}, result.front().reason + "; add NAME=VALUE after the formula"};
    }
    if (result.fault == evaluate::Fault::shape) return Diagnostic{Severity::error, {}, result.front().reason};
    return result;
  } catch (const Diagnostic& error) {
    return error;
  } catch (const formula::ShapeError& error) {
    return Diagnostic{Severity::error, {}, error.what()};
  }
}

}  // namespace hence::cli
