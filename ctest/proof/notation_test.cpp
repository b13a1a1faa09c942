// Each kind of notation confirms a right step, and refutes its wrong twin.
#include "proof/verdicts.hpp"

namespace hence::proof {

BOOST_AUTO_TEST_SUITE(notation)

BOOST_AUTO_TEST_CASE(calculus) {
  tell_apart({
      {R"($a > 0$ $$\int_0^\infty t^2 e^{-a t} dt = @$$)", R"(\frac{2}{a^3})", R"(\frac{2}{a^2})"},
      {R"($$\frac{d}{dx} x \ln x = @$$)", R"(\ln x + 1)", R"(\ln x - 1)"},
      {R"($$\lim_{h \to 0} \frac{1 - \cos h}{h^2} = @$$)", "1/2", "1"},
      {R"($$\sum_{k=1}^\infty \frac{1}{k^2} = @$$)", R"(\pi^2/6)", R"(\pi^2/8)"},
      {R"($$\int x e^{-x^2} dx = @ + C$$)", R"(-\frac12 e^{-x^2})", R"(-e^{-x^2})"},
      {R"($$\int_{\mathbb{R}^3} e^{-x^\top x} dx = @$$)", R"(\pi^{3/2})", R"(\pi)"},
  });
}

BOOST_AUTO_TEST_CASE(relations) {
  tell_apart({
      {R"($x > 0$ $$\ln(1 + x) @ x - x^2/2$$)", R"(\geq)", R"(\leq)"},
      {R"($$p(\theta \mid y) \propto \theta^y \theta^a b^a \propto @$$)", R"(\theta^{a + y})", R"(\theta^{a - y})"},
      {R"($$\ell(m) = -(y - m)^2 = @ + \text{const}$$)", "2 y m - m^2", "y m - m^2"},
      {R"($$e^h = 1 + h + @ + O(h^3)$$)", "h^2/2", "h^2"},
      {R"($$\ln 3 = @$$)", "1.099", "1.089"},
  });
}

BOOST_AUTO_TEST_CASE(families) {
  tell_apart({
      {R"($$S = \sum_{i=1}^n (z_i - \bar z)^2 = \sum_{i=1}^n z_i^2 - @ \bar z^2$$)", "n", "2 n"},
      {R"($$S = (z_1 + \dots + z_m)^2 = @$$)", R"(\sum_{i=1}^m \sum_{j=1}^m z_i z_j)", R"(m \sum_{i=1}^m z_i^2)"},
      {R"($$S = \sum_{j=1}^m w_j = w_k @ \sum_{j \neq k} w_j$$)", "+", "-"},
      {R"($$S = \sum_{i=1}^{100} (x_i + 1) = @ + \sum_{i=1}^{100} x_i$$)", "100", "1"},
      {R"($s_i = e^{z_i} / \sum_{k=1}^K e^{z_k}$ $$\frac{\partial s_i}{\partial z_j} = s_i (\delta_{ij} @ s_j)$$)", "-",
       "+"},
  });
}

BOOST_AUTO_TEST_CASE(matrices) {
  tell_apart({
      {R"($A, B \in \mathbb{R}^{n \times n}$ $$C = (A B)^{-1} = @$$)", "B^{-1} A^{-1}", "A^{-1} B^{-1}"},
      {R"($A \in \mathbb{R}^{m \times m}$ $$d = |c A| = @ |A|$$)", "c^m", "c"},
      {R"($X \in \mathbb{R}^{n \times p}$, $y \in \mathbb{R}^n$, $w \in \mathbb{R}^p$
          $$g = \nabla_w \|X w - y\|^2 = 2 @ (X w - y)$$)",
       R"(X^\top)", "X"},
      {R"($$t = \mathrm{tr} \begin{pmatrix} a_1 & \dots & 0 \\ \vdots & \ddots & \vdots \\ 0 & \dots & a_n \end{pmatrix}
          = \sum_{i=1}^n @$$)",
       "a_i", "a_i^2"},
  });
}

BOOST_AUTO_TEST_CASE(probability) {
  tell_apart({
      {R"($X \sim \mathrm{Beta}(a, b)$ $$\mathbb{E}[X] = @$$)", R"(\frac{a}{a + b})", R"(\frac{b}{a + b})"},
      {R"($X \sim \mathrm{Bin}(n, p)$ $$P(X \geq 1) = 1 - (1 - p)^{@}$$)", "n", "n - 1"},
      {R"($$v = \mathrm{Var}(a X + b) = a^@ \mathrm{Var}(X)$$)", "2", "3"},
      {R"($$v = \mathrm{Var}(X) = @ \mathbb{E}[\mathrm{Var}(X \mid Y)] + \mathrm{Var}(\mathbb{E}[X \mid Y])$$)", "",
       "2"},
      {R"($$l = \ln p(u \mid v) = \ln p(v \mid u) + \ln p(u) @ \ln p(v)$$)", "-", "+"},
      {R"($$s = P(A \cup B) = P(A) + P(B) @ P(A \cap B^c) - P(A)$$)", "+", "-"},
      {R"($$k = \mathrm{KL}(\mathcal{N}(m, 1) \| \mathcal{N}(0, 1)) = @$$)", "m^2/2", "m^2"},
  });
}

BOOST_AUTO_TEST_CASE(equations_being_solved) {
  tell_apart({
      {R"($$0 = a/t - b \\ t = @$$)", "a/b", "b/a"},
      {R"($$e^{-k m} = \frac12 \Rightarrow m = @$$)", R"(\frac{\ln 2}{k})", R"(k \ln 2)"},
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hence::proof
