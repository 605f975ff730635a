grader_library(daemon USES grader_judge grader_store)
