grader_library(sandbox USES grader_base grader_model PRIVATE Boost::headers lib::boost_filesystem)
set_source_files_properties(spawn.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# libseccomp takes milliseconds to compile a filter, so that is done once, here.
add_executable(grader_allow_list policy/allow_list.cpp)
target_link_libraries(grader_allow_list PRIVATE lib::seccomp)
set_target_properties(grader_allow_list PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT filters.inc COMMAND grader_allow_list filters.inc
                   DEPENDS grader_allow_list)

# Static and never sanitized: it must start at once, and a program's peak memory is never below
# that of the process that started it.
file(GLOB supervisor_sources CONFIGURE_DEPENDS supervisor/*.cpp)
add_executable(grader-supervisor ${supervisor_sources} channel.cpp filters.inc
               ../base/fd.cpp ../base/text.cpp)
target_include_directories(grader-supervisor PRIVATE .. ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(grader-supervisor PRIVATE FMT_HEADER_ONLY)
target_compile_options(grader-supervisor PRIVATE -ffunction-sections -fdata-sections)
target_link_options(grader-supervisor PRIVATE -static LINKER:--gc-sections)
set_target_properties(grader-supervisor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADER_LIBEXEC_DIR})
add_dependencies(grader_sandbox grader-supervisor)
install(TARGETS grader-supervisor DESTINATION libexec/grader)
