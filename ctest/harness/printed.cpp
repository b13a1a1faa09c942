#include "harness/printed.hpp"

#include "harness/subject.hpp"
#include "hence/proof/check.hpp"

namespace hence::check {
namespace {

/// The checks name symbols in Unicode, and the document's reader spells them as commands.
std::string latex_name(const std::string& name) {
  std::string text = document::read_formula(name).spans.at(0).text;
  std::erase(text, ' ');
  return text;
}

evaluate::Array array_of(const Matrix& value) {
  const auto entries = value.reshaped<Eigen::RowMajor>();
  return {{static_cast<int>(value.rows()), static_cast<int>(value.cols())}, {entries.begin(), entries.end()}};
}

Estimate weighted_sum(const evaluate::Result& result, const Matrix& weights) {
  if (!result.has_value()) return result.front();
  if (std::ssize(result.entries) != weights.size()) return Estimate::undecided("the printed formula has another shape");
  Estimate sum;
  auto entry = result.entries.begin();
  for (const double weight : weights.reshaped<Eigen::RowMajor>()) {
    sum.value += entry->value * weight;
    sum.error += (entry++)->error * std::abs(weight);
  }
  sum.rounding = sum.error;
  return sum;
}

}  // namespace

Witnesses printed(int equation, const Point& point) { return printed(equation, point, Matrix::Ones(1, 1)); }

Witnesses printed(int equation, const Point& point, const Matrix& weights) {
  proof::Values values;
  for (const Point::Symbol& symbol : point.symbols()) values[latex_name(symbol.name)] = array_of(symbol.value);
  try {
    const proof::TaggedValue found =
        proof::evaluate_tagged(subject(), std::to_string(equation), proof::End::right, values);
    return found_by(method::printed, weighted_sum(found.result, weights));
  } catch (const std::invalid_argument& error) {
    return found_by(method::printed, Estimate::undecided(error.what()));
  }
}

}  // namespace hence::check
