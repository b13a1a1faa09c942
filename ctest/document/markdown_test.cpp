#include <boost/test/unit_test.hpp>

#include "document/spans.hpp"

namespace hence::document {

BOOST_AUTO_TEST_SUITE(markdown_scanner)

BOOST_AUTO_TEST_CASE(finds_every_kind_of_delimiter) {
  BOOST_TEST(markdown(R"($a$ $$b$$ \(c\) \[d=1\] $`e`$ \\(f\\) \\[g=1\\])") == "[a][[b]][c][[d=1]][e][f][[g=1]]");
  BOOST_TEST(markdown("```math\na=b\n```\n~~~ math\nc\n~~~") == "[[a=b]][[c]]");
  BOOST_TEST(markdown("\\begin{align*}a&=b\\end{align*}") == "[[\\begin{align*}a&=b\\end{align*}]]");
  BOOST_TEST(markdown(R"(\[a \\[2pt] = b\])") == R"([[a \\[2pt] = b]])");
  BOOST_TEST(markdown(R"($ a > 0 $, $a$$b$, the $n$th, $x \text{ if $y$}$)") ==
             R"([a > 0][a][b][n][x \text{ if $y$}])");
}

BOOST_AUTO_TEST_CASE(rows_are_not_taken_for_blocks) {
  BOOST_TEST(markdown("$$\na\n- b\n\n> c\n=\n1. d\n$$") == "[[a - b > c = 1. d]]");
}

BOOST_AUTO_TEST_CASE(prices_are_prose) {
  for (const char* prose : {"It costs $5 and $6.", "From $5-$6,", "It costs $5.", "Pay 5$ or 6$,", "5 $ ou 6 $,",
                            "US$5 (or $6)", "\\$x and \\$y", "$1,000 or so,", "花$5，", "Set $HOME and $PATH,"}) {
    BOOST_TEST(markdown(std::string(prose) + " let $x>0$ and $2y$.") == "[x>0][2y]", prose);
  }
  BOOST_TEST(markdown("Pay $5 ($x$ each), $2$ or $3 x$.") == "[x][2][3 x]");
  BOOST_TEST(markdown("Pay $5 for $$a=b$$") == "[[a=b]]");
  BOOST_TEST(markdown(R"(See \[1\] and [this](http://a.b/$x$).)") == "");
}

BOOST_AUTO_TEST_CASE(code_and_comments_are_not_maths) {
  BOOST_TEST(markdown("`$a$` ``$b$ ` `` <!-- $c$\n\n$$d$$ --> <code>$e$</code> $x$") == "[x]");
  BOOST_TEST(markdown("````sh\n$a$\n```\n$b$\n````\n$x$") == "[x]");
  BOOST_TEST(markdown("Text\n\n    $a$\n\t$b$\n\n$x$\n    $y$") == "[x][y]");
  BOOST_TEST(markdown("- item\n  ```\n  $a$\n  ```\n$x$") == "[x]");
  BOOST_TEST(markdown("{% highlight sh %}\necho $a = $b\n{% endhighlight %}\n$x$") == "[x]");
  BOOST_TEST(markdown("$$a % = b\n= c$$") == "[[a = c]]");
}

BOOST_AUTO_TEST_CASE(maths_in_lists_and_quotes) {
  BOOST_TEST(markdown("1. One\n\n    $$\n    a=b\n    $$\n\n   - Two\n\n       $c$") == "[[a=b]][c]");
  BOOST_TEST(markdown("> $$\n> a\n> > b\n> $$") == "[[a > b]]");
  BOOST_TEST(markdown(">\t$$\n>\ta\n>\t$$\n>\n>\t\t$code$") == "[[a]]");
  BOOST_TEST(markdown("- > > ```math\n  > > a=b\n  > > ```") == "[[a=b]]");
  BOOST_TEST(markdown("!!! note\n\n    $a$") == "[a]");
}

BOOST_AUTO_TEST_CASE(front_matter_is_skipped_but_a_rule_is_not) {
  const Document document = read_text("---\ntitle: \"A $b$\"\n---\n$x$", Format::markdown);
  BOOST_TEST(outline(document) == "[x]");
  BOOST_TEST(document.title == "A $b$");
  BOOST_TEST(markdown("---\nWe have: $x$\n---\n") == "[x]");
}

BOOST_AUTO_TEST_CASE(dialects) {
  BOOST_TEST(markdown("---\nheader-includes:\n  - \\newcommand{\\a}{1}\n---\n$\\a$") == "[1]");
  BOOST_TEST(markdown("````{prf:proof}\n{math}`a`\n```{math}\n:label: e\nb\n```\n````\n$c$") == "[a][[b]][c]");
}

BOOST_AUTO_TEST_CASE(an_unclosed_formula_costs_only_itself) {
  BOOST_TEST(markdown("$$\na=b\n\nSo we get\n\n$$\nc=d\n$$") == "[[c=d]] lost 1: this $$ has no closing $$");
  BOOST_TEST(markdown("Let $a > 0\n\nand $b$") == "[b] lost 1: this $ has no closing $");
  BOOST_TEST(markdown("\\[ a=b\n\\[ c=d \\]") == "[[c=d]] lost 1: this \\[ has no closing \\]");
  BOOST_TEST(markdown("$\\frac{a$ and $b$") == "[\\frac{a][b]");
}

BOOST_AUTO_TEST_CASE(comments_declare_and_silence) {
  BOOST_TEST(markdown("<!-- hence: a > 0 -->\n$$b % hence: b > 0\n$$") == "<a > 0><b > 0>[[b]]");
  const Document document = read_text("\n<!-- hence: ignore a known slip -->", Format::markdown);
  BOOST_TEST(document.silences.at(0).reason == "a known slip");
  BOOST_TEST(document.silences.at(0).location.line == 2);
  BOOST_TEST(contains(markdown("<!-- hence: ignore -->"), "until it has a reason"));
}

BOOST_AUTO_TEST_CASE(a_file_reads_the_same_however_it_was_saved) {
  for (const char* text : {"é\n$$\na = b - c\n$$", "\xEF\xBB\xBFé\r\n$$\r\na = b - c\r\n$$", "é\r$$\ra = b - c\r$$",
                           "\xE9\n$$\na\t=\u00A0b \u2212 c\n$$"}) {
    const Document document = read_text(text, Format::markdown);
    BOOST_TEST(outline(document) == "[[a = b - c]]");
    BOOST_TEST(place_of("=", document) == "3:3");
  }
  BOOST_TEST(place_of("=", read_text(repeat("设\xE9", 200) + "$a=b$", Format::markdown)) == "1:403");
}

BOOST_AUTO_TEST_CASE(prose_is_kept_between_spans) {
  const Document document = read_text("Let $a$, <!-- no -->so $b$.", Format::markdown);
  BOOST_TEST(document.spans.at(1).prose_before == ", so ");
  BOOST_TEST(document.prose_after == ".");
}

BOOST_AUTO_TEST_CASE(notebooks_count_lines_within_cells) {
  const Document document = read_text(R"({"cells": [
    {"cell_type": "code", "source": ["'$a$'"], "outputs": [{"source": "$b$"}]},
    {"source": "$\\def\\c{c}$", "cell_type": "markdown", "metadata": {"cell_type": "code"}},
    {"cell_type": "markdown", "source": ["Text\n", "so $\\c=d$"]}]})",
                                      Format::notebook);
  BOOST_TEST(outline(document) == "[c=d]");
  BOOST_TEST(place_of("=", document) == "2:7");
  BOOST_TEST(document.locate(document.spans.at(0), 0).cell == 3);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hence::document
