// Boost.Test's entry point, compiled once for every test executable.
#define BOOST_TEST_MODULE hence
#include <boost/test/unit_test.hpp>
