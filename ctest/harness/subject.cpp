#include "harness/subject.hpp"

#include <fmt/format.h>

#include <boost/test/framework.hpp>
#include <boost/test/tree/test_unit.hpp>

#include "harness/files.hpp"

namespace hence::check {

const std::string& check_name() {
  static const std::string name =
      std::filesystem::path(boost::unit_test::framework::master_test_suite().argv[0]).stem();
  return name;
}

const document::Document& subject() {
  // Named from the project's root, so that reports hold no path of this machine.
  const std::string file = check_name() + ".md";
  static const document::Document document =
      document::read_text(contents_of(derivations_folder / file), document::Format::markdown, "derivations/" + file);
  return document;
}

Location locate_equation(int equation) {
  const std::string tag = fmt::format("\\tag{{{}}}", equation);
  for (const document::Span& span : subject().spans) {
    if (const std::size_t at = span.text.find(tag); at != std::string::npos) return subject().locate(span, at);
  }
  throw std::invalid_argument(fmt::format("{} has no equation with {}", subject().path, tag));
}

}  // namespace hence::check
