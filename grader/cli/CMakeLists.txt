# There are two programs. bin/grader holds the everyday commands and loads few shared libraries, so
# that it starts quickly. A command line that it does not understand goes to grader-full, which holds
# every command and takes the libraries that face the network and archives from the system.
grader_library(cli FOLDERS commands USES grader_app grader_report PRIVATE CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS GRADER_VERSION="${PROJECT_VERSION}")

# Builds FOLDER as a program whose all_commands() lists those under commands/ and FOLDER/commands/.
function(grader_program folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/commands/*.cpp)
  file(GLOB command_files commands/*.cpp ${folder}/commands/*.cpp)
  list(SORT command_files COMPARE FILE_BASENAME)
  foreach(file IN LISTS command_files)
    cmake_path(GET file STEM command)
    string(APPEND COMMAND_DECLARATIONS "Command ${command}_command();\n")
    string(APPEND COMMAND_CALLS "${command}_command(), ")
  endforeach()
  configure_file(all_commands.cpp.in ${folder}_commands.cpp)
  add_executable(grader_${folder} ${sources} ${CMAKE_CURRENT_BINARY_DIR}/${folder}_commands.cpp)
  target_link_libraries(grader_${folder} PRIVATE grader_cli)
  grader_sanitize(grader_${folder})
endfunction()

grader_program(full)
target_link_libraries(grader_full PRIVATE grader_actions grader_remote grader_web)
set_target_properties(grader_full PROPERTIES OUTPUT_NAME grader-full
                                             RUNTIME_OUTPUT_DIRECTORY ${GRADER_LIBEXEC_DIR})
install(TARGETS grader_full DESTINATION libexec/grader)

grader_program(everyday)
set_target_properties(grader_everyday PROPERTIES OUTPUT_NAME grader)
install(TARGETS grader_everyday DESTINATION bin)

add_custom_target(everyday DEPENDS grader_everyday)
add_custom_target(programs DEPENDS grader_full)
add_dependencies(programs everyday)
