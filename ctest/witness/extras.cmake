target_link_libraries(witness_test PRIVATE hwy::hwy TBB::tbb)

# Random integrals and means with known values. `calibration` alone runs the full set.
file(GLOB calibration_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/calibration/*.cpp)
add_executable(calibration ${calibration_sources})
target_link_libraries(calibration PRIVATE hence::witness fmt::fmt)
target_compile_options(calibration PRIVATE -O1)
add_test(NAME calibration COMMAND calibration 4000 120 40)
set_tests_properties(calibration PROPERTIES LABELS unit)
