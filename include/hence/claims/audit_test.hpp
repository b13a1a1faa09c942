#pragma once

#include <boost/test/unit_test.hpp>

#include "hence/claims/audit.hpp"

/// Audits a distribution inside a Boost.Test case, with one assertion for each function.
/// An undecided function fails too. The arguments are those of hence::audit.
#define HENCE_TEST_AUDIT(...)                                                                                 \
  do {                                                                                                        \
    for (const ::hence::Finding& hence_finding : ::hence::audit(__VA_ARGS__)) {                               \
      BOOST_TEST((hence_finding.verdict == ::hence::Verdict::holds), ::hence::describe_audit(hence_finding)); \
    }                                                                                                         \
  } while (false)
