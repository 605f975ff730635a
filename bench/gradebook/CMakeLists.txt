grader_benchmark(USES grader_report_full lib::SQLiteCpp NEEDS programs)
