# Debian ships libnats as a shared library only.
pkg_check_modules(NATS REQUIRED IMPORTED_TARGET GLOBAL libnats>=3.4)

grader_library(remote USES grader_daemon PRIVATE PkgConfig::NATS)
target_compile_definitions(grader_remote PRIVATE GRADER_RELEASE="${PROJECT_VERSION}")

# The two files that define encode() and decode() must not share a unit with those that call them.
file(GLOB sources *.cpp)
set_target_properties(grader_remote PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP transport)
set_source_files_properties(messages.cpp terms.cpp PROPERTIES UNITY_GROUP packing)
