file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(cadre-bench ${sources})

add_library(cadre_bench_dependencies INTERFACE)
cadre_link_libraries(cadre_bench_dependencies jansson)
target_link_libraries(cadre-bench PRIVATE cadre cadre_bench_dependencies)
