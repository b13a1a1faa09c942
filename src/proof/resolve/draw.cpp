#include "proof/resolve/draw.hpp"

#include <cctype>
#include <cmath>

namespace hence::proof {
namespace {

// Values on a binary grid are exact as doubles, so they bring no rounding of their own.
double on_grid(double value, double steps) { return std::round(value * steps) / steps; }

}  // namespace

Draw Draw::nth(int number) {
  return {number, number < 2 ? Style::plain : number % 4 == 3 ? Style::unit : Style::mixed};
}

// A vector's entries are redrawn with it, in bold or not, and x with X.
bool Draw::is_redrawn(std::string_view name) const {
  const std::string plain = redrawn.empty() ? "" : latex::plain_name(name);
  return std::any_of(redrawn.begin(), redrawn.end(), [&](const std::string& symbol) {
    std::string stem = latex::plain_name(symbol);
    if (stem.size() > 2 && stem[stem.size() - 2] == '_' && is_one_of(stem.substr(stem.size() - 1), "i j k"))
      stem.resize(stem.size() - 2);
    return plain == stem ||
           (plain.starts_with(stem + "_") && plain != stem + "_0" && std::isalpha(plain[stem.size() + 1]) == 0);
  });
}

// FNV-1a of the name, mixed by SplitMix64's finaliser.
double Draw::uniform(std::string_view name, std::uint64_t stream) const {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
  hash +=
      0x9e3779b97f4a7c15U * (1 + stream + 1000 * static_cast<std::uint64_t>(number_) + (is_redrawn(name) ? 500 : 0));
  hash = (hash ^ (hash >> 30U)) * 0xbf58476d1ce4e5b9U;
  hash = (hash ^ (hash >> 27U)) * 0x94d049bb133111ebU;
  return static_cast<double>((hash ^ (hash >> 31U)) >> 11U) * 0x1p-53;
}

double Draw::real(std::string_view name, const Interval& interval) const {
  const double u = uniform(name, 0);
  const bool round = style_ == Style::round;
  if (interval.from && interval.to) {
    const double share = round ? (1 + std::floor(3 * u)) / 4 : on_grid(0.06 + 0.88 * u, 4096);
    return *interval.from + (*interval.to - *interval.from) * share;
  }
  const bool small = style_ == Style::unit ||
                     (style_ == Style::mixed ? uniform(name, 1) < (interval.fraction ? 0.7 : 0.4) : interval.fraction);
  double size = small ? 0.08 + 0.84 * u : style_ == Style::mixed ? 1.1 + 4 * u : 0.6 + 2.2 * u;
  if (style_ == Style::wide) size = std::exp2(9 * u - 3);
  size = !round ? on_grid(size, 4096) : small ? (1 + std::floor(3 * u)) / 4 : 2 + std::floor(4 * u);
  if (interval.from) return *interval.from + size;
  if (interval.to)
    return *interval.to > 0 && !interval.any_sign ? *interval.to * size / (1 + size) : *interval.to - size;
  if (style_ == Style::negative && (interval.any_sign || interval.signed_by_habit))
    return number_ % 2 == 0 || uniform(name, 2) < 0.5 ? -size : size;
  const bool may_be_negative = interval.any_sign && number_ > 0;
  return may_be_negative && uniform(name, 2) < 0.5 ? -size : size;
}

int Draw::whole(std::string_view name, int usual, int least, int most) {
  // Later draws follow rejected ones. Among few counts, those that fit could all be alike.
  const int spread = number_ < 4 || style_ == Style::round ? 2 : 4;
  int value =
      std::clamp(usual + static_cast<int>(Draw(number_, style_).uniform(name, 3) * spread) + (is_redrawn(name) ? 4 : 0),
                 least, most);
  for (int larger = value; larger <= std::min(most, value + 3); ++larger) {
    if (std::find(counts_.begin(), counts_.end(), larger) != counts_.end()) continue;
    value = larger;
    break;
  }
  counts_.push_back(value);
  return value;
}

evaluate::Array Draw::matrix(std::string_view name, formula::Shape shape, bool positive_definite) const {
  evaluate::Array array(shape, {});
  for (int i = 0; i < shape.rows; ++i) {
    for (int j = 0; j < shape.columns; ++j) {
      const int cell = positive_definite ? std::min(i, j) * shape.columns + std::max(i, j) : i * shape.columns + j;
      const double u = 2 * uniform(name, 4 + static_cast<std::uint64_t>(cell)) - 1;
      // A heavy diagonal keeps a square matrix far from singular, and a symmetric one positive definite.
      const double diagonal = i == j && shape.is_square() ? 1 + shape.rows / 2.0 : 0;
      const double entry = diagonal + (shape.is_square() ? 0.5 * u : 1.5 * u);
      array.entries.push_back(on_grid(entry, style_ == Style::round ? 2 : 1024) + 0.0);  // No -0.
    }
  }
  return array;
}

double Draw::constant(std::string_view name) const { return on_grid(0.4 + 1.2 * uniform(name, 499), 256); }

}  // namespace hence::proof
