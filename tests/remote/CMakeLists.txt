grader_test(USES grader_remote NEEDS programs)
