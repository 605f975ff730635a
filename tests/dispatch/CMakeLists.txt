grader_test(USES grader_app_full grader_fakes)
