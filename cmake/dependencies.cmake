# Finds the packages of environment.yml under CMAKE_PREFIX_PATH. Several ship no CMake or
# pkg-config file, so all are found the same way: by library name.

find_package(Threads REQUIRED)
find_path(CADRE_DEPS_INCLUDE wgpu.h REQUIRED)
cmake_path(GET CADRE_DEPS_INCLUDE PARENT_PATH CADRE_DEPS)
set(CMAKE_INSTALL_RPATH ${CADRE_DEPS}/lib)

function(cadre_link_libraries target)
  foreach(name ${ARGN})
    find_library(CADRE_LIBRARY_${name} ${name} HINTS ${CADRE_DEPS}/lib REQUIRED)
    target_link_libraries(${target} INTERFACE ${CADRE_LIBRARY_${name}})
  endforeach()
endfunction()

add_library(cadre_webgpu INTERFACE)
target_include_directories(cadre_webgpu SYSTEM INTERFACE ${CADRE_DEPS_INCLUDE})
cadre_link_libraries(cadre_webgpu wgpu_native)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # An RPATH, unlike a RUNPATH, also serves the dlopen() of the Vulkan loader under AddressSanitizer.
  target_link_options(cadre_webgpu INTERFACE
    -L${CADRE_DEPS}/lib LINKER:--disable-new-dtags LINKER:--as-needed)
endif()

add_library(cadre_dependencies INTERFACE)
target_link_libraries(cadre_dependencies INTERFACE Threads::Threads)
cadre_link_libraries(cadre_dependencies SDL3 jansson png z turbojpeg webp meshoptimizer draco)
