// Times the hence program as a user runs it, from its start to its exit.
//
//   build/bench/documents [FOLDER] [--benchmark_...]
//
// With a folder, it times that folder as a whole and then file by file.

#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "hence/document/document.hpp"
#include "scratch_folder.hpp"

namespace {

struct Cost {
  int status = -1;
  double cpu_ms = 0;
  double peak_mb = 0;
};

Cost run_program(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), HENCE_PROGRAM);
  std::vector<char*> argv(arguments.size() + 1);
  std::transform(arguments.begin(), arguments.end(), argv.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);

  int status = 0;
  rusage usage{};
  if (error != 0 || wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status)) return {};
  const auto ms = [](timeval time) { return 1e3 * time.tv_sec + 1e-3 * time.tv_usec; };
  return {WEXITSTATUS(status), ms(usage.ru_utime) + ms(usage.ru_stime), usage.ru_maxrss / 1024.0};
}

/// The Time column is the wall clock, and `cpu_ms` the program's own. A run counts only if it ends as expected.
benchmark::internal::Benchmark* add(const std::string& name, const std::vector<std::string>& arguments,
                                    int worst_status) {
  const auto time = [=](benchmark::State& state) {
    Cost total;
    while (state.KeepRunning()) {
      const Cost cost = run_program(arguments);
      if (cost.status < 0 || cost.status > worst_status) state.SkipWithError("unexpected exit status");
      total = {cost.status, total.cpu_ms + cost.cpu_ms, std::max(total.peak_mb, cost.peak_mb)};
    }
    state.counters["cpu_ms"] = {total.cpu_ms, benchmark::Counter::kAvgIterations};
    state.counters["peak_MB"] = total.peak_mb;
  };
  return benchmark::RegisterBenchmark(name.c_str(), time)->UseRealTime()->Unit(benchmark::kMillisecond);
}

/// Displays of five true steps each, after a definition. Six steps in ten have an integral, a series or a derivative,
/// and no two displays are alike.
std::string derivation(int steps) {
  constexpr const char* integral = R"(
$$\begin{{aligned}}
I_{{{0}}} &= \int_0^\infty \frac{{{0} b^a}}{{\Gamma(a)}} x^{{a}} e^{{-bx}} \, dx \\
&= \frac{{{0} b^a}}{{\Gamma(a)}} \int_0^\infty \left(\frac{{u}}{{b}}\right)^{{a}} e^{{-u}} \frac{{du}}{{b}} \\
&= \frac{{{0}}}{{b \, \Gamma(a)}} \int_0^\infty u^{{a}} e^{{-u}} \, du \\
&= \frac{{{0} \, \Gamma(a+1)}}{{b \, \Gamma(a)}} \\
&= \frac{{{0} a \, \Gamma(a)}}{{b \, \Gamma(a)}} \\
&= \frac{{{0} a}}{{b}}
\end{{aligned}}$$
)";
  constexpr const char* series = R"(
$$\begin{{aligned}}
S_{{{0}}} &= \sum_{{k=0}}^\infty (k + {0}) \frac{{a^k}}{{k!}} \\
&= a \frac{{d}}{{da}} \sum_{{k=0}}^\infty \frac{{a^k}}{{k!}} + {0} e^a \\
&= a \frac{{d}}{{da}} e^a + {0} e^a \\
&= a e^a + {0} e^a \\
&= (a + {0}) e^a \\
&= \exp\left(a + \ln(a + {0})\right)
\end{{aligned}}$$
)";
  std::string text = "Let $a > 0$ and $b > 0$.\n";
  for (int i = 0; i < steps / 5; ++i)
    text += "\nNext,\n" + fmt::format(fmt::runtime(i % 2 == 0 ? integral : series), i + 2);
  return text;
}

void add_folder(const std::filesystem::path& folder) {
  add("folder", {"check", folder.string()}, 3);
  std::vector<std::filesystem::path> files(std::filesystem::recursive_directory_iterator(folder), {});
  std::sort(files.begin(), files.end());
  for (const std::filesystem::path& file : files) {
    if (!hence::document::format_of(file)) continue;
    add("file/" + file.lexically_relative(folder).string(), {"check", file.string()}, 3)->Iterations(1);
  }
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const hence::ScratchFolder scratch;
  if (argc > 1) {
    add_folder(argv[1]);
  } else {
    add("start", {"--version"}, 0);
    for (const int steps : {5, 50, 500, 5000}) {
      const std::string file = scratch.write(fmt::format("{}.md", steps), derivation(steps));
      add(fmt::format("steps/{}", steps), {"check", "--strict", file}, 0);
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
