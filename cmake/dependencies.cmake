# Finds the packages of environment.yml under CMAKE_PREFIX_PATH, or else installs them. Several ship
# no CMake or pkg-config file, so all are found the same way: by library name.

if(PROJECT_IS_TOP_LEVEL)
  set(ENVIRONMENT ${PROJECT_SOURCE_DIR}/.deps)
else()
  set(ENVIRONMENT ${PROJECT_BINARY_DIR}/deps)
endif()
find_path(CADRE_DEPS_INCLUDE wgpu.h DOC "The include folder of the prefix with Cadre's dependencies")
if(NOT CADRE_DEPS_INCLUDE OR CADRE_DEPS_INCLUDE STREQUAL "${ENVIRONMENT}/include")
  include(${CMAKE_CURRENT_LIST_DIR}/environment.cmake)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS environment.yml)
  find_path(CADRE_DEPS_INCLUDE wgpu.h PATHS ${ENVIRONMENT}/include NO_DEFAULT_PATH REQUIRED)
endif()
cmake_path(GET CADRE_DEPS_INCLUDE PARENT_PATH CADRE_DEPS)
list(PREPEND CMAKE_PREFIX_PATH ${CADRE_DEPS})

function(cadre_link_libraries target)
  foreach(name ${ARGN})
    find_library(CADRE_LIBRARY_${name} ${name} REQUIRED)
    target_link_libraries(${target} INTERFACE ${CADRE_LIBRARY_${name}})
  endforeach()
endfunction()

# What a program that uses Cadre compiles and links against.
add_library(cadre_webgpu INTERFACE)
target_include_directories(cadre_webgpu SYSTEM INTERFACE ${CADRE_DEPS_INCLUDE})
cadre_link_libraries(cadre_webgpu wgpu_native)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # An RPATH, unlike a RUNPATH, also serves the dlopen() of the Vulkan loader under AddressSanitizer.
  target_link_options(cadre_webgpu INTERFACE
    -L${CADRE_DEPS}/lib LINKER:--disable-new-dtags LINKER:--as-needed)
endif()

# What only the library uses.
find_package(Threads REQUIRED)
add_library(cadre_dependencies INTERFACE)
target_link_libraries(cadre_dependencies INTERFACE Threads::Threads ${CMAKE_DL_LIBS})

macro(cadre_use_libraries)
  cadre_link_libraries(cadre_dependencies ${ARGN})
  list(APPEND CADRE_LINKED_LIBRARIES ${ARGN})
endmacro()

cadre_use_libraries(SDL3 jansson png z isal turbojpeg webp meshoptimizer draco freetype)
target_include_directories(cadre_dependencies SYSTEM INTERFACE ${CADRE_DEPS_INCLUDE}/freetype2)

# Opened at run time, so that no linker knows of them. NVIDIA's Vulkan driver does not start without
# the last three, and servers often lack them.
set(CADRE_OPENED_LIBRARIES libvulkan.so.1 libvulkan_lvp.so libX11.so.6 libXext.so.6 libEGL.so.1)
