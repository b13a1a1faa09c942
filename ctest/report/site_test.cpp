#include "hence/report/site.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "hence/report/svg.hpp"
#include "report/plot/label.hpp"
#include "report/plot/scale.hpp"
#include "report/sample.hpp"
#include "report/site/page.hpp"
#include "report/site/panels.hpp"
#include "report/site/prose.hpp"
#include "report/site/rows.hpp"
#include "scratch_folder.hpp"

namespace hence::report {
namespace {

bool in_order(std::string_view text, std::initializer_list<std::string_view> parts) {
  std::size_t at = 0;
  for (const std::string_view part : parts) at = text.find(part, at);
  return at != std::string_view::npos;
}

std::string tick_labels(const Scale& scale) {
  std::string labels;
  for (const Tick& tick : scale.ticks()) labels += tick.label + ' ';
  return labels;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(pages, ScratchFolder)

BOOST_AUTO_TEST_CASE(a_display_is_cut_into_rows_but_a_matrix_is_not) {
  const auto rows =
      rows_of(R"(\label{e}\begin{split}a&=\begin{matrix}1&2\\3&4\end{matrix}\\[1ex]&=c\tag{7}\\\end{split})");
  BOOST_REQUIRE(rows.size() == 2);
  BOOST_TEST(rows[0].left == "a");
  BOOST_TEST(rows[0].right == R"({}=\begin{matrix}1&2\\3&4\end{matrix})");
  BOOST_TEST(rows[0].labels.at(0) == "e");
  BOOST_TEST(rows[1].right == "{}=c");
  BOOST_TEST(rows[1].tag == "7");
}

BOOST_AUTO_TEST_CASE(each_finding_is_beside_its_row) {
  Checked checked = sample();
  checked.findings.push_back(
      {.kind = Finding::Kind::control, .verdict = Verdict::refuted, .location = {"a.md", 0, 3, 0}});
  checked.findings.push_back(
      {.kind = Finding::Kind::claim, .verdict = Verdict::holds, .plots = {{.title = "Its plot"}}});
  const std::string page = page_body(checked);
  BOOST_TEST(in_order(page, {"<main>", "= 2b", "badge given", "= b + b", "badge holds", "control caught", "= 4b",
                             "badge refuted", "b = 1", "= f(b)", "badge undecided", "Other findings", "Its plot"}),
             page);
}

BOOST_AUTO_TEST_CASE(rows_show_the_lines_that_messages_name) {
  Checked checked = checked_text("\\begin{align}\n\\label{e}\nS\n&= a \\\\\n&= b\n\\end{align}");
  checked.findings = {{.location = {"a.md", 0, 4, 2}}};
  BOOST_TEST(in_order(page_body(checked), {"line-number\">3–4<", "= a", "line-number\">5<", "= b"}));
}

BOOST_AUTO_TEST_CASE(latex_in_messages_and_labels_is_typeset) {
  BOOST_TEST(sentence_html(R"(at \mu_{a b} = 1: `a < b`, log_p `)") ==
             R"(at <span class="maths">\mu_{a b}</span> = 1: <span class="maths">a &lt; b</span>, log_p `)");
  BOOST_TEST(plain_label(R"(`\hat{\boldsymbol{\mu}}_0`, \sigma^{-2}, x_\beta, \odd)") == "μ\u0302₀, σ⁻², x_β, \\odd");
}

BOOST_AUTO_TEST_CASE(references_become_numbers) {
  BOOST_TEST(contains(page_body(checked_text(R"(By \eqref{b}: $$\label{a}x$$ $$\label{b}y$$)")), "By (2):"));
}

BOOST_AUTO_TEST_CASE(tex_prose_keeps_its_words) {
  BOOST_TEST(tex_to_markdown(R"(\section*{A}\label{x}\emph{b} 5\%~\unknown{c} <d>)") == "\n\n## A\n\n*b* 5% c \\<d\\>");
  BOOST_TEST(tex_to_markdown("``a''---3--4") == "“a”—3–4");
}

BOOST_AUTO_TEST_CASE(markup_in_a_document_stays_text) {
  const std::string page = page_body(
      checked_text("<script>alert(1)</script> <img src=x onerror=y> [a](javascript:b) <http://c> ![d](http://e/f.png) "
                   "[g](h \"$\\\" onclick=i$\") $</span><script>$ \uE000"
                   "0\uE000 &#xE000;0&#xE000;"));
  for (const char* markup : {"<script", "<img", "href=\"j", "href=\"http", "\" onclick"}) {
    BOOST_TEST(!contains(page, markup), markup);
  }
  BOOST_TEST(contains(page, "&lt;script&gt;alert(1)"));
}

BOOST_AUTO_TEST_CASE(only_images_within_reach_are_embedded) {
  write("outside.png", "secret");
  write("notes/图 1.PNG", "pixels!");
  const std::string page = page_body(checked_text("![a](<图 1.PNG>) ![b](../outside.png)", write("notes/a.md", "")));
  BOOST_TEST(contains(page, R"(<img alt="a" src="data:image/png;base64,cGl4ZWxzIQ==">)"));
  BOOST_TEST(contains(page, "[image not shown: b]"));
}

BOOST_AUTO_TEST_CASE(a_site_needs_nothing_outside_its_folder) {
  const IndexEntry entry = write_page(path(), "a b", sample());
  BOOST_TEST(contains(contents_of(write_index(path(), "All", {&entry, 1})), "href=\"a%20b.html\""));
  const std::string style = contents_of(path() / "hence.css");
  BOOST_TEST(contains(style, "url(data:font/woff2"));
  BOOST_TEST(!contains(style, "url(fonts"));
}

BOOST_AUTO_TEST_CASE(only_our_own_files_are_replaced) {
  write_page(path(), "ours", sample());
  BOOST_CHECK_NO_THROW(write_page(path(), "ours", sample()));
  const std::string theirs = write("index.html", "<!DOCTYPE html>\n<p>mine");
  std::filesystem::create_symlink(path() / "elsewhere", path() / "link.html");
  BOOST_CHECK_THROW(write_index(path(), "All", {}), SiteError);
  BOOST_CHECK_THROW(write_page(path(), "link", sample()), SiteError);
  BOOST_CHECK_THROW(write_page(theirs, "in-a-file", sample()), SiteError);
  BOOST_TEST(contents_of(theirs) == "<!DOCTYPE html>\n<p>mine");
  BOOST_TEST(!std::filesystem::exists(path() / "elsewhere"));
}

BOOST_AUTO_TEST_CASE(axes_have_round_ticks) {
  BOOST_TEST(tick_labels({{-0.3, 0.71}, false, 0}) == "−0.2 0 0.2 0.4 0.6 ");
  BOOST_TEST(tick_labels({{0, 1e-9, 1e-6}, true, 0}) == "10⁻⁹ 10⁻⁸ 10⁻⁷ 10⁻⁶ ");
  BOOST_TEST(tick_labels({{2, 2}, false, 0}) == "1 1.5 2 2.5 3 ");
}

BOOST_AUTO_TEST_CASE(a_plot_leaves_out_what_it_cannot_show) {
  const std::vector<double> awkward = {0, -1, NAN, INFINITY, 1e308, 1e-320, 2};
  using Kind = Series::Kind;
  for (const Kind kind : {Kind::line, Kind::points, Kind::bars, Kind::band, Kind::cells}) {
    for (const bool logarithmic : {false, true}) {
      const std::vector<double> places(awkward.size(), 1.0 / 3);
      const std::vector<double>& x = kind == Kind::cells ? places : awkward;
      const std::string svg =
          to_svg({"a < b", {"", logarithmic}, {"", logarithmic}, {{kind, "s", x, x, awkward}, {kind}}});
      BOOST_TEST((!contains(svg, "nan") && !contains(svg, "inf") && contains(svg, "a &lt; b")), svg);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hence::report
