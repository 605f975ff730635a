cmake_minimum_required(VERSION 3.25)
project(grader VERSION 0.3.0 DESCRIPTION "An online judge that needs no root" LANGUAGES C CXX)

option(GRADER_TESTS "Build the tests" OFF)
option(GRADER_BENCHMARKS "Build the benchmarks" OFF)
option(GRADER_WERROR "Treat warnings as errors" OFF)
set(GRADER_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

install(CODE "set(build_folder [[${PROJECT_BINARY_DIR}]])
              set(libexec_folder [[${GRADER_LIBEXEC_DIR}]])")
install(SCRIPT cmake/BeforeInstall.cmake)

# Each folder may use only those before it.
foreach(folder IN ITEMS checkers grader/base grader/model grader/sandbox grader/catalog
        grader/contest grader/clics grader/lms grader/campus grader/similarity
        grader/judge grader/store
        grader/report grader/packages grader/dispatch grader/app grader/remote grader/actions
        grader/web grader/cli)
  add_subdirectory(${folder})
endforeach()
add_subdirectory(grader/catalog/images)
add_subdirectory(grader/editor)
add_subdirectory(grader/frameworks)
add_subdirectory(grader/languages)
add_subdirectory(grader/tracers)
add_subdirectory(packaging)

if(GRADER_TESTS OR GRADER_BENCHMARKS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GRADER_BENCHMARKS)
  add_subdirectory(bench)
endif()
