// The commands that define macros. Each has a function here, and a row in the table at the end.

#include <algorithm>
#include <map>
#include <utility>

#include "document/macros.hpp"

namespace hence::document {
namespace {

using Form = Parameter::Form;

struct Definition {
  TokenStream& stream;
  Macros& macros;
  Arguments arguments;

  Token name() {
    Tokens tokens = arguments.required();
    std::erase_if(tokens, [](const Token& token) { return token.is_blank(); });
    if (tokens.empty()) arguments.fail("lacks a name");
    return tokens.front();
  }

  /// A macro that uses LaTeX's internal names is there to typeset, and only TeX could run it.
  void store(std::string_view name, Macro macro) {
    const auto internal = [](const Token& a, const Token& b) { return a == "\\@" || (a.is_command() && b == "@"); };
    if (std::adjacent_find(macro.body.begin(), macro.body.end(), internal) != macro.body.end()) return;
    if (name == "\\@" || name == "\\csname" || (!macro.prefix.empty() && macro.prefix.front() == "@")) return;
    macros.by_name[std::string(name)] = std::make_shared<const Macro>(std::move(macro));
  }

  int argument_count() {
    const std::string digit(trim(spell(arguments.optional().value_or(Tokens{{"0"}}))));
    if (digit.size() != 1 || !is_digit(digit[0])) arguments.fail("needs from 0 to 9 arguments");
    return digit[0] - '0';
  }

