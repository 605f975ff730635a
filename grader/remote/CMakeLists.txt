# Debian ships libnats as a shared library only.
pkg_check_modules(NATS REQUIRED IMPORTED_TARGET GLOBAL libnats>=3.4)

grader_library(remote FOLDERS protocol server worker USES grader_dispatch grader_store_full
               PRIVATE PkgConfig::NATS)
target_compile_definitions(grader_remote PRIVATE GRADER_RELEASE="${PROJECT_VERSION}")

# The two files that define encode() and decode() must not share a unit with those that call them.
grader_separate_unit(grader_remote protocol/messages.cpp protocol/job_spec.cpp)
