grader_test(NEEDS programs)
