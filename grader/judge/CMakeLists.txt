grader_library(judge USES grader_catalog grader_sandbox)
