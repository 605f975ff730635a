find_package(CURL REQUIRED)
grader_test(USES grader_web grader_fakes CURL::libcurl NEEDS programs)
target_sources(lti_test PRIVATE ../web/browser.cpp ../web/client.cpp)
target_include_directories(lti_test PRIVATE ../app ../web)
