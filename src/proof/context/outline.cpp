#include "proof/context/outline.hpp"

#include "proof/context/ellipsis.hpp"

namespace hence::proof {
namespace {

using document::Span;
using document::SpanKind;

// Prose this short, and without a full stop, keeps two formulas in one phrase.
bool same_phrase(const Span& later) {
  const std::string& prose = later.prose_before;
  return prose.size() < 120 && prose.find(". ") == std::string::npos && prose.find("\n\n") == std::string::npos &&
         prose.find("。") == std::string::npos;
}

// The two sizes in a formula that is only `n \times p`.
Tree caption_sizes(const Passage& passage) {
  const Tree& tree = passage.sides.front().tree;
  const bool sizes = passage.links.empty() && tree && tree->is(Kind::product) && tree->args.size() == 2 &&
                     passage.sides.front().source.find("\\times") != std::string::npos;
  return sizes ? tree : nullptr;
}

// "the $n \times p$ matrix $X$" and "$X$ is an $n \times p$ matrix" both say X ∈ R^{n × p}.
void read_caption(std::vector<Passage>& passages, std::size_t at) {
  const Tree sizes = caption_sizes(passages[at]);
  if (!sizes) return;
  const auto subject = [&](std::size_t other, const Span& later) -> Tree {
    if (other >= passages.size() || passages[other].displayed() || !same_phrase(later)) return nullptr;
    const Tree& tree = passages[other].sides.front().tree;
    const bool fits = tree && tree->is(Kind::symbol) && (is_capital(tree->text) || sizes->args[1]->key == "1");
    return fits ? tree : nullptr;
  };
  const Tree before = subject(at - 1, *passages[at].span);
  const Tree after = at + 1 < passages.size() ? subject(at + 1, *passages[at + 1].span) : nullptr;
  // A comma or an "and" lengthens the way to a neighbour that belongs to the next phrase.
  const auto distance = [&](std::size_t later) {
    const std::string& prose = passages[later].span->prose_before;
    const bool parted = prose.find(',') != std::string::npos || prose.find(" and ") != std::string::npos;
    return (parted ? 1000 : 0) + prose.size();
  };
  const Tree& chosen = before && after ? (distance(at) < distance(at + 1) ? before : after) : before ? before : after;
  if (!chosen) return;
  passages[at].sides = {{.tree = chosen}, {.tree = latex::symbol("\\mathbb{R}")}};
  passages[at].sides[1].tree = latex::make(Kind::power, {}, {passages[at].sides[1].tree, sizes});
  passages[at].links = {{.sign = "\\in"}};
}

// A row of dots skips some steps, and γ_11 = … = γ_ab = 0 speaks of every γ_ij.
void read_dotted_sides(Passage& passage) {
  std::vector<latex::Side>& sides = passage.sides;
  for (std::size_t at = 1; at + 1 < sides.size(); ++at) {
    if (!sides[at].tree || !sides[at].tree->is(Kind::dots)) continue;
    const Tree before = sides[at - 1].tree;
    const Tree after = sides[at + 1].tree;
    const bool family =
        before && after && before->is(Kind::symbol) && after->is(Kind::symbol, before->text) && !before->args.empty();
    const auto link = passage.links.begin() + static_cast<std::ptrdiff_t>(at);
    if (!is_equality((link - 1)->sign)) link->sign = (link - 1)->sign;
    passage.links.erase(link - 1);
    sides.erase(sides.begin() + static_cast<std::ptrdiff_t>(at));
    if (!family || passage.links[at - 1].sign != "=") continue;
    std::vector<Tree> indices{latex::symbol("i"), latex::symbol("j"), latex::symbol("k")};
    indices.resize(std::min(indices.size(), before->args.size()));
    const bool valued = at + 1 < sides.size();
    sides = {sides.front(), valued ? sides.back() : sides.front()};
    sides[0].tree = latex::symbol(before->text, indices);
    passage.links = {{.sign = ":=", .offset = passage.links.front().offset}};
  }
}

void set_horizons(std::vector<Passage>& passages) {
  constexpr std::size_t reach = 8;
  for (Passage& passage : passages) {
    std::size_t last = passage.position;
    for (; last + 1 < passages.size() && last < passage.position + reach; ++last) {
      const Passage& next = passages[last + 1];
      if (next.span == passages[last].span) {
        if (next.span == passage.span && next.joint != latex::Joint::beside) break;
        continue;
      }
      // Only the sentence that runs on from a formula qualifies it.
      const std::string& prose = next.span->prose_before;
      const std::size_t start = prose.find_first_not_of(" \t\r\n");
      // Scripts without capitals do not mark a sentence's start, but "where" is short in them too.
      const bool short_and_caseless =
          start != std::string::npos && (prose[start] & 0x80) != 0 && prose.size() - start < 24;
      const bool new_sentence =
          start != std::string::npos && (prose[start] < 'a' || prose[start] > 'z') && !short_and_caseless;
      const bool runs_on = passages[last].displayed() ? !new_sentence && prose.size() < 120 : same_phrase(*next.span);
      if (next.span->kind != SpanKind::inline_maths || !runs_on) break;
    }
    passage.horizon = last;
  }
}

}  // namespace

std::vector<Passage> outline(const document::Document& document) {
  latex::Vocabulary vocabulary;
  for (const Span& span : document.spans) latex::learn(vocabulary, span.text);

  std::vector<Passage> passages;
  std::optional<std::size_t> last_chain;
  for (const Span& span : document.spans) {
    for (latex::Statement& statement : latex::parse_statements(span.text, vocabulary)) {
      Passage passage{std::move(statement), &span, passages.size()};
      for (latex::Side& side : passage.sides) {
        if (side.tree) side.tree = expand_ellipses(side.tree);
      }
      read_dotted_sides(passage);
      passage.head = passage.sides.front().tree;
      if (passage.continues && last_chain && passage.displayed()) {
        passage.sides.front() = passages[*last_chain].sides.back();
        passage.head = passages[*last_chain].head;
        passage.origin = last_chain;
      }
      if (passage.displayed() && passage.joint != latex::Joint::beside) last_chain = passage.position;
      passages.push_back(std::move(passage));
    }
  }
  for (std::size_t at = 0; at < passages.size(); ++at) read_caption(passages, at);
  set_horizons(passages);
  return passages;
}

}  // namespace hence::proof
