#pragma once

#include <deque>
#include <string>
#include <vector>

#include "hence/claims/claim.hpp"

namespace hence::check {

/// A claim or a control, as its report presents it.
struct Section {
  std::string title;
  int equation = 0;
  Claim claim;
  std::vector<Plot> pictures;
};

/// All that one check found.
struct Record {
  std::string name;   ///< gamma-mode
  std::string title;  ///< The document's heading.
  std::uint64_t seed = 0;
  std::deque<Section> sections;
  std::vector<Finding> steps;
};

}  // namespace hence::check
