grader_benchmark(USES grader_remote NEEDS programs)
