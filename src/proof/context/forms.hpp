#pragma once

#include <cstdint>
#include <vector>

#include "proof/context/context.hpp"

namespace hence::proof {

/// The rough shape of an expression.
enum class Form : std::uint8_t { unknown, scalar, column, row, matrix };

inline bool is_array(Form form) { return form > Form::scalar; }

/// The first stage of shape inference: which symbols are vectors or matrices at all. The first evidence on a symbol
/// wins.
class Forms {
 public:
  Forms(const Context& context, const Passage& at) : context_(context), at_(at) {}

  /// Takes note of what the document declares of the symbols in a tree.
  void declare(const Tree& tree);
  /// Works out the forms in the passages, of which the earlier count for more.
  void infer(const std::vector<const Passage*>& passages);

  /// The same for all members of a family, and otherwise a symbol's or a call's own key.
  std::string key_of(const Node& node) const;
  Form of_key(std::string_view key) const { return find_or_empty(forms_, key); }
  Form of(const Tree& tree) const;
  bool any_array() const { return any_array_; }

 private:
  void set(const Node& node, Form form);
  void expect(const Tree& tree, Form form);
  void expect_product(const Node& product, Form form);
  Form of_product(const Node& product) const;
  Form of_call(const Node& call) const;
  void find_scalars(const Node& node);
  void find_arrays(const Node& node);
  void find_in_law(const Tree& variable, const Node& law);
  void spread(const Node& node);
  void spread_in_product(const Node& product);
  void agree(const std::vector<Tree>& trees);

  const Context& context_;
  const Passage& at_;
  ByName<Form> forms_;
  bool any_array_ = false;
};

/// I, I_n, 1_n or 0_{n \times p}.
bool is_constant_array(const Node& node);

}  // namespace hence::proof
