grader_library(report USES grader_model)
