// Runs the examples of the README and the manual. A block after a line such as "`name.md`:" is a file. In a console
// block, "$ " starts a command and the other lines are its output, in which "..." stands for anything.

#include <boost/test/unit_test.hpp>
#include <iomanip>

#include "cli/program.hpp"
#include "scratch_folder.hpp"

namespace hence::cli {
namespace {

bool matches(std::string_view text, std::string_view pattern) {
  const std::size_t gap = pattern.find("...");
  if (gap == std::string_view::npos) return text == pattern;
  if (!text.starts_with(pattern.substr(0, gap))) return false;
  // A line of dots may stand for no lines.
  const bool is_line = gap == 0 || pattern[gap - 1] == '\n';
  pattern.remove_prefix(gap + (is_line && pattern.substr(gap).starts_with("...\n") ? 4 : 3));
  for (std::size_t start = gap; start <= text.size(); ++start) {
    if (matches(text.substr(start), pattern)) return true;
  }
  return false;
}

}  // namespace

class Manual : public ScratchFolder {
 public:
  Manual() { std::filesystem::current_path(path()); }
  ~Manual() { std::filesystem::current_path(home); }

  std::filesystem::path home = std::filesystem::current_path();
  int commands = 0;

  void follow(const std::filesystem::path& page) {
    std::istringstream lines(contents_of(home / page));
    std::string file;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with('`') && line.ends_with("`:")) file = line.substr(1, line.size() - 3);
      if (!line.starts_with("```")) continue;
      std::string block;
      for (std::string inner; std::getline(lines, inner) && inner != "```";) block += inner + '\n';
      if (!file.empty()) write(std::exchange(file, ""), block);
      if (line == "```console") run_session(block);
    }
  }

 private:
  void run_session(std::string_view session) {
    while (!session.empty()) {
      const std::size_t output = session.find('\n') + 1;
      const std::size_t end = std::min(session.find("\n$ "), session.size() - 1) + 1;
      const std::string printed = run_command(std::string(session.substr(2, output - 3)));
      BOOST_TEST(matches(printed, session.substr(output, end - output)), session.substr(0, end) << "but got\n"
                                                                                                << printed);
      session.remove_prefix(end);
      ++commands;
    }
  }

  std::string run_command(const std::string& command) {
    if (command == "echo $?") return std::to_string(last_.status) + '\n';
    std::istringstream words(command);
    std::vector<std::string> arguments;
    for (std::string word; words >> std::quoted(word, '\'', '\0');) arguments.push_back(word);
    BOOST_REQUIRE(arguments.at(0) == "hence");
    last_ = hence({arguments.begin() + 1, arguments.end()});
    return last_.out + last_.err;
  }

  Run last_;
};

BOOST_FIXTURE_TEST_CASE(the_examples_in_the_manual_are_true, Manual) {
  follow("../README.md");
  for (const auto& page : std::filesystem::directory_iterator(home / "../docs")) {
    if (contents_of(page).find("\n$ hence ") != std::string::npos) follow(page);
  }
  BOOST_TEST(commands > 0);
}

}  // namespace hence::cli
