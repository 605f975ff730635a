add_executable(sandbox_workload fixtures/workload.cpp)
target_compile_options(sandbox_workload PRIVATE -O2)
target_link_options(sandbox_workload PRIVATE -static)
set_target_properties(sandbox_workload PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench-bin)

grader_benchmark(USES grader_sandbox NEEDS sandbox_workload programs)
