grader_library(store USES grader_model PRIVATE lib::SQLiteCpp lib::sodium lib::utf8proc)
