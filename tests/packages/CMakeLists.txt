grader_test(USES grader_packages NEEDS programs)
