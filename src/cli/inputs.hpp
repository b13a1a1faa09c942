#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "hence/document/document.hpp"

namespace hence::cli {

struct Input {
  std::string path;
  std::string fault;  ///< Why it cannot be read, if that is known already.
};

/// The files that the arguments name, each once. A folder gives its documents, at any depth, in order of name.
std::vector<Input> find_inputs(const std::vector<std::string>& paths);

/// Leaves out each TeX file that another one inputs, since it is checked there with its macros and context.
void drop_parts(std::vector<Input>& inputs);

document::Document read(const Input& input, std::istream& standard_input);

}  // namespace hence::cli
