# Each folder is a program, build/bin/example-FOLDER.

add_custom_target(examples)
file(GLOB mains CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */main.c)
foreach(main ${mains})
  cmake_path(GET main PARENT_PATH name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  add_executable(example-${name} ${sources})
  target_link_libraries(example-${name} PRIVATE cadre)
  target_compile_definitions(example-${name} PRIVATE EXAMPLE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  add_dependencies(examples example-${name})
endforeach()

if(TARGET example-embed) # It opens a window of its own.
  add_library(example_sdl INTERFACE)
  cadre_link_libraries(example_sdl SDL3)
  target_link_libraries(example-embed PRIVATE example_sdl)
endif()
