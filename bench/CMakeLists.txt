if(NOT TARGET reference_cases)
  add_subdirectory(../ctest/distributions/cases cases)
endif()
add_executable(log_density log_density.cpp)
target_link_libraries(log_density PRIVATE reference_cases fmt::fmt)

# Every file in peers/ registers its works. Peers are compiled with the library's own flags.
find_package(benchmark CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS peers/*.cpp)
add_executable(peers ${sources})
target_link_libraries(peers PRIVATE hence::distributions hence::witness benchmark::benchmark Boost::headers fmt::fmt
                                    TBB::tbb)
# A short loop that happens to straddle a cache line runs at half speed, which would flatter hence.
target_compile_options(peers PRIVATE -falign-loops=64)

find_package(GSL QUIET)
if(GSL_FOUND)
  target_link_libraries(peers PRIVATE GSL::gsl)
  target_compile_definitions(peers PRIVATE HENCE_HAVE_GSL HAVE_INLINE GSL_RANGE_CHECK_OFF)
endif()

# Point CMAKE_PREFIX_PATH or MKLROOT at an installation, such as conda-forge's mkl-devel.
find_path(MKL_INCLUDE_DIR mkl_vsl.h HINTS ${MKLROOT} ENV MKLROOT ENV CONDA_PREFIX PATH_SUFFIXES include mkl)
find_library(MKL_LIBRARY mkl_rt HINTS ${MKLROOT} ENV MKLROOT ENV CONDA_PREFIX PATH_SUFFIXES lib lib/intel64)
if(MKL_INCLUDE_DIR AND MKL_LIBRARY)
  target_include_directories(peers SYSTEM PRIVATE ${MKL_INCLUDE_DIR})
  # A conda folder has its own TBB and C++ library. Search it last, so that the system's are the ones that run.
  cmake_path(GET MKL_LIBRARY PARENT_PATH mkl_folder)
  target_link_libraries(peers PRIVATE -Wl,${MKL_LIBRARY})
  set_target_properties(peers PROPERTIES BUILD_RPATH "$<TARGET_FILE_DIR:TBB::tbb>;${mkl_folder}")
  target_compile_definitions(peers PRIVATE HENCE_HAVE_MKL)
endif()

# Times the program itself, as a user runs it.
add_executable(documents documents.cpp)
add_dependencies(documents hence_program)
target_include_directories(documents PRIVATE ${PROJECT_SOURCE_DIR}/ctest)
target_link_libraries(documents PRIVATE hence::document benchmark::benchmark fmt::fmt)
target_compile_definitions(documents PRIVATE HENCE_PROGRAM="$<TARGET_FILE:hence_program>")
