# Each FOLDER/NAME_test.c is a program of its own, build/tests/FOLDER_NAME. Every other .c file is a
# helper that any of them may use. Each FOLDER/NAME_test.py or .sh is a test too.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(cmocka INTERFACE)
cadre_link_libraries(cmocka cmocka)

file(GLOB helpers CONFIGURE_DEPENDS */*.c)
list(FILTER helpers EXCLUDE REGEX "_(test|fuzz)\\.c$")
add_library(test_support STATIC EXCLUDE_FROM_ALL ${helpers})
target_include_directories(test_support PUBLIC . ../src)
target_link_libraries(test_support PUBLIC cadre cadre_dependencies cmocka)
target_link_options(test_support PUBLIC
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--undefined=__wrap_malloc)
target_compile_definitions(test_support PUBLIC
  TEST_BIN_DIR="${PROJECT_BINARY_DIR}/bin" TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Under ctest the software driver draws, whatever GPU there is. Run a program by itself for the GPU.
file(GLOB software_driver ${CADRE_DEPS}/share/vulkan/icd.d/lvp_icd.*.json)
set(environment
  VK_DRIVER_FILES=${software_driver}
  PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}
  TEST_BIN_DIR=${PROJECT_BINARY_DIR}/bin
  TEST_BUILD_DIR=${PROJECT_BINARY_DIR}
  TEST_SOURCE_DIR=${PROJECT_SOURCE_DIR})
find_program(CADRE_PYTHON python3)

add_custom_target(tests)
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  */*_test.c */*_test.py */*_test.sh)
if(CADRE_SANITIZE)
  list(FILTER programs EXCLUDE REGEX "\\.py$") # Python cannot load a sanitized library.
endif()
foreach(source ${programs})
  string(REGEX REPLACE "(.*)/(.*)_test\\..*" "\\1_\\2" name ${source})
  if(source MATCHES "\\.c$")
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_dependencies(tests ${name})
    add_test(NAME ${name} COMMAND ${name})
  elseif(source MATCHES "\\.sh$")
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  elseif(CADRE_PYTHON)
    add_test(NAME ${name} COMMAND ${CADRE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  else()
    add_test(NAME ${name} COMMAND sh -c "echo '[  SKIPPED ] needs python3'; exit 77")
  endif()
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 1800)
endforeach()
# The longest start first, so that no core is left alone with one at the end.
set_tests_properties(robust_soak robust_exhaustion robust_random_calls PROPERTIES COST 1000)

# Real models with reference pictures, which are too large for the repository.
set(corpus_check ${PROJECT_SOURCE_DIR}/../shared/check-corpus)
if(CADRE_PYTHON AND EXISTS ${corpus_check})
  add_test(NAME corpus COMMAND ${CADRE_PYTHON} ${corpus_check} $<TARGET_FILE:cadre-command>)
  set_tests_properties(corpus PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1800)
endif()
