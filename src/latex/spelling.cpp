#include "latex/spelling.hpp"

#include <algorithm>
#include <unordered_map>

namespace hence::latex {
namespace {

using Table = std::unordered_map<std::string_view, Spelling>;

// Calls `add(spelling, usual)` for each entry of a list such as "\leq=\le=\leqslant \geq": the first of a run is usual.
template <class Add>
void for_each_spelling(std::string_view list, Add add) {
  std::string_view usual;
  while (!list.empty()) {
    const std::size_t end = std::min(list.find_first_of(" =", 1), list.size());
    const std::string_view word = list.substr(0, end);
    if (usual.empty()) usual = word;
    add(word, usual);
    if (end == list.size() || list[end] == ' ') usual = {};
    list.remove_prefix(std::min(end + 1, list.size()));
  }
}

Table make_table() {
  Table table;
  const auto add = [&](Spelling how, std::string_view list) {
    for_each_spelling(list, [&](std::string_view word, std::string_view usual) {
      table[word] = {how.action, how.kind, how.text.empty() ? usual : how.text, how.role};
    });
  };
  add({.kind = TokenKind::letter},
      R"(\alpha \beta \gamma \delta \epsilon \varepsilon \zeta \eta \theta \vartheta \iota \kappa \varkappa \lambda )"
      R"(\mu \nu \xi \pi \varpi \rho \varrho \sigma \varsigma \tau \upsilon \phi \varphi \chi \psi \omega \ell \hbar )"
      R"(\Gamma=\varGamma \Delta=\varDelta \Theta=\varTheta \Lambda=\varLambda \Xi \Pi \Sigma=\varSigma \Upsilon )"
      R"(\Phi=\varPhi \Psi \Omega=\varOmega \emptyset=\varnothing \imath)");
  add({.kind = TokenKind::letter, .text = "\\mathrm{Pr}"}, R"(\Pr)");
  add({.kind = TokenKind::letter, .text = "\\mathbb{R}"}, R"(\R \Reals \reals)");
  add({.kind = TokenKind::relation},
      R"(= < > \leq=\le=\leqslant=\leqq \geq=\ge=\geqslant=\geqq \neq=\ne \approx=\simeq=\cong=\doteq \sim \propto )"
      R"(\equiv \in \notin \subset=\subseteq \supset=\supseteq \succ \succeq \prec \ll \gg \perp )"
      R"(\to=\rightarrow=\longrightarrow \mapsto \leftarrow=\gets)");
  add({.kind = TokenKind::relation, .text = "<"}, R"(\lt)");
  add({.kind = TokenKind::relation, .text = ">"}, R"(\gt)");
  add({.kind = TokenKind::relation, .text = ":="}, R"(\coloneqq \coloneq \triangleq)");
  add({.kind = TokenKind::relation, .text = "=:"}, R"(\eqqcolon)");
  add({.kind = TokenKind::open}, R"(( [=\lbrack { \{=\lbrace \langle \lfloor \lceil)");
  add({.kind = TokenKind::close}, R"() ]=\rbrack } \}=\rbrace \rangle \rfloor \rceil)");
  add({.kind = TokenKind::bar}, R"(|=\vert \|=\Vert=\parallel)");
  add({.kind = TokenKind::bar, .text = "|", .role = Role::opens}, R"(\lvert)");
  add({.kind = TokenKind::bar, .text = "|", .role = Role::closes}, R"(\rvert)");
  add({.kind = TokenKind::bar, .text = "|", .role = Role::separates}, R"(\mid)");
  add({.kind = TokenKind::bar, .text = "\\|", .role = Role::opens}, R"(\lVert)");
  add({.kind = TokenKind::bar, .text = "\\|", .role = Role::closes}, R"(\rVert)");
  add({.kind = TokenKind::words}, R"(\because)");
  add({.kind = TokenKind::wide_space}, R"(\quad=\qquad)");
  add({}, R"(\frac=\dfrac=\tfrac=\cfrac=\nicefrac \binom=\dbinom=\tbinom \dots=\ldots=\cdots=\dotsc=\dotsb=\dotsm )"
          R"(\\=\cr=\newline /=\div *=\ast=\star \top=\intercal \wedge=\land \vee=\lor :=\colon \bullet )"
          R"(\Rightarrow=\implies=\Longrightarrow=\Leftrightarrow=\iff=\Longleftrightarrow=\therefore=\Leftarrow )"
          R"(\hat=\widehat \tilde=\widetilde \bar=\overline \setminus=\backslash)");
  add({.action = Action::skip},
      R"(\displaystyle \textstyle \scriptstyle \limits \nolimits \nonumber \notag \! \negthinspace \boxed \mathstrut )"
      R"(\strut \allowbreak \mathop \mathrel \mathbin \mathord \mathclap \smash \small \large \Large \normalsize )"
      R"(\qed \qedhere \blacksquare \square \Box \hfill \hline \cancel \bcancel \mathit \mathnormal \displaybreak )"
      R"(\shoveleft \shoveright \lefteqn \it $)");
  add({.action = Action::space}, R"(\, \: \; \> ~ \thinspace \enspace \medspace \thickspace \space)");
  add({.action = Action::skip_argument},
      R"(\phantom \hphantom \vphantom \hspace \vspace \color \textcolor \mspace \intertext \shortintertext)");
  add({.action = Action::size}, R"(\big \Big \bigg \Bigg)");
  add({.action = Action::size, .role = Role::opens}, R"(\left \bigl \Bigl \biggl \Biggl \mleft)");
  add({.action = Action::size, .role = Role::closes}, R"(\right \bigr \Bigr \biggr \Biggr \mright)");
  add({.action = Action::size, .role = Role::separates}, R"(\middle \bigm \Bigm \biggm \Biggm)");
  add({.action = Action::upright}, R"(\mathrm \operatorname \mathsf \mathtt \rm \sf)");
  add({.action = Action::text}, R"(\text \textrm \textit \textbf \textnormal \textsf \texttt \textup \mbox \hbox)");
  add({.action = Action::font}, R"(\mathbf=\boldsymbol=\bm=\pmb=\bold=\vec=\bf \mathcal=\mathscr=\cal \mathfrak )"
                                R"(\mathbb=\mathds=\mathbbm=\Bbb)");
  add({.action = Action::label}, R"(\label \tag)");
  add({.action = Action::stack}, R"(\overset \stackrel \underset)");
  add({.action = Action::brace}, R"(\underbrace \overbrace)");
  add({.action = Action::environment}, R"(\begin \end)");
  return table;
}

using Names = std::unordered_map<std::string_view, std::string_view>;

Names names(std::string_view list) {
  Names table;
  for_each_spelling(list, [&](std::string_view word, std::string_view usual) { table[word] = usual; });
  return table;
}

}  // namespace

std::optional<Spelling> spelling_of(std::string_view written) {
  static const Table table = make_table();
  const auto found = table.find(written);
  if (found == table.end()) return std::nullopt;
  return found->second;
}

std::optional<std::string_view> function_named(std::string_view word) {
  static const Names table = names(
      "ln log lg exp sin cos tan cot sec csc sinh cosh tanh coth arcsin=asin arccos=acos arctan=atan "
      "arsinh=arcsinh=asinh arcosh=arccosh=acosh artanh=arctanh=atanh erf erfc sgn=sign det tr=Tr=trace=Trace "
      "diag=Diag vec rank=rk logit sigmoid=expit max min sup inf argmax argmin arg");
  const auto found = table.find(word);
  if (found == table.end()) return std::nullopt;
  return found->second;
}

bool is_typed_bare(std::string_view word) {
  static const Names table = names(
      "Var var Cov cov Corr Pr KL Dir Mult Gam Gamma Beta Bin Bern Poisson Exp St exp ln log sin cos tan det tr Tr "
      "diag erf max min");
  return table.contains(word);
}

bool is_abbreviation(std::string_view word) {
  static const Names table = names("const RSS TSS ESS SSE SSR SST MSE ELBO AIC BIC");
  return table.contains(word);
}

bool is_connective(std::string_view word) {
  static const Names table =
      names("and or for if with where when as since then so thus hence otherwise else by at s.t. i.e. iff");
  return table.contains(word);
}

bool is_accent(std::string_view command) {
  static const Names table = names(R"(\hat \tilde \bar \dot \ddot \check \breve \underline)");
  return table.contains(command);
}

}  // namespace hence::latex
