# How a folder becomes a target.

function(grader_sanitize target)
  if(GRADER_SANITIZE)
    set(flags -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${flags})
    target_link_options(${target} PUBLIC ${flags})
  endif()
endfunction()

# grader_library(NAME [USES targets…] [PRIVATE targets…] [FOLDERS subfolders…])
#
# Builds the current folder as grader_NAME. Its headers are published through a link in a folder of
# their own, so `#include "NAME/…"` compiles only in targets that declare it under USES.
function(grader_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PRIVATE;FOLDERS")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${arg_FOLDERS})
  set(headers ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)

  add_library(grader_${name} STATIC ${sources})
  target_include_directories(grader_${name} PUBLIC ${headers})
  target_link_libraries(grader_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
  grader_sanitize(grader_${name})
endfunction()

# Makes a file or folder of the current folder available as bundled_path("share/grader/NAME").
function(grader_share name)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${GRADER_SHARE_DIR}/${name} SYMBOLIC)
  install(DIRECTORY ${name} DESTINATION share/grader)
endfunction()
