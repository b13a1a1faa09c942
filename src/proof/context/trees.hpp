#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hence/latex/syntax.hpp"

namespace hence::proof {

using latex::Kind;
using latex::Node;
using latex::Tree;

using Names = std::set<std::string, std::less<>>;
template <class T>
using ByName = std::map<std::string, T, std::less<>>;

/// What a map holds under a name, or an empty value.
template <class T>
const T& find_or_empty(const ByName<T>& map, std::string_view name) {
  static const T empty{};
  const auto found = map.find(name);
  return found == map.end() ? empty : found->second;
}

/// The part of `records`, which are in order of their member `position`, that lies up to `position`.
template <class T>
std::span<const T> up_to(const std::vector<T>& records, std::size_t position) {
  const auto end =
      std::partition_point(records.begin(), records.end(), [&](const T& r) { return r.position <= position; });
  return {records.begin(), end};
}

/// Whether `word` is among the blank-separated words of `list`.
bool is_one_of(std::string_view word, std::string_view list);

/// The letter within a name's fonts and accents: "\\beta" for `\hat{\mathbf{\beta}}`.
std::string_view letter_of(std::string_view name);

/// Whether that letter is a Latin or Greek capital. Upright and calligraphic names are not.
bool is_capital(std::string_view name);

/// The name that X shares with its value x.
std::string variable_name(std::string_view name);

/// Whether the node is a power with the exponent -1.
bool is_inverse(const Node& node);

/// The value of a whole number that is written out, perhaps with a sign.
std::optional<int> literal(const Node& node);

/// A subscript, or the content of a bracketed superscript.
const Tree& script_content(const Tree& script);

/// The symbol without its last `count` subscripts: the vector or matrix whose entry it would be. Null if it has too
/// few.
Tree without_subscripts(const Node& symbol, std::size_t count);

/// The arguments of a call, before and after its separator.
std::vector<Tree> arguments_of(const Node& call);

bool is_inequality(std::string_view sign);
bool is_equality(std::string_view sign);

}  // namespace hence::proof
