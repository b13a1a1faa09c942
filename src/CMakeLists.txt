# A layer is include/hence/NAME and src/NAME, built as hence::NAME. It may include the layers that
# it USES, and what they use; the test "layers" holds every file to this table.
function(hence_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PUBLIC;PRIVATE")
  set(reach ${name})
  foreach(used IN LISTS layer_USES)
    get_property(further GLOBAL PROPERTY hence_reach_${used})
    list(APPEND reach ${further})
  endforeach()
  list(REMOVE_DUPLICATES reach)
  set_property(GLOBAL PROPERTY hence_reach_${name} ${reach})
  set_property(GLOBAL APPEND PROPERTY hence_layers ${name})

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(hence_${name} STATIC ${sources})
  hence_unite_folders(hence_${name})
  add_library(hence::${name} ALIAS hence_${name})
  set_target_properties(hence_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(hence_${name} PUBLIC cxx_std_20)
  target_include_directories(hence_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  # CPUs that lack SSE4 use Highway's scalar code, which saves compiling one target in five.
  if(hwy::hwy IN_LIST layer_PRIVATE)
    target_compile_definitions(hence_${name} PRIVATE HWY_DISABLED_TARGETS=HWY_SSSE3)
  endif()
  # Boost's headers are needed to build a layer, but not to link it.
  list(TRANSFORM layer_PRIVATE REPLACE "^Boost::headers$" "$<BUILD_INTERFACE:Boost::headers>")
  list(TRANSFORM layer_USES PREPEND hence::)
  target_link_libraries(hence_${name} PUBLIC ${layer_USES} ${layer_PUBLIC} PRIVATE fmt::fmt ${layer_PRIVATE})
endfunction()

hence_layer(core)

hence_layer(math USES core PRIVATE Boost::headers hwy::hwy)

hence_layer(distributions USES math PUBLIC Eigen3::Eigen PRIVATE Boost::headers hwy::hwy)

hence_layer(witness USES math PUBLIC Eigen3::Eigen PRIVATE Boost::headers hwy::hwy TBB::tbb)

hence_layer(claims USES witness)

hence_layer(balls USES core PRIVATE hence::arb)

hence_layer(formula USES core PRIVATE Boost::headers)

hence_layer(latex USES formula)

hence_layer(document USES core PRIVATE nlohmann_json::nlohmann_json)

hence_layer(evaluate USES formula balls witness distributions PRIVATE Boost::headers)

hence_layer(proof USES document latex evaluate claims)

hence_layer(report USES document PRIVATE Boost::headers nlohmann_json::nlohmann_json md4c::md4c-html)
include(report/assets.cmake)

hence_layer(cli USES proof report PRIVATE CLI11::CLI11 TBB::tbb)
set_source_files_properties(cli/run.cpp PROPERTIES COMPILE_DEFINITIONS HENCE_VERSION="${PROJECT_VERSION}"
                                                   COMPILE_OPTIONS -O1)  # CLI11 is slow to compile

add_executable(hence_program cli/main.cpp)
add_executable(hence::program ALIAS hence_program)
target_link_libraries(hence_program PRIVATE hence::cli)
target_include_directories(hence_program PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(hence_program PROPERTIES
  OUTPUT_NAME hence EXPORT_NAME program RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The library that users link. The other layers serve the program.
add_library(hence_library INTERFACE)
add_library(hence::hence ALIAS hence_library)
set_target_properties(hence_library PROPERTIES EXPORT_NAME hence)
target_link_libraries(hence_library INTERFACE hence::distributions hence::claims)
