#include "cli/planted.hpp"

#include <boost/test/unit_test.hpp>
#include <set>

#include "cli/judge.hpp"
#include "hence/report/terminal.hpp"

namespace hence::cli {
namespace {

std::set<int> lines_with(Verdict verdict, const report::Checked& checked) {
  std::set<int> lines;
  for (const Finding& finding : checked.findings) {
    if (finding.verdict == verdict) lines.insert(finding.location.line);
  }
  return lines;
}

}  // namespace

// As written, every marked line holds and nothing is refuted. With one slip, its line is the first that is refuted.
BOOST_AUTO_TEST_CASE(planted_slips_are_named_on_their_lines) {
  for (const std::filesystem::path& path : planted_files()) {
    const Planted planted(contents_of(path));
    const auto check = [&](const std::string& text) {
      return judge(document::read_text(text, document::format_of(path).value(), path.string()));
    };
    const report::Checked right = check(planted.right());
    BOOST_TEST(!planted.slips().empty(), path << " marks no slip");
    BOOST_TEST(lines_with(Verdict::refuted, right).empty(), report::to_terminal(right, {}));
    for (const Planted::Slip& slip : planted.slips()) {
      BOOST_TEST(lines_with(Verdict::holds, right).contains(slip.line), path << ": line " << slip.line
                                                                             << " should hold\n"
                                                                             << report::to_terminal(right, {}));
      const report::Checked wrong = check(planted.with(slip));
      const std::set<int> refuted = lines_with(Verdict::refuted, wrong);
      BOOST_TEST((!refuted.empty() && *refuted.begin() == slip.line), path << ": line " << slip.line
                                                                           << " should be refuted first\n"
                                                                           << report::to_terminal(wrong, {}));
    }
  }
}

}  // namespace hence::cli
