# Writes the page of sample.md into FOLDER with PROGRAM, and lets probe.html try it in BROWSER.
file(REMOVE_RECURSE ${FOLDER})
execute_process(COMMAND ${PROGRAM} check ${CMAKE_CURRENT_LIST_DIR}/sample.md --report ${FOLDER})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/probe.html DESTINATION ${FOLDER})

# No host name resolves, so the page is offline. Chromium's sandbox refuses to start as root, which CI often is.
execute_process(
  COMMAND ${BROWSER} --headless --no-sandbox --disable-gpu --disable-dev-shm-usage --user-data-dir=${FOLDER}/profile
          --no-proxy-server --disable-background-networking "--host-resolver-rules=MAP * ~NOTFOUND"
          --allow-file-access-from-files --virtual-time-budget=10000 --dump-dom ${FOLDER}/probe.html
  OUTPUT_VARIABLE page ERROR_VARIABLE log TIMEOUT 120)
string(REGEX MATCH "<pre>([^<]*)</pre>" found "${page}")
if(NOT found)
  message(FATAL_ERROR "${BROWSER} did not show the page:\n${log}")
elseif(NOT CMAKE_MATCH_1 STREQUAL "passed")
  message(FATAL_ERROR "These promises are broken:\n${CMAKE_MATCH_1}")
endif()
