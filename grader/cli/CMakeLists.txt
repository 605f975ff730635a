file(GLOB command_files CONFIGURE_DEPENDS commands/*.cpp)
foreach(file IN LISTS command_files)
  cmake_path(GET file STEM command)
  string(APPEND COMMAND_DECLARATIONS "Command ${command}_command();\n")
  string(APPEND COMMAND_CALLS "${command}_command(), ")
endforeach()
configure_file(all_commands.cpp.in all_commands.cpp)

set(optional_parts "")
foreach(part IN ITEMS grader_packages grader_web grader_remote)
  if(TARGET ${part})
    list(APPEND optional_parts ${part})
  endif()
endforeach()

find_package(CURL REQUIRED)
grader_library(cli FOLDERS commands USES grader_daemon grader_report ${optional_parts}
               PRIVATE CLI11::CLI11 CURL::libcurl)
target_sources(grader_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS GRADER_VERSION="${PROJECT_VERSION}")
grader_share(skeleton)

add_executable(grader main/main.cpp)
target_link_libraries(grader PRIVATE grader_cli)
