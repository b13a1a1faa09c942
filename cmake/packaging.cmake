# What `cmake --install` and CPack deliver: the program, and the layers that make up hence::hence.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

get_property(public_layers GLOBAL PROPERTY hence_reach_claims)
list(APPEND public_layers distributions)
foreach(layer IN LISTS public_layers)
  install(TARGETS hence_${layer} EXPORT henceTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/hence/${layer} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hence)
endforeach()
install(TARGETS hence_library hence_program EXPORT henceTargets)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hence)
install(EXPORT henceTargets NAMESPACE hence:: DESTINATION ${package_folder})
write_basic_package_version_file(henceConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/henceConfig.cmake cmake/hence_add_derivation.cmake ${PROJECT_BINARY_DIR}/henceConfigVersion.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The hence maintainers")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Checks the steps of a LaTeX derivation, and audits probability distributions.")
# dpkg-shlibdeps finds what the program loads. Reports need KaTeX, and the static libraries the rest.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libjs-katex, fonts-katex, libeigen3-dev, libfmt-dev, libhwy-dev, libtbb-dev")
include(CPack)
