# Defines cadre::cadre, the shared library, and cadre::static.
include(${CMAKE_CURRENT_LIST_DIR}/cadre-targets.cmake)
