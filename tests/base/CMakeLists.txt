grader_test(USES grader_base)
