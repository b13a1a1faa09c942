find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS unit_test_framework)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC Boost::unit_test_framework fmt::fmt)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)

# The files in ctest/LAYER make one executable, LAYER_test. It runs in this folder, to read data/.
get_property(layers GLOBAL PROPERTY hence_layers)
foreach(layer IN LISTS layers)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_test ${sources})
    hence_unite_folders(${layer}_test)
    target_link_libraries(${layer}_test PRIVATE test_main hence::${layer})
    # Test bodies are mostly macro expansions; optimising them hard doubles their compile time.
    target_compile_options(${layer}_test PRIVATE -Og)
    add_test(NAME ${layer} COMMAND ${layer}_test WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${layer} PROPERTIES LABELS unit)
    # Whatever else a layer's tests need.
    include(${layer}/extras.cmake OPTIONAL)
  endif()
  get_property(reach GLOBAL PROPERTY hence_reach_${layer})
  list(JOIN reach "|" reach)
  list(APPEND reaches "${layer}:${reach}")
endforeach()

add_subdirectory(harness)

# The C++ examples of the manual.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(STRINGS ${page} blocks REGEX "^```cpp$")
  if(blocks)
    add_custom_command(OUTPUT ${name}_examples.cpp DEPENDS ${page} cmake/examples.cmake
      COMMAND ${CMAKE_COMMAND} -DPAGE=${page} -DOUTPUT=${name}_examples.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/examples.cmake)
    list(APPEND examples ${CMAKE_CURRENT_BINARY_DIR}/${name}_examples.cpp)
  endif()
endforeach()
add_executable(examples_test ${examples})
target_link_libraries(examples_test PRIVATE test_main hence::hence)
target_compile_options(examples_test PRIVATE -O0 -Wno-unused)
add_test(NAME examples COMMAND examples_test)

add_test(NAME layers COMMAND ${CMAKE_COMMAND} "-DREACHES=${reaches}" -DROOT=${PROJECT_SOURCE_DIR}
                             -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/layers.cmake)
