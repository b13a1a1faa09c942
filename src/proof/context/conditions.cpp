#include "proof/context/conditions.hpp"

#include "proof/context/ellipsis.hpp"
#include "proof/context/law_names.hpp"

namespace hence::proof {
namespace {

using Is = Condition::Kind;

constexpr std::size_t conditions_behind = 24;

bool is_subject(const Tree& tree) {
  if (tree->is(Kind::list, "")) return std::all_of(tree->args.begin(), tree->args.end(), is_subject);
  if (tree->is(Kind::big, run_of_items) || tree->is(Kind::power)) return is_subject(tree->args[0]);
  return tree->is(Kind::symbol);
}

// A condition on x_i covers x_j and x_2, but not x_0, which is seldom a member.
bool covers(const Node& subject, const Node& symbol) {
  if (subject.args.size() != symbol.args.size()) return false;
  for (std::size_t i = 0; i < subject.args.size(); ++i) {
    const Node& general = *script_content(subject.args[i]);
    const Node& particular = *script_content(symbol.args[i]);
    const bool index = is_one_of(general.key, "\\imath i j k");
    if (general.key != particular.key && !(index && particular.key != "0")) return false;
  }
  return true;
}

}  // namespace

bool is_bound(const Passage& passage) {
  const auto bounds = [](const latex::Link& link) { return is_inequality(link.sign); };
  const auto names = [](const latex::Side& side) { return side.tree && is_subject(side.tree); };
  return !passage.origin && !passage.links.empty() && std::all_of(passage.links.begin(), passage.links.end(), bounds) &&
         std::any_of(passage.sides.begin(), passage.sides.end(), names);
}

const Condition* Domain::get(Condition::Kind kind) const {
  const auto found =
      std::find_if(conditions_.begin(), conditions_.end(), [&](const Condition* c) { return c->kind == kind; });
  return found == conditions_.end() ? nullptr : *found;
}

bool Domain::is_stated() const {
  return std::any_of(conditions_.begin(), conditions_.end(),
                     [](const Condition* c) { return !c->implied && c->kind != Is::tends; });
}

std::string Domain::in_words() const {
  std::string words = empty() ? ", of no stated range" : "";
  if (const Condition* bound = get(Is::above))
    words += (bound->strict ? ", above `" : ", at least `") + bound->first->key + "`";
  if (const Condition* bound = get(Is::below))
    words += (bound->strict ? ", below `" : ", at most `") + bound->first->key + "`";
  if (const Condition* set = get(Is::among)) words += ", in `" + set->first->key + "`";
  if (get(Is::simplex) != nullptr) words += ", on the simplex";
  if (get(Is::positive_definite) != nullptr) words += ", positive definite";
  return words;
}

Conditions::Conditions(const std::vector<Passage>& passages) {
  for (const Passage& passage : passages) {
    position_ = passage.position;
    for (std::size_t i = 0; i < passage.links.size(); ++i) {
      const std::string& sign = passage.links[i].sign;
      // In `X = [1, x] \in R^{n \times 2}` the set is the head's.
      const bool of_head = !is_inequality(sign) && i > 0 && is_equality(passage.links[0].sign);
      const Tree& left = passage.sides[of_head ? 0 : i].tree;
      const Tree& right = passage.sides[i + 1].tree;
      if (left && right && (!is_inequality(sign) || is_bound(passage))) read(latex::likeliest(left), sign, right);
    }
  }
}

void Conditions::read(const Tree& left, const std::string& sign, const Tree& right) {
  if (is_inequality(sign)) {
    const bool strict = sign.size() == 1;
    const bool less = sign == "<" || sign == "\\leq";
    add(left, {.kind = less ? Is::below : Is::above, .first = right, .strict = strict});
    add(right, {.kind = less ? Is::above : Is::below, .first = left, .strict = strict});
  } else if (sign == "\\to") {
    add(left, {.kind = Is::tends, .first = right});
  } else if (sign == "\\in") {
    read_set(left, right);
  } else if (is_one_of(sign, "\\succ \\succeq") && letter_of(right->text) == "0") {
    add(left, {.kind = Is::positive_definite});
  } else if (sign == "\\sim" && right->is(Kind::apply)) {
    in_law_ = true;
    read_law(left, *right);
    in_law_ = false;
  } else if (sign == "=" && right->key == "1" && left->is(Kind::big, "\\sum") && left->args[0]->is(Kind::symbol)) {
    if (const Tree vector = without_subscripts(*left->args[0], 1)) add(vector, {.kind = Is::simplex});
  }
}

void Conditions::read_set(const Tree& subjects, const Tree& set) {
  if (set->is(Kind::list, "{}")) {
    if (set->args.size() == 1 && set->args[0]->is(Kind::big, run_of_items)) {
      add(subjects, {.kind = Is::whole});
      add(subjects, {.kind = Is::above, .first = set->args[0]->args[1]->args[1]});
      add(subjects, {.kind = Is::below, .first = set->args[0]->args[2]});
    } else if (std::all_of(set->args.begin(), set->args.end(), [](const Tree& item) { return literal(*item); })) {
      add(subjects, {.kind = Is::among, .first = set});
    }
    return;
  }
  if (set->is(Kind::list) && set->args.size() == 2) {
    add(subjects, {.kind = Is::real});
    if (set->args[0]->key != "- \\infty") add(subjects, {.kind = Is::above, .first = set->args[0]});
    if (set->args[1]->key != "\\infty") add(subjects, {.kind = Is::below, .first = set->args[1]});
    return;
  }
  const Node& base = set->is(Kind::power) ? *set->args[0] : *set;
  const Tree size = set->is(Kind::power) ? latex::likeliest(set->args[1]) : nullptr;
  if (!base.is(Kind::symbol)) return;
  const std::string_view name = letter_of(base.text);
  if (name == "\\Delta") {
    // Δ^K and Δ^{K-1} are both written for K parts.
    const Tree parts = !size                 ? (base.args.empty() ? nullptr : base.args[0])
                       : size->is(Kind::sum) ? size->args[0]
                                             : size;
    if (parts) add(subjects, {.kind = Is::array, .first = parts});
    add(subjects, {.kind = Is::simplex, .first = parts});
  } else if (name == "S" && size && !base.args.empty()) {  // S_{++}^n
    add(subjects, {.kind = Is::array, .first = size, .second = size});
    add(subjects, {.kind = Is::positive_definite});
  } else if (is_one_of(name, "R N Z") && (base.text.size() > 1 || size)) {
    const bool signed_values = base.args.empty() && name != "N";
    add(subjects, {.kind = name == "R" ? Is::real : Is::whole});
    if (!signed_values) add(subjects, {.kind = Is::above, .first = latex::number(0), .strict = name == "R"});
    if (!size) return;
    const bool matrix = size->is(Kind::product) && size->args.size() == 2;
    add(subjects,
        {.kind = Is::array, .first = matrix ? size->args[0] : size, .second = matrix ? size->args[1] : nullptr});
  }
}

// A law's parameters lie where the law is defined.
void Conditions::read_law(const Tree& subjects, const Node& law) {
  const LawName* name = law_named(*law.args[0], law.args[1]->args.size());
  if (name == nullptr || !law.text.empty()) return;
  if (name->discrete) add(subjects, {.kind = Is::whole});
  for (std::size_t i = 0; i < name->parameters.size(); ++i) {
    const Tree& parameter = law.args[1]->args[i];
    const char role = name->parameters[i];
    if (role == 'p' || role == '+') add(parameter, {.kind = Is::above, .first = latex::number(0), .strict = true});
    if (role == 'p') add(parameter, {.kind = Is::below, .first = latex::number(1), .strict = true});
    if (role == 'n') add(parameter, {.kind = Is::whole});
    if (role == 's') add(parameter, {.kind = Is::simplex});
    if (role == '>') add(parameter, {.kind = Is::above, .first = law.args[1]->args[i - 1], .strict = true});
  }
}

void Conditions::add(const Tree& subjects, Condition condition) {
  if (!is_subject(subjects)) return;
  for (const Tree& item : latex::items(subjects)) {
    // Of σ², only positivity says anything plain about σ.
    if (item->is(Kind::power) && !(condition.kind == Is::above && condition.first->key == "0")) continue;
    condition.subject = item->is(Kind::symbol) ? item : item->args[0];
    condition.position = position_;
    condition.implied = in_law_;
    if (condition.subject->is(Kind::symbol))
      conditions_[latex::plain_name(condition.subject->text)].push_back(condition);
  }
}

Domain Conditions::of(const Node& symbol, const Passage& at) const {
  Domain domain;
  const std::span<const Condition> earlier =
      up_to(find_or_empty(conditions_, latex::plain_name(symbol.text)), at.horizon);
  const std::span<const Condition> recent = earlier.last(std::min(earlier.size(), conditions_behind));
  for (std::size_t i = recent.size(); i-- > 0;) {
    const Condition* condition = &recent[i];
    if (condition->position == at.position && at.displayed() && !at.links.empty() && is_inequality(at.links[0].sign))
      continue;
    if (!covers(*condition->subject, symbol) || domain.get(condition->kind) != nullptr) continue;
    // `x \in \mathbb{R}` starts afresh.
    const Condition* real = domain.get(Is::real);
    if (real != nullptr && real->position > condition->position && condition->kind != Is::positive_definite) continue;
    domain.conditions_.push_back(condition);
  }
  return domain;
}

}  // namespace hence::proof
