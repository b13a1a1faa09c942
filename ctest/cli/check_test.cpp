#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/program.hpp"
#include "scratch_folder.hpp"

namespace hence::cli {
namespace {

const std::string right = "$$\nS = (a+b)^2\n= a^2 + 2ab + b^2\n$$\n";
const std::string wrong = "$$\nS = (a+b)^2\n= a^2 + 3ab + b^2\n$$\n";
const std::string unreadable = "$$\nT = (c+d)^2\n= \\frac{c\n$$\n";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(check_command, ScratchFolder)

BOOST_AUTO_TEST_CASE(exit_status) {
  BOOST_TEST(hence({"check", "-"}, right).status == 0);
  BOOST_TEST(hence({"check", "-"}, wrong).status == 1);
  BOOST_TEST(hence({"check", "-"}, "No maths.").status == 3);
  BOOST_TEST(hence({"check", "-"}, right + unreadable).status == 0);
  BOOST_TEST(hence({"check", "-", "--strict"}, right + unreadable).status == 3);
  BOOST_TEST(hence({"check", "-", "--strict"}, right + "$$a = b").status == 3);
  BOOST_TEST(hence({"check", "-", "--strict"}, wrong + unreadable).status == 1);
  BOOST_TEST(hence({"check"}).status == 2);
  BOOST_TEST(hence({"check", "-", "--format", "yaml"}).status == 2);
  BOOST_TEST(hence({}).status == 2);
  BOOST_TEST(hence({"a.md"}).err.starts_with("hence: a.md is not a command"));
  BOOST_TEST(hence({"--help"}).status == 0);
}

BOOST_AUTO_TEST_CASE(an_unusable_file_does_not_stop_the_others) {
  const Run run = hence({"check", write("empty.md", ""), (path() / "absent.md").string(), write("wrong.md", wrong)});
  BOOST_TEST(run.status == 2);
  BOOST_TEST(run.printed("empty.md: error: the file is empty"));
  BOOST_TEST(run.printed("absent.md: error: no such file"));
  BOOST_TEST(run.printed("wrong.md:3:1: refuted"));
}

BOOST_AUTO_TEST_CASE(a_folder_is_checked_in_order_of_name) {
  std::vector<std::string> files;
  for (char name = 'a'; name < 'm'; ++name) files.push_back(write(std::string{name} + "/N.MD", wrong));
  write(".hidden/n.md", wrong);
  write("n.txt", wrong);
  const Run run = hence({"check", path().string(), files[3], "--format", "json"});
  const auto json = nlohmann::json::parse(run.out);
  std::vector<std::string> refuted;
  for (const auto& step : json["steps"]) {
    if (step["verdict"] == "refuted") refuted.push_back(step["file"]);
  }
  BOOST_TEST(refuted == files, boost::test_tools::per_element());
  BOOST_TEST(run.out == hence({"check", path().string(), "--format", "json", "--jobs", "1"}).out);
}

BOOST_AUTO_TEST_CASE(a_file_that_is_input_is_checked_once) {
  write("main.tex", R"(\def\two{2}\input{part})");
  write("part.tex", R"(\[ S = a + a = \two a \])");
  BOOST_TEST(hence({"check", path().string()}).out == "2 steps: 1 holds, 1 given\n");
}

BOOST_AUTO_TEST_CASE(a_link_does_not_lead_out_of_a_folder) {
  write("notes/a.md", right);
  std::filesystem::create_symlink(write("private.md", wrong), path() / "notes/b.md");
  const Run run = hence({"check", (path() / "notes").string()});
  BOOST_TEST(run.printed("b.md: error: a link"));
  BOOST_TEST(!run.printed("3ab"));
}

BOOST_AUTO_TEST_CASE(a_comment_silences_a_step) {
  const Run run = hence({"check", "-"}, right + "$$\n(x+1)^2 = x^2 + 1 % hence: ignore a pupil's slip\n$$");
  BOOST_TEST(run.status == 0);
  BOOST_TEST(run.printed("<stdin>:6:9: silenced: a pupil's slip"));
  BOOST_TEST(hence({"check", "-", "--strict"}, "<!-- hence: ignore an exercise -->\n" + wrong).status == 0);
}

BOOST_AUTO_TEST_CASE(a_comment_silences_a_whole_document) {
  const Run run = hence({"check", "-"}, wrong + "<!-- hence: ignore-all a draft -->");
  BOOST_TEST(run.status == 0);
  BOOST_TEST(run.out == "<stdin>:5:5: silenced: the whole document: a draft\n1 step: 1 silenced\n");
  BOOST_TEST(hence({"check", "-"}, wrong + "<!-- hence: ignore-all -->").status == 1);
}

BOOST_AUTO_TEST_CASE(a_report_names_each_page_apart_and_spares_other_files) {
  const std::string site = (path() / "site").string();
  const std::vector<std::string> arguments = {
      "check", write("a/n.md", right), write("b/n.md", right), write("index.md", right), "--report", site};
  BOOST_TEST(hence(arguments).status == 0);
  for (const char* page : {"n.html", "n-2.html", "index-2.html", "index.html"}) {
    BOOST_TEST(std::filesystem::exists(path() / "site" / page), page);
  }
  const std::string theirs = write("site/n.html", "mine");
  BOOST_TEST(hence(arguments).status == 2);
  BOOST_TEST(contents_of(theirs) == "mine");
}

BOOST_AUTO_TEST_CASE(watching_checks_again_when_an_input_is_saved) {
  write("part.tex", right);
  std::stringstream stream;
  Console console{stream, stream, stream};
  int pauses = 0;
  const ExitStatus status = watch({.paths = {write("main.tex", "\\input{part}")}}, console, [&] {
    if (++pauses == 3) write("part.tex", wrong + '\n');
    return pauses < 9;
  });
  BOOST_TEST(status == refuted);
  int summaries = 0;
  for (std::string line; std::getline(stream, line);) summaries += static_cast<int>(line.starts_with("2 steps"));
  BOOST_TEST(summaries == 2);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(eval_command)

BOOST_AUTO_TEST_CASE(takes_values_and_a_leading_minus) {
  BOOST_TEST(hence({"eval", R"(-\mu x)", "μ=1/2", R"(x=6\mu)"}).out.starts_with("-1.5"));
  BOOST_TEST(hence({"eval", "x + 1"}).status == 2);
  BOOST_TEST(hence({"eval", "1", "2"}).printed("write NAME=VALUE"));
}

BOOST_AUTO_TEST_CASE(answers_each_line_with_one_line) {
  const Run run = hence({"eval", "-", "--format", "json"}, "\\int_0^1 x^2 dx\r\n\n\\frac{1\n\\int_0^1 \\frac{dx}{x}\n");
  std::istringstream lines(run.out);
  std::vector<nlohmann::json> answers;
  for (std::string line; std::getline(lines, line);) answers.push_back(nlohmann::json::parse(line));
  BOOST_REQUIRE(answers.size() == 4);
  const double value = std::stod(answers[0]["value"].get<std::string>());
  const double error = std::stod(answers[0]["error"].get<std::string>());
  BOOST_TEST(std::abs(value - 1.0 / 3) <= error);
  BOOST_TEST(error < 1e-9);
  BOOST_TEST(answers[1]["status"] == "error");
  BOOST_TEST(answers[2]["status"] == "error");
  BOOST_TEST(answers[3]["status"] == "diverges");
  BOOST_TEST(run.status == 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hence::cli
