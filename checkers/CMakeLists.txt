# The standard library alone: `grader export` copies these sources into packages.
grader_library(checkers)
# Unoptimised, the checkers would be the slowest part of a developer's test run.
target_compile_options(grader_checkers PRIVATE -O2)
