#pragma once

#include <hwy/targets.h>

#include <boost/test/unit_test.hpp>
#include <cstdint>
#include <set>
#include <string>

#include "hence/math/kernels.hpp"

namespace hence::test {

/// Runs `body` once on each instruction set that both the library and this CPU have.
template <class Body>
void on_every_target(const Body& body) {
  struct Restore {
    ~Restore() { hwy::SetSupportedTargetsForTest(0); }
  } const restore;
  std::set<std::string> done;
  // Withdraw the best target each time; the library falls back to the next one that it has.
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets);
    if (done.insert(math::vector_target()).second) {
      BOOST_TEST_CONTEXT("on " << math::vector_target()) { body(); }
    }
  }
}

}  // namespace hence::test
