#include <fmt/format.h>

#include <array>
#include <map>
#include <utility>
#include <vector>

#include "document/text.hpp"
#include "report/latex_text.hpp"
#include "report/site/prose.hpp"

namespace hence::report {
namespace {

using document::is_one_of;

struct Wrapping {
  std::string_view before;
  std::string_view after;
};

const std::map<std::string_view, Wrapping> wrappings = {
    {"\\title", {"# ", "\n\n"}},
    {"\\chapter", {"\n\n# ", "\n\n"}},
    {"\\section", {"\n\n## ", "\n\n"}},
    {"\\subsection", {"\n\n### ", "\n\n"}},
    {"\\subsubsection", {"\n\n#### ", "\n\n"}},
    {"\\paragraph", {"\n\n**", "** "}},
    {"\\textbf", {"**", "**"}},
    {"\\emph", {"*", "*"}},
    {"\\textit", {"*", "*"}},
    {"\\footnote", {" (", ")"}},
    {"\\cite", {"\\[", "\\]"}},
    {"\\citep", {"\\[", "\\]"}},
    {"\\includegraphics", {"![figure](<", ">)"}},
};

const std::map<std::string_view, std::string_view> replacements = {
    {"\\item", "\n\n• "}, {"\\par", "\n\n"}, {"\\\\", " "},    {"~", " "},      {"\\ ", " "},     {"\\,", " "},
    {"\\;", " "},         {"\\quad", " "},   {"\\ldots", "…"}, {"\\dots", "…"}, {"\\TeX", "TeX"}, {"\\ss", "ß"},
    {"\\LaTeX", "LaTeX"}, {"\\%", "%"},      {"\\$", "$"},     {"\\&", "\\&"},  {"\\#", "\\#"},   {"\\_", "\\_"},
    {"\\{", "{"},         {"\\}", "}"},      {"`", "‘"},
};

const std::map<std::string_view, std::string_view> accents = {
    {"\\'", "\u0301"}, {"\\`", "\u0300"}, {"\\^", "\u0302"}, {"\\\"", "\u0308"}, {"\\~", "\u0303"}};

// The longer dash comes first, since the shorter is a part of it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> ligatures = {
    {{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}}};

class TexProse {
 public:
  explicit TexProse(std::string_view tex) : rest_(tex) {}

  std::string convert() && {
    while (!rest_.empty()) {
      if (!convert_ligature()) convert(take_token(rest_));
    }
    return std::move(markdown_);
  }

 private:
  bool convert_ligature() {
    for (const auto& [marks, character] : ligatures) {
      if (!rest_.starts_with(marks)) continue;
      markdown_ += character;
      rest_.remove_prefix(marks.size());
      return true;
    }
    return false;
  }

  void convert(std::string_view token) {
    if (const auto replacement = replacements.find(token); replacement != replacements.end()) {
      markdown_ += replacement->second;
    } else if (token.front() == '\\') {
      convert_command(token);
    } else if (token == "{") {
      closers_.emplace_back();
    } else if (token == "}") {
      if (closers_.empty()) return;
      markdown_ += closers_.back();
      closers_.pop_back();
    } else if (token != " " || !markdown_.ends_with('\n')) {  // an indent would mean code
      if (is_one_of(token, {"*", "_", "#", "<", ">", "[", "]", "|", "=", "+", "-"})) markdown_ += '\\';
      markdown_ += token;
      if (document::is_letter(token.front())) markdown_ += std::exchange(accent_, {});
    }
  }

  /// An unknown command is dropped, and its arguments stay as words.
  void convert_command(std::string_view command) {
    if (command == "\\begin") return begin_environment();
    if (const auto accent = accents.find(command); accent != accents.end()) accent_ = accent->second;
    if (is_one_of(command,
                  {"\\end", "\\label", "\\vspace", "\\hspace", "\\author", "\\thanks", "\\date", "\\bibliography",
                   "\\bibliographystyle", "\\color", "\\textcolor", "\\pagestyle", "\\thispagestyle"})) {
      take_group(rest_);
      if (command == "\\end") markdown_ += "\n\n";
    } else if (const auto wrapping = wrappings.find(command); wrapping != wrappings.end()) {
      if (rest_.starts_with('*')) rest_.remove_prefix(1);
      take_group(rest_, '[', ']');
      if (!rest_.starts_with('{')) return;
      rest_.remove_prefix(1);
      markdown_ += wrapping->second.before;
      closers_.push_back(wrapping->second.after);
    }
  }

  void begin_environment() {
    const std::string_view name = take_group(rest_);
    markdown_ += "\n\n";
    if (is_one_of(name, {"theorem", "lemma", "proposition", "corollary", "definition", "remark", "example", "exercise",
                         "solution", "proof", "abstract"})) {
      markdown_ += fmt::format("**{:c}{}.** ", name.front() - 'a' + 'A', name.substr(1));
    } else {
      take_group(rest_, '[', ']');
    }
  }

  std::string_view rest_;
  std::string markdown_;
  std::vector<std::string_view> closers_;  // one for each open brace
  std::string_view accent_;                // for the next letter
};

}  // namespace

std::string tex_to_markdown(std::string_view tex) { return TexProse(tex).convert(); }

}  // namespace hence::report
