add_subdirectory(${CMAKE_CURRENT_LIST_DIR}/cases)
target_link_libraries(distributions_test PRIVATE reference_cases hwy::hwy)
