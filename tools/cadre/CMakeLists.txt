file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(cadre-command ${sources})
set_target_properties(cadre-command PROPERTIES OUTPUT_NAME cadre)

add_library(cadre_command_dependencies INTERFACE)
cadre_link_libraries(cadre_command_dependencies jansson)
target_link_libraries(cadre-command PRIVATE cadre cadre_command_dependencies Threads::Threads)
