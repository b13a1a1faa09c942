# hence_add_derivation(<document> [NAME <test>] [STRICT])
#
# Adds a test, with the label "derivation", that fails if `hence check` refutes a step of the document.
# With STRICT an undecided step fails it too. The test is named after the file unless NAME is given.
function(hence_add_derivation document)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STRICT" "NAME" "")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "hence_add_derivation takes one document, but also got: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  get_filename_component(path "${document}" ABSOLUTE)
  if(NOT arg_NAME)
    get_filename_component(arg_NAME "${path}" NAME_WLE)
  endif()
  if(arg_STRICT)
    set(strict --strict)
  endif()

  # Under FetchContent the program is built only if something needs it.
  if(TARGET hence_program AND NOT TARGET hence_for_derivations)
    add_custom_target(hence_for_derivations ALL)
    add_dependencies(hence_for_derivations hence_program)
  endif()
  # \input may read below the working folder, so that is the project's root.
  add_test(NAME "${arg_NAME}" COMMAND hence::program check ${strict} "${path}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties("${arg_NAME}" PROPERTIES LABELS derivation)
endfunction()
