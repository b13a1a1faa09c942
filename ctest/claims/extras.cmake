target_link_libraries(claims_test PRIVATE hence::distributions)
