# The built-in font is compiled into the library, so that programs run where it is not installed.

find_file(CADRE_FONT DejaVuSans.ttf HINTS ${CADRE_DEPS}/fonts REQUIRED DOC "The built-in font")
set_source_files_properties(src/overlay/built_in_font.c PROPERTIES
  COMPILE_DEFINITIONS CADRE_FONT_FILE="${CADRE_FONT}"
  OBJECT_DEPENDS ${CADRE_FONT})
