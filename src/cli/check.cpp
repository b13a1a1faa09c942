#include <fmt/format.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <filesystem>
#include <ostream>
#include <set>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/judge.hpp"
#include "cli/progress.hpp"
#include "hence/report/formats.hpp"
#include "hence/report/site.hpp"

namespace hence::cli {
namespace {

using report::Checked;

// How far later files may run ahead of a slow one, whose output must come first.
constexpr std::size_t files_in_flight = 256;

/// Runs `work` on each index in parallel, and then `emit` on each in order.
void for_each_in_order(std::size_t count, int jobs, const std::function<void(std::size_t)>& work,
                       const std::function<void(std::size_t)>& emit) {
  std::size_t next = 0;
  const auto source = [&](tbb::flow_control& flow) {
    if (next == count) flow.stop();
    return next++;
  };
  const auto worker = [&](std::size_t index) {
    work(index);
    return index;
  };
  const int cores = tbb::this_task_arena::max_concurrency();
  tbb::task_arena(jobs > 0 ? std::min(jobs, cores) : cores).execute([&] {
    tbb::parallel_pipeline(files_in_flight,
                           tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, source) &
                               tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, worker) &
                               tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, emit));
  });
}

/// The formats that can be printed a document at a time.
std::string streamed_output(const Checked& checked, const CheckOptions& options) {
  if (options.format == "text") return report::to_terminal(checked, options.style);
  return options.format == "github" ? report::to_github(checked, options.strict) : "";
}

std::string final_output(const std::vector<Checked>& documents, const report::Tally& total,
                         const CheckOptions& options) {
  if (options.format == "json") return report::to_json(documents);
  if (options.format == "junit") return report::to_junit(documents, options.strict);
  if (options.format == "sarif") return report::to_sarif(documents, options.strict);
  const bool found_nothing = total.steps() == 0 && total.errors == 0;
  return fmt::format("{}{}{}\n", documents.size() > 1 ? fmt::format("{} files, ", documents.size()) : "",
                     report::to_string(total), found_nothing ? ": no formula was found that states one" : "");
}

/// A page is named after its file, with a number if that name is taken.
std::string page_name(const std::string& path, std::set<std::string>& taken) {
  std::string stem = std::filesystem::path(path).stem().string().substr(0, 200);
  std::erase_if(stem, [](char c) { return c == '<' || c == '>'; });
  std::string name = stem;
  for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{}-{}", stem, number);
  return name;
}

/// Writes every page that it can, and returns whether that was all of them.
bool write_site(const std::vector<Checked>& documents, const std::string& folder, Console& console) {
  bool complete = true;
  const auto attempt = [&](const std::function<void()>& write) {
    try {
      write();
    } catch (const report::SiteError& error) {
      console.err << "hence: " << report::harmless_line(error.what()) << '\n';
      complete = false;
    }
  };
  std::set<std::string> taken = {"index"};
  std::vector<report::IndexEntry> entries;
  for (const Checked& checked : documents) {
    attempt([&] { entries.push_back(report::write_page(folder, page_name(checked.document.path, taken), checked)); });
  }
  attempt([&] {
    std::filesystem::path start = report::write_index(folder, "Checked documents", entries);
    if (entries.size() == 1) start.replace_filename(entries.front().page + ".html");
    console.err << "report: " << report::harmless_line(start.string()) << '\n';
  });
  return complete;
}

ExitStatus status_of(const report::Tally& total, bool strict) {
  if (total.errors > 0) return unusable_input;
  if (total.refuted > 0) return refuted;
  return total.holds + total.silenced == 0 || (strict && total.undecided > 0) ? undecided : success;
}

}  // namespace

CheckOutcome check(const CheckOptions& options, Console& console) {
  std::vector<Input> inputs = find_inputs(options.paths);
  drop_parts(inputs);

  std::vector<Checked> documents(inputs.size());
  {
    Progress progress(console, inputs.size());
    for_each_in_order(
        inputs.size(), inputs.size() == 1 ? 1 : options.jobs,
        [&](std::size_t i) { documents[i] = judge(read(inputs[i], console.in)); },
        [&](std::size_t i) { progress.finish_file(streamed_output(documents[i], options)); });
  }

  CheckOutcome outcome;
  report::Tally total;
  for (const Checked& checked : documents) {
    total += report::tally(checked);
    for (const document::Source& source : checked.document.sources) outcome.files_read.push_back(source.path());
  }
  console.out << final_output(documents, total, options) << std::flush;
  const bool reported = options.report.empty() || write_site(documents, options.report, console);
  outcome.status = reported ? status_of(total, options.strict) : unusable_input;
  return outcome;
}

}  // namespace hence::cli
