#include "witness/extrapolation.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace hence::witness {
namespace {

using Column = std::vector<Term>;

bool is_better(const Term& candidate, const std::optional<Term>& best) {
  return std::isfinite(candidate.error) && (!best || candidate.error < best->error);
}

/// Entry i with an error bar for its distance from the column's limit, if the column is converging there.
std::optional<Term> bounded(const Column& column, std::size_t i) {
  const double step = std::abs(column[i].value - column[i - 1].value);
  const double before = std::abs(column[i - 1].value - column[i - 2].value);
  const double noise = column[i].error + column[i - 1].error + column[i - 2].error;
  if (step <= noise && before <= 2 * noise)
    return Term{column[i].value, column[i].error + step + before, column[i].error + step + before};
  if (!(step < 0.9 * before)) return std::nullopt;
  // The steps to come, were they to shrink at this rate, and the last two for safety.
  return Term{column[i].value, column[i].error + before + 2 * step * before / (before - step), column[i].error};
}

/// Keeps the column's best entry that no later entry contradicts.
void choose_from(const Column& column, std::optional<Term>& best) {
  for (std::size_t i = 2; i < column.size(); ++i) {
    const auto candidate = bounded(column, i);
    if (!candidate || !is_better(*candidate, best)) continue;
    // Unstated rounding grows as h falls, so a later entry is allowed more.
    bool confirmed = true;
    double allowance = candidate->error;
    for (std::size_t j = i + 1; j < column.size() && confirmed; ++j, allowance *= 4) {
      confirmed = !(std::abs(column[j].value - candidate->value) > allowance + column[j].error);
    }
    if (confirmed) best = candidate;
  }
}

/// Aitken's transform removes the leading power, whatever it is.
Column aitken(const Column& column) {
  Column next;
  for (std::size_t i = 2; i < column.size(); ++i) {
    const double step = column[i].value - column[i - 1].value, before = column[i - 1].value - column[i - 2].value;
    const double noise = std::max({column[i].error, column[i - 1].error, column[i - 2].error});
    const double ratio = step / before;
    if (std::abs(step) <= 2 * noise) {
      next.push_back({column[i].value, 3 * noise});
    } else if (std::abs(ratio) < 0.97) {
      const double gain = (1 + std::abs(ratio)) / (1 - ratio);
      next.push_back({column[i].value + step * ratio / (1 - ratio), noise * gain * gain});
    } else {
      // A growing sequence has an "antilimit", which must not pass for a limit.
      next.push_back({std::nan(""), std::nan("")});
    }
  }
  return next;
}

}  // namespace

std::optional<Term> richardson(std::span<const Term> terms, int power) {
  std::optional<Term> best;
  Column column(terms.begin(), terms.end());
  for (int order = power; column.size() >= 3 && order <= 8 * power; order += power) {
    choose_from(column, best);
    const double weight = 1 / (std::ldexp(1.0, order) - 1);
    for (std::size_t i = 0; i + 1 < column.size(); ++i) {
      const Term coarse = column[i], fine = column[i + 1];
      column[i] = {fine.value + weight * (fine.value - coarse.value),
                   fine.error + weight * (fine.error + coarse.error)};
    }
    column.pop_back();
  }
  return best;
}

std::optional<Term> extrapolate_sequence(std::span<const Term> terms) {
  std::optional<Term> best = richardson(terms, 1);
  Column column(terms.begin(), terms.end());
  for (int pass = 0; pass < 4 && column.size() >= 5; ++pass) {
    column = aitken(column);
    choose_from(column, best);
  }
  return best;
}

}  // namespace hence::witness
