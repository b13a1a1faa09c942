cmake_minimum_required(VERSION 3.22)
project(hence VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Numerical checks for statistical derivations")

option(HENCE_BUILD_TESTS "Build the derivation checks and the other tests" ${PROJECT_IS_TOP_LEVEL})
option(HENCE_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# -O3 costs a third more compile time, and the hot loops are vectorised by hand.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
# Designated initialisers leave fields out on purpose. No code reads errno after a maths call.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-math-errno)

include(cmake/dependencies.cmake)
include(cmake/unity.cmake)
include(cmake/hence_add_derivation.cmake)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(src)
  include(cmake/packaging.cmake)
else()
  # A parent project builds only what it uses.
  add_subdirectory(src EXCLUDE_FROM_ALL)
endif()

if(HENCE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(ctest)
  add_subdirectory(tools)
endif()
if(HENCE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
