# grader_benchmark(USES targets… [NEEDS programs…]) builds the current folder as FOLDER_bench.
function(grader_benchmark)
  grader_trial_program(bench ${ARGN})
endfunction()

grader_add_subfolders()
