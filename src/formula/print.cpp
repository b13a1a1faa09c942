#include <fmt/format.h>

#include "hence/formula/expr.hpp"

namespace hence::formula {
namespace {

// How tightly a piece of text holds together. Where a context needs more, the piece gets brackets.
enum class Grip { logic, relation, sum, prefix, product, power, atom };

struct Text {
  std::string latex;
  Grip grip = Grip::atom;
};

Text print(const Expr& e);

std::string group(const Expr& e, Grip needed) {
  Text text = print(e);
  return text.grip >= needed ? std::move(text.latex) : "\\left(" + text.latex + "\\right)";
}

std::string join(std::span<const Expr> args, std::string_view separator, Grip needed = Grip::logic) {
  std::string text;
  for (const Expr& arg : args) {
    if (&arg != args.data()) text += separator;
    text += group(arg, needed);
  }
  return text;
}

// A pattern names arguments by number, and is followed by the grip that each needs: #1a is the second as an atom.
struct Form {
  std::string_view pattern;
  Grip grip = Grip::atom;
};

Text fill(Form form, const Expr& e) {
  constexpr std::string_view grips = "lrsnpwa";
  std::string text;
  for (std::size_t i = 0; i < form.pattern.size(); ++i) {
    if (form.pattern[i] != '#') {
      text += form.pattern[i];
      continue;
    }
    text += group(e[form.pattern[i + 1] - '0'], static_cast<Grip>(grips.find(form.pattern[i + 2])));
    i += 2;
  }
  return {text, form.grip};
}

Form form_of(const Expr& e) {
  switch (e.op()) {
    case Op::pi: return {R"(\pi)"};
    case Op::euler_gamma: return {R"(\gamma_{\mathrm{E}})"};
    case Op::infinity: return {R"(\infty)"};
    case Op::negate: return {"-#0p", Grip::sum};
    case Op::add: return {"#0s + #1n", Grip::sum};
    case Op::subtract: return {"#0s - #1n", Grip::sum};
    case Op::multiply: return {R"(#0p \cdot #1w)", Grip::product};
    case Op::divide: return {R"(\frac{#0l}{#1l})", Grip::power};
    case Op::power: return {"#0a^{#1l}", Grip::power};
    case Op::sqrt: return {R"(\sqrt{#0l})", Grip::power};
    case Op::abs: return {R"(\left|#0l\right|)"};
    case Op::floor: return {R"(\left\lfloor #0l \right\rfloor)"};
    case Op::ceil: return {R"(\left\lceil #0l \right\rceil)"};
    case Op::factorial: return {"#0a!", Grip::power};
    case Op::normal_quantile: return {R"(\Phi^{-1}\left(#0l\right))", Grip::power};
    case Op::erf_inverse: return {R"(\operatorname{erf}^{-1}\left(#0l\right))", Grip::power};
    case Op::polygamma: return {R"(\psi^{(#0l)}\left(#1l\right))", Grip::power};
    case Op::multivariate_gamma: return {R"(\Gamma_{#0l}\left(#1l\right))", Grip::power};
    case Op::incomplete_beta: return {R"(\mathrm{B}\left(#0l; #1l, #2l\right))", Grip::power};
    case Op::regularized_beta: return {R"(I_{#0l}\left(#1l, #2l\right))", Grip::power};
    case Op::bessel_i: return {R"(I_{#0l}\left(#1l\right))", Grip::power};
    case Op::bessel_k: return {R"(K_{#0l}\left(#1l\right))", Grip::power};
    case Op::binomial: return {R"(\binom{#0l}{#1l})"};
    case Op::transpose: return {R"(#0a^\top)", Grip::power};
    case Op::norm: return e.args().size() == 1 ? Form{R"(\left\|#0l\right\|)"} : Form{R"(\left\|#0l\right\|_{#1l})"};
    case Op::kronecker: return {R"(#0w \otimes #1w)", Grip::prefix};
    case Op::hadamard: return {R"(#0w \odot #1w)", Grip::prefix};
    case Op::identity: return {e.args().empty() ? "I" : "I_{#0l}"};
    case Op::ones: return {R"(1_{#0p \times #1p})"};
    case Op::zeros: return {R"(0_{#0p \times #1p})"};
    case Op::element: return {e.args().size() == 2 ? R"(\left[#0l\right]_{#1l})" : R"(\left[#0l\right]_{#1l, #2l})"};
    case Op::row: return {R"(\left[#0l\right]_{#1l, \bullet})"};
    case Op::column: return {R"(\left[#0l\right]_{\bullet, #1l})"};
    case Op::equal: return {"#0s = #1s", Grip::relation};
    case Op::not_equal: return {R"(#0s \neq #1s)", Grip::relation};
    case Op::less: return {"#0s < #1s", Grip::relation};
    case Op::less_equal: return {R"(#0s \leq #1s)", Grip::relation};
    case Op::logical_not: return {R"(\neg #0a)", Grip::relation};
    case Op::is_integer: return {R"(#0s \in \mathbb{Z})", Grip::relation};
    case Op::is_positive_definite: return {R"(#0s \succ 0)", Grip::relation};
    case Op::let: return {R"(\left. #1p \right|_{#0l = #2s})", Grip::prefix};
    case Op::sum: return {R"(\sum_{#0l = #2s}^{#3l} #1p)", Grip::prefix};
    case Op::product: return {R"(\prod_{#0l = #2s}^{#3l} #1p)", Grip::prefix};
    case Op::tabulate: return {R"(\left(#1l\right)_{#0l = #2s}^{#3l})", Grip::power};
    case Op::sum_over: return {R"(\sum_{#0l \in #2s} #1p)", Grip::prefix};
    case Op::sum_over_counts: return {R"(\sum_{#0l \in \mathbb{N}_0^{#2l}, \|#0l\|_1 = #3s} #1p)", Grip::prefix};
    case Op::integral: return {R"(\int_{#2l}^{#3l} #1p \, \mathrm{d}#0l)", Grip::prefix};
    case Op::space_integral: return {R"(\int_{\mathbb{R}^{#2l}} #1p \, \mathrm{d}#0l)", Grip::prefix};
    case Op::simplex_integral: return {R"(\int_{\Delta^{#2l}} #1p \, \mathrm{d}#0l)", Grip::prefix};
    case Op::cone_integral: return {R"(\int_{#0l \succ 0} #1p \, \mathrm{d}#0l)", Grip::prefix};
    case Op::limit:
      if (e[3] == 0) return {R"(\lim_{#0l \to #2s} #1p)", Grip::prefix};
      return {e[3] == 1 ? R"(\lim_{#0l \to #2a^+} #1p)" : R"(\lim_{#0l \to #2a^-} #1p)", Grip::prefix};
    case Op::bracket: return {R"(\left[#1l\right]_{#0l = #2s}^{#3l})", Grip::power};
    case Op::expectation: return {R"(\mathrm{E}_{#0l \sim #2l}\left[#1l\right])", Grip::power};
    case Op::derivative: return {R"(\frac{\partial}{\partial #0l} \left(#1l\right))", Grip::prefix};
    case Op::cdf: return {R"(F_{#1l}\left(#0l\right))", Grip::power};
    default: return {};
  }
}

std::string function_name(Op op) {
  switch (op) {
    case Op::exp:
    case Op::sin:
    case Op::cos:
    case Op::tan:
    case Op::sinh:
    case Op::cosh:
    case Op::tanh:
    case Op::zeta:
    case Op::min:
    case Op::max: return fmt::format("\\{}", info(op).name);
    case Op::asin:
    case Op::acos:
    case Op::atan: return fmt::format("\\arc{}", info(op).name.substr(1));
    case Op::asinh:
    case Op::acosh:
    case Op::atanh: return fmt::format("\\operatorname{{ar{}}}", info(op).name.substr(1));
    case Op::log: return "\\ln";
    case Op::sign: return "\\operatorname{sgn}";
    case Op::gamma:
    case Op::upper_gamma: return "\\Gamma";
    case Op::log_gamma: return "\\ln \\Gamma";
    case Op::lower_gamma: return "\\gamma";
    case Op::digamma: return "\\psi";
    case Op::normal_cdf: return "\\Phi";
    case Op::beta: return "\\mathrm{B}";
    case Op::determinant: return "\\det";
    case Op::trace: return "\\operatorname{tr}";
    case Op::row_count: return "\\operatorname{rows}";
    default: return fmt::format("\\operatorname{{{}}}", info(op).name);
  }
}

Text print_number(const std::string& digits) {
  const std::size_t mark = digits.find_first_of("eE");
  if (mark == std::string::npos) return {digits};
  return {fmt::format("{} \\times 10^{{{}}}", digits.substr(0, mark), digits.substr(mark + 1)), Grip::product};
}

Text print_cases(std::span<const Expr> args) {
  std::string rows;
  for (std::size_t i = 0; i < args.size(); i += 2) {
    if (i > 0) rows += " \\\\ ";
    rows += i + 1 < args.size() ? to_latex(args[i + 1]) + " & " + to_latex(args[i])
                                : to_latex(args[i]) + " & \\text{otherwise}";
  }
  return {"\\begin{cases} " + rows + " \\end{cases}", Grip::prefix};
}

Text print_blocks(const Expr& e) {
  std::string rows;
  for (const Expr& row : e.op() == Op::above ? e.args() : std::span(&e, 1)) {
    if (!rows.empty()) rows += " \\\\ ";
    rows += row.op() == Op::beside ? join(row.args(), " & ") : to_latex(row);
  }
  return {"\\begin{pmatrix} " + rows + " \\end{pmatrix}"};
}

Text print(const Expr& e) {
  if (const Form form = form_of(e); !form.pattern.empty()) return fill(form, e);
  const std::span<const Expr> args = e.args();
  switch (e.op()) {
    case Op::number: return print_number(e.text());
    case Op::symbol: return {e.text()};
    case Op::entry: {
      const bool has_subscript = e.text().find('_') != std::string::npos;
      return {fmt::format("{}_{{{}}}", has_subscript ? "{" + e.text() + "}" : e.text(), join(args, ", "))};
    }
    case Op::multinomial: return {fmt::format("\\binom{{{}}}{{{}}}", to_latex(e[0]), join(args.subspan(1), ", "))};
    case Op::logical_and: return {join(args, " \\wedge ", Grip::relation), Grip::logic};
    case Op::logical_or: return {join(args, " \\vee ", Grip::relation), Grip::logic};
    case Op::cases: return print_cases(args);
    case Op::beside:
    case Op::above: return print_blocks(e);
    case Op::law: return {fmt::format("\\mathrm{{{}}}\\left({}\\right)", e.text(), join(args, ", ")), Grip::power};
    case Op::density:
      return {fmt::format("\\mathrm{{{}}}\\left({}; {}\\right)", e[1].text(), to_latex(e[0]), join(e[1].args(), ", ")),
              Grip::power};
    default: return {fmt::format("{}\\left({}\\right)", function_name(e.op()), join(args, ", ")), Grip::power};
  }
}

}  // namespace

std::string to_latex(const Expr& e) { return print(e).latex; }

}  // namespace hence::formula
