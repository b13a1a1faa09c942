#pragma once

#include <optional>
#include <vector>

#include "proof/context/outline.hpp"

namespace hence::proof {

/// The values that an index takes. Either end is null if the document does not say.
struct Range {
  Tree index;
  Tree from;
  Tree to;
};

/// The range of one index of a sum or product, as far as it is written there.
Range range_of(const Node& big, const Tree& index);

/// The indexed symbols of a document, such as x_i and y_{ij}, and the ranges of their indices.
class Families {
 public:
  explicit Families(const std::vector<Passage>& passages);

  /// The range of the script at `place` among a name's `count` scripts, if an index ever stands there. Of several, the
  /// one that a list of members states, or else the latest up to `position`.
  const Range* range(std::string_view name, std::size_t count, std::size_t place, std::size_t position) const;

  /// The range that an index letter last had.
  const Range* range_of_letter(std::string_view letter, std::size_t position) const;

  /// Whether the document uses this letter as an index.
  bool is_index(const Node& script) const;

  /// Whether the letter counts the steps of a sequence, as t does in x_{t-1}.
  bool is_time(std::string_view key) const { return times_.contains(key); }

  /// Whether some sum runs up to this symbol.
  bool is_bound(std::string_view key) const { return bounds_.contains(key); }

  /// Whether `side` has a symbol that `other` lacks, and that no passage before `position` has used.
  bool introduces(const Tree& side, const Tree& other, std::size_t position) const;

  /// The position of the first passage that has this symbol.
  std::size_t first_use(const Node& symbol) const { return find_or_empty(first_uses_, symbol.key); }

  /// A sum whose bound is not the length of the family that it runs over, and appears nowhere else.
  struct Conflict {
    std::size_t position = 0;
    Tree member;
    Tree bound;
    Tree length;
  };
  const std::vector<Conflict>& conflicts() const { return conflicts_; }

 private:
  struct Record {
    std::size_t position = 0;
    Range range;
    bool listed = false;  // As x_1, ..., x_n.
  };
  static const Range* nearest(const std::vector<Record>& records, std::size_t position);
  void scan(const Tree& tree, std::vector<Record>& open);
  void add_member(const Tree& symbol, const Record& record, std::size_t place);

  ByName<std::vector<Record>> members_;
  ByName<std::vector<Record>> letters_;
  ByName<Names> letter_slots_;  // Where the letters that are often indices stand as scripts.
  ByName<int> uses_;
  ByName<std::size_t> first_uses_;
  Names bounds_;
  Names times_;
  std::vector<Conflict> conflicts_;
  std::size_t position_ = 0;
};

}  // namespace hence::proof
