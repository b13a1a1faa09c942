# Our own style sheet and script are compiled in. KaTeX is read from where its package put it, so an installed
# program needs nothing from the build folder.
find_path(HENCE_KATEX_DIR katex.min.js PATHS /usr/share/javascript/katex /usr/share/katex /usr/local/share/katex
          DOC "The folder with katex.min.js, katex.min.css and fonts/")
set(katex_dir /usr/share/javascript/katex)
if(HENCE_KATEX_DIR)
  set(katex_dir ${HENCE_KATEX_DIR})
endif()

set(assets ${CMAKE_CURRENT_LIST_DIR}/assets)
file(READ ${assets}/page.css page_css)
file(READ ${assets}/page.js page_js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets}/page.css ${assets}/page.js)
configure_file(${assets}/built_in.hpp.in generated/report/built_in.hpp @ONLY)
target_include_directories(hence_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
