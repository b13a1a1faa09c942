#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "document/builder.hpp"
#include "hence/document/files.hpp"

namespace hence::document {
namespace {

struct Cell {
  int number = 0;
  std::string type;
  std::string source;
};

/// Collects the text cells while the JSON streams past, so that outputs cost no memory.
class CellCollector : public nlohmann::json::json_sax_t {
 public:
  std::vector<Cell> cells;
  bool has_cell_list = false;

  bool start_object(std::size_t /*size*/) override {
    if (++depth_ == cell_depth && in_cells()) cell_ = {.number = cell_.number + 1};
    return true;
  }
  bool end_object() override {
    if (depth_-- == cell_depth && in_cells() && keep(cell_)) cells.push_back(cell_);
    return true;
  }
  bool start_array(std::size_t /*size*/) override {
    if (++depth_ == cell_depth - 1 && in_cells()) has_cell_list = true;
    return true;
  }
  bool end_array() override {
    --depth_;
    return true;
  }
  bool key(std::string& name) override {
    if (depth_ == 1) section_ = name;
    if (depth_ == cell_depth) field_ = name;
    return true;
  }
  bool string(std::string& text) override {
    if (!in_cells() || depth_ < cell_depth) return true;
    if (field_ == "cell_type") cell_.type = text;
    if (field_ == "source") cell_.source += text;  // one string, or a list of lines
    return true;
  }
  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view what = error.what();  // after an identifier in brackets
    throw FileError(fmt::format("the notebook is not valid JSON: {:.200}", what.substr(what.find(' ') + 1)));
  }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const std::string& /*text*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }

 private:
  static constexpr std::size_t cell_depth = 3;

  static bool keep(const Cell& cell) {
    const bool is_magic = cell.source.starts_with("%%latex") || cell.source.starts_with("%%markdown");
    return !cell.source.empty() && (cell.type == "markdown" || (cell.type == "code" && is_magic));
  }
  bool in_cells() const { return section_ == "cells"; }

  std::size_t depth_ = 0;
  std::string section_;
  std::string field_;
  Cell cell_;
};

}  // namespace

void scan_notebook(std::string_view json, Builder& builder) {
  CellCollector collector;
  nlohmann::json::sax_parse(Source({}, 0, json).text(), &collector);
  if (!collector.has_cell_list) throw FileError("the notebook has no list of \"cells\"; save it in nbformat 4");
  for (const Cell& cell : collector.cells) {
    if (builder.text_bytes() + cell.source.size() > limits::text_bytes) {
      throw FileError(fmt::format("the notebook's text is larger than the limit of {} MiB", limits::text_bytes >> 20));
    }
    Range range = builder.add_source(builder.document().path, cell.number, cell.source);
    if (cell.type == "code") range.begin = end_of_line(range.whole, 0);
    scan_markdown(range, builder);
    builder.add_prose("\n\n");
  }
}

}  // namespace hence::document
