grader_benchmark(NEEDS grader)
