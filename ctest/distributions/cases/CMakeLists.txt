# Reads reference log densities, for distributions_test and for bench/log_density.
add_library(reference_cases STATIC reference_cases.cpp)
target_link_libraries(reference_cases PUBLIC hence::distributions PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(reference_cases PUBLIC ${PROJECT_SOURCE_DIR}/ctest)
target_compile_options(reference_cases PRIVATE -O0)