  /// The `[2][default]{body}` that ends a `\newcommand`.
  Macro latex_macro() {
    Macro macro;
    macro.parameters.resize(argument_count());
    if (auto fallback = macro.parameters.empty() ? std::nullopt : arguments.optional()) {
      macro.parameters[0] = {Form::bracketed, std::move(*fallback)};
    }
    macro.body = arguments.required();
    return macro;
  }
};

Tokens join(std::initializer_list<Tokens> parts) {
  Tokens all;
  for (const Tokens& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

void new_command(Definition& d) {
  d.stream.accept("*");
  const Token name = d.name();
  d.store(name.text, d.latex_macro());
}

void provide_command(Definition& d) {
  d.stream.accept("*");
  const Token name = d.name();
  Macro macro = d.latex_macro();
  if (!d.macros.find(name)) d.store(name.text, std::move(macro));
}

void def(Definition& d) {
  const Token name = d.name();
  Macro macro;
  const Tokens pattern = d.arguments.until({{"{"}});
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == "#") {
      macro.parameters.emplace_back();
      ++i;
    } else if (!pattern[i].is_blank() || (i > 0 && !pattern[i - 1].is_command())) {
      (macro.parameters.empty() ? macro.prefix : macro.parameters.back().delimiter).push_back(pattern[i]);
    }
  }
  macro.body = d.arguments.until({{"}"}});
  d.store(name.text, std::move(macro));
}

void let(Definition& d) {
  const Token name = d.name();
  d.stream.accept("=");
  Token meaning = d.name();
  if (auto macro = d.macros.find(meaning)) {
    d.macros.by_name[std::string(name.text)] = std::move(macro);
  } else if (is_one_of(meaning.text, {"\\relax", "\\undefined"})) {
    d.macros.by_name.erase(std::string(name.text));
  } else if (meaning != "\\@" && meaning != "@") {
    meaning.original = true;
    d.store(name.text, {.body = {meaning}});
  }
}

void math_operator(Definition& d) {
  d.stream.accept("*");
  const Token name = d.name();
  d.store(name.text, {.body = join({{{"\\operatorname"}, {"{"}}, d.arguments.required(), {{"}"}}})});
}

void paired_delimiter(Definition& d) {
  const Token name = d.name();
  const Tokens left = d.arguments.required();
  const Tokens right = d.arguments.required();
  d.store(name.text, {.parameters = {{Form::star}, {Form::bracketed}, {}},  // two ways to size it, and the contents
                      .body = join({{{"\\left"}}, left, {{"#"}, {"3"}, {"\\right"}}, right})});
}

/// As above, but with arguments of its own, which the two for size come before.
void paired_delimiter_with_body(Definition& d) {
  const Token name = d.name();
  const int count = d.argument_count();
  const Tokens left = d.arguments.required();
  const Tokens right = d.arguments.required();
  Macro macro{.parameters = {{Form::star}, {Form::bracketed}}, .body = d.arguments.required()};
  macro.parameters.resize(2 + count);
  constexpr std::string_view digits = "123456789";
  for (std::size_t i = 1; i < macro.body.size(); ++i) {
    const std::size_t index = digits.find(macro.body[i].text);
    if (macro.body[i - 1] == "#" && index < digits.size() - 2) macro.body[i].text = digits.substr(index + 2, 1);
  }
  macro.body = join({{{"\\left"}}, left, macro.body, {{"\\right"}}, right});
  d.store(name.text, std::move(macro));
}

/// A command with a rarer type of argument stays undefined.
void document_command(Definition& d) {
  static const std::map<std::string_view, Form> forms = {{"m", Form::required},  {"o", Form::bracketed},
                                                         {"O", Form::bracketed}, {"g", Form::braced},
                                                         {"G", Form::braced},    {"s", Form::star}};
  const Token name = d.name();
  if (!d.stream.accept("{")) d.arguments.fail("lacks its argument types");
  Macro macro;
  bool understood = true;
  for (Token type = d.stream.next_visible(); type && type != "}"; type = d.stream.next_visible()) {
    if (const auto form = forms.find(type.text); form != forms.end()) {
      const bool has_default = type == "O" || type == "G";
      macro.parameters.push_back({form->second, has_default ? d.arguments.required() : Tokens{{absent_argument}}});
    } else if (type != "+" && type != "!") {
      if (type == "{") d.arguments.until({{"}"}});
      understood = false;
    }
  }
  macro.body = d.arguments.required();
  if (understood) d.store(name.text, std::move(macro));
}

void new_environment(Definition& d) {
  d.stream.accept("*");
  const std::string name = d.arguments.name();
  Macro begin = d.latex_macro();
  Macro end{.body = d.arguments.required()};
  if (is_maths_environment(name)) return;
  d.store("begin " + name, std::move(begin));
  d.store("end " + name, std::move(end));
}

void new_if(Definition& d) {
  const Token name = d.name();
  if (name.text.starts_with("\\if")) d.macros.switches[std::string(name.text.substr(3))] = false;
}

}  // namespace

bool read_definition(const Token& command, TokenStream& stream, Macros& macros) {
  static const std::map<std::string_view, void (*)(Definition&)> readers = {
      {"\\newcommand", new_command},
      {"\\renewcommand", new_command},
      {"\\DeclareRobustCommand", new_command},
      {"\\providecommand", provide_command},
      {"\\def", def},
      {"\\gdef", def},
      {"\\edef", def},
      {"\\xdef", def},
      {"\\let", let},
      {"\\NewCommandCopy", let},
      {"\\DeclareMathOperator", math_operator},
      {"\\DeclarePairedDelimiter", paired_delimiter},
      {"\\DeclarePairedDelimiterX", paired_delimiter_with_body},
      {"\\NewDocumentCommand", document_command},
      {"\\RenewDocumentCommand", document_command},
      {"\\DeclareDocumentCommand", document_command},
      {"\\newenvironment", new_environment},
      {"\\renewenvironment", new_environment},
      {"\\newif", new_if},
  };
  const auto reader = readers.find(command.text);
  if (reader == readers.end()) return false;
  Definition definition{stream, macros, {stream, macros, command}};
  reader->second(definition);
  return true;
}

void read_definitions(const Range& package, Macros& macros) {
  TokenStream stream(package, nullptr);
  while (const Token token = stream.next()) {
    try {
      read_definition(token, stream, macros);
    } catch (const ReadError&) {
      continue;  // Packages use much of TeX that formulas do not.
    }
  }
}

}  // namespace hence::document
