#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "document/macros.hpp"
#include "document/tokens.hpp"

namespace hence::document {

/// One macro call has produced more than its limit.
struct RunawayMacro : ReadError {
  using ReadError::ReadError;
};

/// Runs the definitions, macros and plain conditionals in a stream of tokens.
class Expander {
 public:
  enum class Mode : std::uint8_t {
    prose,
    maths,
    /// The next token is a whole argument, as after `\frac`, so a macro's expansion needs braces.
    argument,
  };

  Expander(TokenStream& stream, Macros& macros) : stream_(stream), macros_(macros) {}

  /// The next token that is none of those. After a `ReadError`, reading can go on.
  Token next(Mode mode);

 private:
  bool run(const Token& command, Mode mode);
  bool expand_once(const Token& command, Mode mode);
  void expand(const Token& call, const Macro& macro, bool braced);
  void emit(const Token& call, Tokens& expansion, Token token);
  bool run_environment(const Token& command);
  void build_name(const Token& command);
  void expand_after();

  // In conditionals.cpp.
  bool run_test(const Token& command);
  bool run_conditional(const Token& command, Mode mode);
  std::optional<bool> read_condition(const Token& command, Mode mode);
  bool set_switch(std::string_view command);
  bool opens_conditional(const Token& command);
  Token skip_branch(const Token& command);

  TokenStream& stream_;
  Macros& macros_;
  Token written_call_;         // the call in the source that the current expansion began with
  std::size_t produced_ = 0;   // bytes, since that call
  int depth_ = 0;              // of the expander's calls to itself
  std::vector<bool> decided_;  // for each open conditional, whether only one branch is read
};

}  // namespace hence::document
