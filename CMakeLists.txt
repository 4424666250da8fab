cmake_minimum_required(VERSION 4.4)
project(cadre VERSION 0.1.0 DESCRIPTION "A 3D renderer for C programs, on WebGPU" LANGUAGES C CXX)

option(CADRE_WERROR "Treat warnings as errors" OFF)
set(CADRE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Cadre needs GCC 16 or later, and ${CMAKE_C_COMPILER} is ${CMAKE_C_COMPILER_VERSION}")
endif()
# The public headers stay within C11 and C++17, so that any program can include them.
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_definitions(_XOPEN_SOURCE=700)
add_compile_options(
  -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wformat=2 -Wundef -Wvla
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
  $<$<BOOL:${CADRE_WERROR}>:-Werror>)
if(CADRE_SANITIZE)
  add_compile_options(-fsanitize=${CADRE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${CADRE_SANITIZE})
endif()

include(cmake/dependencies.cmake)
include(cmake/import.cmake)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS src/*.wgsl)
add_custom_command(
  OUTPUT shaders.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/src -DOUTPUT=shaders.c
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake
  DEPENDS ${shaders} cmake/embed_shaders.cmake
  VERBATIM)

file(GLOB headers CONFIGURE_DEPENDS include/cadre/*.h)
add_custom_command(
  OUTPUT constant_table.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/include/cadre -DOUTPUT=constant_table.c
          -P ${PROJECT_SOURCE_DIR}/cmake/list_constants.cmake
  DEPENDS ${headers} cmake/list_constants.cmake
  VERBATIM)

file(GLOB bake_sources CONFIGURE_DEPENDS src/render/bake/*.c)
add_executable(cadre_bake ${bake_sources} src/assets/studio.c)
target_include_directories(cadre_bake PRIVATE include src)
target_link_libraries(cadre_bake PRIVATE cadre_webgpu cadre_dependencies m)
set_target_properties(cadre_bake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_command(OUTPUT baked_tables.c COMMAND cadre_bake > baked_tables.c DEPENDS cadre_bake VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
list(REMOVE_ITEM sources ${bake_sources})
add_library(cadre STATIC ${sources} shaders.c constant_table.c baked_tables.c)
target_include_directories(cadre PRIVATE src)
target_compile_definitions(cadre PRIVATE CADRE_VERSION="${PROJECT_VERSION}")
include(cmake/embed_font.cmake)

# The shared library is linked from the static one's objects, so each file is compiled once.
add_library(cadre_shared SHARED $<TARGET_OBJECTS:cadre>)
add_dependencies(cadre_shared cadre)
set_target_properties(cadre_shared PROPERTIES
  OUTPUT_NAME cadre
  LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(cadre_shared PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()

foreach(target cadre cadre_shared)
  target_sources(${target} PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
  target_link_libraries(${target}
    PUBLIC $<BUILD_INTERFACE:cadre_webgpu> m
    PRIVATE $<BUILD_INTERFACE:cadre_dependencies>)
endforeach()
add_library(cadre::cadre ALIAS cadre_shared)
add_library(cadre::static ALIAS cadre)
set_target_properties(cadre_shared PROPERTIES EXPORT_NAME cadre)
set_target_properties(cadre PROPERTIES EXPORT_NAME static)

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  if(CADRE_SANITIZE)
    add_library(sanitizer_defaults OBJECT tests/support/sanitizers.c)
    link_libraries(sanitizer_defaults)
  endif()
  add_subdirectory(tools/cadre)
  add_subdirectory(examples)
  add_subdirectory(bench)
  add_subdirectory(tests)
  include(cmake/install.cmake)
endif()
