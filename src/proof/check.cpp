#include "hence/proof/check.hpp"

#include <fmt/core.h>

#include <utility>

#include "proof/judge/chains.hpp"

namespace hence::proof {
namespace {

struct Run {
  std::vector<Finding> findings;
  Names conventions_in_dispute;

  std::ptrdiff_t holding() const {
    return std::count_if(findings.begin(), findings.end(),
                         [](const Finding& f) { return f.verdict == Verdict::holds; });
  }
};

Run judge(const Context& context, const Conventions& conventions) {
  Examiner examiner(conventions);
  std::vector<Finding> findings = Chains(context, examiner).run();
  return {std::move(findings), examiner.conventions_in_dispute()};
}

// A document keeps to one convention, such as a rate or a scale. If its steps disagree, the more numerous win.
std::vector<Finding> judge_consistently(const Context& context) {
  Conventions settled;
  Run best = judge(context, settled);
  for (const std::string& convention : Names(best.conventions_in_dispute)) {
    Conventions with = settled;
    Conventions without = settled;
    with.taken.insert(convention);
    without.refused.insert(convention);
    Run taken = judge(context, with);
    Run refused = taken.holding() < best.holding() ? judge(context, without) : Run{};
    const bool takes = taken.holding() > refused.holding();
    settled = takes ? with : without;
    best = std::move(takes ? taken : refused);
  }
  return std::move(best.findings);
}

std::vector<Diagnostic> warnings(const Context& context) {
  std::vector<Diagnostic> found;
  auto conflict = context.families.conflicts().begin();
  for (const Passage& passage : context.passages) {
    for (; conflict != context.families.conflicts().end() && conflict->position == passage.position; ++conflict) {
      found.push_back({.location = context.locate(passage, 0),
                       .message = fmt::format("`{}` is summed up to `{}`, but its family has `{}` members",
                                              conflict->member->key, conflict->bound->key, conflict->length->key)});
    }
    for (std::size_t i = passage.origin ? 1 : 0; i < passage.sides.size(); ++i) {
      const latex::Side& side = passage.sides[i];
      // A lone `\sum` in a sentence only names the sign.
      const bool faulty = side.error.ends_with("lacks its summand") && !passage.links.empty();
      if (faulty || (passage.declared() && !side.tree)) {
        found.push_back({.location = context.document.locate(*passage.span, side.offset),
                         .message = (faulty ? "" : "the declaration is not understood: ") + side.error});
      }
    }
  }
  return found;
}

}  // namespace

Checked check(const document::Document& document) {
  const Context context(document);
  return {judge_consistently(context), warnings(context)};
}

}  // namespace hence::proof
