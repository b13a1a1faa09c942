add_subdirectory(${CMAKE_CURRENT_LIST_DIR}/cases)
target_link_libraries(distributions_test PRIVATE reference_cases hwy::hwy)
# As -march=native would, this gives the tests another Eigen allocator than the library has.
target_compile_definitions(distributions_test PRIVATE EIGEN_MAX_ALIGN_BYTES=64)
