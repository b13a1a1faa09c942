#include "proof/context/trees.hpp"

#include <cctype>

namespace hence::proof {

bool is_one_of(std::string_view word, std::string_view list) {
  for (std::size_t at = list.find(word); !word.empty() && at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

std::string_view letter_of(std::string_view name) {
  const std::size_t open = name.rfind('{');
  if (open != std::string_view::npos) name.remove_prefix(open + 1);
  return name.substr(0, name.find_first_of("}'"));
}

bool is_capital(std::string_view name) {
  if (latex::word_of(name) != name) return false;
  const std::string_view letter = letter_of(name);
  return !letter.empty() &&
         std::isupper(static_cast<unsigned char>(letter[letter.size() > 1 && letter[0] == '\\'])) != 0;
}

std::string variable_name(std::string_view name) {
  std::string plain = latex::plain_name(name);
  if (plain.size() == 1) plain[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(plain[0])));
  return plain;
}

bool is_inverse(const Node& node) { return node.is(Kind::power) && node.args[1]->key == "- 1"; }

std::optional<int> literal(const Node& node) {
  if (node.is(Kind::negate)) {
    const std::optional<int> value = literal(*node.args[0]);
    return value ? std::optional(-*value) : value;
  }
  if (!node.is(Kind::number) || node.text.size() > 8 || node.text.find('.') != std::string::npos) return std::nullopt;
  return std::stoi(node.text);
}

const Tree& script_content(const Tree& script) { return script->is(Kind::label, "(") ? script->args[0] : script; }

Tree without_subscripts(const Node& symbol, std::size_t count) {
  std::vector<Tree> scripts = symbol.args;
  const auto labels = std::find_if(scripts.begin(), scripts.end(), [](const Tree& s) { return s->is(Kind::label); });
  if (static_cast<std::size_t>(labels - scripts.begin()) < count) return nullptr;
  scripts.erase(labels - static_cast<std::ptrdiff_t>(count), labels);
  return latex::symbol(symbol.text, std::move(scripts));
}

std::vector<Tree> arguments_of(const Node& call) {
  std::vector<Tree> all = call.args[1]->args;
  all.insert(all.end(), call.args[2]->args.begin(), call.args[2]->args.end());
  return all;
}

bool is_inequality(std::string_view sign) { return is_one_of(sign, "< > \\leq \\geq"); }
bool is_equality(std::string_view sign) { return is_one_of(sign, "= \\equiv := =:"); }

}  // namespace hence::proof
