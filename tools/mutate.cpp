// Edits the library's formulas one at a time, in a copy of the project, and sees that ctest fails.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <random>
#include <set>
#include <thread>

#include "contents_of.hpp"
#include "mutants.hpp"

namespace hence::tools {
namespace {

namespace fs = std::filesystem;

const fs::path copy = "build/mutate";

/// Runs a command in the copy. Its output goes to a log there.
bool succeeds(const std::string& command) {
  return std::system(fmt::format("cd {} && ({}) >>log 2>&1", copy.string(), command).c_str()) == 0;
}

bool builds(const std::string& target) {
  return succeeds(fmt::format("cmake --build build -j {} --target {}", std::thread::hardware_concurrency(), target));
}

/// A mutant may loop for ever, which counts as caught. A report that is out of date does not.
bool passes(const std::string& selection, int seconds) {
  return succeeds(
      fmt::format("HENCE_VERIFY=1 ctest --test-dir build -j {} --stop-on-failure --no-tests=error --timeout {} {}",
                  std::thread::hardware_concurrency(), seconds, selection));
}

/// Brings the copy up to date, leaving alone the files that are, so that it builds only what changed.
void refresh_copy() {
  fs::create_directories(copy);
  fs::remove(copy / "log");
  std::set<fs::path> wanted;
  for (auto entry = fs::recursive_directory_iterator("."); entry != fs::end(entry); ++entry) {
    const fs::path file = entry->path().lexically_normal();
    if (entry.depth() == 0 && (file.string().starts_with("build") || file == ".git")) entry.disable_recursion_pending();
    if (!entry->is_regular_file()) continue;
    wanted.insert(copy / file);
    fs::create_directories((copy / file).parent_path());
    if (!fs::exists(copy / file) || contents_of(file) != contents_of(copy / file))
      fs::copy_file(file, copy / file, fs::copy_options::overwrite_existing);
  }
  std::vector<fs::path> stale;
  for (auto entry = fs::recursive_directory_iterator(copy); entry != fs::end(entry); ++entry) {
    if (entry->path() == copy / "build") entry.disable_recursion_pending();
    if (entry->is_regular_file() && !wanted.contains(entry->path())) stale.push_back(entry->path());
  }
  for (const fs::path& file : stale) fs::remove(file);
}

/// The tests that run the library, quickest first.
std::string outcome_of_tests() {
  if (!builds("distributions_test math_test")) return "does not compile";
  if (!passes("-R '^(distributions|math)$'", 60)) return "caught";
  if (!builds("checks claims_test")) return "does not compile";
  return passes("-R '^claims$'", 60) && passes("-L derivation", 120) ? "survived" : "caught";
}

std::string outcome_of(const Mutant& mutant) {
  const std::string original = contents_of(copy / mutant.file);
  std::ofstream(copy / mutant.file) << std::string(original).replace(mutant.offset, mutant.length, mutant.replacement);
  std::string outcome = outcome_of_tests();
  std::ofstream(copy / mutant.file) << original;
  return outcome;
}

/// The identities that the list explains. Its other lines are the explanations.
std::set<std::string> known_equivalents() {
  std::set<std::string> identities;
  std::ifstream list("tools/equivalent-mutants.txt");
  for (std::string line; std::getline(list, line);) identities.insert(line);
  return identities;
}

int mutate(int count, unsigned seed, const std::string& only) {
  refresh_copy();
  if (!succeeds("cmake -S . -B build -G Ninja -DHENCE_BUILD_BENCHMARKS=OFF -DHENCE_UNITY_BUILD=OFF") ||
      outcome_of_tests() != "survived") {
    fmt::print(stderr, "mutate: the tests fail with no edit at all; see {}\n", (copy / "log").string());
    return 2;
  }
  std::vector<Mutant> mutants = all_mutants(copy);
  std::erase_if(mutants, [&](const Mutant& mutant) { return mutant.identity().find(only) == std::string::npos; });
  std::shuffle(mutants.begin(), mutants.end(), std::mt19937(seed));

  const std::set<std::string> equivalents = known_equivalents();
  std::map<std::string, int> tally;
  int tried = 0;
  for (auto mutant = mutants.begin(); mutant != mutants.end() && tried < count; ++mutant) {
    std::string outcome = outcome_of(*mutant);
    if (outcome == "does not compile") continue;
    if (outcome == "survived" && equivalents.contains(mutant->identity())) outcome = "equivalent";
    ++tally[outcome];
    fmt::print("{:3} {:10} {:9} line {:3} of {}\n", ++tried, outcome, mutant->kind, mutant->line, mutant->identity());
    std::fflush(stdout);
  }
  fmt::print("{} mutants tried, of {} possible: {} caught, {} equivalent, {} survived\n", tried, mutants.size(),
             tally["caught"], tally["equivalent"], tally["survived"]);
  return tally["survived"] == 0 && tried > 0 ? 0 : 1;
}

}  // namespace
}  // namespace hence::tools

int main(int argc, char** argv) {
  CLI::App app(
      "Edits the library's formulas one at a time, and sees that ctest fails. Run it from the project's root.");
  int count = 150;
  unsigned seed = 1;
  std::string only;
  app.add_option("--count", count, "How many edits to try, of those that compile")->capture_default_str();
  app.add_option("--seed", seed, "Chooses the edits")->capture_default_str();
  app.add_option("--only", only, "Only edits whose file name and edited line contain this text");
  CLI11_PARSE(app, argc, argv);
  return hence::tools::mutate(count, seed, only);
}
