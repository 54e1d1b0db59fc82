# The Debian package: everything that is installed, in one .deb.

# The menu entry names the page's path, so only the package has it.
install(FILES packaging/warodds.desktop COMPONENT menu EXCLUDE_FROM_ALL
        DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES web/src/icon.svg RENAME warodds.svg COMPONENT menu EXCLUDE_FROM_ALL
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};warodds;ALL;/"
                                 "${PROJECT_BINARY_DIR};warodds;menu;/")
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON) # or making the package would build the tests

set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "xdg-utils, firefox-esr | www-browser")
set(CPACK_PACKAGE_CONTACT "The warodds authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Fights a tabletop mass battle a million times and tells who wins, how fast
and at what cost. It knows token battles and War Machine. To start, choose
warodds in the menu, or open /usr/share/warodds/warodds.html in a browser.
The package also has the program, example scenarios and the C library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # the dependencies are read from the binaries
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
