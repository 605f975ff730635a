add_executable(sandbox_probe fixtures/probe.cpp)
target_compile_options(sandbox_probe PRIVATE -O0)
target_link_options(sandbox_probe PRIVATE -static -s)
target_link_libraries(sandbox_probe PRIVATE Threads::Threads)
set_target_properties(sandbox_probe PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

grader_test(USES grader_sandbox lib::seccomp NEEDS sandbox_probe)
