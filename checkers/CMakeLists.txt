grader_library(checkers USES fmt::fmt)
# Unoptimised, the checkers would be the slowest part of a developer's test run.
target_compile_options(grader_checkers PRIVATE -O2)
