grader_test(NEEDS grader)
