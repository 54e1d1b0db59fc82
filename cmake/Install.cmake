# What `cmake --install` puts where. No installed file names the prefix, so it can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The shared library exports only what the public headers declare.
add_library(warodds-shared SHARED $<TARGET_OBJECTS:warodds-core>)
add_library(warodds::warodds ALIAS warodds-shared)
target_link_libraries(warodds-shared PRIVATE warodds-core)
if(NOT APPLE) # whose linker has no version scripts
  target_link_options(warodds-shared PRIVATE
                      LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()
target_include_directories(warodds-shared
                           INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# Before 1.0, a new minor version may break programs built against an older one.
set_target_properties(warodds-shared PROPERTIES OUTPUT_NAME warodds EXPORT_NAME warodds
                      VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

install(TARGETS warodds-cli)
install(TARGETS warodds-shared EXPORT warodds INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/warodds TYPE INCLUDE)
install(DIRECTORY scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/warodds)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES packaging/completion.bash RENAME warodds
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# The page is installed if `make web` has built it.
install(FILES ${PROJECT_SOURCE_DIR}/build/web/index.html RENAME warodds.html OPTIONAL
        DESTINATION ${CMAKE_INSTALL_DATADIR}/warodds)

# The program itself prints its schema, and the commands and options for its man page.
if(NOT CMAKE_CROSSCOMPILING)
  configure_file(packaging/warodds.1.in warodds.1.in @ONLY)
  add_custom_command(OUTPUT warodds.1 scenario.schema.json
                     COMMAND bash ${PROJECT_SOURCE_DIR}/packaging/manual.sh
                             $<TARGET_FILE:warodds-cli> warodds.1.in > warodds.1
                     COMMAND warodds-cli schema > scenario.schema.json
                     DEPENDS warodds-cli packaging/manual.sh ${PROJECT_BINARY_DIR}/warodds.1.in)
  add_custom_target(warodds-manuals ALL DEPENDS warodds.1 scenario.schema.json)
  install(FILES ${PROJECT_BINARY_DIR}/warodds.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/scenario.schema.json
          DESTINATION ${CMAKE_INSTALL_DATADIR}/warodds)
endif()

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(packaging/warodds.pc.in warodds.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/warodds.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/warodds)
install(EXPORT warodds NAMESPACE warodds:: FILE warodds-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(warodds-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/warodds-config-version.cmake DESTINATION ${package_folder})
