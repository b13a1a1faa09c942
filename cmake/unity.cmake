option(HENCE_UNITY_BUILD "Compile each folder's sources as one file, which halves the time of a clean build" ON)

# Names in a folder's unnamed namespaces must therefore differ from file to file.
function(hence_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HENCE_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(source ${source} ABSOLUTE)
    # Highway includes such a file once for each vector target, so it has to stand alone.
    file(STRINGS ${source} includes_itself REGEX "foreach_target\\.h" LIMIT_COUNT 1)
    if(NOT includes_itself)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
