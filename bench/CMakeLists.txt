# Each subfolder is one program, FOLDER_bench.
function(grader_benchmark)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "USES;NEEDS")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${area}_bench ${sources})
  set_target_properties(${area}_bench PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench-bin)
  target_link_libraries(${area}_bench PRIVATE ${arg_USES} grader_support)
  if(arg_NEEDS)
    add_dependencies(${area}_bench ${arg_NEEDS})
  endif()
endfunction()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area IN LISTS areas)
  cmake_path(GET area PARENT_PATH area)
  add_subdirectory(${area})
endforeach()
