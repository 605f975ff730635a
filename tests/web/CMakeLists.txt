find_package(CURL REQUIRED)
grader_test(USES grader_web CURL::libcurl NEEDS programs)
