find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# grader_test(USES targets… [NEEDS programs…]) builds the current folder as FOLDER_test.
function(grader_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "USES;NEEDS")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${area}_test ${sources})
  set_target_properties(${area}_test PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  # Optimising tests costs more than running them.
  target_compile_options(${area}_test PRIVATE -O0)
  target_link_libraries(${area}_test PRIVATE ${arg_USES} grader_support GTest::gmock_main)
  grader_sanitize(${area}_test)
  if(arg_NEEDS)
    add_dependencies(${area}_test ${arg_NEEDS})
  endif()
  gtest_discover_tests(${area}_test TEST_PREFIX ${area}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600 LABELS ${area})
endfunction()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area IN LISTS areas)
  cmake_path(GET area PARENT_PATH area)
  add_subdirectory(${area})
endforeach()
