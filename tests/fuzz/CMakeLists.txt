# A project of its own, since it needs clang and builds the library again for libFuzzer. See ./run.
cmake_minimum_required(VERSION 4.4)
project(cadre_fuzz LANGUAGES C CXX)

set(CMAKE_C_STANDARD 23)
set(sanitizers address,undefined,float-cast-overflow)
add_compile_options(-O1 -g -fsanitize=fuzzer-no-link,${sanitizers} -fno-sanitize-recover=all)
add_link_options(-fsanitize=${sanitizers})
add_subdirectory(../.. cadre EXCLUDE_FROM_ALL)

add_library(targets STATIC accessor_target.c mutation.c targets.c ../gltf/document_check.c)
target_include_directories(targets PUBLIC .. ../../src)
target_link_libraries(targets PUBLIC cadre cadre_dependencies)

foreach(name accessor data_uri hdr model)
  add_executable(${name}_fuzz ${name}_fuzz.c)
  target_link_libraries(${name}_fuzz PRIVATE targets)
  target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
endforeach()
