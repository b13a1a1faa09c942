// Runs a check's cases, then its document's printed steps, and then writes its report.
#define BOOST_TEST_NO_MAIN
#include "harness/check.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "harness/files.hpp"
#include "harness/markdown.hpp"
#include "harness/record.hpp"
#include "harness/subject.hpp"
#include "hence/proof/check.hpp"
#include "hence/report/site.hpp"
#include "hence/report/svg.hpp"
#include "hence/report/terminal.hpp"

namespace hence::check {
namespace {

namespace test = boost::unit_test;

/// With up to 20 checks, this keeps the chance of any false alarm in a run under 1e-6.
constexpr int most_samples = 500;
static_assert(20 * most_samples * false_alarm_per_estimate <= 1e-6);

Record record;

Claim& open_section(std::string title, int equation, std::string statement, Finding::Kind kind) {
  Claim claim{{.statement = std::move(statement), .seed = record.seed, .kind = kind}};
  return record.sections.emplace_back(Section{std::move(title), equation, std::move(claim)}).claim;
}

std::string describe_failure(const Section& section, const Trial& trial) {
  const Evidence& evidence = trial.evidence;
  const Finding finding = section.claim.finding();
  return fmt::format(
      "{} \"{}\": {}{}{}\n    {}\n    at {}\n    closed form: {}\n    {}: {}\n    relative difference {:.2g}, "
      "tolerance {:.2g}\n"
      "    to repeat: HENCE_SEED={} {} --run_test={}",
      finding.kind == Finding::Kind::claim ? "claim" : "control", section.title, to_string(evidence.verdict),
      trial.reason.empty() ? "" : ", as ", trial.reason, finding.statement, evidence.point,
      to_string(evidence.left.value), evidence.method, report::to_string(evidence.right), trial.difference,
      evidence.tolerance, record.seed, test::framework::master_test_suite().argv[0],
      test::framework::current_test_case().p_name.get());
}

void printed_steps() {
  proof::Checked checked = proof::check(subject());
  record.steps = checked.findings;
  const report::Checked shown{subject(), std::move(checked.findings), std::move(checked.diagnostics)};
  const report::Tally tally = report::tally(shown);
  BOOST_TEST((tally.holds > 0 && tally.holds + tally.given == tally.steps() && shown.diagnostics.empty() &&
              subject().diagnostics.empty() && subject().lost.empty()),
             "every step must hold:\n"
                 << report::to_terminal(shown, {}) << report::to_string(tally)
                 << "\n    to repeat: build/hence check --strict " << subject().path);
}

/// The document's page in the site, with each claim beside its equation, and the pictures of the Markdown report.
void write_page_and_pictures() {
  report::Checked page{.document = subject(), .findings = record.steps};
  int pictures = 0;
  for (const Section& section : record.sections) {
    Finding finding = section.claim.finding();
    finding.location = locate_equation(section.equation);
    finding.message = finding.message.empty() ? section.title : section.title + ": " + finding.message;
    finding.plots = section.pictures;
    page.findings.push_back(std::move(finding));
    for (const Plot& plot : section.pictures)
      write_text(reports_folder / picture_path(record, ++pictures), report::to_svg(plot));
  }
  report::write_page(site_folder, record.name, page);
}

void reports() {
  int samples = 0;
  for (const Section& section : record.sections) samples += section.claim.samples();
  BOOST_TEST(samples <= most_samples, samples << " sampled estimates are more than the false-alarm budget allows");

  const std::string file = record.name + ".report.md";
  const std::string fresh = markdown_report(record);
  write_text(reports_folder / file, fresh);
  write_page_and_pictures();

  // `./dev verify` is about to replace the committed report.
  if (std::getenv("HENCE_VERIFY") != nullptr) return;
  BOOST_TEST((claims_and_verdicts(fresh) == claims_and_verdicts(contents_of(derivations_folder / file))),
             "the claims or verdicts in derivations/" << file << " are not this run's, which are in "
                                                      << (reports_folder / file).string()
                                                      << "; ./dev verify rewrites them");
}

bool add_closing_cases() {
  test::master_test_suite_t& suite = test::framework::master_test_suite();
  record.name = check_name();
  record.seed = run_seed();
  const std::string text = contents_of(derivations_folder / (record.name + ".md"));
  if (!text.starts_with("# "))
    throw std::invalid_argument(subject().path + " is missing, or does not start with a heading");
  record.title = text.substr(2, text.find_first_of("\r\n") - 2);
  suite.p_name.value = record.name;
  suite.add(BOOST_TEST_CASE(&printed_steps));
  suite.add(BOOST_TEST_CASE(&reports));
  return true;
}

}  // namespace

Derivation::Derivation() : first_section_(record.sections.size()) {}

Claim& Derivation::claim(std::string title, int equation, std::string statement) {
  return open_section(std::move(title), equation, std::move(statement), Finding::Kind::claim);
}

Claim& Derivation::control(std::string title, int equation, std::string statement) {
  return open_section(std::move(title), equation, std::move(statement), Finding::Kind::control);
}

void Derivation::picture(Plot plot) { record.sections.back().pictures.push_back(std::move(plot)); }

void Derivation::teardown() const {
  for (std::size_t i = first_section_; i < record.sections.size(); ++i) {
    const Section& section = record.sections[i];
    BOOST_TEST(!section.claim.trials().empty(), '"' << section.title << "\" met no witness");
    for (const Trial* trial : section.claim.failures()) BOOST_ERROR(describe_failure(section, *trial));
  }
}

}  // namespace hence::check

int main(int argc, char** argv) {
  return boost::unit_test::unit_test_main(&hence::check::add_closing_cases, argc, argv);
}
