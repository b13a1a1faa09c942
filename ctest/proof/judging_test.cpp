// What is not accused, what does not pass, and what is said of each.
#include "proof/verdicts.hpp"

namespace hence::proof {
namespace {

bool says(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace

BOOST_AUTO_TEST_SUITE(judging)

BOOST_AUTO_TEST_CASE(a_step_that_may_be_right_is_not_accused) {
  for (const char* text : {
           R"($$s = c_0 + m/2 = m/2$$)",
           R"($$s = \sum_{j=1}^K \alpha_j + 1 = \alpha_0 + 1$$)",
           R"($$x^2 + 1 = 3 x$$)",
           R"($$x + y = 3 \\ x - y = 1$$)",
           R"($$w = w - \eta g$$)",
           R"($$\frac{dL}{dm} = n (y - m) = 0$$)",
           R"($$f(x) = x^2$$ Next, $$f(x) = x^3$$)",
           R"($$x^2 - 5x + 6 = 0$$ $$x = 2 \text{ or } x = 3$$)",
           R"($$p(X = 0) = p(X = 1) = 1/2$$)",
           R"($$s = \lambda u^\top u + u^\top v = \lambda + u^\top v$$)",
           R"($$s = \sum_{i=1}^n (a_i^2 + 2 a_i (b_i - a_i) + b_i^2) = \sum_{i=1}^n (a_i^2 + b_i^2)$$)",
           R"($$I = \tfrac12 \sin^2 x + C = -\tfrac12 \cos^2 x + C$$)",
           R"($$z = e^{i t} = \cos t + i \sin t$$)",
           R"($$c = 3.33 \times 3 = 10$$ $$d = 1{,}000 + 2,500 = 3,500$$ $$h = 0{,}5 \cdot 4 = 2$$)",
           R"($g(x) = 3 x^2$ on its support. $$m = \int_{-\infty}^\infty x g(x) dx = 3/4$$)",
           R"($$n! \approx \sqrt{2 \pi n} (n/e)^n$$)",
       }) {
    BOOST_TEST(!says(verdicts(text), "refuted"), text);
  }
}

BOOST_AUTO_TEST_CASE(what_only_prose_would_say_is_named_and_not_accused) {
  for (const auto& [text, reason] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"($$s = \|Q x\|^2 + \mathrm{tr}(Q) = \|x\|^2 + \mathrm{tr}(Q)$$)", "`Q` is orthonormal"},
           {R"($$M = (I - P)^\top (I - P) = I - P$$)", "`P` is a projection"},
           {R"($$s = \mathrm{tr}(A^2) + \mathrm{tr}(A) = 2 \mathrm{tr}(A)$$)", "`A` is a projection"},
           {R"($$s = \|u + v\|^2 = \|u\|^2 + \|v\|^2$$)", "are orthogonal"},
           {R"($$s = \|a - b\|^2 = 2 - 2 a^\top b$$)", "have length 1"},
           {R"($$\sum_{i=1}^n (z_i - \bar{z})^2 = \sum_{i=1}^n z_i^2 - n \bar{z}^2 = n \bar{z} (1 - \bar{z})$$)",
            "values 0 and 1"},
           {R"($$s = (y - f)^2 = 1 - 2 y f + f^2$$)", "values -1 and 1"},
           {R"($u = m + g$ $$s = (u - m)^2 g = u^2 g$$)", "`m = 0`"},
           {R"($$s = p^2 q + p q^2 = p q$$)", "q = 1 - p"},
           {R"($$s = \sum_{j=1}^k (y_j / n + y_j^2) = \sum_{j=1}^k y_j^2 + n / n$$)", "sum to `n`"},
           {R"($$s = \max(a, b) - \min(a, b) = a - b$$)", "some points only"},
           {R"($$s = (y - X \hat{w})^\top (y - X \hat{w}) = y^\top y - \hat{w}^\top X^\top y$$)", "may stand for"},
           {R"($a > 0$, $b > 0$ $$s = 1 + 3 a = 1 + 3 b$$)", "may stand for"},
           {R"($$m = \mathrm{H}(U) - \mathrm{H}(U | V) = \mathrm{H}(V) - \mathrm{H}(V | U)$$)", "not defined"},
       }) {
    const Finding step = last_step(text);
    BOOST_TEST(to_string(step.verdict) == "undecided", text);
    BOOST_TEST(says(step.message, reason), text << ": " << step.message);
  }
}

BOOST_AUTO_TEST_CASE(plain_wrong_algebra_is_refuted) {
  for (const char* text : {
           R"($$s = (a + b)^2 = a^2 + b^2$$)",
           R"($$s = (x + y)^2 = x^2 + y^2$$)",
           R"($$s = \ln(p + q) = \ln p + \ln q$$)",
           R"($$s = \int_0^1 t^{\hat{a}} dt = \frac{\hat{a}}{\hat{a} + 2}$$)",
           R"($$s = \frac{d}{dx} x^2 e^x = 2 x e^x$$)",
           R"($$s = \sum_{i=1}^n (x_i + 1)^2 = \sum_{i=1}^n (x_i^3 + 2 x_i + 1)$$)",
           R"($$L = \prod_{i=1}^n c x_i^c = c \prod_{i=1}^n x_i^c$$)",
           "<!-- hence: a > 0; b > 0 -->\n\n$$s = 1 + 3 a = 1 + 3 b$$",
       }) {
    BOOST_TEST(to_string(last_step(text).verdict) == "refuted", text);
  }
}

BOOST_AUTO_TEST_CASE(a_wrong_step_does_not_pass) {
  for (const char* text : {
           R"($$s = \sqrt{z^2} = z$$)",
           R"($$s = e^{-900 - a} = e^{-901 - a}$$)",
           R"($$v = \mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y) - 2 \mathrm{Cov}(X, Y)$$)",
           R"($X \sim \mathrm{Poisson}(r)$ $$\mathbb{E}[X] = r$$ $$\mathbb{E}[X (X - 1)] = r^3$$)",
           R"($b > 0$. For $b = 1$ it is standard. $u$, $v$, $w$ and $x$ follow. $$s = b^2 x = b x$$)",
           R"($$s = a^2 + b = a + b$$ Now take $a = 1$.)",
           R"($$v = \mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y) + \mathrm{Cov}(X, Y)$$)",
           R"($$s = |c A| + \mathrm{tr}(A) = c |A| + \mathrm{tr}(A)$$)",
           R"($$k = \int p(x) \ln \frac{q(x)}{q(x)} dx = 1/2$$)",
           R"($t > 0$ $$P(|X - E[X]| \ge t) \le \frac{\mathrm{Var}(X)}{t^3}$$)",
           R"($$(A B)^{-1} = A^{-1} B^{-1}$$)",
       }) {
    BOOST_TEST(to_string(last_step(text).verdict) != "holds", text);
  }
}

BOOST_AUTO_TEST_CASE(a_wrong_formula_for_a_stated_law_is_not_given) {
  const std::string law = R"($T \sim \mathrm{Exp}(r)$ )";
  BOOST_TEST(verdicts(law + "$$F_T(t) = 1 - e^{-r t}$$") == "holds");
  BOOST_TEST(verdicts(law + "$$F_T(t) = 1 - e^{-t / r^2}$$") == "undecided");
}

BOOST_AUTO_TEST_CASE(a_vector_and_its_entries_do_not_define_each_other_forever) {
  BOOST_TEST(!says(verdicts(R"($X \sim \mathrm{Bern}(p)$ $$\mathrm{Var}(a) = x^\top x$$ $$a = \sum_{i=1}^n x_i$$)"),
                   "refuted"));
}

BOOST_AUTO_TEST_CASE(an_assumption_is_printed) {
  BOOST_TEST(last_step(R"($$m = \mathbb{E}[U V] = \mathbb{E}[U] \mathbb{E}[V]$$)").message ==
             "if the random variables are independent");
  BOOST_TEST(last_step(R"($$M = (V^{-1})^\top = V^{-1}$$)").message == "if `V` is symmetric positive definite");
  BOOST_TEST(last_step(R"($$m = \sum_{i=1}^n w_i c = c$$)").message == "if the entries of `w` sum to 1");
  BOOST_TEST(last_step(R"($$m = \int_0^\infty e^{(t - r) z} dz = \frac{1}{r - t}$$)").message ==
             "if both sides are defined and finite");
}

BOOST_AUTO_TEST_CASE(an_undecided_step_names_the_declaration_that_settles_it) {
  const std::string step = R"($$s = \sum_{j=1}^K \alpha_j + 1 = \alpha_0 + 1$$)";
  BOOST_TEST(says(last_step(step).message, R"(\alpha_0 = \sum \alpha_j)"));
  BOOST_TEST(verdicts(R"(<!-- hence: \alpha_0 = \sum \alpha_j -->)" + ("\n\n" + step)) == "given holds");
}

BOOST_AUTO_TEST_CASE(a_slip_is_blamed_once_and_explained) {
  const Checked result = checked(R"(Let $a, b > 0$.
$$\begin{aligned} I &= \int_0^\infty a e^{-b t} dt \\
&= \int_0^\infty a e^{-u} b \, du \\
&= a / b \end{aligned}$$)");
  BOOST_REQUIRE(result.findings.size() == 3U);
  const Finding& slip = result.findings[1];
  BOOST_TEST(to_string(slip.verdict) == "refuted");
  BOOST_TEST(slip.location.line == 3);
  BOOST_TEST(slip.message == "this line is b^2 times the one before");
  BOOST_TEST(slip.notes.back() == "line 4 agrees with line 2 again");
  BOOST_TEST(!says(slip.evidence.at(0).point, "."));
  BOOST_TEST(slip.plots.at(0).x.label == "b");
  BOOST_TEST(to_string(result.findings[2].verdict) == "holds");
}

BOOST_AUTO_TEST_CASE(a_simple_difference_is_named) {
  BOOST_TEST(last_step("$$s = a - b = b - a$$").message == "the right side has the opposite sign to the left");
  BOOST_TEST(last_step(R"($$s = \int_0^\infty e^{-t} dt = \int_0^\infty e^t dt$$)").message ==
             "the right side diverges, but the left side is finite");
  BOOST_TEST(last_step(R"($$s = \prod_{i=1}^D (1 + c) + D = 1 + c + D$$)").message == "the sides agree only at D = 1");
}

BOOST_AUTO_TEST_CASE(a_theorem_is_compared_with_the_end_of_its_proof) {
  const std::string proof =
      R"( Proof. $$M = \int_0^1 (a + b t)^2 dt = \left[ a^2 t + a b t^2 + b^2 t^3/3 \right]_0^1 = a^2 + a b + b^2/3$$)";
  BOOST_TEST(verdicts("$$M = a^2 + a b + b^2/3$$" + proof) == "holds holds holds holds");
  BOOST_TEST(verdicts("$$M = a^2 - a b + b^2/3$$" + proof) == "refuted given holds holds");
}

BOOST_AUTO_TEST_CASE(a_document_keeps_to_one_convention) {
  const std::string law = R"($X \sim \mathrm{Gam}(a, b)$ )";
  BOOST_TEST(verdicts(law + R"($$\mathbb{E}[X] = a b$$ $$\mathrm{Var}[X] = a b^2$$)") == "holds holds");
  BOOST_TEST(
      verdicts(law +
               R"($$\mathbb{E}[X] = a b$$ $$\mathrm{Var}[X] = a / b^2$$ $$\mathbb{E}[X^2] = a (a + 1) / b^2$$)") ==
      "refuted holds holds");
  BOOST_TEST(verdicts(R"($$\log e^2 = 2$$ $$\log e^3 = 3$$ $$\log 100 = 2$$)") == "holds holds holds");
}

BOOST_AUTO_TEST_CASE(faulty_sums_draw_warnings) {
  const Checked result =
      checked(R"(Shares $w = (w_1, \dots, w_K)^T$ have $\sum_{k=1}^T w_k = 1$, and $\sum_{k=1}^K = N$.)");
  BOOST_REQUIRE(result.diagnostics.size() == 2U);
  BOOST_TEST(result.diagnostics[0].message == "`w_k` is summed up to `T`, but its family has `K` members");
  BOOST_TEST(result.diagnostics[1].message == R"(`\sum` lacks its summand)");
}

BOOST_AUTO_TEST_CASE(past_a_limit_a_step_is_undecided) {
  for (const char* text : {
           R"($$s = \sum_{i=1}^{1000000} x_i = \sum_{j=1}^{1000000} x_j + 0$$)",
           R"($x \in \mathbb{R}^{100}$ $$s = \mathrm{tr}(x x^\top + I) = x^\top x + 100$$)",
           R"($$s = \frac{d^{20}}{dx^{20}} e^x = e^x$$)",
       }) {
    const Finding step = last_step(text);
    BOOST_TEST(to_string(step.verdict) == "undecided", text);
    BOOST_TEST(says(step.message, "limit"), step.message);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hence::proof
