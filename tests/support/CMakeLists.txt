grader_library(support USES grader_base nlohmann_json::nlohmann_json)
target_compile_options(grader_support PRIVATE -O0)
