# Fails if a file includes a layer that its own may not use.
# REACHES lists "layer:allowed|allowed|..." for every layer.
set(layers ${REACHES})
list(TRANSFORM layers REPLACE ":.*" "")
list(JOIN layers "|" any_layer)

foreach(entry IN LISTS REACHES)
  string(REGEX MATCH "^(.*):(.*)$" matched "${entry}")
  set(layer ${CMAKE_MATCH_1})
  set(allowed ${CMAKE_MATCH_2})
  file(GLOB_RECURSE files ${ROOT}/include/hence/${layer}/* ${ROOT}/src/${layer}/*)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include [\"<](hence/|(\\.\\./)*)(${any_layer})/")
    list(FILTER includes EXCLUDE REGEX "[\"</](${allowed})/")
    if(includes)
      message(SEND_ERROR "${file} is in layer ${layer}, which may not use: ${includes}")
    endif()
  endforeach()
endforeach()
