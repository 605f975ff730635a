find_package(GTest REQUIRED)
include(GoogleTest)

# grader_test(USES targets… [NEEDS programs…]) builds the current folder as FOLDER_test.
function(grader_test)
  grader_trial_program(test ${ARGN})
  # Optimising tests costs more than running them.
  target_compile_options(${area}_test PRIVATE -O0)
  target_link_libraries(${area}_test PRIVATE GTest::gmock_main)
  # Tests run side by side, so one that waited for a quiet machine might never end.
  gtest_discover_tests(${area}_test TEST_PREFIX ${area}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600 LABELS ${area}
                       ENVIRONMENT GRADER_IGNORE_LOAD=1
                       FAIL_REGULAR_EXPRESSION "A sanitizer found a fault")
endfunction()

grader_add_subfolders()
