#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "witness/arrays.hpp"
#include "witness/cubature/tails.hpp"

namespace hence::witness {

/// Points evenly spaced in t, in two or three dimensions.
struct Lattice {
  std::span<const Reach> reaches;
  std::array<double, 3> step{};
  std::array<std::vector<double>, 3> profiles;  ///< Each axis's values, at most 1 in size, in equal cells of its reach.
  double scale = 0;                             ///< Values are in units of exp(scale).
  double threshold = 0;                         ///< A value below this is faint.
};

/// Sums a field over a lattice, starting where the product of the profiles is bright and spreading until every point on
/// the rim is faint. So it follows mass of any shape, and skips the corners of the box. It works on rows along axis 0.
class Flood {
 public:
  Flood(Field& field, const Lattice& lattice);

  /// The sum with the lattice moved by these shares of a step. Nothing if the mass runs far beyond
  /// the reaches, a value is not finite, or the chart has made `limit` evaluations.
  std::optional<LatticeSums> sum(const std::array<double, 3>& shift, std::int64_t limit);

 private:
  /// The nodes from `first` up to `end`.
  struct Span {
    int first = 0;
    int end = 0;

    bool is_empty() const { return first >= end; }
    void include(Span other);
  };

  struct Row {
    Span done;
    Span wanted;
    Span bright;  // Holds every value that is not faint.
    bool is_queued = false;
  };

  /// Part of a row, in the batch.
  struct Segment {
    int row = 0;
    Span nodes;
  };

  void seed();
  void want(int index, Span nodes);
  void add(int row, Span nodes);
  void flush();
  void spread_from(int row, Span bright, Span nodes);

  Field& field_;
  const Lattice& lattice_;
  std::array<int, 3> count_{1, 1, 1};
  std::array<double, 3> first_{};
  std::vector<Grid> grids_;
  std::vector<Row> rows_;
  std::vector<int> queue_;
  std::vector<Segment> segments_;
  Rows scratch_{2};
  std::size_t size_ = 0;
  LatticeSums sums_;
  bool has_escaped_ = false;
};

}  // namespace hence::witness
