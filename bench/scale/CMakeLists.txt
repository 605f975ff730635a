find_package(CURL REQUIRED)
grader_benchmark(USES grader_web lib::SQLiteCpp CURL::libcurl NEEDS programs)
target_sources(scale_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests/web/client.cpp)
target_include_directories(scale_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests/web)
