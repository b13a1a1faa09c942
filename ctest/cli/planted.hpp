#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scratch_folder.hpp"

namespace hence::cli {

inline std::vector<std::filesystem::path> planted_files() {
  std::vector<std::filesystem::path> paths(std::filesystem::directory_iterator("data/planted"), {});
  std::sort(paths.begin(), paths.end());
  return paths;
}

/// A right document in which each «right¦wrong» marks a slip that can be switched on.
class Planted {
 public:
  struct Slip {
    int line = 0;
    std::size_t offset = 0;  ///< In the right document.
    std::size_t size = 0;
    std::string wrong;
  };

  explicit Planted(std::string_view text) {
    const auto take_until = [&](std::string_view mark) {
      const std::string_view part = text.substr(0, text.find(mark));
      text.remove_prefix(std::min(part.size() + mark.size(), text.size()));
      return part;
    };
    for (right_ = take_until("«"); !text.empty(); right_ += take_until("«")) {
      const std::string_view right = take_until("¦");
      const auto line = static_cast<int>(std::count(right_.begin(), right_.end(), '\n')) + 1;
      slips_.push_back({line, right_.size(), right.size(), std::string(take_until("»"))});
      right_ += right;
    }
  }

  const std::string& right() const { return right_; }
  const std::vector<Slip>& slips() const { return slips_; }
  std::string with(const Slip& slip) const { return std::string(right_).replace(slip.offset, slip.size, slip.wrong); }

 private:
  std::string right_;
  std::vector<Slip> slips_;
};

}  // namespace hence::cli
