grader_test(USES grader_checkers grader_base)
