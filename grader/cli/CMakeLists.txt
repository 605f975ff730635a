# There are two programs. bin/grader holds the everyday commands and loads almost no shared library,
# so that it starts in about a millisecond. For anything else it hands over to
# libexec/grader/grader, which holds every command and takes its network libraries from the system.
find_package(CURL REQUIRED)

set(optional_parts "")
foreach(part IN ITEMS grader_packages grader_web grader_remote)
  if(TARGET ${part})
    list(APPEND optional_parts ${part})
  endif()
endforeach()

grader_library(cli FOLDERS commands USES grader_daemon grader_report PRIVATE CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS GRADER_VERSION="${PROJECT_VERSION}")
grader_share(skeleton)

get_target_property(light grader_cli SOURCES)
set(heavy ${light})
set(heavy_names "/(serve|worker|import|export|backup|restore|[a-z_]*(class|remote|client|nats|backup)[a-z_]*)\\.cpp$")
list(FILTER heavy INCLUDE REGEX ${heavy_names})
list(FILTER light EXCLUDE REGEX ${heavy_names})
set_target_properties(grader_cli PROPERTIES SOURCES "${light}")

# Builds a program whose all_commands() lists a command for each of `command_files`.
function(grader_program target command_files)
  list(FILTER command_files INCLUDE REGEX "/commands/")
  list(SORT command_files COMPARE FILE_BASENAME)
  foreach(file IN LISTS command_files)
    cmake_path(GET file STEM command)
    string(APPEND COMMAND_DECLARATIONS "Command ${command}_command();\n")
    string(APPEND COMMAND_CALLS "${command}_command(), ")
  endforeach()
  configure_file(all_commands.cpp.in ${target}_commands.cpp)
  add_executable(${target} ${ARGN} ${CMAKE_CURRENT_BINARY_DIR}/${target}_commands.cpp)
  target_link_libraries(${target} PRIVATE grader_cli)
  grader_sanitize(${target})
endfunction()

grader_program(grader_full "${light};${heavy}" main/full.cpp ${heavy})
target_link_libraries(grader_full PRIVATE ${optional_parts} CURL::libcurl)
set_target_properties(grader_full PROPERTIES OUTPUT_NAME grader
                                             RUNTIME_OUTPUT_DIRECTORY ${GRADER_LIBEXEC_DIR})
install(TARGETS grader_full DESTINATION libexec/grader)

grader_program(grader "${light}" main/quick.cpp)
add_dependencies(grader grader_full)
install(TARGETS grader DESTINATION bin)
