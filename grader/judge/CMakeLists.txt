grader_library(judge FOLDERS build check explain repair run tasks tests unit verify
               USES grader_catalog grader_sandbox PRIVATE lib::xxhash)
