# Makes ENVIRONMENT a conda prefix with the packages of environment.yml, unless it is one already.
# Include it, or run it alone: cmake -DENVIRONMENT=dir -P cmake/environment.cmake

function(cadre_prepare_environment prefix)
  cmake_path(SET file NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../environment.yml")
  file(SHA256 "${file}" wanted)
  set(present "")
  if(EXISTS "${prefix}/.ready")
    file(READ "${prefix}/.ready" present)
  endif()
  if(present STREQUAL wanted)
    return()
  endif()

  find_program(conda NAMES micromamba mamba conda $ENV{MAMBA_EXE} $ENV{CONDA_EXE} NO_CACHE)
  if(NOT conda)
    message(FATAL_ERROR " Install micromamba, mamba or conda, or name a prefix that has the "
      "packages of environment.yml: make DEPS=dir, or cmake -DCMAKE_PREFIX_PATH=dir")
  endif()
  set(action create)
  if(EXISTS "${prefix}/conda-meta")
    set(action update)
  endif()
  message(STATUS "Installing Cadre's dependencies into ${prefix}")
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true
            "${conda}" env ${action} --quiet --prefix "${prefix}" --file "${file}"
    COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE "${prefix}/.ready" ${wanted})
endfunction()

cadre_prepare_environment("${ENVIRONMENT}")
