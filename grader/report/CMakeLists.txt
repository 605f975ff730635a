grader_library(report USES grader_model)
grader_share(report_page)
