grader_benchmark(USES grader_report lib::SQLiteCpp NEEDS grader)
