# assimp reads OBJ, STL and PLY. It takes 14 MB, so nothing links to it: src/import opens it for the
# first such file, and finds it beside the other libraries.

find_path(CADRE_ASSIMP_INCLUDE assimp/cimport.h REQUIRED)
set(assimp_library libassimp.so.6)
list(APPEND CADRE_OPENED_LIBRARIES ${assimp_library})
target_include_directories(cadre_dependencies SYSTEM INTERFACE ${CADRE_ASSIMP_INCLUDE})
set_property(SOURCE src/import/assimp.c APPEND PROPERTY
  COMPILE_DEFINITIONS CADRE_ASSIMP_LIBRARY="${assimp_library}")
