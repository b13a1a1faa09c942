#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <random>

#include "cli/judge.hpp"
#include "cli/planted.hpp"
#include "fuzz/targets.hpp"

namespace hence::cli {

/// Splices pieces of the planted documents into each other, and puts in the bytes that scanners care about.
class Mutator {
 public:
  Mutator() {
    for (const auto& path : planted_files()) seeds_.push_back(Planted(contents_of(path)).right());
  }

  std::string next() {
    constexpr std::string_view marks = "${}[]()\\^_&%#`<>|\n\x1b\xCE";
    std::string text = seeds_[below(seeds_.size())];
    for (std::size_t edits = 1 + below(6); edits > 0; --edits) {
      const std::string& other = seeds_[below(seeds_.size())];
      const std::string piece =
          below(2) == 0 ? other.substr(below(other.size()), below(40)) : std::string(1, marks[below(marks.size())]);
      const std::size_t at = below(text.size() + 1);
      text.replace(at, below(8), piece);
    }
    return text;
  }

 private:
  std::size_t below(std::size_t bound) { return engine_() % bound; }

  std::vector<std::string> seeds_;
  std::mt19937 engine_{1};
};

BOOST_FIXTURE_TEST_SUITE(mutated_input, Mutator)

BOOST_AUTO_TEST_CASE(breaks_no_promise_of_the_readers) {
  for (int i = 0; i < 2000; ++i) {
    const std::string text = next();
    BOOST_TEST_CONTEXT(text) {
      BOOST_CHECK_NO_THROW(fuzz::scanner(text));
      BOOST_CHECK_NO_THROW(fuzz::expander(text));
      for (const auto& span : document::read_text(text, document::Format::tex).spans) {
        BOOST_CHECK_NO_THROW(fuzz::parser(span.text));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(does_not_stop_the_checker) {
  for (int i = 0; i < 50; ++i) {
    const std::string text = next();
    for (const Diagnostic& diagnostic : judge(document::read_text(text, document::Format::markdown)).diagnostics) {
      BOOST_TEST(!diagnostic.message.starts_with("a fault in hence"), diagnostic.message << '\n' << text);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hence::cli
