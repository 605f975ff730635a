grader_test(USES grader_store lib::SQLiteCpp)
