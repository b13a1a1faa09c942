# Defines hence::arb. Arb ships no CMake package, and FLINT 3 took it in under new names.
if(NOT TARGET hence::arb)
  find_path(HENCE_ARB_INCLUDE_DIR arb.h PATH_SUFFIXES flint REQUIRED)
  find_library(HENCE_ARB_LIBRARY NAMES flint-arb arb flint REQUIRED)
  find_library(HENCE_FLINT_LIBRARY flint REQUIRED)
  add_library(hence::arb INTERFACE IMPORTED)
  target_include_directories(hence::arb INTERFACE ${HENCE_ARB_INCLUDE_DIR})
  target_link_libraries(hence::arb INTERFACE ${HENCE_ARB_LIBRARY} ${HENCE_FLINT_LIBRARY} mpfr gmp)
endif()
