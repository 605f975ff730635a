grader_find_archive(utf8proc)
grader_library(store USES grader_model PRIVATE lib::SQLiteCpp lib::sodium lib::utf8proc)
