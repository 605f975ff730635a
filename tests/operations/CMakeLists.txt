grader_test(USES grader_packages lib::seccomp NEEDS programs)
