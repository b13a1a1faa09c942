set(fuzz_layer_scanner report)
set(fuzz_layer_expander report)
set(fuzz_layer_parser latex)
option(HENCE_FUZZ "Build libFuzzer programs; ctest/fuzz/run sets this, and the flags that it needs" OFF)

foreach(target IN ITEMS scanner expander parser)
  target_sources(cli_test PRIVATE fuzz/${target}.cpp)
  if(HENCE_FUZZ)
    add_executable(fuzz_${target} fuzz/entry.cpp fuzz/${target}.cpp)
    target_compile_definitions(fuzz_${target} PRIVATE HENCE_FUZZ_TARGET=${target})
    target_include_directories(fuzz_${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(fuzz_${target} PRIVATE hence::${fuzz_layer_${target}})
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()

target_link_libraries(cli_test PRIVATE nlohmann_json::nlohmann_json)

find_program(HENCE_BROWSER NAMES chromium-headless-shell chromium google-chrome DOC "Chromium, for the test of pages")
add_test(NAME pages COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:hence_program> -DBROWSER=${HENCE_BROWSER}
                            -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/pages -P ${CMAKE_CURRENT_LIST_DIR}/browser/run.cmake)
if(NOT HENCE_BROWSER)
  set_tests_properties(pages PROPERTIES DISABLED ON)
endif()
