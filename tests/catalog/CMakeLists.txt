grader_test(USES grader_catalog)
