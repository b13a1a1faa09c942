#include "report/site/rows.hpp"

#include <fmt/format.h>

#include <utility>

#include "document/text.hpp"
#include "report/latex_text.hpp"

namespace hence::report {
namespace {

using document::is_one_of;

class RowCutter {
 public:
  explicit RowCutter(std::string_view display) : size_(display.size()), rest_(display) {}

  std::vector<Row> cut() && {
    while (!rest_.empty()) {
      const std::string_view token = take_token(rest_);
      if (!read_layout(token)) copy(token);
    }
    end_row();
    if (!rows_.empty()) rows_.back().end = size_;
    return std::move(rows_);
  }

 private:
  bool read_layout(std::string_view token) {
    if (token == "\\label") {
      row_.labels.emplace_back(take_group(rest_));
    } else if (is_one_of(token, {"\\intertext", "\\shortintertext"})) {
      end_row();
      row_.remark += fmt::format("\\text{{{}}}", take_group(rest_));
    } else if (token == "\\tag") {
      skip_star();
      row_.tag = take_group(rest_);
    } else if (token == "\\begin" || token == "\\end") {
      return depth_ == 0 && skip_environment(token);
    } else if (token == "\\\\" && depth_ == 0) {
      skip_star();
      take_group(rest_, '[', ']');
      end_row();
    } else if (token == "&" && depth_ == 0) {
      align();
    } else {
      return is_one_of(token, {"\\nonumber", "\\notag", "\\qedhere", "\\displaybreak", "\\allowdisplaybreaks"});
    }
    return true;
  }

  bool skip_environment(std::string_view command) {
    std::string_view after = rest_;
    const std::string_view name = take_group(after);
    if (!document::is_maths_environment(name)) return false;
    rest_ = after;
    if (command == "\\begin" && (name.starts_with("alignat") || name.starts_with("IEEE"))) take_group(rest_);
    return true;
  }

  void align() {
    if (!row_.aligned) {
      row_.left = std::exchange(row_.right, "{}");
      row_.aligned = true;
    } else if (row_.right.size() > short_relation) {
      row_.right += "\\quad ";
    }
  }

  void copy(std::string_view token) {
    if (is_one_of(token, {"{", "\\begin", "\\left"})) ++depth_;
    if (is_one_of(token, {"}", "\\end", "\\right"}) && depth_ > 0) --depth_;
    if (!row_.first_symbol && !document::is_space(token.front()))
      row_.first_symbol = size_ - rest_.size() - token.size();
    row_.right += token;
  }

  void skip_star() {
    if (rest_.starts_with('*')) rest_.remove_prefix(1);
  }

  void end_row() {
    if (!row_.aligned && document::trim(row_.right).empty()) return;  // its label goes to the next row
    row_.end = size_ - rest_.size();
    rows_.push_back(std::exchange(row_, {.begin = row_.end}));
  }

  // In eqnarray a second mark follows the relation sign, and is no gap between columns.
  static constexpr std::size_t short_relation = 11;

  std::size_t size_;
  std::string_view rest_;
  std::vector<Row> rows_;
  Row row_;
  int depth_ = 0;
};

}  // namespace

std::vector<Row> rows_of(std::string_view display) { return RowCutter(display).cut(); }

}  // namespace hence::report
