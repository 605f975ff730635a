grader_library(contest USES grader_model
               EVERYDAY contest course event exam grading late_days ranking sections weights)
# A gradebook is made for each page that shows points, and a board is ranked after each verdict.
foreach(target IN ITEMS grader_contest grader_contest_full)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()
