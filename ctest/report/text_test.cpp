#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "hence/report/formats.hpp"
#include "hence/report/terminal.hpp"
#include "report/sample.hpp"
#include "report/wording.hpp"

namespace hence::report {
namespace {

const std::string hostile = "\x1b]0;t\a \xC2\x9B \xFF <b>\"&]]> 100%\n::error::x ##[group] [a](b)";

Checked with_hostile_text() {
  Checked checked = checked_text("$a\x1b[2J=b$", "::a,\x1b.md");
  checked.findings = {{.verdict = Verdict::refuted,
                       .location = {checked.document.path, 0, 1, 7},
                       .message = hostile,
                       .notes = {"::stop"}}};
  return checked;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(text_formats)

BOOST_AUTO_TEST_CASE(the_terminal_shows_what_needs_a_look) {
  BOOST_TEST(to_terminal(sample(), {}) ==
             "a.md:4:2: refuted: this line is 2 times the one before\n"
             "   4 | &= 4b \\\\\n"
             "     |  ^\n"
             "   at b = 1: line 3 is 2, line 4 is 4\n"
             "   a note\n"
             "a.md:5:2: undecided: f is unknown\n");
  BOOST_TEST(to_string(tally(sample())) == "4 steps: 1 holds, 1 refuted, 1 undecided, 1 given");
  BOOST_TEST(contains(to_terminal(sample(), {.verbose = true}), "a.md:3:2: holds\n"));
  BOOST_TEST(contains(to_terminal(sample(), {.verbose = true}), "   b is real\n"));
  BOOST_TEST(contains(to_terminal(sample(), {.colour = true}), "\x1b[1;31mrefuted\x1b[0m"));
}

BOOST_AUTO_TEST_CASE(the_caret_allows_for_wide_characters_and_long_lines) {
  Checked checked = checked_text("设\t$a=b$\n" + std::string(500, 'x') + "=" + std::string(500, 'y'));
  checked.diagnostics = {{.location = {"a.md", 0, 1, 5}}, {.location = {"a.md", 0, 2, 501}}};
  const std::string text = to_terminal(checked, {});
  BOOST_TEST(contains(text, "| 设 $a=b$\n     |      ^\n"));
  BOOST_TEST(contains(text, "| ..." + std::string(60, 'x') + "=y"));
  BOOST_TEST(contains(text, "y...\n     | " + std::string(63, ' ') + "^\n"));
}

BOOST_AUTO_TEST_CASE(an_excerpt_starts_at_any_column) {
  std::string line;
  for (int i = 0; i < 300; ++i) line += "设";
  const document::Source source("a.md", 0, "é\n" + line + "\nx");
  for (int column = 1; column <= 303; ++column) {
    BOOST_TEST(source.line(2, column) == line.substr(3 * std::min(column - 1, 300)));
  }
}

BOOST_AUTO_TEST_CASE(values_have_the_digits_that_matter) {
  BOOST_TEST(comparison({}, {.left = Estimate::exact(1), .right = Estimate::exact(1 + 3e-9)}) ==
             "the left side is 1, the right side is 1.000000003");
  BOOST_TEST(to_string(Estimate{.value = 1.23456789, .error = 1.04e-4}) == "1.23457 ± 0.00011");
  BOOST_TEST(to_string(Estimate::diverging("at 0")) == "diverges: at 0");
}

BOOST_AUTO_TEST_CASE(json_keeps_the_fixed_interface) {
  Checked checked = sample();
  checked.findings[2].location.cell = 7;
  const auto json = nlohmann::json::parse(to_json({&checked, 1}));
  BOOST_TEST(json["version"] == 1);
  BOOST_TEST(!json["steps"][1].contains("cell"));
  const nlohmann::json expected = {{"file", "a.md"}, {"cell", 7}, {"line", 4}, {"column", 2}, {"verdict", "refuted"}};
  for (const auto& field : expected.items()) BOOST_TEST(json["steps"][2][field.key()] == field.value());
  BOOST_TEST(value_to_json({{.value = Wide(1, 4000), .error = Wide(1, 3990)}}, 1)
                 .starts_with(R"({"status":"value","value":"1.31820409343094)"));
}

BOOST_AUTO_TEST_CASE(junit_fails_an_undecided_step_only_when_strict) {
  const Checked checked = sample();
  BOOST_TEST(contains(to_junit({&checked, 1}, false), R"(tests="3" failures="1" errors="0" skipped="1")"));
  BOOST_TEST(contains(to_junit({&checked, 1}, true), R"(tests="3" failures="2" errors="0" skipped="0")"));
}

BOOST_AUTO_TEST_CASE(sarif_and_annotations_point_at_the_step) {
  const Checked checked = sample("my notes.md");
  const auto results = nlohmann::json::parse(to_sarif({&checked, 1}, false))["runs"][0]["results"];
  BOOST_TEST(results.size() == 2U);
  BOOST_TEST(results[1]["level"] == "warning");
  BOOST_TEST(results[0]["locations"][0]["physicalLocation"].dump() ==
             R"({"artifactLocation":{"uri":"my%20notes.md"},"region":{"startColumn":2,"startLine":4}})");
  BOOST_TEST(to_github(checked, false)
                 .starts_with("::error file=my notes.md,line=4,col=2,title=hence%3A refuted::this line is 2 times the "
                              "one before%0Aat b = 1"));
}

BOOST_AUTO_TEST_CASE(a_document_cannot_give_commands) {
  const Checked checked = with_hostile_text();
  const std::string terminal = to_terminal(checked, {});
  const std::string annotation = to_github(checked, false);
  const std::string junit = to_junit({&checked, 1}, false);
  for (const std::string& text :
       {terminal, annotation, junit, to_json({&checked, 1}), to_sarif({&checked, 1}, false)}) {
    BOOST_TEST(text.find_first_of("\x1b\a\x9B\xFF") == std::string::npos, text);
    BOOST_TEST((text == annotation || (!contains(text, "##[") && !contains(text, "\n::"))), text);
  }
  BOOST_TEST((!terminal.starts_with("::") && !contains(terminal, "   ::")), terminal);
  BOOST_TEST(annotation.find('\n') == annotation.size() - 1);
  BOOST_TEST(annotation.starts_with("::error file=%3A%3Aa%2C"));
  BOOST_TEST(contains(junit, "&lt;b&gt;&quot;&amp;]]&gt;"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hence::report
