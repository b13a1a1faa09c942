include(CMakeFindDependencyMacro)
find_dependency(Eigen3 3.4 CONFIG)
find_dependency(fmt CONFIG)
find_dependency(hwy CONFIG)
find_dependency(TBB CONFIG)

include(${CMAKE_CURRENT_LIST_DIR}/henceTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/hence_add_derivation.cmake)
