#include "document/symbols.hpp"

#include <array>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "hence/document/utf8.hpp"

namespace hence::document {
namespace {

using Role = Spelling::Role;

// In each table, an entry is a character and then its LaTeX.
constexpr std::string_view symbols =
    R"(α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa λ\lambda )"
    R"(μ\mu µ\mu ν\nu ξ\xi οo π\pi ϖ\varpi ρ\rho ϱ\varrho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi )"
    R"(ψ\psi ω\omega ΑA ΒB Γ\Gamma Δ\Delta ∆\Delta ΕE ΖZ ΗH Θ\Theta ΙI ΚK Λ\Lambda ΜM ΝN Ξ\Xi ΟO Π\Pi ΡP Σ\Sigma ΤT )"
    R"(Υ\Upsilon Φ\Phi ΧX Ψ\Psi Ω\Omega −- –- ‐- ‑- ×\times ·\cdot ⋅\cdot ∙\cdot •\bullet ∗* ÷\div ∕/ ⁄/ ±\pm ∓\mp )"
    R"(∘\circ ⊗\otimes ⊕\oplus ⊙\odot ≤\le ⩽\le ≦\le ≥\ge ⩾\ge ≧\ge ≠\ne ≈\approx ≃\simeq ≅\cong ≡\equiv ∼\sim )"
    R"(∝\propto ≪\ll ≫\gg ≻\succ ≺\prec ⪰\succeq ⪯\preceq ≔:= ≜\triangleq ∈\in ∉\notin ⊂\subset ⊆\subseteq )"
    R"(⊃\supset ⊇\supseteq ∪\cup ∩\cap ∖\setminus ∅\emptyset ∀\forall ∃\exists ¬\neg ∧\wedge ∨\vee →\to ←\leftarrow )"
    R"(↦\mapsto ⇒\Rightarrow ⟹\implies ⇐\Leftarrow ⇔\Leftrightarrow ⟺\iff ∴\therefore ∞\infty ∂\partial ∇\nabla )"
    R"(∑\sum ∏\prod ∫\int ∬\iint ∭\iiint ⊤\top ⊥\perp ∣\mid ∥\| ‖\| ⟨\langle ⟩\rangle ⌊\lfloor ⌋\rfloor ⌈\lceil )"
    R"(⌉\rceil …\ldots ⋯\cdots ⋮\vdots ⋱\ddots ′' ’' ″'' †\dagger ℓ\ell ℏ\hbar ℎh ℝ\mathbb{R} ℕ\mathbb{N} )"
    R"(ℤ\mathbb{Z} ℚ\mathbb{Q} ℂ\mathbb{C} ℙ\mathbb{P} ℒ\mathcal{L} ℋ\mathcal{H} ℬ\mathcal{B} ℱ\mathcal{F} )"
    R"(ℳ\mathcal{M} ½\frac{1}{2} ⅓\frac{1}{3} ⅔\frac{2}{3} ¼\frac{1}{4} ¾\frac{3}{4} ȳ\bar{y} ā\bar{a} ū\bar{u} )"
    R"(ŷ\hat{y} â\hat{a} û\hat{u} ŵ\hat{w} ŝ\hat{s} ẑ\hat{z} ỹ\tilde{y} 。. 、, )";
constexpr std::string_view superscripts = "⁰0 ¹1 ²2 ³3 ⁴4 ⁵5 ⁶6 ⁷7 ⁸8 ⁹9 ⁺+ ⁻- ⁽( ⁾) ⁿn ⁱi ʲj ᵏk ᵐm ᵃa ᵇb ᵗt ˣx ᵀT ";
constexpr std::string_view subscripts = "₀0 ₁1 ₂2 ₃3 ₄4 ₅5 ₆6 ₇7 ₈8 ₉9 ₊+ ₋- ₌= ₍( ₎) ₙn ᵢi ⱼj ₖk ₘm ₜt ₓx ";
constexpr std::string_view accents = "\u0302\\hat \u0303\\tilde \u0304\\bar \u0305\\bar \u0307\\dot \u20D7\\vec ";
constexpr std::string_view radicals = R"(√\sqrt ∛\sqrt[3] )";

struct Entry {
  Role role;
  std::string_view character;
  std::string_view latex;
};

std::vector<Entry> list_entries() {
  std::vector<Entry> list;
  const auto add = [&](Role role, std::string_view table) {
    for (; !table.empty(); table.remove_prefix(table.find(' ') + 1)) {
      const std::size_t size = first_character(table).size;
      list.push_back({role, table.substr(0, size), table.substr(size, table.find(' ') - size)});
    }
  };
  add(Role::symbol, symbols);
  add(Role::superscript, superscripts);
  add(Role::subscript, subscripts);
  add(Role::accent, accents);
  add(Role::radical, radicals);
  return list;
}

std::unordered_map<char32_t, Spelling> tabulate() {
  std::unordered_map<char32_t, Spelling> table;
  for (const Entry& entry : list_entries()) {
    table[first_character(entry.character).code] = {entry.role, std::string(entry.latex)};
  }
  return table;
}

std::string in_font(std::string_view font, const std::string& letter) {
  return font.empty() ? letter : std::string(font) + '{' + letter + '}';
}

/// Unicode's mathematical alphabets repeat the Latin letters, and then the Greek, in one font after another.
Spelling styled_letter(char32_t code) {
  constexpr char32_t latin = 0x1D400;
  constexpr char32_t greek = 0x1D6A8;
  constexpr std::array<std::string_view, 7> latin_fonts = {"\\mathbf",  "",           "\\boldsymbol", "\\mathcal",
                                                           "\\mathcal", "\\mathfrak", "\\mathbb"};
  constexpr std::array<std::string_view, 3> greek_fonts = {"\\boldsymbol", "", "\\boldsymbol"};
  constexpr std::u32string_view greek_letters = U"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΘΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑκϕϱϖ";
  if (code >= latin && code < latin + 52 * latin_fonts.size()) {
    const char32_t index = (code - latin) % 52;
    const auto letter = static_cast<char>(index < 26 ? 'A' + index : 'a' + index - 26);
    return {Role::symbol, in_font(latin_fonts[(code - latin) / 52], {letter})};
  }
  if (code >= greek && code < greek + greek_letters.size() * greek_fonts.size()) {
    const Spelling letter = spelling_of(greek_letters[(code - greek) % greek_letters.size()]);
    return {Role::symbol, in_font(greek_fonts[(code - greek) / greek_letters.size()], letter.latex)};
  }
  return {};
}

}  // namespace

Spelling spelling_of(char32_t code) {
  static const auto table = tabulate();
  if (const auto found = table.find(code); found != table.end()) return found->second;
  const bool is_wide_space = (code >= 0x2000 && code <= 0x200A) || code == 0x3000;
  if (is_wide_space) return {Role::symbol, " "};
  const bool is_invisible = (code >= 0x200B && code <= 0x200F) || (code >= 0x2060 && code <= 0x2063) || code == 0xFEFF;
  if (is_invisible) return {Role::symbol, ""};
  const bool is_full_width_ascii = code >= 0xFF01 && code <= 0xFF5E;
  if (is_full_width_ascii) return {Role::symbol, {static_cast<char>(code - 0xFEE0)}};
  return styled_letter(code);
}

std::string_view character_for(Role role, std::string_view latex) {
  static const std::vector<Entry> entries = list_entries();
  for (const Entry& entry : entries) {
    if (entry.role == role && entry.latex == latex) return entry.character;
  }
  return {};
}

}  // namespace hence::document
