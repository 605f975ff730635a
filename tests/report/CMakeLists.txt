grader_test(USES grader_report)
