grader_test(USES grader_judge grader_store_full NEEDS programs)
