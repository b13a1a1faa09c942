#include <boost/test/unit_test.hpp>

#include "document/spans.hpp"

namespace hence::document {

BOOST_AUTO_TEST_SUITE(tex_scanner)

BOOST_AUTO_TEST_CASE(reads_only_the_body) {
  BOOST_TEST(tex(R"(\documentclass{article}\author{A$^1$} % hence: a > 0
    \begin{document} $a$ \(b\) $$c$$ \[d\] 5\% \$ % $no$
    \verb|$| \url{a%20$} \begin{verbatim} $no$ \end{verbatim} \iffalse $no$ \ifx ab \fi \else $e$ \fi
    \begin{equation}\begin{split}f\end{split}\end{equation} \end{document} $no$)") ==
             R"(<a > 0>[a][b][[c]][[d]][e][[\begin{equation}\begin{split}f\end{split}\end{equation}]])");
}

BOOST_AUTO_TEST_CASE(an_unclosed_formula_costs_only_itself) {
  BOOST_TEST(tex("$a\n\n$b$") == "[b] lost 1: this $ has no closing $");
  BOOST_TEST(tex("\\begin{align}a\n\\[b\\]") == "[[b]] lost 1: this \\begin{align} has no closing \\end{align}");
}

BOOST_AUTO_TEST_CASE(expands_each_kind_of_definition) {
  BOOST_TEST(tex(R"(\newcommand{\f}[2]{\frac{#1}{#2}}$\f a{\f12}$)") == R"([\frac{a}{\frac{1}{2}}])");
  BOOST_TEST(tex(R"(\newcommand*\s[2][n]{#2_#1}$\s{x}\s[k]y$)") == "[x_ny_k]");
  BOOST_TEST(tex(R"(\def\p(#1,#2){#2+#1}\providecommand{\p}{no}$\p(a,b)$)") == "[b+a]");
  BOOST_TEST(tex(R"(\DeclareMathOperator*{\tr}{tr}$\tr A$)") == R"([\operatorname{tr} A])");
  BOOST_TEST(tex(R"(\let\old\phi\renewcommand\phi{2\old}$\phi$)") == R"([2\phi])");
  BOOST_TEST(tex(R"(\DeclarePairedDelimiter\abs\lvert\rvert$\abs*{x}\abs[\big]y$)") ==
             R"([\left\lvert x\right\rvert\left\lvert y\right\rvert])");
  BOOST_TEST(tex(R"(\DeclarePairedDelimiterX\kl[2](){#1\delimsize\|#2}$\kl*pq$)") == R"([\left(p\|q\right)])");
  BOOST_TEST(tex(R"(\NewDocumentCommand\g{O{1}m}{#1/#2}$\g2$)") == "[1/2]");
  BOOST_TEST(tex(R"(\def\a#1{\def\b##1{#1##1}}\a x$\b y$)") == "[xy]");
  BOOST_TEST(tex(R"(\def\R{\ensuremath{r}\xspace}\R{} and $\R$)") == "[r][r]");
  BOOST_TEST(tex(R"(\newif\iflong\iflong$a$\fi\longtrue\iflong$b$\else$c$\fi)") == "[b]");
  BOOST_TEST(markdown("\\newcommand{\\a}{\n1}\n$\\def\\b{2}$ <!-- hence: \\a<\\b -->") == "<1<2>");
}

BOOST_AUTO_TEST_CASE(a_document_command_tests_its_arguments) {
  BOOST_TEST(tex(R"(\NewDocumentCommand\f{s o}{\IfBooleanT{#1}{s}\IfNoValueTF{#2}{0}{#2}}$\f,\f*[1]$)") == "[0,s1]");
  BOOST_TEST(tex(R"(\usepackage{physics}$\dv{f}{x}\pdv[2]{t}g\dd{x}$)") ==
             R"([\frac{\mathrm{d}f} {\mathrm{d}x}\frac{\partial^{2}}{\partial t^{2}}g\,\mathrm{d}x])");
}

BOOST_AUTO_TEST_CASE(a_macro_may_test_for_an_empty_argument) {
  for (const char* test : {R"(\ifx&#1&E\else E_#1\fi)", R"(\def\t{#1}\ifx\t\empty{}E\else{}E_#1\fi)",
                           R"(\ifthenelse{\equal{#1}{}}{E}{E_#1})", R"(\ifblank{#1}{E}{E_#1})"}) {
    std::string found = tex(fmt::format(R"(\newcommand\e[1][]{{{}}}$\e,\e[q]$)", test));
    std::erase_if(found, [](char c) { return c == ' ' || c == '{' || c == '}'; });
    BOOST_TEST(found == "[E,E_q]", test << " gives " << found);
  }
  BOOST_TEST(tex(R"(\ifthenelse{\boolean{b}}{$a$}{$b$})") == "[a][b]");
}

BOOST_AUTO_TEST_CASE(a_loop_may_define_a_family_of_commands) {
  BOOST_TEST(tex(R"(\def\each#1{\ifx\each#1\else\one#1\expandafter\each\fi}
    \def\one#1{\expandafter\def\csname b#1\endcsname{\mathbf{#1}}} \each xyz\each $\bx\bz$)") ==
             R"([\mathbf{x}\mathbf{z}])");
  BOOST_TEST(contains(tex(repeat("\\csname", 100'000)), "nested too deeply"));
}

BOOST_AUTO_TEST_CASE(layout_is_not_maths) {
  BOOST_TEST(tex(R"(\begin{tabular}{>{$}l<{$}}\end{tabular} <!-- $a\addtocounter{equation}{1}$)") == "[a]");
  BOOST_TEST(tex(R"(\usepackage{empheq}\begin{empheq}[box=\fbox]{gather}1\end{empheq})") ==
             R"([[\begin{align}1\end{align}]])");
}

BOOST_AUTO_TEST_CASE(a_macro_may_open_a_display) {
  const std::string display = R"([[\begin{align}a\end{align}]])";
  BOOST_TEST(tex(R"(\def\ba{\begin{align}}\def\ea{\end{align}}\ba{}a\ea)") == R"([[\begin{align}{}a\end{align}]])");
  BOOST_TEST(tex(R"(\def\ba#1\ea{\begin{align}#1\end{align}}\ba a\ea)") == R"([[\begin{align} a\end{align}]])");
  BOOST_TEST(tex(R"(\newenvironment{steps}{\begin{align}}{\end{align}}\begin{steps}a\end{steps})") == display);
}

BOOST_AUTO_TEST_CASE(a_macro_is_one_argument) {
  BOOST_TEST(tex(R"(\def\s{a+b}$\frac\s\s\s\sqrt\s$)") == R"([\frac{a+b}{a+b}a+b\sqrt{a+b}])");
  BOOST_TEST(tex(R"(\def\s{a+b}$\sqrt[3]\s[c]\s$)") == R"([\sqrt[3]{a+b}[c]a+b])");
}

BOOST_AUTO_TEST_CASE(positions_survive_macros) {
  const Document document = read_text("\\def\\is#1{=#1}\n$$ long\n  \\is{\n x}$$", Format::tex);
  BOOST_TEST(place_of("=", document) == "3:3");
  BOOST_TEST(place_of("x", document) == "4:2");
}

BOOST_AUTO_TEST_CASE(unicode_is_spelt_in_latex) {
  BOOST_TEST(tex("$αx ≤ −σ²⁰·x₁$") == R"([\alpha x \le -\sigma^{20}\cdot x_{1}])");
  BOOST_TEST(tex("$x\u0304 + μ\u0302 + 𝐀𝑥𝜃，𝔼$") == R"([\bar{x} + \hat{\mu} + \mathbf{A}x\theta,\mathbb{E}])");
  BOOST_TEST(tex("$√12x + √(a+√(b))c + √π + √2$") == R"([\sqrt{12}x + \sqrt{(a+\sqrt{(b)})}c + \sqrt\pi + \sqrt{2}])");
  BOOST_TEST(tex(R"($\text{α $α$ α}α$)") == R"([\text{α $\alpha$ α}\alpha])");
  BOOST_TEST(markdown(R"($x\_i &lt; y\'$)") == "[x_i < y']");
}

BOOST_AUTO_TEST_CASE(runaway_macros_are_stopped) {
  for (const char* body : {R"(\a)", R"(\a\a)", R"(x\a)", R"({\a})"}) {
    const std::string found = tex(fmt::format(R"(\def\a{{{}}}$x\a$ \a $y$)", body));
    BOOST_TEST(found.starts_with("[y] error 1: \\a expands to more than"), found);
  }
  BOOST_TEST(contains(tex(R"(\def\a#1{\a{#1#1}}$\a x$)"), "does a macro call itself"));
  BOOST_TEST(contains(tex(R"(\def\a{\a})" + repeat("$\\a$ ", 1000)), "the rest is not read"));
  BOOST_TEST(markdown(R"($\def\f#1{#1}$ $\f{a$ $b$)") == "[b] lost 1: \\f has an argument that no } ends");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hence::document
