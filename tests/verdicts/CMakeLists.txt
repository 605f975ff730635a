grader_test(USES grader_judge NEEDS grader)
