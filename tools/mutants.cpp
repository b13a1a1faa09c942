#include "mutants.hpp"

#include <algorithm>
#include <regex>
#include <sstream>

#include "contents_of.hpp"

namespace hence::tools {
namespace {

namespace fs = std::filesystem;

/// The pattern's first group is replaced; "$1" in the replacement stands for it.
struct Rule {
  const char* kind;
  std::regex pattern;
  const char* replacement;
};

std::vector<Rule> make_rules() {
  std::vector<Rule> rules{
      {"sign", std::regex(R"( (\+)=? )"), "-"},
      {"sign", std::regex(R"( (-)=? )"), "+"},
      {"sign", std::regex(R"((?:return |[(]|[=,?:] )(-)[a-z(\d])"), ""},
      {"sign", std::regex(R"(\b(MulAdd)\()"), "NegMulAdd"},
      {"sign", std::regex(R"(\b(NegMulAdd|MulSub)\()"), "MulAdd"},
      {"sign", std::regex(R"(\b(Add)\()"), "Sub"},
      {"sign", std::regex(R"(\b(Sub)\()"), "Add"},
      {"operator", std::regex(R"( (\*)=? )"), "/"},
      {"operator", std::regex(R"( (/)=? )"), "*"},
      {"operator", std::regex(R"(\b(Mul)\()"), "Div"},
      {"operator", std::regex(R"(\b(Div)\()"), "Mul"},
      {"operator", std::regex(R"(\b(log1p)\()"), "log"},
      {"operator", std::regex(R"(\b(expm1)\()"), "exp"},
      // Only constants that take part in arithmetic: a threshold between two accurate branches is free to move.
      {"constant", std::regex(R"((?:[-+*/] |Set\(d, )(\d+(?:\.\d+)?)(?![\w.]))"), "($1 + 1)"},
      {"constant", std::regex(R"((?:return |[(]|= )(\d+(?:\.\d+)?) [-+*/] )"), "($1 + 1)"},
  };
  const std::initializer_list<std::pair<const char*, const char*>> twins{
      {"shape", "rate"}, {"shape_", "rate_"},    {"dof_", "scale_"},     {"q_", "sigma2_"},
      {"mu", "tau"},     {"beta_", "location_"}, {"mean_", "precision_"}};
  for (const auto& [first, second] : twins) {
    for (const auto& [from, to] : {std::pair(first, second), std::pair(second, first)}) {
      rules.push_back({"parameter",
                       std::regex(std::string(R"(\b()") + from + R"()\b(?=(?:\(\))?(?: [-+*/] |\)* [-+*/] |\);|;)))"),
                       to});
    }
  }
  return rules;
}

/// The line with what is not a formula blanked out: comments, strings, subscripts and loop heads.
std::string formulas_of(const std::string& line) {
  static const std::regex not_formula(R"(//.*|^\s*#.*|"[^"]*"|\[[^\]]*\]|\bfor \(.*;.*;[^)]*\)|static_assert.*)");
  std::string code = line;
  for (std::sregex_iterator match(line.begin(), line.end(), not_formula), end; match != end; ++match) {
    code.replace(match->position(), match->length(), match->length(), '_');
  }
  return code;
}

void add_mutants(const fs::path& root, const fs::path& file, std::vector<Mutant>& mutants) {
  static const std::vector<Rule> rules = make_rules();
  static const std::regex margins(R"(^\s+|\s*//.*)");
  std::istringstream text(contents_of(root / file));
  std::size_t line_start = 0;
  int number = 1;
  for (std::string line; std::getline(text, line); line_start += line.size() + 1, ++number) {
    const std::string code = formulas_of(line);
    for (const Rule& rule : rules) {
      for (std::sregex_iterator match(code.begin(), code.end(), rule.pattern), end; match != end; ++match) {
        const std::string replacement = match->format(rule.replacement);
        const std::string edited = std::string(line).replace(match->position(1), match->length(1), replacement);
        mutants.push_back({file, number, line_start + match->position(1), static_cast<std::size_t>(match->length(1)),
                           replacement, rule.kind, std::regex_replace(edited, margins, "")});
      }
    }
  }
}

}  // namespace

std::vector<Mutant> all_mutants(const fs::path& root) {
  std::vector<fs::path> files{"src/math/special.cpp"};
  for (const char* folder : {"src/distributions", "include/hence/distributions"}) {
    for (const auto& entry : fs::recursive_directory_iterator(root / folder)) {
      if (entry.is_regular_file()) files.push_back(fs::relative(entry.path(), root));
    }
  }
  std::ranges::sort(files);
  std::vector<Mutant> mutants;
  for (const fs::path& file : files) add_mutants(root, file, mutants);
  return mutants;
}

}  // namespace hence::tools
