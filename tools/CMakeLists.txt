# Programs behind ./dev audit and ./dev mutate. They are built on request.

get_target_property(boost_folders Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
list(GET boost_folders 0 boost_folder)
file(GLOB headers ${boost_folder}/boost/math/distributions/*.hpp)
foreach(header IN LISTS headers)
  cmake_path(GET header STEM name)
  file(STRINGS ${header} definitions REGEX "class ${name}_distribution" LIMIT_COUNT 1)
  if(definitions)
    string(APPEND distributions "\"${name}\",")
  endif()
endforeach()

add_executable(audit_boost EXCLUDE_FROM_ALL audit_boost.cpp)
target_link_libraries(audit_boost PRIVATE hence::claims Boost::headers fmt::fmt)
target_compile_definitions(audit_boost PRIVATE HENCE_BOOST_DISTRIBUTIONS=${distributions})
target_compile_options(audit_boost PRIVATE -O1)

add_executable(mutate EXCLUDE_FROM_ALL mutate.cpp mutants.cpp)
target_include_directories(mutate PRIVATE ${PROJECT_SOURCE_DIR}/ctest)
target_link_libraries(mutate PRIVATE CLI11::CLI11 fmt::fmt)
