#include "hence/document/source.hpp"

#include <algorithm>
#include <utility>

#include "document/text.hpp"
#include "hence/document/utf8.hpp"

namespace hence::document {
namespace {

constexpr std::size_t block_size = 256;

std::string normalised(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const auto [code, size] = first_character(bytes);
    if (code == '\r') {
      if (at(bytes, 1) != '\n') text += '\n';
    } else if (code == 0xA0 || code == 0x202F) {
      text += ' ';
    } else if (code == replacement_code || code == 0) {
      text += replacement_character;
    } else {
      text.append(bytes, 0, size);
    }
    bytes.remove_prefix(size);
  }
  return text;
}

std::size_t count_characters(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

}  // namespace

Source::Source(std::string path, int cell, std::string_view bytes)
    : path_(std::move(path)), cell_(cell), text_(normalised(bytes)) {
  for (std::size_t start = 0; start <= text_.size(); start = end_of_line(text_, start) + 1) {
    line_starts_.push_back(start);
  }
  std::size_t characters = 0;
  for (std::size_t start = 0; start <= text_.size(); start += block_size) {
    characters_before_block_.push_back(characters);
    characters += count_characters(text().substr(start, block_size));
  }
}

std::size_t Source::characters_before(std::size_t offset) const {
  const std::size_t block = offset / block_size;
  return characters_before_block_[block] + count_characters(text().substr(block * block_size, offset % block_size));
}

Location Source::locate(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  const auto next_line = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return {.file = path_,
          .cell = cell_,
          .line = static_cast<int>(next_line - line_starts_.begin()),
          .column = static_cast<int>(characters_before(offset) - characters_before(*(next_line - 1))) + 1};
}

std::string_view Source::line(int number, int column) const {
  if (number < 1 || std::cmp_greater(number, line_starts_.size())) return {};
  std::size_t start = line_starts_[number - 1];
  const std::size_t end = std::cmp_less(number, line_starts_.size()) ? line_starts_[number] - 1 : text_.size();
  const std::size_t skipped = characters_before(start) + column - 1;
  const auto next_block = std::upper_bound(characters_before_block_.begin(), characters_before_block_.end(), skipped);
  start = std::min((next_block - 1 - characters_before_block_.begin()) * block_size, end);
  for (std::size_t count = characters_before(start); start < end; ++start) {
    if (!is_continuation(text_[start]) && count++ == skipped) break;
  }
  return text().substr(start, end - start);
}

}  // namespace hence::document
