# The installed tree and its tarball. Nothing in either names the place where it was built or put.

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND EXISTS ${CADRE_DEPS}/conda-meta)
  set(can_bundle ON)
endif()
option(CADRE_BUNDLE "Install the libraries that Cadre needs along with it" ${can_bundle})

set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "The folder for libraries, under the prefix")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

if(CADRE_BUNDLE)
  set(runtime_dir ${CMAKE_INSTALL_LIBDIR}/cadre)
  set(pkgconfig_runtime_dir "\${libdir}/cadre")
  file(RELATIVE_PATH runtime_from_bin /${CMAKE_INSTALL_BINDIR} /${runtime_dir})
  set(rpath $ORIGIN/cadre:$ORIGIN/${runtime_from_bin})
  target_link_options(cadre INTERFACE LINKER:--undefined=cadre_offer_bundled_driver)
  configure_file(cmake/bundle.cmake.in bundle.cmake @ONLY)
  install(SCRIPT ${PROJECT_BINARY_DIR}/bundle.cmake)
else()
  set(runtime_dir ${CADRE_DEPS}/lib)
  set(pkgconfig_runtime_dir ${runtime_dir})
  set(rpath ${runtime_dir})
endif()

# Left to itself, CMake makes room for the installed search path by padding the build's with empty
# entries, each of which means the current folder. So the build's holds both, and installing trims it.
function(install_with_rpath target folder)
  set_target_properties(${target} PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${CADRE_DEPS}/lib;${rpath}")
  install(TARGETS ${target} ${ARGN})
  install(CODE "file(RPATH_SET NEW_RPATH [[${rpath}]]
    FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${folder}/$<TARGET_FILE_NAME:${target}>\")")
endfunction()

set(library EXPORT cadre FILE_SET HEADERS INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cadre/webgpu)
install(TARGETS cadre ${library})
install_with_rpath(cadre_shared ${CMAKE_INSTALL_LIBDIR} ${library})
install(FILES ${CADRE_DEPS_INCLUDE}/webgpu.h ${CADRE_DEPS_INCLUDE}/wgpu.h
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cadre/webgpu)

install_with_rpath(cadre-command ${CMAKE_INSTALL_BINDIR})
install(FILES tools/cadre/cadre.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES tools/cadre/cadre.bash RENAME cadre
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md LICENSE CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The CMake package.
set(private_libraries ${CADRE_LINKED_LIBRARIES} stdc++ pthread ${CMAKE_DL_LIBS})
foreach(target cadre cadre_shared)
  target_link_directories(${target} INTERFACE $<INSTALL_INTERFACE:${runtime_dir}>)
  target_link_libraries(${target} INTERFACE $<INSTALL_INTERFACE:wgpu_native>)
  target_link_options(${target} INTERFACE $<INSTALL_INTERFACE:LINKER:--disable-new-dtags>)
endforeach()
foreach(name ${private_libraries})
  target_link_libraries(cadre INTERFACE $<INSTALL_INTERFACE:-l${name}>)
endforeach()
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/cadre)
install(EXPORT cadre NAMESPACE cadre:: FILE cadre-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(cadre-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/cadre-config.cmake ${PROJECT_BINARY_DIR}/cadre-config-version.cmake
  DESTINATION ${package_dir})

# The pkg-config file.
file(RELATIVE_PATH prefix_from_pkgconfig /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
string(REGEX REPLACE "/$" "" prefix_from_pkgconfig ${prefix_from_pkgconfig})
list(TRANSFORM private_libraries PREPEND -l)
list(JOIN private_libraries " " pkgconfig_private_libraries)
configure_file(cmake/cadre.pc.in cadre.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cadre.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The tarball.
string(TOLOWER cadre-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
  CPACK_PACKAGE_FILE_NAME)
set(CPACK_GENERATOR TGZ)
include(CPack)
