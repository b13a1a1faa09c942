add_library(harness_files INTERFACE)
target_include_directories(harness_files INTERFACE ${PROJECT_SOURCE_DIR}/ctest)
target_link_libraries(harness_files INTERFACE fmt::fmt)
target_compile_definitions(harness_files INTERFACE
  HENCE_DERIVATIONS="${PROJECT_SOURCE_DIR}/derivations" HENCE_REPORTS="${PROJECT_BINARY_DIR}/reports")

add_library(harness STATIC check.cpp factor.cpp law.cpp limits.cpp markdown.cpp pictures.cpp printed.cpp subject.cpp sweep.cpp)
hence_unite_folders(harness)
target_include_directories(harness PUBLIC ${PROJECT_SOURCE_DIR}/ctest)
target_link_libraries(harness
  PUBLIC hence::claims hence::distributions Boost::unit_test_framework fmt::fmt
  PRIVATE harness_files hence::proof hence::report)

add_executable(derivation_index index.cpp)
target_link_libraries(derivation_index PRIVATE harness_files hence::report)
add_test(NAME derivation_index COMMAND derivation_index)

# checks/NAME.cpp is the test NAME, of derivations/NAME.md. This target builds all that `./dev verify` runs.
add_custom_target(checks DEPENDS derivation_index)
file(GLOB checks CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/checks/*.cpp)
foreach(source IN LISTS checks)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE harness)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/checks)
  add_dependencies(checks ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS derivation)
endforeach()
