// Runs the benchmarks, then prints each work's ratio to its fastest peer, as a Markdown table.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "hence/math/kernels.hpp"

namespace {

constexpr double untimed = std::numeric_limits<double>::infinity();

/// The best times for one work, in seconds for each item, or for each iteration where no items are counted.
struct Times {
  double ours = untimed;
  double peer = untimed;
  std::string peer_name;
};

std::string readable(double seconds) {
  if (seconds < 1e-6) {
    return fmt::format("{:.3g} ns", seconds * 1e9);
  }
  if (seconds < 1e-3) {
    return fmt::format("{:.3g} us", seconds * 1e6);
  }
  return seconds < 1 ? fmt::format("{:.3g} ms", seconds * 1e3) : fmt::format("{:.3g} s", seconds);
}

/// Passes everything on to the reporter that the flags ask for, and keeps the times.
class RatioReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override { return display_->ReportContext(context); }

  void ReportRuns(const std::vector<Run>& runs) override {
    display_->ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.iterations > 0 && (run.run_type == Run::RT_Iteration || run.aggregate_name == "median")) {
        record(run);
      }
    }
  }

  void Finalize() override {
    display_->Finalize();
    // Standard output stays valid JSON or CSV.
    std::FILE* const out = dynamic_cast<benchmark::ConsoleReporter*>(display_) != nullptr ? stdout : stderr;
    constexpr auto row = "| {:<48} | {:>9} | {:<16} | {:>9} | {:>6} | {}\n";
    fmt::print(out, "\n");
    fmt::print(out, row, "Work", "hence", "Fastest peer", "Its time", "Ratio", "Time over the floor's |");
    fmt::print(out, row, ":--", "--:", ":--", "--:", "--:", ":-- |");
    for (const std::string& work : order_) {
      const Times& times = times_[work];
      if (times.ours < untimed && times.peer < untimed) {
        fmt::print(out, row, work, readable(times.ours), times.peer_name, readable(times.peer),
                   fmt::format("{:.2f}", times.peer / times.ours), beside_floor(work) + "|");
      }
    }
  }

 private:
  void record(const Run& run) {
    const std::string& name = run.run_name.function_name;
    const std::size_t slash = name.rfind('/');
    const auto [entry, fresh] = times_.try_emplace(name.substr(0, slash));
    if (fresh) {
      order_.push_back(entry->first);
    }
    const auto rate = run.counters.find("items_per_second");
    const double seconds = rate != run.counters.end()
                               ? 1 / rate->second.value
                               : run.GetAdjustedCPUTime() / benchmark::GetTimeUnitMultiplier(run.time_unit);
    Times& times = entry->second;
    if (const std::string who = name.substr(slash + 1); who == "hence") {
      times.ours = std::min(times.ours, seconds);
    } else if (seconds < times.peer) {
      times.peer = seconds;
      times.peer_name = who;
    }
  }

  /// "floor/WORK" times less than the whole job: a copy of the array, or the bare formula with no care for its edges.
  [[nodiscard]] std::string beside_floor(const std::string& work) const {
    const auto floor = times_.find("floor/" + work);
    return floor == times_.end()
               ? ""
               : fmt::format("{:.2f} ({}) ", times_.at(work).ours / floor->second.peer, floor->second.peer_name);
  }

  benchmark::BenchmarkReporter* display_ = benchmark::CreateDefaultDisplayReporter();
  std::map<std::string, Times> times_;
  std::vector<std::string> order_;
};

}  // namespace

int main(int argc, char** argv) {
  // A shorter default, for several hundred benchmarks. A later flag overrides it.
  std::string min_time = "--benchmark_min_time=0.2";
  std::vector<char*> arguments(argv, argv + argc);
  arguments.insert(arguments.begin() + 1, min_time.data());
  int count = argc + 1;
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) {
    return 2;
  }
  benchmark::AddCustomContext("vector_target", hence::math::vector_target());
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
}
