#include <boost/test/unit_test.hpp>

#include "document/spans.hpp"
#include "hence/document/limits.hpp"
#include "hence/document/settle.hpp"
#include "scratch_folder.hpp"

namespace hence::document {

BOOST_FIXTURE_TEST_SUITE(files, ScratchFolder)

BOOST_AUTO_TEST_CASE(an_unusable_file_is_named_with_its_cause) {
  using namespace std::string_view_literals;
  const auto cause = [&](const std::string& name, std::string_view bytes) {
    return outline(read_file(write(name, bytes)));
  };
  BOOST_TEST(outline(read_file(path() / "absent.md")) == " error 0: no such file");
  BOOST_TEST(outline(read_file(path())) == " error 0: not a regular file");
  BOOST_TEST(cause("a.md", " \n") == " error 0: the file is empty");
  BOOST_TEST(contains(cause("a.md", "\xFF\xFE$\0"sv), "in UTF-16"));
  BOOST_TEST(contains(cause("a.tex", "\x89PNG\0"sv), "binary"));
  BOOST_TEST(contains(cause("a.ipynb", "{\n\"cells\": [,"), "not valid JSON: parse error at line 2"));
  BOOST_TEST(contains(cause("a.ipynb", "{}"), "no list of \"cells\""));
  BOOST_TEST(contains(cause("a.ipynb", repeat("[", 100'000)), "not valid JSON"));
  BOOST_TEST(contains(cause("a.md", std::string(limits::text_bytes + 1, 'x')), "larger than the limit of 8 MiB"));
}

BOOST_AUTO_TEST_CASE(formulas_are_bounded_in_size_and_number) {
  BOOST_TEST(markdown("$$" + std::string(limits::formula_bytes + 1, 'x') + "$$ $y$") ==
             "[y] lost 1: the formula is longer than the limit of 1 MiB");
  BOOST_TEST(markdown(repeat("$x$ ", limits::formulas + 1)).ends_with("formulas, so the rest is not read"));
}

BOOST_AUTO_TEST_CASE(extensions_have_either_case) {
  BOOST_TEST(outline(read_file(write("A.TEX", "% $a$\n$b$"))) == "[b]");
  BOOST_TEST(!format_of("a.txt"));
}

BOOST_AUTO_TEST_CASE(inputs_and_local_packages_are_followed) {
  write("mine.sty", R"(\newcommand\a{1} \def\maketitle{\@title $no$})");
  write("parts/one.tex", "\n$\\a$ \\input two ");
  write("parts/two.tex", "$2$\\endinput $no$");
  const Document document = read_file(write("main.tex", R"(\usepackage{amsmath,mine}\maketitle\input{parts/one}$3$)"));
  BOOST_TEST(outline(document) == "[1][2][3]");
  const Location first = document.locate(document.spans.at(0), 0);
  BOOST_TEST(first.file == (path() / "parts/one.tex").string());
  BOOST_TEST(first.line == 2);
}

BOOST_AUTO_TEST_CASE(inputs_reach_nothing_outside_or_hidden) {
  const std::string secret = write("secret.tex", "$s$");
  write("paper/.git/config", "$s$");
  std::filesystem::create_symlink(secret, path() / "paper/link.tex");
  for (const std::string& name : {secret, std::string("../secret"), std::string("link"), std::string(".git/config")}) {
    const std::string found = outline(read_file(write("paper/main.tex", "\\input{" + name + "}$a$")));
    BOOST_TEST(found.starts_with("[a] error 1: cannot input"), found);
  }
}

BOOST_AUTO_TEST_CASE(inputs_are_bounded) {
  BOOST_TEST(contains(outline(read_file(write("a.tex", "\\input{a}"))), "does one input itself"));
  BOOST_TEST(read_file(write("a.tex", repeat("\\input{a}", 9))).sources.size() <= limits::input_files + 1);
  BOOST_TEST(outline(read_file(write("a.tex", "\\input{b}"))) == " error 1: cannot input b: no such file");
}

BOOST_AUTO_TEST_CASE(a_comment_silences_one_step) {
  const Document document = read_text(
      "$$a\n=b=c % hence: ignore one\n% hence: ignore two\n=d\n=e % hence: ignore three\n$$ $$", Format::tex, "f");
  std::vector<Finding> findings = {{.verdict = Verdict::refuted, .location = {"f", 0, 2, 1}},
                                   {.verdict = Verdict::refuted, .location = {"f", 0, 2, 3}},
                                   {.verdict = Verdict::undecided, .location = {"f", 0, 4, 1}},
                                   {.verdict = Verdict::holds, .location = {"f", 0, 5, 1}}};
  const std::vector<Diagnostic> warnings = settle(document, findings);
  std::string verdicts;
  for (const Finding& finding : findings)
    verdicts += fmt::format("{} {};", to_string(finding.verdict), finding.message);
  BOOST_TEST(verdicts == "refuted ;given one;given two;holds ;undecided this $$ has no closing $$;");
  BOOST_TEST(warnings.size() == 1U);
  BOOST_TEST(warnings.at(0).location.line == 5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hence::document
