#include "cli/progress.hpp"

#include <fmt/format.h>

#include <chrono>
#include <ostream>

namespace hence::cli {

Progress::Progress(Console& console, std::size_t files) : console_(console), files_(files) {
  if (console.err_is_terminal) ticker_ = std::thread(&Progress::tick, this);
}

Progress::~Progress() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    erase_line();
  }
  stop_.notify_one();
  if (ticker_.joinable()) ticker_.join();
}

void Progress::finish_file(std::string_view output) {
  const std::lock_guard lock(mutex_);
  ++done_;
  if (output.empty()) return;
  erase_line();
  console_.out << output << std::flush;
}

void Progress::tick() {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  for (auto wait = 500ms; !stop_.wait_for(lock, wait, [this] { return stopping_; }); wait = 100ms) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    console_.err << fmt::format("\rchecking file {} of {}, {:.1f} s\x1b[K", std::min(done_ + 1, files_), files_,
                                elapsed.count())
                 << std::flush;
    shown_ = true;
  }
}

void Progress::erase_line() {
  if (shown_) console_.err << "\r\x1b[K" << std::flush;
  shown_ = false;
}

}  // namespace hence::cli
