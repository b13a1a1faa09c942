#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string_view>

#include "hence/cli/run.hpp"

namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_terminal(int descriptor) { return isatty(descriptor) == 1 && environment("TERM") != "dumb"; }

}  // namespace

int main(int argc, char** argv) {
  hence::cli::Console console{.in = std::cin,
                              .out = std::cout,
                              .err = std::cerr,
                              .out_shows_colour = is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty(),
                              .err_is_terminal = is_terminal(STDERR_FILENO)};
  return hence::cli::run({argv + 1, argv + argc}, console);
}
