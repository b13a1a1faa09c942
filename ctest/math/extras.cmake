target_link_libraries(math_test PRIVATE hwy::hwy)
