grader_find_archive(csv)
grader_library(catalog USES grader_model grader_sandbox PRIVATE lib::yaml-cpp lib::csv)
