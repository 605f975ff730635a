grader_test(USES grader_model)
