grader_library(report USES grader_contest grader_model grader_store PRIVATE lib::utf8proc
               EVERYDAY blocks csv facts mutants outputs problem_text style svg table templates text
                        view)
target_link_libraries(grader_report_full PUBLIC grader_store_full)
grader_share(report_page)
