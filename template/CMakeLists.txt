cmake_minimum_required(VERSION 4.4)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo")
project(starter LANGUAGES C)

set(CADRE_URL "" CACHE STRING "The git URL to fetch Cadre from; empty uses an installed Cadre")
set(CADRE_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(CADRE_URL)
  include(FetchContent)
  FetchContent_Declare(cadre GIT_REPOSITORY ${CADRE_URL} GIT_TAG ${CADRE_TAG})
  FetchContent_MakeAvailable(cadre)
else()
  find_package(cadre 0.1 CONFIG REQUIRED)
endif()

add_executable(starter main.c)
target_compile_features(starter PRIVATE c_std_23)
target_link_libraries(starter PRIVATE cadre::cadre)
