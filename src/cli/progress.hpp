#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <string_view>
#include <thread>

#include "hence/cli/run.hpp"

namespace hence::cli {

/// Keeps a line of progress under the output of a long run, if standard error is a terminal.
class Progress {
 public:
  Progress(Console& console, std::size_t files);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Counts a file as done, and prints its output above the line.
  void finish_file(std::string_view output);

 private:
  void tick();
  void erase_line();

  Console& console_;
  std::size_t files_;
  std::size_t done_ = 0;
  bool shown_ = false;
  bool stopping_ = false;
  std::mutex mutex_;
  std::condition_variable stop_;
  std::thread ticker_;
};

}  // namespace hence::cli
