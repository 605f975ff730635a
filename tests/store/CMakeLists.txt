grader_test(USES grader_store_full lib::SQLiteCpp)
