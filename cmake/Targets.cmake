# How a folder becomes a target.

function(grader_sanitize target)
  if(GRADER_SANITIZE)
    set(flags -fsanitize=${GRADER_SANITIZE} -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${flags})
    target_link_options(${target} PUBLIC ${flags})
  endif()
endfunction()

# grader_library(NAME [USES targets…] [PRIVATE targets…] [FOLDERS subfolders…] [EVERYDAY sources…])
#
# Builds the current folder as grader_NAME. Its headers are published through a link in a folder of
# their own, so `#include "NAME/…"` compiles only in targets that declare it under USES.
#
# EVERYDAY names the sources that bin/grader needs, without ".cpp". The others then go to
# grader_NAME_full, so that a first verdict does not wait for them to be compiled.
function(grader_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PRIVATE;FOLDERS;EVERYDAY")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${arg_FOLDERS})
  set(headers ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)

  if(arg_EVERYDAY)
    set(rest ${sources})
    list(TRANSFORM arg_EVERYDAY APPEND .cpp)
    file(GLOB sources ${arg_EVERYDAY})
    list(REMOVE_ITEM rest ${sources})
    add_library(grader_${name}_full STATIC ${rest})
    target_link_libraries(grader_${name}_full PUBLIC grader_${name} PRIVATE ${arg_PRIVATE})
    grader_sanitize(grader_${name}_full)
  endif()
  add_library(grader_${name} STATIC ${sources})
  target_include_directories(grader_${name} PUBLIC ${headers})
  target_link_libraries(grader_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
  grader_sanitize(grader_${name})
endfunction()

# Compiles the named sources of a library as one unit, and all its others as a second.
function(grader_separate_unit target)
  get_target_property(sources ${target} SOURCES)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP rest)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP separate)
endfunction()

# Makes a file or folder of the current folder available as shared_file("NAME").
function(grader_share name)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${GRADER_SHARE_DIR}/${name} SYMBOLIC)
  install(DIRECTORY ${name} DESTINATION ${GRADER_SHARE})
endfunction()

# Builds the current folder as KIND-bin/FOLDER_KIND, a test or a benchmark, and sets `area` to FOLDER.
function(grader_trial_program kind)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;NEEDS")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${area}_${kind} ${sources})
  set_target_properties(${area}_${kind} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${kind}-bin)
  target_link_libraries(${area}_${kind} PRIVATE ${arg_USES} grader_support)
  grader_sanitize(${area}_${kind})
  # There are some thirty of these, and GNU ld takes seconds for each.
  if(MOLD AND NOT GRADER_SANITIZE)
    target_link_options(${area}_${kind} PRIVATE -fuse-ld=mold)
  endif()
  if(arg_NEEDS)
    add_dependencies(${area}_${kind} ${arg_NEEDS})
  endif()
  set(area ${area} PARENT_SCOPE)
endfunction()

function(grader_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
