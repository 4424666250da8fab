cmake_minimum_required(VERSION 3.21)
project(cadre VERSION 0.1.0 DESCRIPTION "A 3D renderer for C programs, on WebGPU" LANGUAGES C CXX)

option(CADRE_WERROR "Treat warnings as errors" OFF)
set(CADRE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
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

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS src/*.wgsl)
add_custom_command(
  OUTPUT shaders.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/src -DOUTPUT=shaders.c
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake
  DEPENDS ${shaders} cmake/embed_shaders.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
add_library(cadre STATIC ${sources} shaders.c)
add_library(cadre::cadre ALIAS cadre)
target_include_directories(cadre PUBLIC include PRIVATE src)
target_compile_definitions(cadre PRIVATE CADRE_VERSION="${PROJECT_VERSION}")
target_link_libraries(cadre PUBLIC cadre_webgpu m PRIVATE cadre_dependencies)

if(PROJECT_IS_TOP_LEVEL)
  foreach(folder tools/cadre examples bench tests)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      if(folder STREQUAL tests)
        enable_testing()
      endif()
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()

install(TARGETS cadre)
install(DIRECTORY include/cadre TYPE INCLUDE)
