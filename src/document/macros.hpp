#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "document/tokens.hpp"
#include "hence/document/limits.hpp"

namespace hence::document {

struct Parameter {
  /// All but the first may be left out.
  enum class Form : std::uint8_t { required, bracketed, braced, star };
  Form form = Form::required;
  Tokens fallback;   ///< For an argument that is left out.
  Tokens delimiter;  ///< What ends a required argument, as in `\def\a#1\b{…}`.
};

/// What `\IfValueTF` and `\IfBooleanTF` look for: an argument with no default, or a star, was left out.
constexpr std::string_view absent_argument = "\\NoValue";

struct Macro {
  Tokens prefix;  ///< What must follow the name, as in `\def\a(#1){…}`.
  std::vector<Parameter> parameters;
  Tokens body;  ///< With `#` and a digit for each argument.
};

/// What a document has defined so far. Definitions are global, as they are for MathJax.
struct Macros {
  /// An environment is two macros, named `begin NAME` and `end NAME`.
  std::unordered_map<std::string, std::shared_ptr<const Macro>> by_name;
  /// The state of each `\newif`, by its name without the `\if`.
  std::unordered_map<std::string, bool> switches;
  /// The text of the tokens that `\csname` made, which is in no source.
  std::unordered_set<std::string> built_names;
  /// How many more bytes the document's macros may produce.
  std::size_t allowance = limits::document_expansion_bytes;

  std::shared_ptr<const Macro> find(const Token& name) const;
};

/// Reads the arguments of a command, and bounds the work that is done for it.
class Arguments {
 public:
  Arguments(TokenStream& stream, Macros& macros, const Token& command)
      : stream_(stream), macros_(macros), command_(command) {}

  /// Nothing if it is left out.
  std::optional<Tokens> read(const Parameter& parameter);
  /// One token, or the inside of a group.
  Tokens required();
  /// The inside of square brackets, if they come next.
  std::optional<Tokens> optional();
  /// All that comes before `delimiter` outside braces. The delimiter is consumed.
  Tokens until(const Tokens& delimiter);
  /// A required argument as text, without white space at its ends.
  std::string name() { return std::string(trim(spell(required()))); }

  void spend(std::size_t bytes);
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  TokenStream& stream_;
  Macros& macros_;
  Token command_;
};

/// If `command` is `\newcommand` or one of its kin, reads the rest of the definition and returns true.
bool read_definition(const Token& command, TokenStream& stream, Macros& macros);

/// Reads only the definitions in a package.
void read_definitions(const Range& package, Macros& macros);

/// The mathematical commands of a well-known package, as definitions. Empty for any other package.
std::string_view built_in_package(std::string_view name);

}  // namespace hence::document
