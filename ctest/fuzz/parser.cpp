#include "fuzz/targets.hpp"
#include "hence/latex/statement.hpp"

namespace hence::fuzz {

void parser(std::string_view bytes) {
  latex::Vocabulary vocabulary;
  latex::learn(vocabulary, bytes);
  for (const latex::Statement& statement : latex::parse_statements(bytes, vocabulary)) {
    require(statement.sides.size() == statement.links.size() + 1, "a chain has one more side than links");
    for (const latex::Link& link : statement.links) require(link.offset < bytes.size(), "a sign is in the formula");
    for (const latex::Side& side : statement.sides) {
      require(side.error_offset <= bytes.size(), "the parser stops within the formula");
    }
  }
  latex::parse_expression(bytes, vocabulary);
}

}  // namespace hence::fuzz
