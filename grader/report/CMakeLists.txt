grader_library(report USES grader_model grader_store)
grader_share(report_page)
