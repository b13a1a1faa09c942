#include "witness/cubature/flood.hpp"

#include <algorithm>

namespace hence::witness {
namespace {

/// How far beyond its reach, in t, an axis may have mass away from the centre.
constexpr double margin = 6;

}  // namespace

void Flood::Span::include(Span other) {
  *this = is_empty() ? other : Span{std::min(first, other.first), std::max(end, other.end)};
}

Flood::Flood(Field& field, const Lattice& lattice) : field_(field), lattice_(lattice) {
  for (int k = 0; k < field.dimension(); ++k) {
    first_[k] = lattice.reaches[k].lower - margin;
    count_[k] = static_cast<int>((lattice.reaches[k].upper + margin - first_[k]) / lattice.step[k]) + 1;
  }
}

std::optional<LatticeSums> Flood::sum(const std::array<double, 3>& shift, std::int64_t limit) {
  if (static_cast<double>(count_[1]) * count_[2] > 1e6) return std::nullopt;
  grids_.clear();
  for (int k = 0; k < field_.dimension(); ++k) {
    grids_.emplace_back(first_[k] + shift[k] * lattice_.step[k], lattice_.step[k], count_[k]);
  }
  sums_ = {};
  if (rows_.empty()) {
    seed();
  } else {
    for (int row = 0; row < static_cast<int>(rows_.size()); ++row) {
      const Span bright = std::exchange(rows_[row], {}).bright;
      if (!bright.is_empty()) want(row, {bright.first - 1, bright.end + 1});
    }
  }

  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const int index = queue_[next];
    Row& row = rows_[index];
    row.is_queued = false;
    const Span wanted = row.wanted, done = std::exchange(row.done, wanted);
    if (done.is_empty()) {
      add(index, wanted);
    } else {
      add(index, {wanted.first, done.first});
      add(index, {done.end, wanted.end});
    }
    if (next + 1 == queue_.size()) flush();
    if (has_escaped_ || !std::isfinite(sums_.magnitude) || field_.chart().evaluations() > limit) return std::nullopt;
  }
  queue_.clear();
  return sums_;
}

void Flood::seed() {
  rows_.resize(count_[1] * count_[2]);
  std::array<std::vector<double>, 3> sizes{{{1}, {1}, {1}}};
  for (int k = 0; k < field_.dimension(); ++k) {
    const std::vector<double>& profile = lattice_.profiles[k];
    const double cell = (lattice_.reaches[k].upper - lattice_.reaches[k].lower) / static_cast<double>(profile.size());
    sizes[k].assign(count_[k], 0);
    for (int i = 0; i < count_[k]; ++i) {
      const double place = ((i + 0.5) * lattice_.step[k] - margin) / cell;
      if (place >= 0 && place < static_cast<double>(profile.size()))
        sizes[k][i] = std::abs(profile[static_cast<int>(place)]);
    }
  }
  for (int j = 0; j < count_[2]; ++j) {
    for (int i = 0; i < count_[1]; ++i) {
      const double least = lattice_.threshold / (sizes[1][i] * sizes[2][j]);
      if (!(least < 1)) continue;
      const auto is_bright = [&](double size) { return size >= least; };
      const auto first = std::find_if(sizes[0].begin(), sizes[0].end(), is_bright) - sizes[0].begin();
      const auto end = sizes[0].rend() - std::find_if(sizes[0].rbegin(), sizes[0].rend(), is_bright);
      if (first < end) want(i + count_[1] * j, {static_cast<int>(first) - 1, static_cast<int>(end) + 1});
    }
  }
}

void Flood::want(int index, Span nodes) {
  Row& row = rows_[index];
  if (nodes.first >= row.wanted.first && nodes.end <= row.wanted.end) return;
  row.wanted.include({std::max(nodes.first, 0), std::min(nodes.end, count_[0])});
  if (!std::exchange(row.is_queued, true)) queue_.push_back(index);
}

void Flood::add(int row, Span nodes) {
  const std::array<int, 3> place{0, row % count_[1], row / count_[1]};
  while (!nodes.is_empty()) {
    const std::size_t n = std::min<std::size_t>(nodes.end - nodes.first, Rows::capacity - size_);
    double log_weight = 0;
    for (int k = 1; k < field_.dimension(); ++k) {
      fill(grids_[k].z[place[k]], n, field_.z(k) + size_);
      log_weight += grids_[k].log_weight[place[k]];
    }
    affine(0, 1, &grids_[0].z[nodes.first], n, field_.z(0) + size_);
    affine(log_weight, 1, &grids_[0].log_weight[nodes.first], n, scratch_[0] + size_);
    segments_.push_back({row, {nodes.first, nodes.first + static_cast<int>(n)}});
    nodes.first += static_cast<int>(n);
    size_ += n;
    if (size_ == Rows::capacity) flush();
  }
}

void Flood::flush() {
  if (size_ == 0) return;
  const double* size = scratch_[1];
  const LatticeSums batch =
      sum_lattice(field_.evaluate(size_), scratch_[0], lattice_.scale, lattice_.threshold, scratch_[1]);
  sums_.value += batch.value;
  sums_.magnitude += batch.magnitude;
  sums_.faint += batch.faint;
  sums_.rounding += batch.rounding;
  for (const auto& [row, nodes] : segments_) {
    Span bright = nodes;
    while (!bright.is_empty() && size[bright.first - nodes.first] < lattice_.threshold) ++bright.first;
    while (!bright.is_empty() && size[bright.end - 1 - nodes.first] < lattice_.threshold) --bright.end;
    if (!bright.is_empty()) spread_from(row, bright, nodes);
    size += nodes.end - nodes.first;
  }
  segments_.clear();
  size_ = 0;
}

void Flood::spread_from(int row, Span bright, Span nodes) {
  rows_[row].bright.include(bright);
  const std::array<int, 3> place{0, row % count_[1], row / count_[1]};
  has_escaped_ = has_escaped_ || bright.first == 0 || bright.end == count_[0];
  for (int k = 1; k < field_.dimension(); ++k)
    has_escaped_ = has_escaped_ || place[k] == 0 || place[k] == count_[k] - 1;
  if (has_escaped_) return;
  const Span done = rows_[row].done;
  if (bright.first == done.first) want(row, {nodes.first - 2, nodes.end});
  if (bright.end == done.end) want(row, {nodes.first, nodes.end + 2});
  for (int k = 1, stride = 1; k < field_.dimension(); stride *= count_[k++]) {
    want(row - stride, bright);
    want(row + stride, bright);
  }
}

}  // namespace hence::witness
