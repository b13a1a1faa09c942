#include "witness/interval/layout.hpp"

#include <algorithm>
#include <initializer_list>

#include "witness/arrays.hpp"

namespace hence::witness {
namespace {

/// A concave height stays under the extension of each of its chords.
double spike_mass(const Profile& profile, int k) {
  const double* at = profile.position;
  const double* h = profile.height;
  const auto extend = [&](int from, int through, int to) {
    return h[through] + (h[through] - h[from]) * (at[to] - at[through]) / (at[through] - at[from]);
  };
  const int last = profile.size - 1;
  if (last < 2) return infinity;
  double peak = k == 0      ? extend(2, 1, 0)
                : k == last ? extend(last - 2, last - 1, last)
                            : std::max(extend(k - 1, k, k + 1), extend(k + 1, k, k - 1));
  if (!(peak > -infinity)) peak = infinity;
  return std::max(peak, h[k]) + std::log(at[std::min(k + 1, last)] - at[std::max(k - 1, 0)]);
}

/// The longest runs of cells that all matter or all do not, cut also at the spikes that matter.
/// A spike at an end counts only if `end_spikes`.
Pieces find_runs(const Profile& profile, double floor, bool end_spikes) {
  const int n = profile.size;
  Survey::Buffer mass;
  cell_masses(profile.position, profile.height, n, mass.data());
  // A cell's ends may lie near zeros of a wave, far below the mass between them.
  affine(6, 1, mass.data(), n - 1, mass.data());
  boost::container::static_vector<int, Survey::capacity + 1> spikes;
  for (int k = find_spike(profile.height, end_spikes ? 0 : 1, n); k < n - (end_spikes ? 0 : 1);
       k = find_spike(profile.height, k + 1, n)) {
    const double hidden = spike_mass(profile, k);
    if (hidden < floor) continue;
    if (k > 0) mass[k - 1] = infinity;
    mass[k] = infinity;
    spikes.push_back(k);
  }
  spikes.push_back(n - 1);

  Pieces runs;
  int i = 0;
  for (const int stop : spikes) {
    while (i < stop) {
      const int first = i;
      double bound = -infinity;
      const bool matters = mass[i] >= floor && mass[i] > -infinity;
      if (matters) {
        while (i < stop && mass[i] >= floor && mass[i] > -infinity) ++i;
      } else {
        for (; i < stop && (mass[i] < floor || mass[i] == -infinity); ++i) bound = std::max(bound, mass[i]);
        // At least the logarithm of the number of cells that come close to the greatest.
        bound += 1 + 0.25 * static_cast<double>(
                                std::count_if(&mass[first], &mass[i], [=](double m) { return m > bound - 3; }));
      }
      runs.push_back({first, i, matters, bound, false});
    }
  }
  return runs;
}

int highest(const Profile& profile, const Piece& run) {
  return static_cast<int>(std::max_element(profile.height + run.first, profile.height + run.last + 1) - profile.height);
}

/// Whether the run starts like a whole power of d, as a function that is smooth at the anchor does.
bool starts_smoothly(const Profile& profile, const Piece& run, int top) {
  const double* t = profile.position + run.first;
  const double* h = profile.height + run.first;
  const double power = (h[1] - h[0]) / (t[1] - t[0]);
  const double below_top = t[1] - profile.position[top];
  return power > 0.5 && t[0] > -log_range &&
         std::abs(power - std::floor(power + 0.5)) < 30 * std::exp(below_top) + 1e-12;
}

/// Features shrink in ln d with their distance from the peak, so panels widen on the way down.
void add_graded(const Profile& profile, int top, int end, bool smooth, Pieces& pieces) {
  const int step = end > top ? 1 : -1;
  const double* t = profile.position;
  for (int from = top; from != end;) {
    const double width = 4 + 4 * std::abs(t[from] - t[top]);
    int to = from + step;
    if (std::abs(t[end] - t[from]) < 1.3 * width) to = end;
    while (to != end && std::abs(t[to + step] - t[from]) <= width) to += step;
    pieces.push_back({std::min(from, to), std::max(from, to), true, 0, smooth && std::abs(t[to] - t[from]) < 3});
    from = to;
  }
}

void add_cuts(std::initializer_list<int> cuts, bool smooth, Pieces& pieces) {
  int from = 0;
  for (const int cut : cuts) {
    if (cut <= from || cut >= panel_size - 1) continue;
    pieces.push_back({from, cut, true, 0, smooth});
    from = cut;
  }
  pieces.push_back({from, panel_size - 1, true, 0, smooth});
}

/// The node that holds most of a panel's roughness, or -1 if none does. The nodes are evenly
/// spaced in angle and mirrored at the ends, so plain differences serve.
int rough_node(const double* values) {
  constexpr int half = 4, last = panel_size - 1;
  std::array<double, panel_size + 2 * half> v{};
  std::copy_n(values, panel_size, v.begin() + half);
  for (int j = 1; j <= half; ++j) v[half - j] = values[j], v[half + last + j] = values[last - j];
  PanelArray size{};
  double total = 0;
  for (int k = 0; k < panel_size; ++k) {
    size[k] = std::abs(v[k] + v[k + 8] - 8 * (v[k + 1] + v[k + 7]) + 28 * (v[k + 2] + v[k + 6]) -
                       56 * (v[k + 3] + v[k + 5]) + 70 * v[k + 4]);
    total += size[k];
  }
  const int k = static_cast<int>(std::max_element(size.begin(), size.end()) - size.begin());
  double near = 0;
  for (int j = std::max(k - 3, 0); j <= std::min(k + 3, last); ++j) near += size[j];
  return near > 0.8 * total ? k : -1;
}

}  // namespace

double hidden_mass(const Profile& profile) {
  double mass = -infinity;
  const int n = profile.size;
  for (int k = find_spike(profile.height, 0, n); k < n; k = find_spike(profile.height, k + 1, n)) {
    mass = std::max(mass, spike_mass(profile, k));
  }
  return mass;
}

Pieces cut_survey(const Profile& profile, double floor) {
  Pieces pieces;
  for (const Piece& run : find_runs(profile, floor, false)) {
    if (!run.matters) {
      pieces.push_back(run);
      continue;
    }
    int top = highest(profile, run);
    const bool smooth = starts_smoothly(profile, run, top);
    if (!smooth) {
      add_graded(profile, top, run.first, false, pieces);
    } else if (top > run.first) {
      pieces.push_back({run.first, top, true, 0, true});
    }
    add_graded(profile, top, run.last, smooth, pieces);
  }
  return pieces;
}

Division cut_panel(const Profile& profile, const double* values, double roughness, double floor) {
  Division division{.pieces = find_runs(profile, floor, true)};
  const double width = profile.position[profile.size - 1] - profile.position[0];
  bool narrows = true;
  for (Piece& run : division.pieces) {
    run.smooth = true;
    narrows = narrows && (!run.matters || profile.position[run.last] - profile.position[run.first] < 0.7 * width);
  }
  const auto matters = [](const Piece& run) { return run.matters; };
  if (narrows && std::any_of(division.pieces.begin(), division.pieces.end(), matters)) return division;

  division.pieces.clear();
  constexpr int last = panel_size - 1;
  const int k = rough_node(values);
  if (k < 0) {
    division.diffuse = true;
    const int top = highest(profile, {0, last, true, 0, true});
    if (roughness > 1e-3) {
      add_cuts({10, 15, 21}, true, division.pieces);
    } else {
      add_cuts({std::clamp(top, 13, last - 13)}, true, division.pieces);
    }
  } else if (k <= 1) {
    add_cuts({2, 8}, false, division.pieces);
  } else if (k >= last - 1) {
    add_cuts({last - 8, last - 2}, true, division.pieces);
  } else {
    // The roughest node stays a node, so that a spike that only it has seen is not lost.
    add_cuts({k - 1, k, k + 1}, true, division.pieces);
  }
  return division;
}

}  // namespace hence::witness
