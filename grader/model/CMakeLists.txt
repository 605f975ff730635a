grader_library(model USES grader_base grader_checkers nlohmann_json::nlohmann_json)
